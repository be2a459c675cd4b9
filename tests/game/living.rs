//! Seeded worlds with every kind of body, edited at random as they run.

use std::collections::BTreeSet;

use marbles::geometry::Circle;
use marbles::{Body, BodyId, Filter, Kind, Phase, Shape, ShapeId, Solver, Target, Vec2, World};

use crate::random::Random;
use crate::stage::{DT, motion_bits, side_view};

const SEEDS: u64 = 24;

/// A pit with shelves, and a player who meddles with it in bursts, so that it can fall asleep.
struct Game {
    world: World,
    random: Random,
    bodies: Vec<BodyId>,
    shelves: Vec<ShapeId>,
    kinds: &'static [Kind],
}

const SOLID_KINDS: &[Kind] = &[
    Kind::Dynamic,
    Kind::Dynamic,
    Kind::Dynamic,
    Kind::Dynamic,
    Kind::Static,
    Kind::Kinematic,
];
const ALL_KINDS: &[Kind] = &[
    Kind::Dynamic,
    Kind::Dynamic,
    Kind::Dynamic,
    Kind::OneWay,
    Kind::Static,
    Kind::Kinematic,
];

impl Game {
    fn new(seed: u64, kinds: &'static [Kind]) -> Self {
        let mut world = side_view(Solver::Substep);
        let mut settings = *world.settings();
        settings.angular_damping = 3.0;
        world.set_settings(settings).unwrap();
        world.set_events(true);
        world
            .add_shape(Shape::container([-8.0, -8.0], [8.0, 8.0]).with_layers(3, 3))
            .unwrap();
        let mut game = Self {
            world,
            random: Random::new(seed),
            bodies: Vec::new(),
            shelves: Vec::new(),
            kinds,
        };
        for _ in 0..50 {
            let body = game.body();
            game.bodies.push(game.world.add(body).unwrap());
        }
        game
    }

    fn body(&mut self) -> Body {
        let random = &mut self.random;
        let kind = self.kinds[random.below(self.kinds.len())];
        let sensor = matches!(kind, Kind::Static | Kind::Kinematic) && random.below(2) == 0;
        let layer = if random.below(5) == 0 { 2 } else { 1 };
        let body = Body::new(random.point(7.0), random.between(0.3, 0.9)).with_kind(kind);
        body.with_sensor(sensor)
            .with_layers(layer, layer)
            .with_restitution(random.between(0.0, 0.5))
    }

    fn edit(&mut self) {
        let (body, index) = (self.body(), self.random.below(self.bodies.len()));
        let (world, random, id) = (&mut self.world, &mut self.random, self.bodies[index]);
        match random.below(8) {
            0 => _ = world.remove(self.bodies.swap_remove(index)).unwrap(),
            1 => self.bodies.push(world.add(body).unwrap()),
            2 => world.set_body(id, body).unwrap(),
            3 => world.set_position(id, body.position).unwrap(),
            4 => world.set_radius(id, body.radius).unwrap(),
            5 => world.set_velocity(id, random.point(3.0)).unwrap(),
            6 if self.shelves.len() > 1 => _ = world.remove_shape(self.shelves.remove(0)).unwrap(),
            _ => {
                let points = [[-2.0, 0.5], [0.0, 0.0], [2.0, 0.5]]
                    .map(|point| body.position + Vec2::from(point));
                self.shelves
                    .push(world.add_shape(Shape::chain(points)).unwrap());
            }
        }
    }

    fn step(&mut self) {
        match self.world.steps() % 240 {
            0 | 1 | 5 => (0..self.random.below(3)).for_each(|_| self.edit()),
            40 => {
                for &id in &self.bodies {
                    if self.world.body(id).unwrap().kind == Kind::Kinematic {
                        self.world.set_velocity(id, Vec2::ZERO).unwrap();
                    }
                }
            }
            _ => {}
        }
        self.world.step(DT).unwrap();
    }
}

/// What `id` would collide with or sense if it were larger by `margin`.
fn neighbors(world: &World, id: BodyId, margin: f32) -> impl Iterator<Item = Target> {
    let body = world.body(id).unwrap();
    let filter = Filter::default()
        .with_mask(body.mask)
        .with_sensors(!body.sensor)
        .ignoring(id);
    let meets = move |target: &Target| {
        let (kind, sensor) = match *target {
            Target::Body(other) => world
                .body(other)
                .map(|other| (other.kind, other.sensor))
                .unwrap(),
            _ => (Kind::Static, false),
        };
        let pushed = |kind| matches!(kind, Kind::Dynamic | Kind::OneWay);
        let alike = kind == body.kind && matches!(kind, Kind::Static | Kind::OneWay);
        !alike && (sensor || body.sensor || pushed(kind) || pushed(body.kind))
    };
    world
        .overlap_circle(Circle::new(body.position, body.radius + margin), filter)
        .unwrap()
        .into_iter()
        .filter(meets)
}

#[test]
fn events_add_up_to_what_touches() {
    for seed in 0..SEEDS {
        let (mut game, mut touching) = (Game::new(seed, ALL_KINDS), BTreeSet::new());
        for step in 0..2400 {
            let travel = |world: &World| {
                let travels = world.bodies().map(|(_, body)| body.velocity.length() * DT);
                travels.fold(0.0, f32::max)
            };
            let before = travel(&game.world);
            game.step();
            for event in game.world.events() {
                let pair = (event.body, event.other);
                assert!(
                    if event.phase == Phase::Begin {
                        touching.insert(pair)
                    } else {
                        touching.remove(&pair)
                    },
                    "seed {seed}: {event:?}"
                );
            }
            if step % 20 != 6 {
                continue;
            }
            let pairs = |margin: f32| -> BTreeSet<_> {
                let in_order = |id: BodyId, other: Target| match other {
                    Target::Body(other) if other < id => (other, Target::Body(id)),
                    _ => (id, other),
                };
                let world = &game.world;
                game.bodies
                    .iter()
                    .flat_map(|&id| {
                        neighbors(world, id, margin).map(move |other| in_order(id, other))
                    })
                    .collect()
            };
            // A step reports what touched at any time within it, and may leave a shallow overlap for the next.
            let travel = travel(&game.world).max(before);
            let (surely, possibly) = (pairs(-0.2), pairs(0.1 + 2.0 * travel));
            assert_eq!(
                surely.difference(&touching).next(),
                None,
                "missed: seed {seed}, step {step}"
            );
            assert_eq!(
                touching.difference(&possibly).next(),
                None,
                "stale: seed {seed}, step {step}"
            );
        }
    }
}

#[test]
fn no_sleeper_is_left_in_the_air() {
    let mut sleepers = 0;
    for seed in 0..SEEDS {
        let mut game = Game::new(seed, ALL_KINDS);
        for step in 0..2400 {
            game.step();
            let world = &game.world;
            for (id, body) in world.bodies().filter(|&(id, body)| {
                step % 60 == 30 && body.kind != Kind::Kinematic && world.is_asleep(id).unwrap()
            }) {
                let holds = |target: Target| match target {
                    Target::Body(other) => world
                        .body(other)
                        .is_ok_and(|other| !other.sensor && other.kind != Kind::OneWay),
                    _ => true,
                };
                assert!(
                    neighbors(world, id, 0.03).any(holds),
                    "seed {seed}, step {step}: {body:?}"
                );
                sleepers += 1;
            }
        }
    }
    assert!(sleepers > 100 * SEEDS);
}

#[test]
fn debris_changes_no_path_and_no_event_of_the_others() {
    for seed in 0..SEEDS {
        let [mut plain, mut littered] = [seed; 2].map(|seed| Game::new(seed, SOLID_KINDS));
        let (mut random, mut debris) = (Random::new(!seed), Vec::new());
        for step in 0..1500 {
            if random.below(10) == 0 {
                let spark =
                    Body::new(random.point(7.0), random.between(0.02, 2.0)).with_kind(Kind::OneWay);
                let speed = [0.0, 10.0, 1000.0][random.below(3)];
                debris.push(
                    littered
                        .world
                        .add(
                            spark
                                .with_velocity(random.point(speed))
                                .with_restitution(0.6),
                        )
                        .unwrap(),
                );
            }
            if debris.len() > 30 {
                littered
                    .world
                    .remove(debris.swap_remove(random.below(30)))
                    .unwrap();
            }
            plain.step();
            littered.step();
            let motions = |game: &Game| {
                game.bodies
                    .iter()
                    .map(|&id| motion_bits(&game.world, id))
                    .collect::<Vec<_>>()
            };
            assert!(
                motions(&plain) == motions(&littered),
                "seed {seed}, step {step}"
            );
        }
    }
}

#[test]
fn a_rollback_replays_edits_and_events() {
    for seed in 0..SEEDS {
        let [mut steady, mut rewound] = [seed; 2].map(|seed| Game::new(seed, ALL_KINDS));
        for step in 0..1500 {
            if step % 79 == 3 {
                let saved =
                    marbles::Snapshot::from_bytes(&rewound.world.snapshot().to_bytes()).unwrap();
                rewound.world.add(Body::new([0.0, -6.0], 2.0)).unwrap();
                (0..3).for_each(|_| _ = rewound.world.step(DT).unwrap());
                rewound.world.restore(&saved);
            }
            steady.step();
            rewound.step();
            assert_eq!(
                steady.world.hash(),
                rewound.world.hash(),
                "seed {seed}, step {step}"
            );
            assert_eq!(
                steady.world.events(),
                rewound.world.events(),
                "seed {seed}, step {step}"
            );
        }
    }
}

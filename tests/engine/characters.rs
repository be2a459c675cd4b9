//! The character controller, and casts that pass what they start on.

use marbles::generic::Ray;
use marbles::{Filter, Kind, Target};

use super::random::Random;
use super::space::*;
use super::worlds::*;

/// Steps both, with the character asking for a speed along x.
fn walk(world: &mut World, hero: &mut Character, speed: f32, steps: usize) {
    for _ in 0..steps {
        hero.velocity.x = speed;
        run(world, 1);
        hero.step(world, DT).unwrap();
    }
}

fn hill(degrees: f32) -> World {
    let (mut world, (sin, cos)) = (World::default(), degrees.to_radians().sin_cos());
    world
        .add_shape(chain([
            at(-50.0, 0.0),
            at(0.0, 0.0),
            at(cos, sin) * 9.0,
            at(cos, sin) * 50.0,
        ]))
        .unwrap();
    world
}

#[test]
fn it_stands_still_up_to_its_limit_and_slides_down_past_it() {
    for (degrees, stands) in [
        (0.0, true),
        (20.0, true),
        (45.0, true),
        (47.0, false),
        (70.0, false),
    ] {
        let (mut world, mut hero) = (
            hill(degrees),
            Character::new(at(5.0, 5.0 * f32::to_radians(degrees).tan() + 2.0), 0.5),
        );
        walk(&mut world, &mut hero, 0.0, 60);
        let landed = hero.position;
        walk(&mut world, &mut hero, 0.0, 900);
        assert_eq!(
            hero.position == landed && (landed.x - 5.0).abs() < 1e-3,
            stands,
            "{degrees}: {landed:?} {hero:?}"
        );
        assert!(
            hero.ground().is_some() && (stands || hero.position.y < 0.51),
            "{degrees}: {hero:?}"
        );
    }
}

#[test]
fn it_climbs_and_descends_at_its_speed_without_leaving_the_ground() {
    let (mut world, mut hero) = (hill(40.0), Character::new(at(-2.0, 0.5), 0.5));
    walk(&mut world, &mut hero, 0.0, 1);
    for (speed, end) in [(8.0, 14.0), (-8.0, -2.0)] {
        for _ in 0..120 {
            walk(&mut world, &mut hero, speed, 1);
            assert!(hero.ground().is_some(), "{hero:?}");
        }
        assert_near(hero.position.x, end, 0.2);
    }
}

#[test]
fn it_does_not_climb_a_steep_slope() {
    let (mut world, mut hero) = (hill(55.0), Character::new(at(-2.0, 0.5), 0.5));
    for _ in 0..120 {
        walk(&mut world, &mut hero, 20.0, 1);
        assert!(
            hero.position.y < 0.51 && hero.ground().is_some(),
            "{hero:?}"
        );
    }
}

#[test]
fn it_jumps_through_a_ledge_lands_on_it_and_walks_off_its_end() {
    let (mut world, mut hero) = (with_floor(), Character::new(at(0.0, 0.5), 0.5));
    let ledge = world.add_shape(ledge(at(-2.0, 2.0), at(2.0, 2.0))).unwrap();
    walk(&mut world, &mut hero, 0.0, 1);
    hero.velocity.y = 8.0;
    walk(&mut world, &mut hero, 0.0, 48);
    assert_near(hero.position.y, 3.7, 0.01);
    walk(&mut world, &mut hero, 0.0, 60);
    assert_eq!(hero.ground().unwrap().target, Target::Shape(ledge));
    walk(&mut world, &mut hero, 3.0, 120);
    assert_near(hero.position.y, 0.5, 0.002);
}

#[test]
fn it_rides_platforms_belts_and_bodies() {
    let deck = || segment(at(-9.0, 0.0), at(9.0, 0.0));
    let platforms = [at(3.0, 0.0), at(1.0, 40.0), at(0.0, -40.0)]
        .map(|velocity| (Some(deck().with_velocity(velocity)), velocity));
    let others = [
        (Some(deck().with_surface_speed(along_x(2.0))), at(2.0, 0.0)),
        (None, at(2.0, 3.0)),
    ];
    for (shape, velocity) in platforms.into_iter().chain(others) {
        let (mut world, mut hero) = (World::default(), Character::new(at(0.0, 0.5), 0.5));
        match shape {
            Some(shape) => drop(world.add_shape(shape).unwrap()),
            None => drop(
                world
                    .add(
                        Body::new(at(0.0, -4.0), 4.0)
                            .with_kind(Kind::Kinematic)
                            .with_velocity(velocity),
                    )
                    .unwrap(),
            ),
        }
        hero.step(&world, DT).unwrap();
        walk(&mut world, &mut hero, 0.0, 60);
        assert!(
            (hero.position - at(0.0, 0.5) - velocity).length() < 0.01,
            "{velocity:?}: {hero:?}"
        );
    }
}

#[test]
fn a_character_rides_through_a_shape_that_it_ignores() {
    let mut world = World::default();
    let deck = segment(at(-9.0, 0.0), at(9.0, 0.0));
    world.add_shape(deck.with_velocity(at(3.0, 0.0))).unwrap();
    let curtain = world
        .add_shape(segment(at(1.0, 0.0), at(1.0, 5.0)))
        .unwrap();
    let mut hero = Character::new(at(0.0, 0.5), 0.5);
    hero.filter = hero.filter.ignoring_shape(curtain);
    hero.step(&world, DT).unwrap();
    walk(&mut world, &mut hero, 0.0, 60);
    assert_near(hero.position.x, 3.0, 0.01);
}

#[test]
fn a_bad_character_is_refused_unchanged() {
    let mut hero = Character::new(Vector::ZERO, 0.5);
    hero.max_slope = 2.0;
    let before = hero;
    assert!(
        hero.step(&World::default(), DT)
            .unwrap_err()
            .to_string()
            .contains("max_slope")
    );
    assert_eq!(hero, before);
}

#[test]
fn a_cast_can_pass_what_it_starts_on_or_only_what_it_leaves() {
    let mut world = World::default();
    let floor = world.add_shape(Shape::floor(0.0)).unwrap();
    world
        .add_shape(room(size(20.0, 5.0)).with_layers(2, 0))
        .unwrap();
    let time = |delta: Vector, filter: Filter| {
        world
            .cast_ray(Ray::new(at(10.0, 0.0), delta), filter)
            .unwrap()
            .map(|hit| hit.time)
    };
    let (up, down, along, all) = (
        at(0.0, 10.0),
        at(0.0, -10.0),
        at(40.0, 0.0),
        Filter::default(),
    );
    assert_eq!(
        [up, down, along].map(|delta| time(delta, all)),
        [Some(0.0); 3]
    );
    assert_eq!(
        [up, down, along].map(|delta| time(delta, all.ignoring_start())),
        [Some(0.5), None, Some(0.25)]
    );
    assert_eq!(
        [up, down, along].map(|delta| time(delta, all.ignoring_what_it_leaves())),
        [Some(0.5), Some(0.0), Some(0.25)]
    );
    assert_eq!(time(down, all.with_mask(1).ignoring_shape(floor)), None);
}

#[test]
fn a_jump_along_a_slope_lands_on_time_in_any_unit() {
    let mut random = Random::new(1);
    for unit in [1.0, 64.0].repeat(50) {
        let (grade, speed, jump) = (
            random.between(-0.8, 0.0),
            random.between(1.0, 8.0),
            random.between(2.0, 7.0),
        );
        let mut world = World::default();
        change(&mut world, |settings| settings.gravity *= unit);
        let slope = [-5.0, 60.0].map(|x| at(x, grade * x) * unit);
        world.add_shape(chain_across(slope, 40.0 * unit)).unwrap();
        let mut hero = Character::new(at(0.0, 0.7) * unit, 0.5 * unit);
        walk(&mut world, &mut hero, 0.0, 30);
        hero.velocity.y = jump * unit;
        let flight = (1..300).find(|_| {
            walk(&mut world, &mut hero, speed * unit, 1);
            hero.ground().is_some()
        });
        assert_near(flight.unwrap() as f32, 12.0 * (jump - grade * speed), 1.5);
    }
}

#[test]
fn a_fast_lift_catches_a_falling_character() {
    for (index, speed) in [10.0, 40.0, 200.0].repeat(8).into_iter().enumerate() {
        let mut world = World::default();
        let lift = ledge(at(-3.0, 0.0), at(3.0, 0.0)).with_one_sided(index % 2 == 0);
        let id = world.add_shape(lift.with_velocity(at(0.0, speed))).unwrap();
        let mut hero = Character::new(at(0.0, 8.12 + 0.13 * index as f32), 0.3);
        walk(&mut world, &mut hero, 0.0, 90);
        assert_near(
            hero.position.y - world.shape(id).unwrap().offset.y,
            0.3,
            0.005,
        );
        assert_eq!(hero.ground().unwrap().target, Target::Shape(id));
    }
}

#[test]
fn a_fast_wall_pushes_a_character_ahead_and_leaves_one_behind_it() {
    for speed in [5.0, 45.0, 300.0] {
        let mut world = with_floor();
        let wall = segment(at(0.0, -1.0), at(0.0, 5.0)).with_velocity(at(speed, 0.0));
        let id = world.add_shape(wall).unwrap();
        let mut heroes = [6.0, -0.6].map(|x| Character::new(at(x, 0.5), 0.5));
        for _ in 0..90 {
            run(&mut world, 1);
            for _ in 0..2 {
                heroes
                    .iter_mut()
                    .for_each(|hero| hero.step(&world, 0.5 * DT).unwrap());
            }
        }
        assert_near(
            heroes[0].position.x - world.shape(id).unwrap().offset.x,
            0.5,
            0.005,
        );
        assert_near(heroes[1].position.x, -0.6, 1e-4);
    }
}

#[test]
fn a_filter_ignores_all_that_it_is_given_or_is_refused() {
    let mut world = weightless();
    let ids = add_all(&mut world, (1..=10).map(|k| ball(2.0 * k as f32, 0.0)));
    let wall = world
        .add_shape(segment(at(1.0, -1.0), at(1.0, 1.0)))
        .unwrap();
    let first_hit = |count: usize| {
        let filter = Filter::default().ignoring_shape(wall).ignoring(ids[0]);
        let filter = ids[..count]
            .iter()
            .fold(filter, |filter, &id| filter.ignoring(id));
        world.cast_ray(Ray::new(at(0.0, 0.0), at(30.0, 0.0)), filter)
    };
    for (count, &id) in ids.iter().enumerate().take(8).skip(1) {
        assert_eq!(first_hit(count).unwrap().unwrap().target, Target::Body(id));
    }
    assert!(first_hit(8).unwrap_err().to_string().contains("layers"));
}

#[test]
fn a_fast_kinematic_body_pushes_a_character_ahead() {
    let mut world = with_floor();
    let ram = Body::new(at(-9.0, 0.5), 0.5).with_kind(Kind::Kinematic);
    let ram = world.add(ram.with_velocity(at(130.0, 0.0))).unwrap();
    let mut hero = Character::new(at(0.0, 0.5), 0.5);
    walk(&mut world, &mut hero, 0.0, 20);
    assert_near(hero.position.x - position(&world, ram).x, 1.0, 0.01);
}

#[test]
fn it_climbs_stairs_up_to_the_height_that_the_game_chose_in_any_unit() {
    for (unit, speed) in [(1.0, 0.7), (1.0, 9.0), (32.0, 3.0)] {
        for (rise, step_height, climbs) in [
            (0.3, 0.0, false),
            (0.3, 0.31, true),
            (0.33, 0.31, false),
            (0.8, 0.8, true),
            (0.9, 0.8, false),
        ] {
            let mut world = World::default();
            change(&mut world, |settings| settings.gravity *= unit);
            let stairs = (0..6).flat_map(|k| {
                [
                    at(k as f32, rise * k as f32),
                    at(k as f32 + 1.0, rise * k as f32),
                ]
            });
            let points = [at(-9.0, 0.0)]
                .into_iter()
                .chain(stairs.skip(1))
                .chain([at(90.0, 5.0 * rise)]);
            world
                .add_shape(chain_across(points.map(|point| point * unit), 9.0 * unit))
                .unwrap();
            let mut hero = Character::new(at(-1.0, 0.5) * unit, 0.5 * unit);
            hero.step_height = step_height * unit;
            walk(&mut world, &mut hero, 0.0, 2);
            for _ in 0..(8.0 / speed / DT) as usize {
                walk(&mut world, &mut hero, speed * unit, 1);
                assert!(hero.ground().is_some(), "{unit} {speed} {rise} {hero:?}");
            }
            assert_near(
                hero.position.y / unit,
                0.5 + if climbs { 5.0 * rise } else { 0.0 },
                0.01,
            );
        }
    }
}

#[test]
fn a_step_height_takes_it_up_no_steep_slope() {
    let (mut world, mut hero) = (hill(55.0), Character::new(at(-2.0, 0.5), 0.5));
    hero.step_height = 0.6;
    walk(&mut world, &mut hero, 3.0, 200);
    assert!(hero.position.y < 0.6);
}

/// Slopes and steps, all of which can be walked.
fn terrain(random: &mut Random) -> Vec<Vector> {
    let mut points = vec![at(-30.0, 0.0)];
    while let Some(&last) = points.last().filter(|last| last.x < 30.0) {
        let run = random.between(1.0, 3.0);
        points.extend(match random.below(4) {
            0 => vec![
                last + at(1.0, 0.0),
                last + at(1.0, [0.3, -0.3][points.len() % 2]),
                last + at(2.0, [0.3, -0.3][points.len() % 2]),
            ],
            _ => vec![last + at(run, run * random.between(-0.8, 0.8))],
        });
    }
    points
}

#[test]
fn on_generated_levels_it_keeps_above_the_ground_keeps_going_and_always_lands() {
    for seed in 0..48 {
        let (mut world, mut random) = (World::default(), Random::new(seed));
        let (unit, points) = ([1.0, 32.0][seed as usize % 2], terrain(&mut random));
        // In pixels, y points down.
        let place = |point: Vector| at(point.x, if unit > 1.0 { -point.y } else { point.y }) * unit;
        change(&mut world, |settings| {
            settings.gravity = place(at(0.0, -10.0))
        });
        let ground = world
            .add_shape(chain_across(
                points.iter().map(|&point| place(point)),
                9.0 * unit,
            ))
            .unwrap();
        let height = |x: f32| {
            let spans = points
                .windows(2)
                .filter(|ends| ends[0].x <= x && x < ends[1].x);
            spans
                .map(|ends| {
                    ends[0].y + (ends[1].y - ends[0].y) * (x - ends[0].x) / (ends[1].x - ends[0].x)
                })
                .next()
                .unwrap()
        };
        let mut hero = Character::new(place(at(0.0, height(0.0) + 2.0)), 0.4 * unit);
        hero.step_height = 0.35 * unit;
        let (mut speed, mut airborne, moves) = (0.0, 0, seed % 3 == 0);
        for step in 0..900 {
            let time = step as f32 * DT;
            if moves {
                world
                    .move_shape_to(
                        ground,
                        place(at((0.9 * time).sin(), 0.7 * (1.7 * time).sin())),
                        angle(0.0),
                    )
                    .unwrap();
            }
            let seen = |world: &World, hero: &Character| {
                place(hero.position - world.shape(ground).unwrap().offset) / (unit * unit)
            };
            let before = seen(&world, &hero);
            if step % 40 == 0 {
                speed = random.between(1.0, 6.0)
                    * if before.x.abs() > 20.0 {
                        -before.x.signum()
                    } else {
                        [1.0, -1.0][random.below(2)]
                    };
            }
            let jumps = hero.ground().is_some() && random.below(60) == 0;
            let walks = hero.ground().is_some() && !jumps;
            if jumps {
                hero.velocity.y = place(at(0.0, 5.1)).y;
            }
            walk(&mut world, &mut hero, speed * unit, 1);
            let now = seen(&world, &hero);
            airborne = if hero.ground().is_some() {
                0
            } else {
                airborne + 1
            };
            assert!(
                now.y > height(now.x) + 0.39 && airborne < 130,
                "{seed} {step} {now:?} {hero:?}"
            );
            assert!(
                !walks || (now.x - before.x) / (speed * DT) > 0.3,
                "{seed} {step} {before:?} {now:?} {speed}"
            );
        }
    }
}

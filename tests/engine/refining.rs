//! Where a step is cut into slices, what that costs, and what it leaves alone.

use marbles::{BodyId, Cause, Error, Kind, Phase, Target};

use super::space::*;
use super::worlds::*;

fn grain(place: Vector) -> Body {
    Body::new(place, 0.001)
}

fn settled_pile() -> World {
    let mut world = pile(60 / LAYERS);
    run(&mut world, 200);
    world
}

fn work_of(world: &mut World, steps: usize) -> u64 {
    (0..steps).map(|_| work(&world.step(DT).unwrap())).sum()
}

fn top(world: &World) -> Body {
    world
        .bodies()
        .map(|(_, body)| body)
        .max_by(|a, b| a.position.y.total_cmp(&b.position.y))
        .unwrap()
}

/// Each is added above the pile, at the given place.
type Guest = fn(&mut World, Vector) -> BodyId;

#[test]
fn what_needs_slices_costs_only_its_neighbourhood() {
    let on_the_pile: Guest = |world, _| {
        let ball = top(world);
        world
            .add(grain(ball.position + at(0.0, ball.radius + 0.001)))
            .unwrap()
    };
    let chain: Guest =
        |world, pin| {
            let mut above = Anchor::Point(pin);
            let mut hang =
                |k: usize| {
                    let bead = Body::new(pin - at(0.0, 0.2 * k as f32), 0.095)
                        .with_mass(if k == 20 { 1e3 } else { 1.0 });
                    let bead = world.add(bead).unwrap();
                    world
                        .add_link(Link::rod(
                            bead,
                            std::mem::replace(&mut above, bead.into()),
                            0.2,
                        ))
                        .unwrap();
                    bead
                };
            (1..=20)
                .map(&mut hang)
                .fold(None, |_, bead| Some(bead))
                .unwrap()
        };
    let flipper: Guest = |world, pivot| {
        let arm = segment(pivot, pivot + at(2.0, 0.0)).with_pivot(pivot);
        world.add_shape(arm.with_spin(spin(40.0))).unwrap();
        world.add(Body::new(pivot + at(1.0, 0.3), 0.3)).unwrap()
    };
    let (mut world, start) = (World::default(), settled_pile().snapshot());
    world.restore(&start);
    let alone = work_of(&mut world, 30);
    for (guest, cause) in [
        (on_the_pile, Cause::Size),
        (chain, Cause::LinkLoad),
        (flipper, Cause::TurningWall),
    ] {
        world.restore(&start);
        guest(&mut world, at(10.0, 80.0));
        let first = world.step(DT).unwrap();
        assert_eq!(first.finest.map(|finest| finest.cause), Some(cause));
        assert!(
            (1..=20).contains(&first.refined) && first.capped == 0,
            "{first:?}"
        );
        let beside = work(&first) + work_of(&mut world, 29);
        assert!(
            beside < alone + alone / 5,
            "{cause}: {beside} against {alone}"
        );
    }
}

#[test]
fn a_grain_rolls_on_a_body_of_a_pile_without_sinking_in() {
    let mut world = settled_pile();
    let (below, ball) = world
        .bodies()
        .find(|(_, body)| *body == top(&world))
        .unwrap();
    let id = world
        .add(grain(ball.position + at(0.0, ball.radius + 0.002)))
        .unwrap();
    for _ in 0..20 {
        run(&mut world, 1);
        let gap = (position(&world, id) - position(&world, below)).length() - ball.radius - 0.001;
        assert!(gap > -0.00025, "{gap}");
    }
}

#[test]
fn a_grain_in_free_flight_needs_no_slices() {
    let mut world = with_floor();
    world.add(grain(at(0.0, 9.0))).unwrap();
    assert_eq!(world.step(DT).unwrap().refined, 0);
}

/// Marbles that fall among pegs, past a sensor and a kinematic ball.
fn marble_run(with_dust: bool) -> World {
    let mut world = with_floor();
    let scaled = |body: Body| Body::new(body.position * 0.02 + at(0.0, 0.1), body.radius * 0.02);
    add_all(
        &mut world,
        lattice(&mut super::random::Random::new(1), 60, 10, 0.0)
            .into_iter()
            .map(scaled),
    );
    add_all(
        &mut world,
        (0..8).map(|k| Body::new(at(0.035 * k as f32, 0.06), 0.005).with_kind(Kind::Static)),
    );
    world
        .add(
            Body::new(at(0.1, 0.03), 0.02)
                .with_kind(Kind::Static)
                .with_sensor(true),
        )
        .unwrap();
    world
        .add(
            Body::new(at(-0.05, 0.02), 0.02)
                .with_kind(Kind::Kinematic)
                .with_velocity(at(0.1, 0.0)),
        )
        .unwrap();
    let dust =
        (0..40).map(|k| Body::new(at(0.006 * k as f32, 0.3), 0.0005).with_kind(Kind::OneWay));
    add_all(&mut world, dust.filter(|_| with_dust));
    world
}

#[test]
fn one_way_bodies_and_events_change_no_refined_body() {
    let [mut plain, mut dusty] = [false, true].map(marble_run);
    dusty.set_events(true);
    let ids: Vec<BodyId> = plain.bodies().map(|(id, _)| id).collect();
    for _ in 0..120 {
        run(&mut plain, 1);
        run(&mut dusty, 1);
        assert!(
            ids.iter().all(|&id| plain.body(id) == dusty.body(id)),
            "step {}",
            plain.steps()
        );
    }
    assert!(
        dusty
            .bodies()
            .all(|(_, body)| body.position.y > 0.7 * body.radius)
    );
}

#[test]
fn a_refined_world_resumes_from_its_snapshot_with_any_strategy() {
    let mut world = marble_run(true);
    world.set_events(true);
    run(&mut world, 12);
    let mut copy = reopened(&world.snapshot().to_bytes());
    copy.set_strategy(marbles::broad::Strategy::Sweep);
    for _ in 0..60 {
        assert_eq!(
            world.step(DT).unwrap().refined,
            copy.step(DT).unwrap().refined
        );
        assert!(world.hash() == copy.hash() && world.events() == copy.events());
    }
}

#[test]
fn the_events_of_refined_bodies_begin_and_end_by_turns() {
    let (mut world, mut touching, mut sensed) =
        (marble_run(true), std::collections::BTreeSet::new(), 0);
    world.set_events(true);
    for _ in 0..120 {
        run(&mut world, 1);
        for event in world.events() {
            let pair = (event.body, event.other);
            assert!(
                if event.phase == Phase::Begin {
                    touching.insert(pair)
                } else {
                    touching.remove(&pair)
                },
                "{event:?}"
            );
            sensed += usize::from(event.sensor);
        }
    }
    assert!(sensed > 0);
    for (id, body) in world
        .bodies()
        .filter(|(_, body)| body.kind == Kind::Dynamic)
    {
        let on_the_floor = touching
            .iter()
            .any(|&(own, other)| own == id && matches!(other, Target::Shape(_)));
        assert!(on_the_floor || body.position.y > body.radius, "{body:?}");
        assert!(
            !on_the_floor || body.position.y < 2.0 * body.radius,
            "{body:?}"
        );
    }
}

#[test]
fn a_link_breaks_by_its_mean_force_over_the_slices() {
    for (limit, breaks) in [(9.0, true), (11.0, false)] {
        let mut world = World::default();
        let bob = world.add(grain(at(0.0, -0.01)).with_mass(1.0)).unwrap();
        world
            .add_link(Link::rod(bob, Vector::ZERO, 0.01).with_breaking_force(limit))
            .unwrap();
        assert!(world.step(DT).unwrap().refined > 0);
        assert_eq!(world.broken_links().len(), usize::from(breaks));
    }
}

#[test]
fn a_step_that_needs_too_many_slices_is_refused_with_one_that_would_do() {
    let mut world = with_floor();
    let ids = add_all(&mut world, [ball(5.0, 0.5), Body::new(at(0.0, 1e-9), 1e-9)]);
    assert!(refused(&mut world, |world| world.step(DT)).contains("too long for body 1"));
    let Err(Error::StepTooLong { body, dt, .. }) = world.step(DT) else {
        panic!("it was taken")
    };
    assert_eq!(body, ids[1]);
    assert_eq!(world.step(dt).unwrap().refined, 1);
}

#[test]
fn a_cap_on_the_slices_holds_and_is_reported() {
    for (cap, slices, capped) in [(1, 1, 1), (5, 5, 1), (12, 12, 0), (u32::MAX, 12, 0)] {
        let mut world = with_floor();
        change(&mut world, |settings| settings.max_slices = cap);
        let id = world.add(grain(at(0.0, 0.001))).unwrap();
        let report = world.step(DT).unwrap();
        let finest = report.finest.unwrap();
        assert_eq!(
            (finest.body, finest.slices, report.capped),
            (id, slices, capped)
        );
    }
}

//! The same bits, however a world is stepped.

use marbles::broad::Strategy;
use marbles::{Kind, SimdLevel, Solver};

use super::own_broad_phase::Tampered;
use super::space::*;
use super::worlds::*;

/// The hash after some steps, mixed with every event on the way.
fn outcome(mut world: World, steps: usize) -> u64 {
    let mut events = 0_u64;
    for _ in 0..steps {
        run(&mut world, 1);
        for event in world.events() {
            let bits = [event.impulse, event.point.x, event.normal.y]
                .map(|value| u64::from(value.to_bits()));
            events = bits
                .into_iter()
                .fold(events ^ event.body.to_bits(), |sum, bits| {
                    sum.rotate_left(7) ^ bits
                });
        }
    }
    world.hash() ^ events
}

fn assert_pinned(build: impl Fn() -> World + Sync, steps: usize, pinned: u64) {
    let outcome_of = |strategy: Strategy, simd: SimdLevel, threads: usize| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        let outcome = pool.install(|| {
            let mut world = build();
            world.set_strategy(strategy);
            world.set_simd(simd);
            outcome(world, steps)
        });
        assert!(
            outcome == pinned,
            "{outcome:#018x} is not {pinned:#018x}: {strategy}, {simd}, {threads} threads"
        );
    };
    for simd in SimdLevel::available() {
        [1, 2, 5]
            .into_iter()
            .for_each(|threads| outcome_of(Strategy::default(), simd, threads));
    }
    let mut world = build();
    world.set_broad_phase(Box::new(Tampered(|_, _| {})));
    assert_eq!(outcome(world, steps), pinned, "a caller's own broad phase");
    for &strategy in Strategy::ALL {
        outcome_of(strategy, SimdLevel::detect(), 2);
    }
}

#[test]
fn a_medley_has_its_pinned_hash() {
    assert_pinned(|| medley(1, 2700 / LAYERS, 150 / LAYERS), 50, PINNED[0]);
}

#[test]
fn a_gas_has_its_pinned_hash() {
    assert_pinned(|| gas(56, 8.0), 30, PINNED[1]);
}

/// Moving frames, jamming, several slices of time, and allowances that run out.
#[test]
fn a_crash_has_its_pinned_hash() {
    assert_pinned(crash, 25, PINNED[2]);
}

#[test]
fn a_hot_medley_has_its_pinned_hash() {
    assert_pinned(|| hot_medley(2700 / LAYERS, 150 / LAYERS), 12, PINNED[3]);
}

#[test]
fn a_machine_has_its_pinned_hash() {
    assert_pinned(|| machine(2700 / LAYERS, 150 / LAYERS), 30, PINNED[6]);
}

#[test]
fn a_jar_has_its_pinned_hash_asleep() {
    assert_pinned(|| jar(1.0, 0), 700, PINNED[4]);
}

#[test]
fn a_single_pass_medley_has_its_pinned_hash() {
    let build = || {
        let mut world = medley(1, 1000, 50);
        change(&mut world, |settings| settings.solver = Solver::SinglePass);
        world
    };
    assert_pinned(build, 60, PINNED[5]);
}

#[test]
fn the_hash_covers_each_field() {
    let base = ball(1.0, 2.0);
    let mut larger = base;
    larger.radius = 0.6;
    let bodies = [
        base,
        turned(base),
        larger,
        base.with_kind(Kind::OneWay),
        base.with_layers(1, 1),
        base.with_velocity(at(0.0, 1.0)),
        ball(1.0, 2.000_000_2),
        ball(2.0, 1.0),
        base.with_velocity(at(-0.0, 0.0)),
        base.with_spin(spin(1.0)),
        base.with_mass(2.0),
        base.with_friction(1.0),
        base.with_restitution(1.0),
        base.with_sensor(true),
        base.with_layers(2, u32::MAX),
        base.with_user(1 << 40),
        base.with_gravity_scale(0.5),
        base.with_linear_damping(0.5),
        base.with_angular_damping(0.5),
        base.with_max_speed(0.5),
        base.with_steady_force(at(1.0, 0.0)),
        base.with_fixed_rotation(true),
        base.with_event_mask(1),
        base.with_restitution_rule(marbles::Combine::Max),
        base.with_friction_rule(marbles::Combine::Max),
    ];
    let hash = |body| {
        let mut world = World::default();
        world.add(body).unwrap();
        world.hash()
    };
    assert_eq!(
        bodies
            .map(hash)
            .iter()
            .collect::<std::collections::HashSet<_>>()
            .len(),
        bodies.len()
    );
}

#[test]
fn the_hash_covers_sleep() {
    let mut world = weightless();
    let id = world.add(ball(1.0, 2.0)).unwrap();
    let (awake, body) = (world.hash(), world.body(id));
    run_until_asleep(&mut world, 1);
    assert_eq!(world.body(id), body);
    assert_ne!(world.hash(), awake);
}

#[test]
fn the_hash_tells_levels_and_links_apart() {
    let variants: [fn(&mut World, marbles::BodyId); 7] = [
        |_, _| {},
        |world, _| _ = world.add_shape(segment(at(0.0, 0.0), at(1.0, 0.0))),
        |world, _| _ = world.add_shape(segment(at(0.0, 0.0), at(2.0, 0.0))),
        |world, _| _ = world.add_shape(Shape::floor(0.0)),
        |world, _| _ = world.add_shape(Shape::floor(0.0).with_velocity(at(0.0, 1.0))),
        |world, id| {
            _ = world.add_link(
                Link::rod(id, Anchor::Point(at(0.0, 20.0)), 99.0)
                    .with_kind(marbles::LinkKind::Rope),
            )
        },
        |world, id| {
            _ = world.add_link(
                Link::rod(id, Anchor::Point(at(1.0, 20.0)), 99.0)
                    .with_kind(marbles::LinkKind::Rope),
            )
        },
    ];
    let mut hashes = std::collections::BTreeSet::new();
    for (index, variant) in variants.into_iter().enumerate() {
        let mut world = weightless();
        let id = world.add(ball(0.0, 9.0)).unwrap();
        variant(&mut world, id);
        assert!(hashes.insert(world.hash()));
        run(&mut world, 1);
        assert_eq!(
            hashes.insert(world.hash()),
            index == 4,
            "only the lift moves"
        );
    }
}

//! What steps and edits cost, in counted work and allocations.

use marbles::Solver;
use marbles::broad::Strategy;

use super::space::*;
use super::worlds::*;
use crate::counting::Meter;

fn steady_allocations(world: &mut World, threads: usize) -> usize {
    let meter = Meter::new(threads);
    meter.usage(|| run(world, 600));
    meter.usage(|| run(world, 100)).allocations
}

#[test]
fn a_steady_world_allocates_nothing() {
    for solver in [Solver::SinglePass, Solver::Substep] {
        for strategy in [Strategy::Sweep, Strategy::default()] {
            for mut world in [gas(56, 5.0), pile(50 / LAYERS)] {
                change(&mut world, |settings| settings.solver = solver);
                world.set_strategy(strategy);
                let allocations = steady_allocations(&mut world, 1);
                assert_eq!(allocations, 0, "{strategy}, {world:?}");
            }
        }
    }
}

/// Which thread gets which task varies, so now and then one meets its largest task yet.
#[test]
fn on_two_threads_most_steps_allocate_nothing() {
    for mut world in [gas(100 / LAYERS.min(2), 5.0), pile(200 / LAYERS)] {
        let allocations = steady_allocations(&mut world, 2);
        assert!(allocations < 50, "{allocations} in 100 steps of {world:?}");
    }
}

/// Bodies that do not touch, in no spatial order.
fn scattered(count: usize) -> impl Iterator<Item = Body> {
    (0..count)
        .map(move |k| k * 7919 % count)
        .map(|k| ball(2.0 * (k % 500) as f32, 2.0 * (k / 500) as f32))
}

#[test]
fn twice_the_bodies_cost_twice_the_work() {
    let costs = [100_000, 200_000, 400_000].map(|count| {
        let mut tests = 0;
        let usage = Meter::new(1).usage(|| {
            let mut world = weightless();
            let ids = add_all(&mut world, scattered(count));
            tests = world.step(DT).unwrap().tests;
            ids.into_iter()
                .for_each(|id| assert!(world.remove(id).is_ok()));
            assert!(world.is_empty());
        });
        [usage.bytes as f64, tests as f64]
    });
    for (later, times) in costs[1..].iter().zip([2.0, 4.0]) {
        assert!(
            (0..2).all(|cost| later[cost] <= 1.25 * times * costs[0][cost]),
            "{costs:?}"
        );
    }
}

#[test]
fn a_step_costs_what_the_awake_cost() {
    let mut world = weightless();
    add_all(&mut world, scattered(100_000));
    run_until_asleep(&mut world, 1);
    assert_eq!(world.step(DT).unwrap().tests, 0);
    // Each runs along a lane between the sleepers.
    add_all(
        &mut world,
        (0..100).map(|k| {
            Body::new(at(10.0 * k as f32, 4.0 * k as f32 + 1.0), 0.3).with_velocity(at(3.0, 0.0))
        }),
    );
    for _ in 0..60 {
        let report = world.step(DT).unwrap();
        assert!(
            report.awake == 100 && report.tests < 100 * 300,
            "{report:?}"
        );
    }
}

#[test]
fn one_bullet_adds_little_work() {
    let [slow, fast] = [1.0, 2000.0].map(|speed| {
        let mut world = gas(150, 5.0);
        world
            .add(
                Body::new(at(1.25, 1.25), 0.1)
                    .with_velocity(at(speed, speed))
                    .with_restitution(1.0),
            )
            .unwrap();
        world.step(DT).unwrap()
    });
    assert!(
        fast.pairs < slow.pairs + 10 && fast.impacts < slow.impacts + 100,
        "{fast:?} against {slow:?}"
    );
    assert!(
        fast.tests < slow.tests + 50_000,
        "{fast:?} against {slow:?}"
    );
}

#[test]
fn restoring_a_snapshot_allocates_nothing() {
    let mut asleep = jar(1.0, 0);
    asleep.set_events(true);
    run_until_asleep(&mut asleep, 30);
    for mut world in [medley(1, 2700, 150), asleep] {
        run(&mut world, 20);
        let (snapshot, hash) = (world.snapshot(), world.hash());
        run(&mut world, 5);
        let usage = Meter::new(1).usage(|| world.restore(&snapshot));
        assert_eq!((usage.allocations, world.hash()), (0, hash));
    }
}

#[test]
fn only_a_large_world_on_several_threads_has_time_that_is_not_serial() {
    for (side, threads, is_shared) in [(100, 2, true), (100, 1, false), (20, 2, false)] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let report = pool.unwrap().install(|| gas(side, 3.0).step(DT)).unwrap();
        assert_eq!(report.serial_time() < report.time(), is_shared);
    }
}

#[test]
fn work_that_is_cut_up_as_if_for_many_threads_has_a_shorter_chain_and_the_same_result() {
    let [mut plain, mut cut] = [(); 2].map(|()| gas(100, 3.0));
    for _ in 0..10 {
        run(&mut plain, 1);
        let report = marbles::as_if_threads(16, || cut.step(DT)).unwrap();
        assert!(report.serial_time() < report.time());
    }
    assert_eq!(plain.hash(), cut.hash());
}

//! Handles, edits and refusals.

use marbles::{BodyId, Error, Kind, Solver};

use super::space::*;
use super::worlds::*;

#[test]
fn a_step_of_no_time_or_bad_time_changes_nothing() {
    let mut world = jar(1.0, 0);
    run(&mut world, 30);
    let before = world.snapshot().to_bytes();
    assert_eq!(world.step(0.0).unwrap().awake, 400 * LAYERS);
    assert!(world.snapshot().to_bytes() == before);
    for dt in [-1.0, f32::NAN, f32::INFINITY, 1e-40] {
        assert!(refused(&mut world, |world| world.step(dt)).starts_with("dt is"));
    }
}

#[test]
fn a_stale_handle_never_revives() {
    let mut world = World::default();
    let [a, b, c] = [0.0, 2.0, 4.0].map(|x| world.add(ball(x, 0.0)).unwrap());
    assert_eq!(world.remove(a), Ok(ball(0.0, 0.0)));
    let mut d = world.add(ball(6.0, 0.0)).unwrap();
    for _ in 0..70_000 {
        assert_eq!(
            world.set_position(a, at(9.0, 9.0)),
            Err(Error::StaleBody(a))
        );
        world.remove(d).unwrap();
        d = world.add(ball(6.0, 0.0)).unwrap();
        assert_eq!(d.index(), a.index());
    }
    for stale in [a, BodyId::from_bits(0), BodyId::from_bits(u64::MAX)] {
        assert!(refused(&mut world, |world| world.remove(stale)).contains("stale"));
    }
    assert_eq!(
        [b, c, d].map(|id| world.body(id).unwrap()),
        [2.0, 4.0, 6.0].map(|x| ball(x, 0.0))
    );
}

#[test]
fn a_handle_does_not_know_its_world() {
    let [mut small, mut large] = [(); 2].map(|()| World::default());
    small.add(ball(1.0, 0.0)).unwrap();
    let ids = add_all(&mut large, [ball(2.0, 0.0), ball(3.0, 0.0)]);
    assert_eq!(position(&small, ids[0]).x, 1.0);
    assert_eq!(small.body(ids[1]), Err(Error::StaleBody(ids[1])));
}

#[test]
fn bad_values_are_refused_by_name() {
    let mut world = with_floor();
    let (good, nan) = (ball(0.0, 1.0), f32::NAN);
    let id = world.add(good).unwrap();
    for (name, body) in [
        ("position", ball(nan, 0.0)),
        ("velocity", good.with_velocity(at(0.0, f32::INFINITY))),
        ("spin", good.with_spin(spin(nan))),
        ("radius", Body::new(at(0.0, 0.0), -1.0)),
        ("radius", Body::new(at(0.0, 0.0), 0.0)),
        ("mass", good.with_mass(-1.0)),
        ("mass", good.with_mass(0.0)),
        ("restitution", good.with_restitution(1.5)),
        ("friction", good.with_friction(-0.1)),
    ] {
        assert!(refused(&mut world, |world| world.add(body)).starts_with(name));
        assert!(refused(&mut world, |world| world.set_body(id, body)).starts_with(name));
    }
    assert!(refused(&mut world, |world| world.apply_force(id, at(nan, 0.0))).starts_with("force"));
    assert!(
        refused(&mut world, |world| world.apply_impulse(id, at(nan, 0.0))).starts_with("impulse")
    );
    for shape in [
        Shape::floor(nan),
        Shape::container(at(1.0, 0.0), size(0.0, 1.0)),
        chain([Vector::ZERO]),
        bad_shape(),
    ] {
        refused(&mut world, |world| world.add_shape(shape));
    }
    let mut settings = Settings::default();
    (settings.gravity, settings.substeps) = (Vector::ZERO, 0);
    assert!(refused(&mut world, |world| world.set_settings(settings)).starts_with("substeps"));
}

#[test]
fn a_refused_step_changes_nothing() {
    for solver in [Solver::SinglePass, Solver::Substep] {
        let mut world = jar(1.0, 0);
        run_until_asleep(&mut world, 30);
        change(&mut world, |settings| {
            (settings.solver, settings.pair_limit) = (solver, 15_000)
        });
        let first = world.bodies().next().unwrap().0;
        world.remove(first).unwrap();
        let crowd = add_all(
            &mut world,
            (0..200).map(|k| ball(5.0, 5.0 + 0.001 * k as f32)),
        );
        assert!(refused(&mut world, |world| world.step(DT)).contains("pair limit of 15000"));

        crowd[1..].iter().for_each(|&id| drop(world.remove(id)));
        world.set_velocity(crowd[0], at(3e38, 3e38)).unwrap();
        assert!(refused(&mut world, |world| world.step(DT)).contains("too fast"));
        world.remove(crowd[0]).unwrap();
        assert!(world.step(DT).unwrap().awake > 0);
    }
}

#[test]
fn pairs_with_static_bodies_count_toward_the_limit() {
    for solver in [Solver::SinglePass, Solver::Substep] {
        let mut world = weightless();
        change(&mut world, |settings| {
            (settings.solver, settings.pair_limit) = (solver, 100)
        });
        add_all(&mut world, [ball(0.0, 0.0).with_kind(Kind::Static); 101]);
        world.add(ball(0.0, 0.0)).unwrap();
        assert!(refused(&mut world, |world| world.step(DT)).contains("pair limit"));
    }
}

#[test]
fn handles_follow_their_bodies_through_sorts_and_sleep() {
    let mut world = jar(1.0, 0);
    let ids: Vec<BodyId> = world.bodies().map(|(id, _)| id).collect();
    for (user, &id) in (0..).zip(&ids) {
        world
            .set_body(id, world.body(id).unwrap().with_user(user))
            .unwrap();
    }
    for _ in 0..10 {
        run(&mut world, 100);
        assert!(
            world
                .bodies()
                .map(|(id, body)| (id, body.user))
                .eq(ids.iter().copied().zip(0..))
        );
        assert!(
            rows(&world)
                .into_iter()
                .all(|(id, center)| position(&world, id) == center)
        );
    }
    assert_eq!(world.awake_count(), 0);
}

//! Rods, ropes and springs.

use std::f32::consts::TAU;

use marbles::{BodyId, Error, Kind, LinkKind, Solver};

use super::space::*;
use super::worlds::*;

/// Beads from the origin on, each a `step` from the last, of which the first is tied to the origin.
fn add_chain(world: &mut World, beads: usize, step: Vector, kind: LinkKind) -> Vec<BodyId> {
    let ids = add_all(
        world,
        (1..=beads).map(|k| Body::new(step * k as f32, 0.4 * step.length()).with_mass(1.0)),
    );
    let links = ids
        .windows(2)
        .map(|pair| Link::rod(pair[0], pair[1], step.length()));
    for link in [Link::rod(ids[0], Vector::ZERO, step.length())]
        .into_iter()
        .chain(links)
    {
        world.add_link(link.with_kind(kind)).unwrap();
    }
    ids
}

/// The length of a chain, bead by bead.
fn length_of(world: &World, ids: &[BodyId]) -> f32 {
    let ends = ids
        .windows(2)
        .map(|pair| position(world, pair[1]) - position(world, pair[0]));
    position(world, ids[0]).length() + ends.map(Vector::length).sum::<f32>()
}

/// Twice the substeps must leave a quarter of the stretch.
#[test]
fn a_chain_of_thirty_stretches_by_under_two_percent_hanging_and_three_as_it_whips() {
    for (kind, substeps, share) in [
        (LinkKind::Rod, 4, 1.0),
        (LinkKind::Rope, 4, 1.0),
        (LinkKind::Rod, 8, 0.3),
    ] {
        for (step, last_mass, most) in [
            (at(0.0, -0.1), 1.0, 0.016),
            (at(0.0, -1.0), 1.0, 0.0016),
            (at(0.0, -0.5), 20.0, 0.008),
            (at(0.25, 0.0), 1.0, 0.03),
        ] {
            let mut world = World::default();
            change(&mut world, |settings| settings.substeps = substeps);
            let ids = add_chain(&mut world, 30, step, kind);
            world
                .set_body(ids[29], world.body(ids[29]).unwrap().with_mass(last_mass))
                .unwrap();
            let before = energy(&world);
            for _ in 0..600 {
                run(&mut world, 1);
                let stretch = length_of(&world, &ids) / (30.0 * step.length()) - 1.0;
                assert!(
                    stretch < share * most,
                    "{stretch} of a {kind} along {step:?}"
                );
                assert!(energy(&world) < before + 1.0);
            }
        }
    }
}

#[test]
fn a_chain_reports_its_weight_and_sleeps_and_wakes_as_one() {
    let mut world = World::default();
    let ids = add_chain(&mut world, 10, at(0.0, -1.0), LinkKind::Rope);
    let loner = world.add(ball(9.0, 0.0).with_gravity_scale(0.0)).unwrap();
    while world.awake_count() > 0 {
        assert!([0, 10, 11].contains(&world.step(DT).unwrap().awake) && world.steps() < 300);
    }
    for (k, (id, _)) in world.links().enumerate() {
        assert_near(world.link_force(id).unwrap(), 10.0 * (10 - k) as f32, 0.5);
    }
    world.apply_impulse(ids[9], at(1.0, 0.0)).unwrap();
    assert_eq!(world.step(DT).unwrap().awake, 10);
    assert!(world.is_asleep(loner).unwrap());
}

#[test]
fn a_pendulum_keeps_its_period_and_its_energy() {
    let mut world = World::default();
    let id = add_chain(&mut world, 1, at(2.0, 0.0), LinkKind::Rod)[0];
    // From level, the period is 1.1803 times that of small swings.
    run(
        &mut world,
        (60.0 * 1.1803 * TAU * 0.2_f32.sqrt()).round() as usize,
    );
    assert!((position(&world, id) - at(2.0, 0.0)).length() < 0.05);
    run(&mut world, 600);
    assert_near(energy(&world) as f32, 0.0, 1.0);
}

#[test]
fn a_rod_pushes_and_a_rope_does_not() {
    for solver in [Solver::Substep, Solver::SinglePass] {
        for (kind, height, force) in [(LinkKind::Rod, 2.0, -10.0), (LinkKind::Rope, -2.0, 10.0)] {
            let mut world = World::new(Settings::default().with_solver(solver)).unwrap();
            let id = add_chain(&mut world, 1, at(0.0, 2.0), kind)[0];
            run(&mut world, 120);
            assert_near(position(&world, id).y, height, 0.01);
            assert_near(
                world.link_force(world.links().next().unwrap().0).unwrap(),
                force,
                0.1,
            );
        }
    }
}

#[test]
fn a_spring_swings_at_its_frequency_and_decays_by_its_ratio() {
    for ratio in [0.0, 0.05] {
        let mut world = weightless();
        let ids = add_all(&mut world, [ball(0.0, 0.0).with_mass(3.0), ball(5.0, 0.0)]);
        world
            .add_link(
                Link::spring(ids[0], ids[1], 4.0)
                    .with_frequency(1.5)
                    .with_damping_ratio(ratio),
            )
            .unwrap();
        run(&mut world, 120);
        let stretch = position(&world, ids[1]).x - position(&world, ids[0]).x - 4.0;
        assert_near(stretch, (-3.0 * TAU * ratio).exp(), 0.02);
        assert_near(
            mass_weighted(&world, |body| body.position.x) as f32,
            5.0,
            1e-3,
        );
    }
}

#[test]
fn a_lattice_of_springs_is_stable_at_any_stiffness() {
    for frequency in [1.0, 10.0, 30.0, 1e3, 1e15] {
        let mut world = weightless();
        let bodies = lattice(&mut super::random::Random::new(1), 36, 6, 1.0);
        let ids = add_all(&mut world, bodies.clone());
        for (a, b) in (0..ids.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let length = (bodies[a].position - bodies[b].position).length();
            if length < 2.0 {
                world
                    .add_link(
                        Link::spring(ids[a], ids[b], length)
                            .with_frequency(frequency)
                            .with_damping_ratio(0.0),
                    )
                    .unwrap();
            }
        }
        let before = energy(&world);
        run(&mut world, 300);
        assert!(energy(&world) < 1.2 * before, "{frequency}");
    }
}

#[test]
fn a_rod_of_the_wrong_length_gets_to_the_right_one_and_stays() {
    for length in [0.0, 1.0, 20.0] {
        let mut world = weightless();
        let id = world.add(ball(5.0, 0.0)).unwrap();
        world.add_link(Link::rod(id, Vector::ZERO, length)).unwrap();
        run_until_asleep(&mut world, 4);
        assert_near(position(&world, id).x, length, 0.01);
    }
}

#[test]
fn a_link_breaks_past_its_force_or_under_a_jerk() {
    for (start, strength, breaks) in [(-2.0, 11.0, false), (-2.0, 9.0, true), (-1.0, 100.0, true)] {
        let mut world = World::default();
        let id = world.add(ball(0.0, start)).unwrap();
        let link = Link::rope(id, Vector::ZERO, 2.0)
            .with_breaking_force(strength)
            .with_user(7);
        let (rope, mut broken) = (world.add_link(link).unwrap(), Vec::new());
        for _ in 0..90 {
            run(&mut world, 1);
            broken.extend_from_slice(world.broken_links());
        }
        assert_eq!(broken, Vec::from_iter(breaks.then_some((rope, link))));
        assert_eq!(
            (world.link(rope).is_err(), position(&world, id).y < -3.0),
            (breaks, breaks)
        );
    }
}

#[test]
fn links_go_with_their_body_and_what_hung_from_it_falls() {
    let mut world = World::default();
    let ids = add_chain(&mut world, 5, at(0.0, -3.0), LinkKind::Rod);
    run_until_asleep(&mut world, 3);
    world.remove(ids[2]).unwrap();
    run(&mut world, 60);
    assert_eq!(world.links().count(), 3);
    assert_near(position(&world, ids[1]).y, -6.0, 0.01);
    assert_near(position(&world, ids[4]).y, -20.0, 0.2);
}

#[test]
fn a_body_that_does_not_yield_tows_a_sleeper() {
    for (tower, towed) in [
        (Kind::Kinematic, Kind::Dynamic),
        (Kind::Dynamic, Kind::OneWay),
        (Kind::Kinematic, Kind::OneWay),
    ] {
        let mut world = weightless();
        let ids = add_all(
            &mut world,
            [
                ball(3.0, 0.0).with_kind(tower),
                ball(0.0, 0.0).with_kind(towed),
            ],
        );
        world.add_link(Link::rope(ids[1], ids[0], 3.0)).unwrap();
        run_until_asleep(&mut world, 2);
        world.set_velocity(ids[0], at(2.0, 0.0)).unwrap();
        run(&mut world, 60);
        assert_eq!(velocity(&world, ids[0]), at(2.0, 0.0));
        assert_near(position(&world, ids[1]).x, 2.0, 0.02);
    }
}

#[test]
fn moving_an_anchor_or_winding_a_rope_wakes_its_load() {
    let mut world = World::default();
    let ids = add_all(
        &mut world,
        [ball(0.0, 0.0).with_kind(Kind::Static), ball(0.0, -5.0)],
    );
    let link = Link::rod(ids[0], ids[1], 5.0);
    let rod = world.add_link(link).unwrap();
    run_until_asleep(&mut world, 2);
    world.set_position(ids[0], at(0.0, 1.0)).unwrap();
    run_until_asleep(&mut world, 2);
    world.set_link(rod, link.with_length(3.0)).unwrap();
    run(&mut world, 30);
    assert_near(position(&world, ids[1]).y, -2.0, 0.01);
}

#[test]
fn a_bad_link_is_refused() {
    let mut world = World::default();
    let ids = add_all(&mut world, [ball(0.0, 0.0), ball(3.0, 0.0), ball(6.0, 0.0)]);
    let stale = world.add_link(Link::rod(ids[0], ids[2], 1.0)).unwrap();
    world.remove(ids[2]).unwrap();
    for (link, cause) in [
        (Link::rod(ids[0], ids[0], 1.0), "itself"),
        (Link::rod(ids[0], ids[2], 1.0), "stale"),
        (Link::rod(ids[0], ids[1], -1.0), "length"),
        (Link::rod(ids[0], at(f32::NAN, 0.0), 1.0), "point"),
    ] {
        assert!(refused(&mut world, |world| world.add_link(link)).contains(cause));
    }
    assert_eq!(world.remove_link(stale), Err(Error::StaleLink(stale)));
}

#[test]
fn a_wheel_on_a_rod_keeps_its_spin() {
    let mut world = World::default();
    let wheel = add_chain(&mut world, 1, at(0.0, -2.0), LinkKind::Rod)[0];
    world.set_spin(wheel, spin(30.0)).unwrap();
    let before = world.kinetic_energy();
    run(&mut world, 600);
    assert_near((world.kinetic_energy() / before) as f32, 1.0, 1e-3);
}

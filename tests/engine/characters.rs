//! The character controller, and casts that pass what they start on.

use marbles::generic::Ray;
use marbles::{Filter, Kind, Target};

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

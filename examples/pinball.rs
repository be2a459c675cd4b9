//! A pinball table that plays itself: flippers that are told their angle, bumpers that throw a dead
//! ball, a one-sided gate, and events for the score alone.

use marbles::{Body, Combine, Error, Kind, Phase, Shape, World};

const DT: f32 = 1.0 / 60.0;
/// Radians from level, at rest and when raised, and in one step.
const SWING: f32 = 0.45;
const SWING_A_STEP: f32 = 0.3;

fn main() -> Result<(), Error> {
    let mut world = World::default();
    world.set_events(true);
    let walls = [
        [-2.6, 2.0],
        [-6.0, 4.5],
        [-6.0, 17.0],
        [-3.0, 20.0],
        [3.0, 20.0],
        [6.0, 17.0],
        [6.0, 4.5],
        [2.6, 2.0],
    ];
    world.add_shape(Shape::chain(walls).with_event_mask(0))?;
    // The ball goes up through the gate, and rolls off it when it comes down.
    world.add_shape(
        Shape::segment([3.5, 14.0], [6.0, 15.0])
            .with_one_sided(true)
            .with_event_mask(0),
    )?;
    for (position, points) in [([-2.5, 13.0], 10), ([1.5, 14.5], 50), ([0.5, 10.0], 10)] {
        let bumper = Body::new(position, 1.0)
            .with_kind(Kind::Static)
            .with_user(points);
        world.add(
            bumper
                .with_restitution(1.0)
                .with_restitution_rule(Combine::Max),
        )?;
    }
    let mut flippers = Vec::new();
    for side in [-1.0, 1.0] {
        let blade = Shape::polygon([[2.6 * side, 2.0], [0.3 * side, 1.8], [2.6 * side, 1.5]]);
        flippers.push((
            world.add_shape(blade.with_pivot([2.6 * side, 1.8]).with_event_mask(0))?,
            side,
        ));
    }

    let launch = Body::new([5.4, 6.0], 0.3)
        .with_velocity([0.0, 17.0])
        .with_friction(0.1);
    let (ball, mut score, mut balls) = (world.add(launch)?, 0, 1);
    for _ in 0..3600 {
        let position = world.body(ball)?.position;
        for &(flipper, side) in &flippers {
            let is_pressed = position.y < 2.6 && (0.0..1.9).contains(&(position.x * side));
            let (now, wanted) = (
                world.shape(flipper)?.angle,
                SWING * if is_pressed { -side } else { side },
            );
            world.move_shape_to(
                flipper,
                [0.0, 0.0],
                now + (wanted - now).clamp(-SWING_A_STEP, SWING_A_STEP),
            )?;
        }
        world.step(DT)?;
        let hits = world
            .events()
            .iter()
            .filter(|event| event.phase == Phase::Begin);
        score += hits
            .map(|event| event.body_user + event.other_user)
            .sum::<u64>();
        if position.y < 0.0 {
            assert!(position.x.abs() < 6.0, "the ball left the table");
            world.set_body(ball, launch.with_velocity([0.0, 17.0 + 0.3 * balls as f32]))?;
            balls += 1;
        }
    }
    println!("{score} points with {balls} balls in a minute");
    assert!(score > 0);
    Ok(())
}

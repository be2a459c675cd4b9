//! Pours balls through a funnel into a pit, counts them with a sensor, and lets them fall asleep.
//!
//! `cargo run --release --example ball_pit`

use std::collections::HashSet;
use std::time::Duration;

use marbles::geometry::Ray;
use marbles::{Body, Error, Filter, FixedStep, Kind, Phase, Shape, Target, World};

const BALLS: usize = 300;

fn main() -> Result<(), Error> {
    let mut world = World::default();
    world.add_shape(Shape::container([-10.0, 0.0], [10.0, 40.0]))?;
    for side in [-1.0, 1.0] {
        world.add_shape(Shape::chain([
            [side * 10.0, 30.0],
            [side * 2.5, 22.0],
            [side * 2.5, 20.0],
        ]))?;
    }
    world.add(Body::new([0.3, 15.0], 1.0).with_kind(Kind::Static))?;
    let gate = world.add(
        Body::new([0.0, 21.0], 2.5)
            .with_kind(Kind::Static)
            .with_sensor(true),
    )?;
    world.set_events(true);

    let mut clock = FixedStep::new(1.0 / 60.0)?;
    let (mut poured, mut counted) = (0, HashSet::new());
    // A game would measure its frames. These are uneven on purpose.
    for frame_ms in [14, 17, 31, 9].into_iter().cycle().take(4000) {
        for _ in 0..clock.advance(Duration::from_millis(frame_ms)) {
            if poured < BALLS && world.steps().is_multiple_of(4) {
                let x = (poured * 7 % 16) as f32 - 7.5;
                world.add(Body::new([x, 36.0], 0.4).with_restitution(0.4))?;
                poured += 1;
            }
            world.step(clock.dt())?;
            for event in world
                .events()
                .iter()
                .filter(|event| event.phase == Phase::Begin)
            {
                match event.other {
                    Target::Body(ball) if event.body == gate => counted.insert(ball),
                    Target::Body(other) if other == gate => counted.insert(event.body),
                    _ => false,
                };
            }
        }
        // Here a game draws `world.circles()`.
        if poured == BALLS && world.awake_count() == 0 {
            break;
        }
    }

    let top = world.cast_ray(Ray::new([-5.0, 19.0], [0.0, -20.0]), Filter::default())?;
    let depth = top.expect("the ray ends below the pit").point.y;
    println!(
        "{} balls passed the gate, and sleep {depth:.1} deep after {} steps",
        counted.len(),
        world.steps()
    );
    assert_eq!((counted.len(), world.awake_count()), (BALLS, 0));
    assert!((5.0..13.0).contains(&depth));
    Ok(())
}

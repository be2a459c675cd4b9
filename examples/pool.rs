//! Plays a break at pool, in metres, and prints the blows that would be heard and the balls that drop.

use marbles::three::{Body, Shape, World};
use marbles::{Combine, Error, Phase, Target};

const RADIUS: f32 = 0.0286;
/// Half the length and half the width of a nine-foot table.
const HALF: [f32; 2] = [1.27, 0.635];
const DT: f32 = 1.0 / 60.0;

fn main() -> Result<(), Error> {
    let mut world = World::default();
    world.set_events(true);
    let cloth = Shape::floor(0.0)
        .with_friction(0.2)
        .with_friction_rule(Combine::Max);
    world.add_shape(
        cloth
            .with_restitution(0.0)
            .with_rolling_resistance(0.014)
            .with_event_mask(0),
    )?;
    let cushions = Shape::container([-HALF[0], -1.0, -HALF[1]], [HALF[0], 1.0, HALF[1]]);
    world.add_shape(cushions.with_restitution(0.8))?;
    for [x, z] in [-1.0, 0.0, 1.0]
        .into_iter()
        .flat_map(|x| [[x, -1.0], [x, 1.0]])
    {
        let pocket = Body::new([x * HALF[0], RADIUS, z * HALF[1]], 0.04);
        world.add(
            pocket
                .with_kind(marbles::Kind::Static)
                .with_sensor(true)
                .with_user(u64::MAX),
        )?;
    }

    let ball = |number: u64, x: f32, z: f32| {
        let body = Body::new([x, RADIUS, z], RADIUS)
            .with_mass(0.17)
            .with_user(number);
        body.with_restitution(0.95).with_friction(0.06)
    };
    let rack = (0..5).flat_map(|row| (0..=row).map(move |place| (row as f32, place as f32)));
    for (number, (row, place)) in (1..).zip(rack) {
        world.add(ball(
            number,
            0.635 + 1.733 * RADIUS * row,
            1.0005 * RADIUS * (2.0 * place - row),
        ))?;
    }
    world.add(ball(0, -0.635, 0.1).with_velocity([10.0, 0.0, -0.8]))?;

    let (mut blows, mut hardest) = (0, 0.0_f32);
    while world.awake_count() > 0 {
        let start = world.steps() as f32 * DT;
        world.step(DT)?;
        for event in world
            .events()
            .to_vec()
            .into_iter()
            .filter(|event| event.phase == Phase::Begin)
        {
            match event.other {
                // The pockets were added first, so each is the `body` of its events.
                Target::Body(ball) if event.sensor => {
                    println!(
                        "ball {} drops after {:.3} s",
                        event.other_user,
                        start + event.time * DT
                    );
                    world.remove(ball)?;
                }
                _ if event.speed > 0.1 => (blows, hardest) = (blows + 1, hardest.max(event.speed)),
                _ => {}
            }
        }
    }
    println!(
        "{blows} blows, the hardest at {hardest:.1} m/s; all is still after {:.1} s",
        world.steps() as f32 * DT
    );
    Ok(())
}

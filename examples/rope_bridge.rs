//! A bridge of linked beads carries a ball, falls asleep under it, and snaps under a boulder.

use marbles::{Body, Error, Link, World};

const DT: f32 = 1.0 / 60.0;
const BEADS: usize = 30;
const PITCH: f32 = 0.4;

fn main() -> Result<(), Error> {
    let mut world = World::default();
    let mut beads = Vec::new();
    for k in 1..=BEADS {
        beads.push(
            world.add(
                Body::new([PITCH * k as f32, 0.0], 0.18)
                    .with_mass(1.0)
                    .with_linear_damping(2.0)
                    .with_fixed_rotation(true),
            )?,
        );
    }
    let length = 1.03 * PITCH;
    let mut ropes = vec![
        Link::rope(beads[0], [0.0, 0.0], length),
        Link::rope(beads[BEADS - 1], [PITCH * (BEADS + 1) as f32, 0.0], length),
    ];
    ropes.extend(
        beads
            .windows(2)
            .map(|pair| Link::rope(pair[0], pair[1], length)),
    );
    // The bridge pulls with some 6,000 as it first falls taut, and with 500 at rest.
    for rope in ropes {
        world.add_link(rope.with_breaking_force(15_000.0))?;
    }

    let ball = world.add(
        Body::new([5.0, 1.0], 0.6)
            .with_mass(5.0)
            .with_angular_damping(2.0),
    )?;
    while world.step(DT)?.awake > 0 {
        assert!(world.steps() < 3600, "it never came to rest");
    }
    let (bank, _) = world.links().next().expect("no rope has broken");
    let (sag, pull) = (-world.body(ball)?.position.y, world.link_force(bank)?);
    println!(
        "asleep after {} steps, with the ball {sag:.2} down and a pull of {pull:.0} on the bank",
        world.steps()
    );

    world.add(Body::new([8.0, 3.0], 1.2).with_mass(200.0))?;
    while world.broken_links().is_empty() {
        world.step(DT)?;
        assert!(world.steps() < 7200, "the bridge held");
    }
    println!(
        "the boulder snapped {} of the ropes",
        world.broken_links().len()
    );
    Ok(())
}

//! Pours spheres through a hopper of triangles, and lets them fall asleep in the tray below.
//!
//! `cargo run --release --example hopper -- hopper.marbles` also saves the world in mid-pour, for
//! `marbles view hopper.marbles`.

use std::error::Error;
use std::f32::consts::TAU;

use marbles::three::{Body, Shape, World};

/// The surface that a profile of radii and heights sweeps out around the y axis.
fn lathe(profile: &[[f32; 2]]) -> Shape {
    const SIDES: u32 = 32;
    let angles = (0..SIDES).map(|side| (side as f32 * TAU / SIDES as f32).sin_cos());
    let ring = |&[radius, y]: &[f32; 2]| {
        angles
            .clone()
            .map(move |(sin, cos)| [radius * cos, y, radius * sin])
    };
    let quad = |corner: u32| {
        let next = corner / SIDES * SIDES + (corner + 1) % SIDES;
        [
            [corner, next, next + SIDES],
            [corner, next + SIDES, corner + SIDES],
        ]
    };
    let quads = SIDES * (profile.len() as u32 - 1);
    Shape::mesh(profile.iter().flat_map(ring), (0..quads).flat_map(quad))
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut world = World::default();
    world.add_shape(Shape::container([-7.0, 0.0, -7.0], [7.0, 24.0, 7.0]))?;
    world.add_shape(lathe(&[[1.5, 8.0], [1.5, 9.0], [6.0, 14.0], [6.0, 19.0]]))?;
    for k in 0..3072 {
        let [x, y, z] = [k % 16, k / 256, k / 16 % 16].map(|cell| 0.52 * cell as f32);
        let radius = 0.2 + 0.005 * (k * 7 % 11) as f32;
        world.add(Body::new([x - 3.9, y + 14.0, z - 3.9], radius).with_restitution(0.3))?;
    }

    while world.step(1.0 / 60.0)?.awake > 0 {
        // Here a game draws `world.spheres()`.
        if let (240, Some(path)) = (world.steps(), std::env::args_os().nth(1)) {
            std::fs::write(path, world.snapshot().to_bytes())?;
        }
        assert!(world.steps() < 6000, "they never came to rest");
    }
    let top = world.spheres().y.iter().copied().fold(0.0, f32::max);
    println!(
        "{} spheres sleep {top:.1} deep after {} steps",
        world.len(),
        world.steps()
    );
    assert!(top < 8.0, "some are still in the hopper");
    Ok(())
}

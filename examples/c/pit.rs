//! The scene of `pit.c` and `pit.cpp` in Rust. All three print the same hash.

use marbles::{Body, Error, Shape, World};

fn main() -> Result<(), Error> {
    let (world, contacts) = play()?;
    println!("{contacts} contacts, hash {:016x}", world.hash());
    Ok(())
}

/// The world at the end, and the contacts of its last step.
pub(crate) fn play() -> Result<(World, usize), Error> {
    let mut world = World::default();
    world.add_shape(Shape::container([0.0, 0.0], [20.0, 40.0]))?;
    world.add_shape(Shape::chain([[4.0, 2.0], [10.0, 5.0], [16.0, 2.0]]))?;

    let mut balls = Vec::new();
    for i in 0..300_u16 {
        let position = [
            1.0 + 1.25 * f32::from(i % 15),
            8.0 + 1.25 * f32::from(i / 15),
        ];
        balls.push(world.add(Body::new(position, 0.5).with_restitution(0.25))?);
    }
    world.apply_impulse(balls[299], [-8.0, 2.0])?;

    let mut contacts = 0;
    for _ in 0..240 {
        contacts = world.step(1.0 / 60.0)?.contacts;
    }
    Ok((world, contacts))
}

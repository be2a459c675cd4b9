//! Rollback networking in small. A client hears the other player's input six steps late. It
//! guesses in the meantime, and rewinds and replays when the guess was wrong.
//!
//! `cargo run --release --example rollback`

use marbles::{Body, BodyId, Error, Shape, Snapshot, World};

const STEPS: usize = 300;
const LAG: usize = 6;

fn arena() -> Result<(World, BodyId), Error> {
    let mut world = World::default();
    world.add_shape(Shape::container([0.0, 0.0], [20.0, 20.0]))?;
    for i in 0..150 {
        let position = [
            1.0 + 1.2 * (i % 15) as f32 + 0.01 * (i / 15) as f32,
            1.0 + 1.2 * (i / 15) as f32,
        ];
        world.add(Body::new(position, 0.5).with_restitution(0.3))?;
    }
    let player = world.add(Body::new([10.0, 16.0], 1.5))?;
    Ok((world, player))
}

/// The whole game: everything in it must follow from the world and the input.
fn play(world: &mut World, player: BodyId, stick: f32) -> Result<(), Error> {
    world.apply_force(player, [150.0 * stick, 0.0])?;
    world.step(1.0 / 60.0).map(drop)
}

fn main() -> Result<(), Error> {
    let sent: Vec<f32> = (0..STEPS)
        .map(|step| [0.0, 1.0, -1.0, -1.0, 1.0][step / 23 % 5])
        .collect();
    let (mut server, player) = arena()?;
    for &stick in &sent {
        play(&mut server, player, stick)?;
    }

    let (mut client, player) = arena()?;
    // For each step: the world before it, and the input that it was played with.
    // A real game keeps only the last `LAG` of them.
    let mut history: Vec<(Snapshot, f32)> = Vec::new();
    let (mut latest, mut rollbacks) = (0.0, 0);
    for now in 0..STEPS + LAG {
        if let Some(then) = now.checked_sub(LAG) {
            latest = sent[then];
            if history[then].1 != latest {
                client.restore(&history[then].0);
                history.truncate(then);
                rollbacks += 1;
            }
        }
        while history.len() < STEPS.min(now + 1) {
            history.push((client.snapshot(), latest));
            play(&mut client, player, latest)?;
        }
    }

    println!(
        "after {rollbacks} rollbacks the client has {:016x} and the server {:016x}",
        client.hash(),
        server.hash()
    );
    assert!(rollbacks > 0);
    assert_eq!(client.hash(), server.hash());
    Ok(())
}

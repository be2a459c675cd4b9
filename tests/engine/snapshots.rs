//! Saving and resuming.

use marbles::{BodyId, Phase};

use super::space::*;
use super::worlds::*;

/// Resumes `world` in memory and from bytes, and disturbs all three alike.
fn assert_resumes(world: World) {
    let snapshot = world.snapshot();
    let mut rolled_back = gas(10, 5.0);
    run(&mut rolled_back, 5);
    rolled_back.restore(&snapshot);
    let mut worlds = [world, rolled_back, reopened(&snapshot.to_bytes())];
    for world in &mut worlds {
        let ids: Vec<_> = world.bodies().map(|(id, _)| id).collect();
        world.remove(ids[5]).unwrap();
        world.apply_impulse(ids[300], at(3.0, 8.0)).unwrap();
        world
            .add(ball(5.0, 38.0).with_velocity(at(1.0, -40.0)))
            .unwrap();
    }
    for _ in 0..200 {
        worlds.iter_mut().for_each(|world| run(world, 1));
        assert!(
            worlds
                .iter()
                .all(|world| world.hash() == worlds[0].hash()
                    && world.events() == worlds[0].events())
        );
    }
    assert!(
        worlds
            .iter()
            .all(|world| world.snapshot().to_bytes() == worlds[0].snapshot().to_bytes())
    );
}

#[test]
fn a_restored_world_has_the_same_future() {
    let (mut falling, mut asleep, mut busy) =
        (jar(1.0, 0), jar(1.0, 0), medley(1, 500 / LAYERS, 30));
    run(&mut falling, 90);
    asleep.set_events(true);
    run_until_asleep(&mut asleep, 30);
    run(&mut busy, 200);
    // Contacts stay tuned to the longer steps, and a snapshot must know that.
    falling.step(DT / 3.0).unwrap();
    let mut machine = machine(500 / LAYERS, 30);
    run(&mut machine, 20);
    let ((body, _), (shape, _)) = (
        machine.bodies().nth(20).unwrap(),
        machine.shapes().last().unwrap(),
    );
    machine.apply_torque(body, spin(3.0)).unwrap();
    machine
        .move_shape_to(shape, at(0.0, 0.2), angle(0.1))
        .unwrap();
    [falling, asleep, busy, machine]
        .into_iter()
        .for_each(assert_resumes);
}

#[test]
fn any_damage_is_refused() {
    let mut world = medley(1, 20 / LAYERS, 10);
    run(&mut world, 100);
    let bytes = world.snapshot().to_bytes();
    for place in 0..bytes.len() {
        assert!(Snapshot::from_bytes(&bytes[..place]).is_err());
        let mut altered = bytes.clone();
        altered[place] ^= 1 << (place % 8);
        assert!(Snapshot::from_bytes(&altered).is_err());
    }
    let mut newer = bytes;
    newer[Snapshot::MAGIC.len()] = 4;
    assert!(
        Snapshot::from_bytes(&newer)
            .unwrap_err()
            .to_string()
            .contains("version 4, newer")
    );
}

/// The checksum of format 1, written a second time so that a test can alter the content under it.
fn with_checksum(content: &[u8]) -> Vec<u8> {
    let (words, rest) = content.as_chunks::<8>();
    let words = words.iter().map(|&word| u64::from_le_bytes(word));
    let words = words.chain(rest.iter().map(|&byte| byte.into())).chain([0]);
    let checksum = words.fold(0, |digest: u64, word| {
        let product = (digest ^ word)
            .wrapping_add(1)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        product ^ product >> 29
    });
    [content, &checksum.to_le_bytes()].concat()
}

fn content(world: &World) -> Vec<u8> {
    let bytes = world.snapshot().to_bytes();
    let content = bytes[..bytes.len() - 8].to_vec();
    assert_eq!(with_checksum(&content), bytes);
    content
}

/// A ball that has just come to lie on the floor, and the handle of one that was removed.
fn one_touch() -> (World, [BodyId; 2]) {
    let mut world = with_floor();
    world.set_events(true);
    let ids = add_all(&mut world, [ball(0.0, 0.5), ball(9.0, 9.0)]);
    world.remove(ids[1]).unwrap();
    run(&mut world, 2);
    (world, [ids[0], ids[1]])
}

#[test]
fn a_touch_of_something_that_is_not_there_is_refused() {
    // A touch is a body, a tag, a handle, two vectors and a flag. A list begins with its length.
    const TOUCH: usize = 18 + 8 * AXES;
    const LENGTH: usize = 8;
    const SOLVER_STATE: usize = 4 * AXES + 10;
    let refusal = |(content, tail): &(Vec<u8>, usize), from_end: usize, patch: &[u8]| {
        let (mut altered, start) = (content.clone(), content.len() - tail - from_end);
        altered[start..][..patch.len()].copy_from_slice(patch);
        Snapshot::from_bytes(&with_checksum(&altered))
            .unwrap_err()
            .to_string()
    };
    let (mut world, [_, removed]) = one_touch();
    // The touches are followed by a byte for each awake body, and by what a world with none has there.
    let mut empty = with_floor();
    let [off, on] = [false, true].map(|enabled| {
        empty.set_events(enabled);
        content(&empty)
    });
    let flag = (0..on.len())
        .find(|&place| on[place] != off[place])
        .unwrap();
    let tail = on.len() - (flag + 1 + 2 * LENGTH) + SOLVER_STATE;
    let awake = (content(&world), tail + 1);
    run_until_asleep(&mut world, 2);
    let asleep = (content(&world), tail);
    for (content, touch) in [(&awake, LENGTH + TOUCH), (&asleep, TOUCH)] {
        for absent in [0_u64, 1 << 32 | 5000, 7 << 32] {
            for handle in [touch, touch - 9] {
                assert!(refusal(content, handle, &absent.to_le_bytes()).contains("never existed"));
            }
        }
    }
    assert!(refusal(&asleep, TOUCH, &removed.to_bits().to_le_bytes()).contains("gone"));
    assert!(refusal(&awake, 2 * LENGTH + TOUCH + 1, &[0]).contains("events are off"));
}

#[test]
fn the_touch_of_a_body_just_removed_still_ends_after_a_restore() {
    let (mut world, [id, _]) = one_touch();
    world.remove(id).unwrap();
    let mut world = reopened(&world.snapshot().to_bytes());
    run(&mut world, 1);
    let events = world.events().iter().map(|event| (event.phase, event.body));
    assert!(events.eq([(Phase::End, id)]));
}

#[test]
fn altered_content_under_a_valid_checksum_is_refused_or_safe_to_step() {
    let mut world = machine(20 / LAYERS, 10);
    add_all(&mut world, [ball(11.9, 0.5)]);
    run(&mut world, 200);
    let (content, mut opened) = (content(&world), 0);
    for (position, flip) in
        (0..content.len()).flat_map(|position| [(position, 1), (position, 0xc0)])
    {
        let mut altered = content.clone();
        altered[position] ^= flip;
        if let Ok(snapshot) = Snapshot::from_bytes(&with_checksum(&altered)) {
            opened += 1;
            world.restore(&snapshot);
            (0..9).for_each(|_| drop(world.step(DT)));
            assert_eq!(world.bodies().count(), world.len());
        }
    }
    assert!(content.len() / 2 < opened && opened < 2 * content.len());
}

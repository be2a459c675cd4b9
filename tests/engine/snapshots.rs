//! Saving and resuming.

use marbles::{Snapshot, World};

use crate::worlds::*;

fn reopened(bytes: &[u8]) -> World {
    let mut world = World::default();
    world.restore(&Snapshot::from_bytes(bytes).unwrap());
    world
}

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
        world.apply_impulse(ids[300], [3.0, 8.0]).unwrap();
        world
            .add(ball(5.0, 38.0).with_velocity([1.0, -40.0]))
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
fn s16_a_restored_world_has_the_same_future() {
    let (mut falling, mut asleep, mut busy) = (jar(1.0, 0), jar(1.0, 0), medley(1, 500, 30));
    run(&mut falling, 90);
    asleep.set_events(true);
    run_until_asleep(&mut asleep, 30);
    run(&mut busy, 200);
    [falling, asleep, busy].into_iter().for_each(assert_resumes);
}

/// The file was written by the first release. It must never be regenerated.
#[test]
fn a_snapshot_of_format_1_opens_whole() {
    let mut world = reopened(include_bytes!("format-1.snapshot"));
    assert_eq!(
        (world.len(), world.shapes().count(), world.steps()),
        (60, 4, 120)
    );
    assert_eq!(
        (world.awake_count(), world.hash()),
        (55, 0x1979_6cf7_0b63_0b83)
    );
    assert_eq!((world.settings().substeps, world.last_dt()), (5, Some(DT)));
    run(&mut world, 60);
    assert_contained(&world, [25.0, 40.0].into());
}

#[test]
fn any_damage_is_refused() {
    let mut world = medley(1, 20, 10);
    run(&mut world, 100);
    let bytes = world.snapshot().to_bytes();
    for place in 0..bytes.len() {
        assert!(Snapshot::from_bytes(&bytes[..place]).is_err());
        let mut altered = bytes.clone();
        altered[place] ^= 1 << (place % 8);
        assert!(Snapshot::from_bytes(&altered).is_err());
    }
    let mut newer = bytes;
    newer[Snapshot::MAGIC.len()] = 2;
    assert!(
        Snapshot::from_bytes(&newer)
            .unwrap_err()
            .to_string()
            .contains("version 2, newer")
    );
}

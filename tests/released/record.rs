//! Writes a release's files. scripts/record-release.sh runs it, once for each release.
#![cfg(feature = "cli")]

use std::fs;
use std::path::Path;

use marbles::broad::{self, BoxesRef, BroadPhase, Pairs, Stats, Strategy};
use marbles::lab::{Contender, Race, Results, scenes::Scene};
use marbles::{Body, Shape, Solver, World};

use crate::describe::{self, DT, LONER};
use crate::{STORED, open_scene, stored};

#[test]
#[ignore = "writes the files of a new release"]
fn this_release() {
    let folder = Path::new(STORED).join(env!("CARGO_PKG_VERSION"));
    for scene in stored("toml").iter().filter(|it| it.starts_with(&folder)) {
        let mut world = open_scene(scene);
        write_description(&world, scene);

        give_a_past(&mut world);
        let name = format!("{}-later.snapshot", scene.file_stem().unwrap().display());
        write_description(&world, &folder.join(&name));
        fs::write(folder.join(name), world.snapshot().to_bytes()).unwrap();
    }
    fs::write(
        folder.join("guest.json"),
        race_with_a_wrong_guest().to_json(),
    )
    .unwrap();
}

fn write_description(world: &World, file: &Path) {
    let path = file.with_extension("txt");
    assert!(!path.exists(), "{} is released", path.display());
    fs::write(path, describe::world(world).join("\n") + "\n").unwrap();
}

/// Adds what no scene file can: sleepers, loads, touches, free handles, and edits since the last step.
fn give_a_past(world: &mut World) {
    world.set_events(world.settings().solver == Solver::Substep);
    let spare = [30.0, 32.0].map(|x| world.add(Body::new([x, 15.0], 0.5)).unwrap());
    let ledge = world.add_shape(Shape::segment([29.0, 14.0], [33.0, 14.0]));
    for _ in 0..200 {
        world.step(DT).unwrap();
    }
    let loner = Body::new([20.0, 60.0], 0.5).with_mass(2.0).with_user(LONER);
    let loner = world.add(loner).unwrap();
    world.apply_force(loner, [640.0, 64.0]).unwrap();
    world.remove(spare[0]).unwrap();
    world.remove_shape(ledge.unwrap()).unwrap();
}

/// The rows that the command cannot write, since its own strategies are right.
fn race_with_a_wrong_guest() -> Results {
    struct Blind;

    impl BroadPhase<2> for Blind {
        fn find_pairs(&mut self, _: BoxesRef<'_, 2>, _: &mut Pairs) -> Result<Stats, broad::Error> {
            Ok(Stats::default())
        }
    }

    let mut race = Race::default();
    race.inputs = vec![Scene::Packed.into()];
    race.contenders = vec![Strategy::Sweep.into(), Contender::new("blind", || Blind)];
    (race.sizes, race.threads, race.frames) = (vec![20], vec![1], Some(6));
    race.run().unwrap()
}

//! Writes a release's files. scripts/record-release.sh runs it, once for each release.
#![cfg(feature = "cli")]

use std::fs;
use std::path::Path;

use marbles::broad::{self, BoxesRef, BroadPhase, Pairs, Stats, Strategy};
use marbles::lab::{Contender, Race, Results, scenes::Scene};

use crate::{STORED, describe, is_3d, scene_as_snapshot, stored, three, two};

#[test]
#[ignore = "writes the files of a new release"]
fn this_release() {
    let folder = Path::new(STORED).join(env!("CARGO_PKG_VERSION"));
    for scene in stored("toml").iter().filter(|it| it.starts_with(&folder)) {
        let start = scene_as_snapshot(scene);
        write_description(&start, scene);

        let later = match is_3d(scene) {
            true => three::past::give_a_past(&start),
            false => two::past::give_a_past(&start),
        };
        let name = format!("{}-later.snapshot", scene.file_stem().unwrap().display());
        write_description(&later, &folder.join(&name));
        fs::write(folder.join(name), later).unwrap();
    }
    fs::write(
        folder.join("guest.json"),
        race_with_a_wrong_guest().to_json(),
    )
    .unwrap();
}

fn write_description(snapshot: &[u8], file: &Path) {
    let path = file.with_extension("txt");
    assert!(!path.exists(), "{} is released", path.display());
    fs::write(path, describe(snapshot, file).0.join("\n") + "\n").unwrap();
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

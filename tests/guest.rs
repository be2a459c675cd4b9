//! A guest's wrong answer is saved, and gives the exit status 1.

use std::env;
use std::process::{Command, ExitCode};

use marbles::broad::{BoxesRef, BroadPhase, Error, Pairs, Stats};
use marbles::lab::{Contender, Results, Status};

struct FindsNothing;

impl BroadPhase<2> for FindsNothing {
    fn find_pairs(&mut self, _: BoxesRef<'_, 2>, pairs: &mut Pairs) -> Result<Stats, Error> {
        pairs.clear();
        Ok(Stats::default())
    }
}

fn main() -> ExitCode {
    if env::args().any(|argument| argument == "--strategies=guests") {
        return marbles::cli::compare_with(vec![Contender::new("idle", || FindsNothing)]);
    }
    let folder = tempfile::tempdir().unwrap();
    let race = Command::new(env::current_exe().unwrap())
        .args([
            "packed",
            "--sizes=9",
            "--threads=1",
            "--strategies=guests",
            "--out=report",
        ])
        .current_dir(&folder)
        .output();
    assert_eq!(race.unwrap().status.code(), Some(1));
    let saved = Results::load(folder.path().join("report/results.json")).unwrap();
    assert_eq!(saved.rows()[0].status, Status::Wrong);
    ExitCode::SUCCESS
}

//! Other crates' pair finders as `BroadPhase` implementations, each in its fastest exact mode.
//!
//! Each uses its parallel mode when the pool has several threads and there are enough boxes.

mod broccoli;
mod packed;
mod parry;
mod verlet;

use marbles::broad::{Error, Pairs};
use marbles::lab::Contender;
use verlet::Verlet;

/// Every peer, for the race. broccoli has no 3D form.
pub fn all() -> Vec<Contender> {
    vec![
        Contender::new("broccoli", broccoli::Broccoli::default),
        Contender::new("parry", parry::flat::Parry::default).with_3d(parry::solid::Parry::default),
        Contender::new::<2, _>("packed-spatial-index", || packed::Packed)
            .with_3d(|| packed::Packed),
    ]
}

/// The same, each behind a list of neighbours.
pub fn listed() -> Vec<Contender> {
    vec![
        Contender::new("broccoli-listed", || {
            Verlet::new(broccoli::Broccoli::default())
        }),
        Contender::new(
            "parry-listed",
            || Verlet::new(parry::flat::Parry::default()),
        )
        .with_3d(|| Verlet::new(parry::solid::Parry::default())),
        Contender::new::<2, _>("packed-listed", || Verlet::new(packed::Packed))
            .with_3d(|| Verlet::new(packed::Packed)),
    ]
}

fn is_worth_threads(boxes: usize) -> bool {
    boxes >= 5000 && rayon::current_num_threads() > 1
}

/// Gives `search` a callback that cannot fail, as the peers need, and reports a full list afterwards.
fn record(pairs: &mut Pairs, search: impl FnOnce(&mut Recorder<'_>)) -> Result<(), Error> {
    pairs.clear();
    let mut recorder = Recorder {
        pairs,
        outcome: Ok(()),
    };
    search(&mut recorder);
    recorder.outcome
}

struct Recorder<'a> {
    pairs: &'a mut Pairs,
    outcome: Result<(), Error>,
}

impl Recorder<'_> {
    #[inline(always)]
    fn push(&mut self, i: u32, j: u32) {
        if let Err(error) = self.pairs.push(i, j) {
            self.outcome = Err(error);
        }
    }
}

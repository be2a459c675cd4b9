//! Every pair, tested.

use super::boxes::overlap;
use super::{BoxesRef, BroadPhase, Error, Pairs, Stats};
use crate::clock::Stopwatch;

/// The plain O(N²) loop: the oracle for the others.
pub(super) struct Brute;

impl<const D: usize> BroadPhase<D> for Brute {
    fn find_pairs(&mut self, boxes: BoxesRef<'_, D>, pairs: &mut Pairs) -> Result<Stats, Error> {
        let mut clock = Stopwatch::start();
        pairs.clear();
        test_all(boxes, pairs).inspect_err(|_| pairs.clear())?;
        let mut stats = Stats::default();
        stats.tests = pairs_among(boxes.len());
        stats.add_serial_phase("test", clock.lap());
        Ok(stats)
    }
}

#[inline(never)]
fn test_all<const D: usize>(boxes: BoxesRef<'_, D>, pairs: &mut Pairs) -> Result<(), Error> {
    let len = boxes.len();
    // Columns of one known length need no bounds checks in the loop.
    let boxes = BoxesRef::trusted(
        boxes.min.map(|column| &column[..len]),
        boxes.max.map(|column| &column[..len]),
    );
    for i in 0..len {
        let first = boxes.get(i);
        for j in i + 1..len {
            if overlap(&first, &boxes.get(j)) {
                pairs.push(i as u32, j as u32)?;
            }
        }
    }
    Ok(())
}

fn pairs_among(len: usize) -> u64 {
    len as u64 * len.saturating_sub(1) as u64 / 2
}

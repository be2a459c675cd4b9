//! Dealing boxes out to the parts between cuts.
//!
//! A box is at home in the part that holds its minimum, and a guest in each later one that it
//! reaches. Two guests have met in an earlier part already, so their shared flag hides the pair.

use super::cuts::{Cuts, MAX_PARTS};
use crate::SimdLevel;
use crate::broad::columns::{Columns, ROW, Rows, scratch};
use crate::broad::sort::{counts_to_starts, take_place};
use crate::simd::{Floats, Ints, Lanes, MAX_WIDTH, Mask, dispatch};

const DEPTH: usize = MAX_PARTS.ilog2() as usize;

/// Boxes grouped by part.
pub(super) struct Split<const D: usize> {
    columns: Columns<D>,
    starts: [u32; MAX_PARTS + 1],
}

/// The buffers that dealing needs.
#[derive(Default)]
pub(super) struct Dealer {
    homes: Vec<u32>,
    straddlers: Vec<u32>,
    order: Vec<u32>,
}

impl<const D: usize> Default for Split<D> {
    fn default() -> Self {
        Self {
            columns: Columns::default(),
            starts: [0; MAX_PARTS + 1],
        }
    }
}

impl<const D: usize> Split<D> {
    pub(super) fn len(&self, part: usize) -> usize {
        (self.starts[part + 1] - self.starts[part]) as usize
    }

    #[inline]
    pub(super) fn part(&self, part: usize) -> Rows<'_, D> {
        self.columns
            .padded()
            .slice(self.starts[part] as usize..self.starts[part + 1] as usize)
    }

    #[inline(never)]
    pub(super) fn deal(
        &mut self,
        level: SimdLevel,
        rows: Rows<'_, D>,
        cuts: &Cuts,
        dealer: &mut Dealer,
    ) {
        let (min, max) = (rows.boxes.min[cuts.axis], rows.boxes.max[cuts.axis]);
        let homes = scratch(&mut dealer.homes, rows.len() + MAX_WIDTH);
        let straddlers = scratch(&mut dealer.straddlers, rows.len() + MAX_WIDTH);
        let count = dispatch!(level, |lanes| locate(
            lanes, min, max, cuts, homes, straddlers
        ));
        let (homes, straddlers) = (&homes[..rows.len()], &straddlers[..count]);
        let visits = |row: u32| {
            let (home, max) = (homes[row as usize] as usize, max[row as usize]);
            home + 1
                ..home
                    + 2
                    + cuts.places[home + 1..]
                        .iter()
                        .take_while(|&&place| place <= max)
                        .count()
        };

        self.starts.fill(0);
        let next = &mut self.starts[1..];
        homes
            .iter()
            .for_each(|&home| next[home as usize % MAX_PARTS] += 1);
        let mut total = rows.len();
        for &row in straddlers {
            visits(row).for_each(|part| (next[part], total) = (next[part] + 1, total + 1));
        }
        counts_to_starts(next);

        let order = scratch(&mut dealer.order, total);
        for (&home, row) in homes.iter().zip(0..) {
            order[take_place(&mut next[home as usize % MAX_PARTS])] = row;
        }
        let guest = (ROW + 1) << cuts.axis;
        for &row in straddlers {
            visits(row).for_each(|part| order[take_place(&mut next[part])] = row | guest);
        }
        self.columns.gather(rows, order);
    }
}

/// Finds each box's home by a binary search in lanes, and lists and counts those that reach beyond it.
#[inline(always)]
fn locate<L: Lanes>(
    lanes: L,
    min: &[f32],
    max: &[f32],
    cuts: &Cuts,
    homes: &mut [u32],
    straddlers: &mut [u32],
) -> usize {
    let depth = cuts.parts.next_power_of_two().ilog2() as usize;
    let mut tiers = [[f32::INFINITY; MAX_PARTS / 2]; DEPTH];
    for (tier, pivots) in tiers[..depth].iter_mut().enumerate() {
        let span = 1 << (depth - tier);
        (0..1 << tier).for_each(|node| pivots[node] = cuts.places[node * span + span / 2 - 1]);
    }
    let mut count = 0;
    for base in (0..min.len()).step_by(L::WIDTH) {
        let low = lanes.load_or(&min[base..], 0.0);
        let (mut home, mut end) = (lanes.splat_int(0), lanes.splat(f32::INFINITY));
        for (tier, pivots) in tiers.iter().enumerate() {
            if tier < depth {
                let pivot = lanes.lookup(&pivots[..MAX_WIDTH.max(1 << tier)], home);
                let before = low.lt(pivot);
                end = before.select(pivot, end);
                home = home
                    + home
                    + before
                        .select(lanes.splat(0.0), lanes.splat_int(1).to_floats())
                        .to_bits();
            }
        }
        home.store(&mut homes[base..]);
        let beyond = end.le(lanes.load_or(&max[base..], f32::NEG_INFINITY));
        (lanes.iota() + lanes.splat_int(base as u32))
            .compress(beyond)
            .store(&mut straddlers[count..]);
        count += beyond.count();
    }
    count
}

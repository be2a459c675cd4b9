//! Tests a vector of records against stretches of others, for the searches in pencils.
//!
//! Most lanes miss, and a store costs as much as a test. So a hit is first staged as one number,
//! and the pairs are made from whole vectors of those.

use std::ops::Range;

use super::Error;
use super::columns::ROW;
use super::sink::Sink;
use crate::simd::{Floats, Ints, Lanes, MAX_WIDTH, Mask};

/// A hit is staged as the other record's row, with the lane above it.
const LANE_SHIFT: u32 = ROW.count_ones();
const STAGED: usize = 512;

/// A vector of records, in lanes.
pub(super) trait Candidates<L: Lanes> {
    /// The floats of a record. The last holds the bits of its tag.
    const SIZE: usize;

    fn tags(&self) -> &[f32; MAX_WIDTH];

    /// The lanes that meet a record. Spare lanes meet nothing.
    fn meeting(&self, lanes: L, record: &[f32]) -> L::Mask;

    /// Whether the lanes pair with each other too.
    #[inline(always)]
    fn pairs_within(&self) -> bool {
        true
    }
}

pub(super) struct Staging([u32; STAGED + MAX_WIDTH]);

impl Staging {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self([0; _])
    }

    /// Tests `vector`, which holds the `own` records, against those and against each of `others`.
    #[inline(always)]
    pub(super) fn test<L: Lanes, C: Candidates<L>>(
        &mut self,
        lanes: L,
        vector: &C,
        records: &[f32],
        own: Range<usize>,
        others: &[Range<usize>],
        sink: &mut Sink<'_, '_>,
    ) -> Result<(), Error> {
        let within = if vector.pairs_within() { own.len() } else { 1 };
        let (mut len, mut passed) = (0, 0);
        let owns = records[own.start * C::SIZE..][..within * C::SIZE].chunks_exact(C::SIZE);
        for (lane, record) in owns.enumerate().skip(1) {
            len = self.stage(
                lanes,
                len,
                vector.meeting(lanes, record) & lanes.first(lane),
                record,
            );
        }
        for stretch in others {
            passed += stretch.len();
            let mut rest = &records[stretch.start * C::SIZE..stretch.end * C::SIZE];
            loop {
                while len <= STAGED
                    && let Some(record) = rest.split_off(..C::SIZE)
                {
                    len = self.stage(lanes, len, vector.meeting(lanes, record), record);
                }
                if len <= STAGED {
                    break;
                }
                self.unstage(lanes, std::mem::take(&mut len), vector, sink)?;
            }
        }
        sink.tests.add(
            within * (within - 1) / 2 + own.len() * passed,
            (within - 1 + passed) * L::WIDTH,
        );
        self.unstage(lanes, len, vector, sink)
    }

    #[inline(always)]
    fn stage<L: Lanes>(&mut self, lanes: L, len: usize, hits: L::Mask, record: &[f32]) -> usize {
        let row = lanes.splat_int(record[record.len() - 1].to_bits()) & lanes.splat_int(ROW);
        let numbers = lanes.chosen(hits) * lanes.splat_int(1 << LANE_SHIFT);
        (row | numbers).store(&mut self.0[len..]);
        len + hits.count()
    }

    #[inline(always)]
    fn unstage<L: Lanes>(
        &self,
        lanes: L,
        len: usize,
        vector: &impl Candidates<L>,
        sink: &mut Sink<'_, '_>,
    ) -> Result<(), Error> {
        for base in (0..len).step_by(L::WIDTH) {
            let hits = lanes.load_ints(&self.0[base..]);
            let own = lanes.lookup(&vector.tags()[..L::WIDTH], hits.shr(LANE_SHIFT));
            let other = hits & lanes.splat_int(ROW);
            sink.push(lanes, lanes.first(len - base), own.to_bits(), other)?;
        }
        Ok(())
    }
}

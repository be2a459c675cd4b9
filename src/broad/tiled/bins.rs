//! Binning boxes into the parts between cuts.
//!
//! A box is owned by the part that holds its minimum, and is a *ghost* in each later one that it
//! reaches. Two ghosts have met in an earlier part already, so their shared flag hides the pair.
//!
//! Boxes are binned in blocks that fit a core's cache, each on its own, so that threads need not
//! agree on where anything goes. A part is then one run of records from each block.

use std::iter::once;
use std::sync::Mutex;

use super::cuts::{Cuts, MAX_PARTS};
use super::records::{Run, join, put_one, room_for, scatter, tagged};
use crate::SimdLevel;
use crate::broad::BoxesRef;
use crate::broad::columns::{BoxBuffer, ROW, TaggedBoxes, numbered, scratch};
use crate::buffer::with_headroom;
use crate::simd::{Floats, Ints, Lanes, MAX_WIDTH, Mask, dispatch};
use crate::spatial::sort::{counts_to_starts, for_each_key, take_place};
use crate::threads::{lock, share};

const DEPTH: usize = MAX_PARTS.ilog2() as usize;

/// Some boxes to bin.
#[derive(Clone, Copy)]
pub(super) enum Block<'a, const D: usize> {
    /// The caller's, whose tags count up from `first_tag`.
    Input {
        boxes: BoxesRef<'a, D>,
        first_tag: u32,
    },
    Tagged(TaggedBoxes<'a, D>),
    Run(Run<'a>),
}

/// Boxes grouped by part.
#[derive(Default)]
pub(super) struct Bins<const D: usize> {
    pub(super) records: Vec<f32>,
    /// For each block, the record at which each of its runs starts.
    starts: Vec<[u32; MAX_PARTS + 1]>,
}

/// One thread's buffers for binning.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Binner<const D: usize> {
    tags: Vec<u32>,
    joined: BoxBuffer<D>,
    keys: Vec<u32>,
    straddlers: Vec<u32>,
}

/// The records that the blocks claim their runs from.
struct RecordPool<'a> {
    free: &'a mut [f32],
    /// How many have been asked for, which may be more than there were.
    wanted: usize,
}

impl<const D: usize> Bins<D> {
    #[inline]
    pub(super) fn part(&self, part: usize) -> impl Iterator<Item = Run<'_>> + Clone {
        self.starts.iter().map(move |starts| Run {
            records: &self.records[starts[part] as usize * tagged(D)..],
            len: (starts[part + 1] - starts[part]) as usize,
        })
    }

    pub(super) fn len(&self, part: usize) -> usize {
        self.part(part).map(|run| run.len).sum()
    }

    /// Makes room for `len` boxes and as many ghosts as are usual.
    pub(super) fn reserve(&mut self, len: usize) {
        self.grow(len + len / 4);
        // Room for the one block of a part that is cut again, so that a steady frame allocates nothing.
        self.starts.reserve(usize::from(self.starts.is_empty()));
    }

    fn grow(&mut self, records: usize) {
        if self.records.len() < room_for::<D>(records) {
            self.records = Vec::new();
            self.records = vec![0.0; room_for::<D>(with_headroom(records))];
        }
    }

    /// Bins `blocks`, of `len` boxes in all, with a thread for each binner.
    pub(super) fn bin<'a>(
        &mut self,
        level: SimdLevel,
        blocks: impl Iterator<Item = Block<'a, D>> + Clone + Send,
        len: usize,
        cuts: &Cuts,
        binners: &mut [Binner<D>],
    ) {
        self.starts
            .resize(blocks.clone().count(), [0; MAX_PARTS + 1]);
        // The ghosts are known only afterwards. If they did not fit, bin again.
        self.reserve(len);
        loop {
            let room = self.records.len() - room_for::<D>(0);
            let pool = Mutex::new(RecordPool {
                free: &mut self.records[..room],
                wanted: 0,
            });
            share(
                binners,
                blocks.clone().zip(&mut self.starts),
                |binner, (block, starts)| {
                    binner.bin(level, block, cuts, &pool, starts);
                },
            );
            let wanted = lock(&pool).wanted;
            if wanted * tagged(D) <= room {
                return;
            }
            self.grow(wanted);
        }
    }
}

impl<const D: usize> Binner<D> {
    /// Makes room for a block of `len` boxes.
    pub(super) fn reserve(&mut self, len: usize) {
        for buffer in [&mut self.tags, &mut self.keys, &mut self.straddlers] {
            scratch(buffer, len + MAX_WIDTH);
        }
    }

    #[inline(never)]
    fn bin(
        &mut self,
        level: SimdLevel,
        block: Block<'_, D>,
        cuts: &Cuts,
        pool: &Mutex<RecordPool<'_>>,
        starts: &mut [u32; MAX_PARTS + 1],
    ) {
        let rows = match block {
            Block::Input { boxes, first_tag } => TaggedBoxes {
                boxes,
                tags: numbered(&mut self.tags, first_tag, boxes.len()),
            },
            Block::Tagged(rows) => rows,
            Block::Run(run) => {
                dispatch!(level, |lanes| join(lanes, once(run), &mut self.joined));
                self.joined.rows()
            }
        };
        let (min, max) = (rows.boxes.min[cuts.axis], rows.boxes.max[cuts.axis]);
        let keys = scratch(&mut self.keys, rows.len() + MAX_WIDTH);
        let straddlers = scratch(&mut self.straddlers, rows.len() + MAX_WIDTH);
        let count = dispatch!(level, |lanes| locate(
            lanes, min, max, cuts, keys, straddlers
        ));
        let (keys, straddlers) = (&mut keys[..rows.len()], &straddlers[..count]);

        let (mut next, shift) = ([0; MAX_PARTS], counter_bits(cuts));
        for_each_key(keys, |key| next[*key as usize % MAX_PARTS] += 1);
        for &row in straddlers {
            cuts.for_each_ghost_part(keys[row as usize] >> shift, max[row as usize], |part| {
                next[part << shift] += 1
            });
        }
        let total = counts_to_starts(&mut next[..cuts.parts << shift]) as usize;
        let (first, claimed) = {
            let RecordPool { free, wanted } = &mut *lock(pool);
            *wanted += total;
            (*wanted - total, free.split_off_mut(..total * tagged(D)))
        };
        let Some(records) = claimed else { return };
        // Filling fetches the memory in order, which is far quicker than scattered writes would.
        records.fill(0.0);

        let ghost = (ROW + 1) << cuts.axis;
        for &row in straddlers {
            cuts.for_each_ghost_part(keys[row as usize] >> shift, max[row as usize], |part| {
                put_one(
                    records,
                    take_place(&mut next[part << shift]),
                    rows,
                    row as usize,
                    ghost,
                );
            });
        }
        for_each_key(keys, |key| {
            *key = take_place(&mut next[*key as usize % MAX_PARTS]) as u32
        });
        dispatch!(level, |lanes| scatter(lanes, records, rows, keys));
        starts[0] = first as u32;
        for part in 1..=cuts.parts {
            starts[part] = first as u32 + next[(part << shift) - 1];
        }
    }
}

/// A part has several counters, which rows take in turn. Rows in spatial order go to the same part, and
/// with one counter each would wait for the last.
fn counter_bits(cuts: &Cuts) -> u32 {
    (MAX_PARTS / cuts.parts).ilog2().min(3)
}

/// Finds the part that owns each box, by a binary search in lanes, and gives the box one of its counters
/// as a key. Lists and counts the boxes that reach beyond their parts.
#[inline(always)]
fn locate<L: Lanes>(
    lanes: L,
    min: &[f32],
    max: &[f32],
    cuts: &Cuts,
    keys: &mut [u32],
    straddlers: &mut [u32],
) -> usize {
    let depth = cuts.parts.next_power_of_two().ilog2() as usize;
    let mut tiers = [[f32::INFINITY; MAX_PARTS / 2]; DEPTH];
    for (tier, pivots) in tiers[..depth].iter_mut().enumerate() {
        let span = 1 << (depth - tier);
        (0..1 << tier).for_each(|node| pivots[node] = cuts.places[node * span + span / 2 - 1]);
    }
    let (mut count, counters) = (0, 1 << counter_bits(cuts));
    for base in (0..min.len()).step_by(L::WIDTH) {
        let low = lanes.load_or(&min[base..], 0.0);
        let (mut owner, mut end) = (lanes.splat_int(0), lanes.splat(f32::INFINITY));
        // Spelt out, so that each tier's lookup is compiled for the length of its table.
        macro_rules! descend {
            ($($tier:literal)*) => {$(
                if $tier < depth {
                    let pivot = lanes.lookup(&tiers[$tier][..L::WIDTH.max(1 << $tier)], owner);
                    let (before, left) = (low.lt(pivot), owner + owner);
                    end = before.select(pivot, end);
                    owner = before.select(left.to_floats(), (left + lanes.splat_int(1)).to_floats()).to_bits();
                }
            )*};
        }
        descend!(0 1 2 3 4 5 6 7);
        let rows = lanes.iota() + lanes.splat_int(base as u32);
        let counter = rows & lanes.splat_int(counters - 1);
        (owner * lanes.splat_int(counters) + counter).store(&mut keys[base..]);
        let beyond = end.le(lanes.load_or(&max[base..], f32::NEG_INFINITY));
        rows.compress(beyond).store(&mut straddlers[count..]);
        count += beyond.count();
    }
    count
}

//! Boxes with their fields side by side, so that putting or fetching one touches a single place.
//!
//! A record is a box's minima, its maxima and, if it is tagged, the bits of its tag. Lanes move its
//! first four fields and its last four, which may overlap.

use crate::broad::columns::{Columns, Rows};
use crate::broad::kernel::Pack;
use crate::simd::{Floats, Ints, Lanes, MAX_WIDTH, Places};

/// The floats of a tagged record.
pub(super) const fn tagged(dimensions: usize) -> usize {
    2 * dimensions + 1
}

/// Fetches `record(lane)`, of `size` floats, into each lane, and gives its last field too.
#[inline(always)]
pub(super) fn fetch<'a, L: Lanes, const D: usize>(
    lanes: L,
    size: usize,
    record: impl Fn(usize) -> &'a [f32],
) -> (Pack<L, D>, L::Floats) {
    let head = lanes.transpose(
        #[inline(always)]
        |lane| record(lane),
    );
    let tail = lanes.transpose(
        #[inline(always)]
        |lane| &record(lane)[size - 4..],
    );
    let mut pack = Pack {
        min: [head[0]; D],
        max: [head[0]; D],
    };
    for axis in 0..D {
        pack.min[axis] = head[axis];
        pack.max[axis] = if D + axis < 4 {
            head[D + axis]
        } else {
            tail[D + axis + 4 - size]
        };
    }
    (pack, tail[3])
}

/// A vector of boxes as records.
pub(super) struct Unpacked<'a, const D: usize> {
    heads: [[f32; 4]; MAX_WIDTH],
    tails: [[f32; 4]; MAX_WIDTH],
    tags: Option<&'a [u32]>,
}

impl<'a, const D: usize> Unpacked<'a, D> {
    #[inline(always)]
    pub(super) fn new<L: Lanes>(lanes: L, pack: Pack<L, D>, tags: Option<&'a [u32]>) -> Self {
        let size = 2 * D + usize::from(tags.is_some());
        let mut fields = [pack.min[0]; tagged(3)];
        fields[..D].copy_from_slice(&pack.min);
        fields[D..2 * D].copy_from_slice(&pack.max);
        if let Some(tags) = tags {
            fields[2 * D] = lanes.load_ints(tags).to_floats();
        }
        let heads = lanes.untranspose([fields[0], fields[1], fields[2], fields[3]]);
        let tails = lanes.untranspose([
            fields[size - 4],
            fields[size - 3],
            fields[size - 2],
            fields[size - 1],
        ]);
        Self { heads, tails, tags }
    }

    #[inline(always)]
    pub(super) fn put(&self, lane: usize, record: &mut [f32]) {
        record[..4].copy_from_slice(&self.heads[lane]);
        match self.tags {
            Some(tags) if D == 2 => record[4] = f32::from_bits(tags[lane]),
            tags => record[2 * D + usize::from(tags.is_some()) - 4..][..4]
                .copy_from_slice(&self.tails[lane]),
        }
    }
}

/// Puts one of `rows` at `place`, with `flags` added to its tag.
#[inline(always)]
pub(super) fn put_one<const D: usize>(
    records: &mut [f32],
    place: usize,
    rows: Rows<'_, D>,
    row: usize,
    flags: u32,
) {
    let ((min, max), tag) = (rows.boxes.get(row), rows.tags[row]);
    let record = &mut records[place * tagged(D)..(place + 1) * tagged(D)];
    record[..D].copy_from_slice(&min);
    record[D..2 * D].copy_from_slice(&max);
    record[2 * D] = f32::from_bits(tag | flags);
}

/// Puts each of `rows` at its place.
#[inline(always)]
pub(super) fn scatter<L: Lanes, const D: usize>(
    lanes: L,
    records: &mut [f32],
    rows: Rows<'_, D>,
    places: &[u32],
) {
    let (rows, whole) = (
        rows.slice(0..places.len()),
        places.len() / L::WIDTH * L::WIDTH,
    );
    for base in (0..whole).step_by(L::WIDTH) {
        let (places, tags) = (
            &places[base..base + L::WIDTH],
            &rows.tags[base..base + L::WIDTH],
        );
        let unpacked = Unpacked::new(lanes, Pack::load(lanes, rows.boxes, base), Some(tags));
        let mut places = Places::new_mut(lanes, records, tagged(D), places);
        for lane in 0..L::WIDTH {
            unpacked.put(lane, places.get_mut(lane));
        }
    }
    for (row, &place) in places.iter().enumerate().skip(whole) {
        put_one(records, place as usize, rows, row, 0);
    }
}

/// The floats that `len` tagged records need, with room for lanes to read past the last.
pub(super) fn room_for<const D: usize>(len: usize) -> usize {
    (len + MAX_WIDTH) * tagged(D)
}

/// `len` tagged records, and at least a vector of others after them.
#[derive(Clone, Copy)]
pub(super) struct Run<'a> {
    pub(super) records: &'a [f32],
    pub(super) len: usize,
}

/// Turns `runs` back into columns, end to end.
#[inline(always)]
pub(super) fn join<'a, L: Lanes, const D: usize>(
    lanes: L,
    runs: impl Iterator<Item = Run<'a>> + Clone,
    columns: &mut Columns<D>,
) {
    let to = columns.reset(runs.clone().map(|run| run.len).sum());
    let mut start = 0;
    for run in runs {
        for base in (0..run.len).step_by(L::WIDTH) {
            let records = &run.records[base * tagged(D)..][..L::WIDTH * tagged(D)];
            let (pack, tags) = fetch::<L, D>(lanes, tagged(D), |lane| &records[lane * tagged(D)..]);
            let place = start + base..start + base + L::WIDTH;
            for axis in 0..D {
                pack.min[axis].store(&mut to.min[axis][place.clone()]);
                pack.max[axis].store(&mut to.max[axis][place.clone()]);
            }
            tags.to_bits().store(&mut to.tags[place]);
        }
        start += run.len;
    }
    columns.pad();
}

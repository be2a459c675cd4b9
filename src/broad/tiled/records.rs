//! Boxes with their fields side by side, so that putting or fetching one touches a single place.
//!
//! A record is a box's minima, its maxima and, if it is tagged, the bits of its tag. Lanes move its
//! first four fields and its last four, which may overlap.

use crate::broad::columns::{BoxBuffer, TaggedBoxes};
use crate::count::Dim;
use crate::simd::{Floats, Ints, Lookup, MAX_WIDTH, Record, Records, Vector};
use crate::spatial::WideBox;

/// The floats of a tagged record.
pub(super) const fn tagged(dimensions: usize) -> usize {
    2 * dimensions + 1
}

/// Fetches `record(lane)`, of `size` floats, into each lane, and gives its last field too.
#[inline(always)]
pub(super) fn fetch<'a, L: Records, const D: usize>(
    lanes: L,
    size: usize,
    record: impl Fn(usize) -> &'a [f32],
) -> (WideBox<L, Dim<D>>, L::Floats) {
    let four = |fields: &[f32]| Record(*fields.first_chunk().expect("four fields"));
    let head = lanes.join(
        #[inline(always)]
        |lane| four(record(lane)),
    );
    let tail = match size {
        4 => head,
        _ => lanes.join(
            #[inline(always)]
            |lane| four(&record(lane)[size - 4..]),
        ),
    };
    let mut wide = WideBox::<L, Dim<D>> {
        min: Vector::diagonal(head[0]),
        max: Vector::diagonal(head[0]),
    };
    for axis in 0..D {
        wide.min.0[axis] = head[axis];
        wide.max.0[axis] = if D + axis < 4 {
            head[D + axis]
        } else {
            tail[D + axis + 4 - size]
        };
    }
    (wide, tail[3])
}

/// Puts each lane's box at its place, with its tag if there are any.
#[inline(always)]
pub(super) fn put<L: Records, const D: usize>(
    lanes: L,
    wide: WideBox<L, Dim<D>>,
    tags: Option<&[u32]>,
    records: &mut [f32],
    places: &[u32],
) {
    let size = 2 * D + usize::from(tags.is_some());
    let mut lookup = Lookup::new_mut(lanes, records, size, places);
    let mut fields = [wide.min.0[0]; tagged(3)];
    fields[..D].copy_from_slice(&wide.min.0);
    fields[D..2 * D].copy_from_slice(&wide.max.0);
    if let Some(tags) = tags {
        fields[2 * D] = lanes.load_ints(tags).to_floats();
    }
    let four = |first: usize| *fields[first..].first_chunk().expect("four fields");
    lanes.split(
        four(0),
        #[inline(always)]
        |lane, head| {
            let record = lookup.get_mut(lane);
            record[..4].copy_from_slice(&head.0);
            if let (Some(tags), 2) = (tags, D) {
                record[4] = f32::from_bits(tags[lane]);
            }
        },
    );
    if D == 3 {
        lanes.split(
            four(size - 4),
            #[inline(always)]
            |lane, tail| lookup.get_mut(lane)[size - 4..].copy_from_slice(&tail.0),
        );
    }
}

/// Puts one of `rows` at `place`, with `flags` added to its tag.
#[inline(always)]
pub(super) fn put_one<const D: usize>(
    records: &mut [f32],
    place: usize,
    rows: TaggedBoxes<'_, D>,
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
pub(super) fn scatter<L: Records, const D: usize>(
    lanes: L,
    records: &mut [f32],
    rows: TaggedBoxes<'_, D>,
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
        put(
            lanes,
            rows.boxes.load(lanes, base),
            Some(tags),
            records,
            places,
        );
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
pub(super) fn join<'a, L: Records, const D: usize>(
    lanes: L,
    runs: impl Iterator<Item = Run<'a>> + Clone,
    columns: &mut BoxBuffer<D>,
) {
    let to = columns.reset(runs.clone().map(|run| run.len).sum());
    let mut start = 0;
    for run in runs {
        for base in (0..run.len).step_by(L::WIDTH) {
            let records = &run.records[base * tagged(D)..][..L::WIDTH * tagged(D)];
            let (wide, tags) = fetch::<L, D>(lanes, tagged(D), |lane| &records[lane * tagged(D)..]);
            let place = start + base..start + base + L::WIDTH;
            for axis in 0..D {
                wide.min.0[axis].store(&mut to.min[axis][place.clone()]);
                wide.max.0[axis].store(&mut to.max[axis][place.clone()]);
            }
            tags.to_bits().store(&mut to.tags[place]);
        }
        start += run.len;
    }
    columns.pad();
}

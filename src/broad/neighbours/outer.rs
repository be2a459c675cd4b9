//! The bodies that have images, and the shifts that bring those within reach of a local.

use std::array::from_fn;

use super::extents::Bounds;
use crate::broad::columns::scratch;
use crate::broad::{Error, MAX_BODIES};
use crate::simd::{Floats, Ints, Lanes, MAX_WIDTH, Mask};
use crate::spatial::sort::{counts_to_starts, take_place};

/// Beyond this many images for each body, and the floor below, the input is taken to be a mistake.
const MOST_A_BODY: usize = 16;
const MOST_AT_LEAST: usize = 10_000_000;
/// In cells. It covers the error of the fractions.
const MARGIN: f32 = 1e-4;

/// Along each edge.
const PARTS: u32 = 16;

pub(super) struct Outer<const D: usize> {
    len: usize,
    rows: Vec<u32>,
    /// Which of the cell's `PARTS` each lies in.
    parts: Vec<u32>,
    order: Vec<u32>,
    /// For each edge, the bits of the ends of each one's span, and later of its least and greatest shift.
    ends: [[Vec<u32>; 2]; D],
    /// Within one set, a shift and its opposite give the same pairs, so only the positive one is taken.
    is_one_set: bool,
}

impl<const D: usize> Default for Outer<D> {
    fn default() -> Self {
        Self {
            len: 0,
            rows: Vec::new(),
            parts: Vec::new(),
            order: Vec::new(),
            ends: from_fn(|_| Default::default()),
            is_one_set: true,
        }
    }
}

impl<const D: usize> Outer<D> {
    pub(super) fn reset(&mut self, bodies: usize, is_one_set: bool) {
        (self.len, self.is_one_set) = (0, is_one_set);
        let ends = self.ends.as_flattened_mut().iter_mut();
        for column in ends.chain([&mut self.rows, &mut self.parts]) {
            scratch(column, bodies + MAX_WIDTH);
        }
    }

    /// Adds the `listed` of the rows from `start` on.
    #[inline(always)]
    pub(super) fn push<L: Lanes>(
        &mut self,
        lanes: L,
        start: usize,
        listed: L::Mask,
        spans: [[L::Floats; 2]; D],
    ) {
        let rows = lanes.iota() + lanes.splat_int(start as u32);
        rows.compress(listed).store(&mut self.rows[self.len..]);
        for (column, end) in self
            .ends
            .as_flattened_mut()
            .iter_mut()
            .zip(spans.as_flattened())
        {
            end.to_bits()
                .compress(listed)
                .store(&mut column[self.len..]);
        }
        self.len += listed.count();
    }

    /// Turns the spans into the shifts that take them into the `hull`, and drops those that have none.
    #[inline(always)]
    pub(super) fn find_shifts<L: Lanes>(
        &mut self,
        lanes: L,
        hull: Bounds<D>,
        bodies: usize,
    ) -> Result<(), Error> {
        let (len, zero) = (std::mem::take(&mut self.len), lanes.splat(0.0));
        let mut images = zero;
        for start in (0..len).step_by(L::WIDTH) {
            let (mut count, mut is_wanted) = (
                lanes.splat(1.0),
                lanes.first(if self.is_one_set { 0 } else { L::WIDTH }),
            );
            let (mut shifts, mut part) = ([[zero; 2]; D], lanes.splat_int(0));
            for (edge, [lows, highs]) in self.ends.iter().enumerate() {
                let low = lanes.load_ints(&lows[start..]).to_floats();
                let high = lanes.load_ints(&highs[start..]).to_floats();
                let least = -(high - lanes.splat(hull[edge][0] - MARGIN)).floor();
                let most = (lanes.splat(hull[edge][1] + MARGIN) - low).floor();
                shifts[edge] = [least, most];
                count = count * (most - least + lanes.splat(1.0)).max(zero);
                is_wanted = is_wanted | most.gt(zero);
                let step = ((low - low.floor()) * lanes.splat(PARTS as f32)).truncate();
                part = part * lanes.splat_int(PARTS) + (step & lanes.splat_int(PARTS - 1));
            }
            let listed = is_wanted & count.gt(zero) & lanes.first(len - start);
            images = images + listed.select(count, zero);
            let rows = lanes.load_ints(&self.rows[start..]);
            rows.compress(listed).store(&mut self.rows[self.len..]);
            part.compress(listed).store(&mut self.parts[self.len..]);
            for (column, &end) in self
                .ends
                .as_flattened_mut()
                .iter_mut()
                .zip(shifts.as_flattened())
            {
                let shift = end.max(zero).truncate() - (-end).max(zero).truncate();
                shift.compress(listed).store(&mut column[self.len..]);
            }
            self.len += listed.count();
        }
        let limit = (MOST_A_BODY.saturating_mul(bodies)).clamp(MOST_AT_LEAST, 8 * MAX_BODIES);
        let mut by_lane = [0.0; MAX_WIDTH];
        images.store(&mut by_lane);
        if by_lane.iter().sum::<f32>() > limit as f32 {
            return Err(Error::TooManyImages { limit });
        }
        Ok(())
    }

    /// Those that are near each other come together, so that reading the pairs finds them in cache.
    #[inline(never)]
    pub(super) fn for_each_image(&mut self, mut visit: impl FnMut(u32, [i32; D])) {
        let (parts, order) = (
            &self.parts[..self.len],
            &mut scratch(&mut self.order, self.len)[..self.len],
        );
        let starts = &mut [0; PARTS.pow(3) as usize][..PARTS.pow(D as u32) as usize];
        parts.iter().for_each(|&part| starts[part as usize] += 1);
        counts_to_starts(starts);
        for (index, &part) in parts.iter().enumerate() {
            order[take_place(&mut starts[part as usize])] = index as u32;
        }
        for index in order.iter().map(|&index| index as usize) {
            let row = self.rows[index];
            let end = |end: usize| from_fn(|edge| self.ends[edge][end][index] as i32);
            let (least, most): ([i32; D], [i32; D]) = (end(0), end(1));
            // Most lie beside one face, and have one image.
            let steps = (0..D).map(|edge| least[edge].abs() + most[edge].abs());
            if self.is_one_set && steps.sum::<i32>() == 1 {
                visit(row, most);
                continue;
            }
            let mut shift = least;
            loop {
                if !self.is_one_set || shift > [0; D] {
                    visit(row, shift);
                }
                let Some(edge) = (0..D).find(|&edge| shift[edge] < most[edge]) else {
                    break;
                };
                shift[edge] += 1;
                (0..edge).for_each(|earlier| shift[earlier] = least[earlier]);
            }
        }
    }
}

//! The bodies that have images, and the shifts that bring those within reach of a local.

use std::array::from_fn;

use super::extents::Bounds;
use crate::broad::columns::scratch;
use crate::broad::{Error, MAX_BODIES};
use crate::simd::{Floats, Ints, Lanes, MAX_WIDTH, Mask};

/// Beyond this many images for each body, and the floor below, the input is taken to be a mistake.
const MOST_A_BODY: usize = 16;
const MOST_AT_LEAST: usize = 10_000_000;
/// In cells. It covers the error of the fractions.
const MARGIN: f32 = 1e-4;

pub(super) fn most_images(bodies: usize) -> usize {
    (MOST_A_BODY.saturating_mul(bodies)).clamp(MOST_AT_LEAST, 8 * MAX_BODIES)
}

pub(super) struct Outer<const D: usize> {
    len: usize,
    /// No fewer than the images.
    pub most: usize,
    rows: Vec<u32>,
    /// For each edge, the bits of the ends of each one's span, and later of its least and greatest shift.
    ends: [[Vec<u32>; 2]; D],
    /// Within one set, a shift and its opposite give the same pairs, so only the positive one is taken.
    is_one_set: bool,
}

impl<const D: usize> Default for Outer<D> {
    fn default() -> Self {
        Self {
            len: 0,
            most: 0,
            rows: Vec::new(),
            ends: from_fn(|_| Default::default()),
            is_one_set: true,
        }
    }
}

impl<const D: usize> Outer<D> {
    pub(super) fn reset(&mut self, bodies: usize, is_one_set: bool) {
        (self.len, self.is_one_set) = (0, is_one_set);
        let ends = self.ends.as_flattened_mut().iter_mut();
        for column in ends.chain([&mut self.rows]) {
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
            let mut shifts = [[zero; 2]; D];
            for (edge, [lows, highs]) in self.ends.iter().enumerate() {
                let low = lanes.load_ints(&lows[start..]).to_floats();
                let high = lanes.load_ints(&highs[start..]).to_floats();
                let least = -(high - lanes.splat(hull[edge][0] - MARGIN)).floor();
                let most = (lanes.splat(hull[edge][1] + MARGIN) - low).floor();
                shifts[edge] = [least, most];
                count = count * (most - least + lanes.splat(1.0)).max(zero);
                is_wanted = is_wanted | most.gt(zero);
            }
            let listed = is_wanted & count.gt(zero) & lanes.first(len - start);
            images = images + listed.select(count, zero);
            let rows = lanes.load_ints(&self.rows[start..]);
            rows.compress(listed).store(&mut self.rows[self.len..]);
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
        let (limit, mut by_lane) = (most_images(bodies), [0.0; MAX_WIDTH]);
        images.store(&mut by_lane);
        self.most = by_lane.iter().sum::<f32>() as usize;
        if self.most > limit {
            return Err(Error::TooManyImages { limit });
        }
        Ok(())
    }

    /// By row, and then by shift.
    #[inline(always)]
    pub(super) fn for_each_image(&self, mut visit: impl FnMut(u32, [i32; D])) {
        for (index, &row) in self.rows[..self.len].iter().enumerate() {
            // A plane is space with one more edge in front, along which nothing shifts.
            let [least, most]: [[i32; 3]; 2] = [0, 1].map(|end| {
                from_fn(|edge| {
                    (edge + D)
                        .checked_sub(3)
                        .map_or(0, |edge| self.ends[edge][end][index] as i32)
                })
            });
            // Within one set, the first part that is not zero is positive.
            let from = |least: i32, follows_zeros: bool, first: i32| match self.is_one_set
                & follows_zeros
            {
                true => least.max(first),
                false => least,
            };
            for a in from(least[0], true, 0)..most[0] + 1 {
                for b in from(least[1], a == 0, 0)..most[1] + 1 {
                    for c in from(least[2], a | b == 0, 1)..most[2] + 1 {
                        visit(row, from_fn(|edge| [a, b, c][edge + 3 - D]));
                    }
                }
            }
        }
    }
}

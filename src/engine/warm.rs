//! The loads that a body's contacts carried at the end of the last step.

use std::hint::select_unpredictable;

use crate::simd::u32x4;

/// A disc can touch at most six others that are no smaller than itself.
pub(super) const REMEMBERED: usize = 6;

/// The loads on the contacts of which this body is the smaller party, to start the next step from.
///
/// They travel with the body through sorting and sleep. A contact that finds no room is still
/// solved: it only starts from zero.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Warm {
    /// The low bits of the other party's serial number.
    pub(super) others: [u32; REMEMBERED],
    /// Relative acceleration along the normal and the tangent.
    pub(super) loads: [[f32; 2]; REMEMBERED],
}

impl Warm {
    /// The load against `other` among the first `len`, or zero.
    #[inline(always)]
    pub(super) fn load(&self, len: u8, other: u32) -> [f32; 2] {
        let four = |first: usize| {
            let others = u32x4::from_array(std::array::from_fn(|k| self.others[first + k]));
            others.simd_eq(u32x4::splat(other)).to_bitmask() << first
        };
        let last = 1 << (REMEMBERED - 1);
        let matches = (four(0) | four(REMEMBERED - 4)) & !(u32::MAX << len);
        let place = (matches | last).trailing_zeros() as usize;
        *select_unpredictable(matches != 0, &self.loads[place], &[0.0; 2])
    }

    #[inline(always)]
    pub(super) fn remember(&mut self, len: &mut u8, other: u32, load: [f32; 2]) {
        let place = usize::from(*len);
        if place < REMEMBERED {
            self.others[place] = other;
            self.loads[place] = load;
            *len += u8::from(load[0] > 0.0);
        }
    }
}

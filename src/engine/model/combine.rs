//! How the restitution or the friction of two sides gives that of their contact.

use super::Choice;
use super::choice::choice;
use crate::simd::{Floats, Ints, Lanes, Mask};

choice! {
    /// How a contact's restitution or friction follows from those of its two sides. Where their rules
    /// differ, the later in this list applies.
    #[derive(Default, PartialOrd, Ord)]
    pub enum Combine {
        /// The smaller.
        #[default]
        Min = "min",
        /// The mean.
        Average = "average",
        /// The product.
        Multiply = "multiply",
        /// The larger, so that a bumper throws even a dead ball.
        Max = "max",
    }
}

impl Combine {
    /// One float for a coefficient and its rule, so that the solver's records need no more room.
    /// Any rule but the usual one makes it negative, and takes its two lowest bits.
    #[inline]
    pub(crate) fn tag(self, value: f32) -> f32 {
        match self {
            Self::Min => value,
            _ => -f32::from_bits(value.abs().to_bits() & !3 | self as u32),
        }
    }

    /// The coefficient of a contact, from the tagged ones of its sides.
    #[inline]
    pub(crate) fn tagged(a: f32, b: f32) -> f32 {
        let least = a.min(b);
        if least >= 0.0 {
            return least;
        }
        let split = |tagged: f32| match tagged < 0.0 {
            true => (
                Self::ALL[tagged.to_bits() as usize & 3],
                f32::from_bits((-tagged).to_bits() & !3),
            ),
            false => (Self::Min, tagged),
        };
        let ((rule, a), (other, b)) = (split(a), split(b));
        match rule.max(other) {
            Self::Min => a.min(b),
            Self::Average => 0.5 * (a + b),
            Self::Multiply => (a * b).min(super::limits::HUGE),
            Self::Max => a.max(b),
        }
    }

    /// The same in lanes. A call to that, however rare, would make a kernel spill its registers.
    #[inline(always)]
    pub(crate) fn tagged_lanes<L: Lanes>(
        lanes: L,
        mut a: L::Floats,
        mut b: L::Floats,
    ) -> L::Floats {
        let (zero, least) = (lanes.splat(0.0), a.min(b));
        if !least.lt(zero).any() {
            return least;
        }
        let mut rule = lanes.splat_int(0);
        for side in [&mut a, &mut b] {
            let bits = side.abs().to_bits();
            let own = side
                .lt(zero)
                .select((bits & lanes.splat_int(3)).to_floats(), zero)
                .to_bits();
            (rule, *side) = (rule.max(own), (bits ^ own).to_floats());
        }
        let mut combined = a.min(b);
        for (each, value) in [
            (Self::Average, lanes.splat(0.5) * (a + b)),
            (
                Self::Multiply,
                (a * b).min(lanes.splat(super::limits::HUGE)),
            ),
            (Self::Max, a.max(b)),
        ] {
            combined = rule
                .eq(lanes.splat_int(each as u32))
                .select(value, combined);
        }
        combined
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::{MAX_WIDTH, Portable};

    #[test]
    fn lanes_combine_as_numbers_do() {
        let sides = Vec::from_iter(
            Combine::ALL
                .iter()
                .map(|rule| [0.0, 0.3, 1.0, 1e18].map(|value| rule.tag(value))),
        );
        let sides = sides.as_flattened();
        for (&a, others) in sides
            .iter()
            .flat_map(|a| sides.chunks(Portable::WIDTH).map(move |others| (a, others)))
        {
            let mut combined = [0.0; MAX_WIDTH];
            Combine::tagged_lanes(Portable, Portable.splat(a), Portable.load(others))
                .store(&mut combined);
            for (&b, combined) in others.iter().zip(combined) {
                assert_eq!(combined, Combine::tagged(a, b), "{a} and {b}");
            }
        }
    }
}

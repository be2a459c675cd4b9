//! Records whose fields have names, in memory and in lanes.

use wide::bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::{Indices, Lanes, Records};

/// A struct with the layout of a `Record`. Declare one with [`record!`].
pub(crate) trait Fields: Pod {
    /// The same struct, with a vector of lanes in each field.
    type Wide<L: Lanes>;

    fn wide<L: Lanes>(floats: [L::Floats; 4]) -> Self::Wide<L>;
    fn floats<L: Lanes>(wide: Self::Wide<L>) -> [L::Floats; 4];
}

/// Declares a struct of a vector and two numbers. With its default parameters it is one record.
macro_rules! record {
    ($(#[$doc:meta])* $vis:vis struct $name:ident {
        $(#[$vector_doc:meta])* $vector:ident: Vec2,
        $(#[$first_doc:meta])* $first:ident: f32,
        $(#[$second_doc:meta])* $second:ident: f32,
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default)]
        #[repr(C, align(16))]
        $vis struct $name<V = $crate::geometry::Vec2, S = f32> {
            $(#[$vector_doc])* $vis $vector: V,
            $(#[$first_doc])* $vis $first: S,
            $(#[$second_doc])* $vis $second: S,
        }

        #[allow(unsafe_code)]
        // SAFETY: it is four floats with no padding, and any bits are a float.
        unsafe impl wide::bytemuck::Zeroable for $name {}
        #[allow(unsafe_code)]
        // SAFETY: as above.
        unsafe impl wide::bytemuck::Pod for $name {}

        impl $crate::simd::Fields for $name {
            type Wide<L: $crate::simd::Lanes> = $name<$crate::simd::Vector<L>, L::Floats>;

            #[inline(always)]
            fn wide<L: $crate::simd::Lanes>(floats: [L::Floats; 4]) -> Self::Wide<L> {
                let [x, y, $first, $second] = floats;
                $name { $vector: $crate::simd::Vector([x, y]), $first, $second }
            }

            #[inline(always)]
            fn floats<L: $crate::simd::Lanes>(wide: Self::Wide<L>) -> [L::Floats; 4] {
                [wide.$vector.0[0], wide.$vector.0[1], wide.$first, wide.$second]
            }
        }
    };
}
pub(crate) use record;

/// The record `R` in lanes.
pub(crate) type Wide<R, L> = <R as Fields>::Wide<L>;

/// A column of records, read and written a vector of lanes at a time.
pub(crate) trait RecordColumn<R: Fields> {
    fn load<L: Records>(&self, lanes: L, row: usize) -> Wide<R, L>;
    fn store<L: Records>(&mut self, lanes: L, row: usize, records: Wide<R, L>);
    fn gather<L: Records>(&self, lanes: L, rows: &Indices<L>) -> Wide<R, L>;
    /// Lanes that share a row must hold the same record.
    fn scatter<L: Records>(&mut self, lanes: L, rows: &Indices<L>, records: Wide<R, L>);
}

impl<R: Fields> RecordColumn<R> for [R] {
    #[inline(always)]
    fn load<L: Records>(&self, lanes: L, row: usize) -> Wide<R, L> {
        R::wide(lanes.load_records(cast_slice(&self[row..])))
    }

    #[inline(always)]
    fn store<L: Records>(&mut self, lanes: L, row: usize, records: Wide<R, L>) {
        lanes.store_records(R::floats(records), cast_slice_mut(&mut self[row..]));
    }

    #[inline(always)]
    fn gather<L: Records>(&self, lanes: L, rows: &Indices<L>) -> Wide<R, L> {
        R::wide(lanes.gather(cast_slice(self), rows))
    }

    #[inline(always)]
    fn scatter<L: Records>(&mut self, lanes: L, rows: &Indices<L>, records: Wide<R, L>) {
        lanes.scatter(R::floats(records), cast_slice_mut(self), rows);
    }
}

//! Records whose fields have names, in memory and in lanes.

use wide::bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use super::{Indices, Lanes, Record, Records};
use crate::count::Count;

/// The most floats in a struct of [`Fields`].
pub(crate) const MAX_FIELDS: usize = 8;

/// A struct of floats that is stored as one [`Record`] or two. Declare one with [`record!`].
pub(crate) trait Fields: Copy + Send + Sync + 'static {
    type Records: Count;
    /// As large as those records, so that they never straddle two lines of cache.
    type Alignment: Pod + Send + Sync;
    /// The same struct, with a vector of lanes in each field.
    type Wide<L: Lanes>;

    fn from_floats(floats: [f32; MAX_FIELDS]) -> Self;
    fn floats(self) -> [f32; MAX_FIELDS];
    fn from_lanes<L: Lanes>(floats: [L::Floats; MAX_FIELDS]) -> Self::Wide<L>;
    fn lanes<L: Lanes>(lanes: L, wide: Self::Wide<L>) -> [L::Floats; MAX_FIELDS];
}

/// Declares a struct of vectors, each with its axes, and then of numbers; and its twin in lanes.
macro_rules! record {
    ($(#[$doc:meta])* $vis:vis struct $name:ident, $wide:ident<$space:ident: $bound:ident> {
        $($(#[$vector_doc:meta])* $vector:ident: $axes:ty),+;
        $($(#[$number_doc:meta])* $number:ident,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        $vis struct $name<$space: $bound> {
            $($(#[$vector_doc])* $vis $vector: <$axes as $crate::geometry::Coordinates>::Vector,)*
            $($(#[$number_doc])* $vis $number: f32,)*
        }

        #[derive(Clone, Copy)]
        $vis struct $wide<L: $crate::simd::Lanes, $space: $bound> {
            $($vis $vector: $crate::simd::Vector<L, $axes>,)*
            $($vis $number: L::Floats,)*
        }

        const _: () = {
            use $crate::count::Components;
            use $crate::simd::{Cursor, Fields, Lanes, MAX_FIELDS, Vector};

            impl<$space: $bound> Fields for $name<$space> {
                type Records = $space::Records;
                type Alignment = $space::Alignment;
                type Wide<L: Lanes> = $wide<L, $space>;

                #[inline(always)]
                fn from_floats(floats: [f32; MAX_FIELDS]) -> Self {
                    let mut cursor = Cursor::new(floats);
                    Self {
                        $($vector: Components::from_fn(#[inline(always)] |_| cursor.take()),)*
                        $($number: cursor.take(),)*
                    }
                }

                #[inline(always)]
                fn floats(self) -> [f32; MAX_FIELDS] {
                    let mut cursor = Cursor::new([0.0; MAX_FIELDS]);
                    $(for axis in 0..<$axes as $crate::count::Count>::LEN {
                        cursor.put(self.$vector.at(axis));
                    })*
                    $(cursor.put(self.$number);)*
                    cursor.fields
                }

                #[inline(always)]
                fn from_lanes<L: Lanes>(floats: [L::Floats; MAX_FIELDS]) -> Self::Wide<L> {
                    let mut cursor = Cursor::new(floats);
                    $wide {
                        $($vector: Vector(<$axes as $crate::count::Count>::of(#[inline(always)] |_| cursor.take())),)*
                        $($number: cursor.take(),)*
                    }
                }

                #[inline(always)]
                fn lanes<L: Lanes>(lanes: L, wide: Self::Wide<L>) -> [L::Floats; MAX_FIELDS] {
                    let mut cursor = Cursor::new([lanes.splat(0.0); MAX_FIELDS]);
                    $(for axis in 0..<$axes as $crate::count::Count>::LEN {
                        cursor.put(wide.$vector.0[axis]);
                    })*
                    $(cursor.put(wide.$number);)*
                    cursor.fields
                }
            }
        };
    };
}
pub(crate) use record;

/// Goes through a struct's floats in order.
pub(crate) struct Cursor<T> {
    pub(crate) fields: [T; MAX_FIELDS],
    next: usize,
}

impl<T: Copy> Cursor<T> {
    #[inline(always)]
    pub(crate) fn new(fields: [T; MAX_FIELDS]) -> Self {
        Self { fields, next: 0 }
    }

    #[inline(always)]
    pub(crate) fn take(&mut self) -> T {
        self.next += 1;
        self.fields[self.next - 1]
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, field: T) {
        self.fields[self.next] = field;
        self.next += 1;
    }
}

/// `R` as it is stored.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Packed<R: Fields>(
    pub(crate) <R::Records as Count>::Of<Record>,
    [R::Alignment; 0],
);

// SAFETY: the one implementation of `Count` makes it an array of records, which are plain data.
// `default` asserts that the alignment adds no padding.
unsafe impl<R: Fields> Zeroable for Packed<R> {}
// SAFETY: as above.
unsafe impl<R: Fields> Pod for Packed<R> {}

impl<R: Fields> Default for Packed<R> {
    fn default() -> Self {
        const { assert!(size_of::<Self>() == R::Records::LEN * size_of::<Record>()) };
        Self::zeroed()
    }
}

impl<R: Fields> Packed<R> {
    #[inline(always)]
    pub(crate) fn new(fields: R) -> Self {
        let floats = fields.floats();
        Self(
            R::Records::of(|part| Record(floats.as_chunks().0[part])),
            [],
        )
    }

    #[inline(always)]
    pub(crate) fn get(&self) -> R {
        let mut floats = [0.0; MAX_FIELDS];
        for part in 0..R::Records::LEN {
            floats.as_chunks_mut().0[part] = self.0[part].0;
        }
        R::from_floats(floats)
    }

    #[inline(always)]
    pub(crate) fn update(&mut self, change: impl FnOnce(&mut R)) {
        let mut fields = self.get();
        change(&mut fields);
        *self = Self::new(fields);
    }
}

/// A column of records, read and written a vector of lanes at a time.
pub(crate) trait RecordColumn<R: Fields> {
    fn load<L: Records>(&self, lanes: L, row: usize) -> R::Wide<L>;
    fn store<L: Records>(&mut self, lanes: L, row: usize, records: R::Wide<L>);
    fn gather<L: Records>(&self, lanes: L, rows: &Indices<L, R::Records>) -> R::Wide<L>;
    /// Lanes that share a row must hold the same record.
    fn scatter<L: Records>(&mut self, lanes: L, rows: &Indices<L, R::Records>, records: R::Wide<L>);
}

/// Reads the four fields of each `part` of `R`. It is spelt out, since a loop this long stays a loop.
macro_rules! read_parts {
    (|$part:ident| $four:expr) => {{
        let $part = 0;
        let first @ [a, b, c, d] = $four;
        let $part = 1;
        let [e, f, g, h] = if $part < R::Records::LEN {
            $four
        } else {
            first
        };
        R::from_lanes([a, b, c, d, e, f, g, h])
    }};
}

macro_rules! write_parts {
    ($fields:expr, |$part:ident, $four:ident| $write:expr) => {{
        let [a, b, c, d, e, f, g, h] = $fields;
        let ($part, $four) = (0, [a, b, c, d]);
        $write;
        let ($part, $four) = (1, [e, f, g, h]);
        if $part < R::Records::LEN {
            $write;
        }
    }};
}

impl<R: Fields> RecordColumn<R> for [Packed<R>] {
    #[inline(always)]
    fn load<L: Records>(&self, lanes: L, row: usize) -> R::Wide<L> {
        let from = &self[row..][..L::WIDTH];
        read_parts!(|part| match R::Records::LEN {
            1 => lanes.load_records(cast_slice(from)),
            _ => lanes.join(
                #[inline(always)]
                |lane| from[lane].0[part]
            ),
        })
    }

    #[inline(always)]
    fn store<L: Records>(&mut self, lanes: L, row: usize, records: R::Wide<L>) {
        let to = &mut self[row..][..L::WIDTH];
        write_parts!(
            R::lanes(lanes, records),
            |part, four| match R::Records::LEN {
                1 => lanes.store_records(four, cast_slice_mut(to)),
                _ => lanes.split(
                    four,
                    #[inline(always)]
                    |lane, record| to[lane].0[part] = record
                ),
            }
        )
    }

    #[inline(always)]
    fn gather<L: Records>(&self, lanes: L, rows: &Indices<L, R::Records>) -> R::Wide<L> {
        let parts = match R::Records::LEN {
            1 => [lanes.gather(cast_slice(self), rows, 0); 2],
            _ => lanes.gather_both(cast_slice(self), rows),
        };
        read_parts!(|part| parts[part])
    }

    #[inline(always)]
    fn scatter<L: Records>(
        &mut self,
        lanes: L,
        rows: &Indices<L, R::Records>,
        records: R::Wide<L>,
    ) {
        let [a, b, c, d, e, f, g, h] = R::lanes(lanes, records);
        match R::Records::LEN {
            1 => lanes.scatter([a, b, c, d], cast_slice_mut(self), rows, 0),
            _ => lanes.scatter_both([[a, b, c, d], [e, f, g, h]], cast_slice_mut(self), rows),
        }
    }
}

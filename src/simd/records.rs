//! Records of four floats, turned into lanes and back.
//!
//! A solver reads and writes a few numbers of bodies that lie anywhere. Whole records and a
//! transposition do that in a quarter of the memory operations that columns would take.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use wide::bytemuck::{Pod, Zeroable};
use wide::f32x4;

#[cfg(target_arch = "x86_64")]
use super::{Avx2, Avx512, avx2::F32x8, avx512::F32x16, lanes::intrinsics, opaque::*};
use super::{Indices, Lanes, Portable};
use crate::count::Count;

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
pub(crate) struct Record(pub(crate) [f32; 4]);

// SAFETY: it is four floats with no padding, and any bits are a float.
unsafe impl Zeroable for Record {}
// SAFETY: as above.
unsafe impl Pod for Record {}

pub(crate) trait Records: Lanes {
    /// The four fields of the records that `read` gives for lanes 0 to `WIDTH`.
    fn join(self, read: impl Fn(usize) -> Record) -> [Self::Floats; 4];

    /// Hands the record of each lane, 0 to `WIDTH`, to `write`.
    fn split(self, fields: [Self::Floats; 4], write: impl FnMut(usize, Record));

    #[inline(always)]
    fn load_records(self, from: &[Record]) -> [Self::Floats; 4] {
        let from = &from[..Self::WIDTH];
        self.join(
            #[inline(always)]
            |lane| from[lane],
        )
    }

    #[inline(always)]
    fn store_records(self, fields: [Self::Floats; 4], to: &mut [Record]) {
        let to = &mut to[..Self::WIDTH];
        self.split(
            fields,
            #[inline(always)]
            |lane, record| to[lane] = record,
        );
    }

    /// One `part` of the records that each of `indices` names.
    #[inline(always)]
    fn gather<N: Count>(
        self,
        from: &[Record],
        indices: &Indices<Self, N>,
        part: usize,
    ) -> [Self::Floats; 4] {
        assert!(part < N::LEN);
        let from = from[..indices.bound()].as_ptr().wrapping_add(part);
        // SAFETY: each offset is that of `N` records below the bound.
        self.join(
            #[inline(always)]
            |lane| unsafe { *from.byte_add(indices.offset(lane)) },
        )
    }

    /// The inverse of `gather`. Lanes that share an index must hold the same record.
    #[inline(always)]
    fn scatter<N: Count>(
        self,
        fields: [Self::Floats; 4],
        to: &mut [Record],
        indices: &Indices<Self, N>,
        part: usize,
    ) {
        assert!(part < N::LEN);
        let to = to[..indices.bound()].as_mut_ptr().wrapping_add(part);
        // SAFETY: each offset is that of `N` records below the bound.
        self.split(
            fields,
            #[inline(always)]
            |lane, record| unsafe { *to.byte_add(indices.offset(lane)) = record },
        );
    }

    /// Both parts, where there are two.
    #[inline(always)]
    fn gather_both<N: Count>(
        self,
        from: &[Record],
        indices: &Indices<Self, N>,
    ) -> [[Self::Floats; 4]; 2] {
        let indices = &indices.loaded();
        [self.gather(from, indices, 0), self.gather(from, indices, 1)]
    }

    #[inline(always)]
    fn scatter_both<N: Count>(
        self,
        fields: [[Self::Floats; 4]; 2],
        to: &mut [Record],
        indices: &Indices<Self, N>,
    ) {
        let indices = &indices.loaded();
        self.scatter(fields[0], to, indices, 0);
        self.scatter(fields[1], to, indices, 1);
    }
}

/// `[body(0), body(1), body(2), body(3)]`, which `from_fn` does not promise to inline.
macro_rules! four {
    (|$k:ident| $body:expr) => {
        [
            {
                let $k = 0;
                $body
            },
            {
                let $k = 1;
                $body
            },
            {
                let $k = 2;
                $body
            },
            {
                let $k = 3;
                $body
            },
        ]
    };
}

impl Records for Portable {
    #[inline(always)]
    fn join(self, read: impl Fn(usize) -> Record) -> [f32x4; 4] {
        f32x4::transpose(four!(|lane| read(lane).0.into()))
    }

    #[inline(always)]
    fn split(self, fields: [f32x4; 4], mut write: impl FnMut(usize, Record)) {
        let rows = f32x4::transpose(fields);
        four!(|row| write(row, Record(rows[row].into())));
    }
}

/// Transposes each 128-bit part of four registers. It is its own inverse.
#[cfg(target_arch = "x86_64")]
macro_rules! transpose {
    ($rows:expr, $low:ident, $high:ident, $shuffle:ident) => {{
        let [a, b, c, d] = $rows;
        let (ab0, ab1, cd0, cd1) = ($low(a, b), $high(a, b), $low(c, d), $high(c, d));
        [
            $shuffle::<0x44>(ab0, cd0),
            $shuffle::<0xee>(ab0, cd0),
            $shuffle::<0x44>(ab1, cd1),
            $shuffle::<0xee>(ab1, cd1),
        ]
    }};
}

#[cfg(target_arch = "x86_64")]
impl Record {
    #[inline(always)]
    fn register(self) -> __m128 {
        // SAFETY: both types are four floats.
        unsafe { std::mem::transmute(self) }
    }

    #[inline(always)]
    fn of(register: __m128) -> Self {
        // SAFETY: both types are four floats.
        unsafe { std::mem::transmute(register) }
    }
}

#[cfg(target_arch = "x86_64")]
impl Records for Avx2 {
    intrinsics! {
        fn join(self, read: impl Fn(usize) -> Record) -> [F32x8; 4] {
            let rows = four!(|row| _mm256_set_m128(read(row + 4).register(), read(row).register()));
            let fields = transpose!(rows, _mm256_unpacklo_ps, _mm256_unpackhi_ps, _mm256_shuffle_ps);
            four!(|field| F32x8(fields[field]))
        }

        fn split(self, fields: [F32x8; 4], mut write: impl FnMut(usize, Record)) {
            let rows = transpose!(four!(|field| fields[field].0), _mm256_unpacklo_ps, _mm256_unpackhi_ps, _mm256_shuffle_ps);
            let rows = four!(|row| opaque256(rows[row]));
            four!(|row| write(row, Record::of(_mm256_castps256_ps128(rows[row]))));
            four!(|row| write(row + 4, Record::of(_mm256_extractf128_ps::<1>(rows[row]))));
        }
    }
}

/// Sixteen lanes as a transposed square.
#[cfg(target_arch = "x86_64")]
const ACROSS: [u32; 16] = [0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15];

#[cfg(target_arch = "x86_64")]
impl Records for Avx512 {
    /// One load fetches both records of a row.
    #[inline(always)]
    fn gather_both<N: Count>(
        self,
        from: &[Record],
        indices: &Indices<Self, N>,
    ) -> [[F32x16; 4]; 2] {
        assert!(N::LEN == 2);
        let from = from[..indices.bound()].as_ptr();
        // SAFETY: `self` proves the instructions, and each offset is that of two records below the bound.
        unsafe {
            macro_rules! two_rows {
                ($lane:expr) => {{
                    let low = _mm256_loadu_pd(from.byte_add(indices.offset($lane)).cast());
                    let high = _mm256_loadu_pd(from.byte_add(indices.offset($lane + 4)).cast());
                    opaque512(_mm512_castpd_ps(_mm512_insertf64x4::<1>(
                        _mm512_castpd256_pd512(low),
                        high,
                    )))
                }};
            }
            let (low, high) = (four!(|row| two_rows!(row)), four!(|row| two_rows!(row + 8)));
            let first = four!(|row| opaque512(_mm512_shuffle_f32x4::<0x88>(low[row], high[row])));
            let second = four!(|row| opaque512(_mm512_shuffle_f32x4::<0xdd>(low[row], high[row])));
            let first = transpose!(
                first,
                _mm512_unpacklo_ps,
                _mm512_unpackhi_ps,
                _mm512_shuffle_ps
            );
            let second = transpose!(
                second,
                _mm512_unpacklo_ps,
                _mm512_unpackhi_ps,
                _mm512_shuffle_ps
            );
            [
                four!(|field| F32x16(first[field])),
                four!(|field| F32x16(second[field])),
            ]
        }
    }

    #[inline(always)]
    fn scatter_both<N: Count>(
        self,
        [first, second]: [[F32x16; 4]; 2],
        to: &mut [Record],
        indices: &Indices<Self, N>,
    ) {
        const LOW: [u32; 16] = [0, 1, 2, 3, 16, 17, 18, 19, 4, 5, 6, 7, 20, 21, 22, 23];
        assert!(N::LEN == 2);
        let to = to[..indices.bound()].as_mut_ptr();
        let low = self.load_ints(&LOW);
        // SAFETY: as for `gather_both`.
        unsafe {
            let first = transpose!(
                four!(|field| first[field].0),
                _mm512_unpacklo_ps,
                _mm512_unpackhi_ps,
                _mm512_shuffle_ps
            );
            let second = transpose!(
                four!(|field| second[field].0),
                _mm512_unpacklo_ps,
                _mm512_unpackhi_ps,
                _mm512_shuffle_ps
            );
            let (first, second) = (
                four!(|row| opaque512(first[row])),
                four!(|row| opaque512(second[row])),
            );
            macro_rules! two_rows {
                ($row:expr, $lane:expr, $order:expr) => {{
                    let rows = _mm512_castps_pd(opaque512(_mm512_permutex2var_ps(
                        first[$row],
                        $order.0,
                        second[$row],
                    )));
                    _mm256_storeu_pd(
                        to.byte_add(indices.offset($lane)).cast(),
                        _mm512_castpd512_pd256(rows),
                    );
                    _mm256_storeu_pd(
                        to.byte_add(indices.offset($lane + 4)).cast(),
                        _mm512_extractf64x4_pd::<1>(rows),
                    );
                }};
            }
            four!(|row| two_rows!(row, row, low));
            four!(|row| two_rows!(row, row + 8, low + self.splat_int(8)));
        }
    }

    intrinsics! {
        fn join(self, read: impl Fn(usize) -> Record) -> [F32x16; 4] {
            let rows = four!(|row| {
                let first = _mm512_castps128_ps512(read(row).register());
                let two = _mm512_insertf32x4::<1>(first, read(row + 4).register());
                let three = _mm512_insertf32x4::<2>(two, read(row + 8).register());
                _mm512_insertf32x4::<3>(three, read(row + 12).register())
            });
            let fields = transpose!(rows, _mm512_unpacklo_ps, _mm512_unpackhi_ps, _mm512_shuffle_ps);
            four!(|field| F32x16(fields[field]))
        }

        fn load_records(self, from: &[Record]) -> [F32x16; 4] {
            let rows = four!(|row| opaque512(_mm512_loadu_ps(from[4 * row..][..4].as_ptr().cast())));
            let fields = transpose!(rows, _mm512_unpacklo_ps, _mm512_unpackhi_ps, _mm512_shuffle_ps);
            four!(|field| F32x16(_mm512_permutexvar_ps(self.load_ints(&ACROSS).0, fields[field])))
        }

        fn store_records(self, fields: [F32x16; 4], to: &mut [Record]) {
            let fields = four!(|field| _mm512_permutexvar_ps(self.load_ints(&ACROSS).0, fields[field].0));
            let rows = transpose!(fields, _mm512_unpacklo_ps, _mm512_unpackhi_ps, _mm512_shuffle_ps);
            four!(|row| _mm512_storeu_ps(to[4 * row..][..4].as_mut_ptr().cast(), rows[row]));
        }

        fn split(self, fields: [F32x16; 4], mut write: impl FnMut(usize, Record)) {
            let rows = transpose!(four!(|field| fields[field].0), _mm512_unpacklo_ps, _mm512_unpackhi_ps, _mm512_shuffle_ps);
            let rows = four!(|row| opaque512(rows[row]));
            four!(|row| write(row, Record::of(_mm512_castps512_ps128(rows[row]))));
            four!(|row| write(row + 4, Record::of(_mm512_extractf32x4_ps::<1>(rows[row]))));
            four!(|row| write(row + 8, Record::of(_mm512_extractf32x4_ps::<2>(rows[row]))));
            four!(|row| write(row + 12, Record::of(_mm512_extractf32x4_ps::<3>(rows[row]))));
        }
    }
}

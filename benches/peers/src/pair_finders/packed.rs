//! packed_spatial_index's static Hilbert tree, built anew each frame and joined with itself.

use std::ops::ControlFlow;

use marbles::broad::{BoxesRef, BroadPhase, Error, Pairs, Stats};
use packed_spatial_index::{Box2D, Box3D, Index2DBuilder, Index3DBuilder};

use super::{is_worth_threads, record};

/// Quicker at this job than the default of 16, as the plain index is than the SIMD one.
const NODE_SIZE: usize = 8;

pub struct Packed;

macro_rules! implement {
    ($dimensions:literal, $builder:ident, $shape:ident, $($axis:literal),+) => {
        impl BroadPhase<$dimensions> for Packed {
            fn find_pairs(&mut self, boxes: BoxesRef<'_, $dimensions>, pairs: &mut Pairs) -> Result<Stats, Error> {
                let mut builder = $builder::new(boxes.len())
                    .node_size(NODE_SIZE)
                    .parallel(is_worth_threads(boxes.len()));
                for (min, max) in boxes.iter() {
                    builder.add($shape::new($(min[$axis].into(),)+ $(max[$axis].into()),+));
                }
                record(pairs, |found| {
                    let visit = |i: usize, j: usize| {
                        found.push(i as u32, j as u32);
                        ControlFlow::<()>::Continue(())
                    };
                    let index = builder.finish().expect("as many boxes as promised");
                    let _ = index.pairs_each(visit);
                })?;
                Ok(Stats::default())
            }
        }
    };
}

implement!(2, Index2DBuilder, Box2D, 0, 1);
implement!(3, Index3DBuilder, Box3D, 0, 1, 2);

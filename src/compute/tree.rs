//! A tree of boxes, built on the device: they are sorted along a Hilbert curve, and consecutive ones are
//! bounded level by level. Its shape follows from their count, so it holds no links.

use wgpu::Buffer;

use super::kernel::{Dispatch, Kernel, MAX_THREADS};
use super::scale::{CLASS_BITS, Scale};
use super::sort::Sorter;
use super::{Error, Gpu, Storage};
use crate::simd::cast_slice;

/// The source that a kernel needs to search a tree, whose buffers are then its first three.
pub(crate) const WALK: &str = include_str!("walk.wgsl");
static KEYS: Kernel = Kernel {
    name: "keys",
    sources: &[include_str!("keys.wgsl")],
};
static GATHER: Kernel = Kernel {
    name: "gather",
    sources: &[include_str!("gather.wgsl")],
};
static BOUND: Kernel = Kernel {
    name: "bound",
    sources: &[include_str!("bound.wgsl")],
};
/// The boxes in a leaf, as in the shaders.
pub(crate) const LEAF: usize = 8;

#[derive(Default)]
pub(crate) struct Tree {
    columns: Storage,
    knots: Storage,
    sorter: Sorter,
    boxes: Storage,
    nodes: Storage,
    pub len: usize,
    /// The levels above the leaves.
    pub height: u32,
    /// The sorted boxes, the nodes, and each box's row.
    pub buffers: Vec<Buffer>,
}

/// A vector of three is padded to four.
const fn box_bytes(dimensions: usize) -> usize {
    8 * dimensions.next_power_of_two()
}

impl Tree {
    /// The most boxes that one can hold.
    pub(crate) fn capacity(gpu: &Gpu, dimensions: usize) -> usize {
        (gpu.max_bytes() / box_bytes(dimensions)).clamp(1, MAX_THREADS)
    }

    /// Uploads a column of minima and one of maxima for each axis, and adds the dispatches that build the tree.
    pub(crate) fn build(
        &mut self,
        gpu: &Gpu,
        min: &[&[f32]],
        max: &[&[f32]],
        dispatches: &mut Vec<Dispatch>,
    ) -> Result<(), Error> {
        let (dimensions, len) = (min.len(), min[0].len());
        let leaves = len.div_ceil(LEAF);
        (self.len, self.height) = (len, leaves.next_power_of_two().ilog2().div_ceil(2));
        let boxes = self.boxes.at_least(gpu, box_bytes(dimensions) * len)?;
        let nodes = self.nodes.at_least(
            gpu,
            box_bytes(dimensions) * (4_usize.pow(self.height) / 3 + leaves),
        )?;
        let mut sort = self.sorter.begin(gpu, len)?;
        if len > 0 {
            let (scale, columns) = (
                Scale::of(min, max),
                self.columns.at_least(gpu, 8 * dimensions * len)?,
            );
            let knots = self.knots.at_least(gpu, 8 * scale.knots.len())?;
            gpu.write(&knots, 0, cast_slice(&scale.knots));
            for (index, column) in min.iter().chain(max).enumerate() {
                gpu.write(&columns, index * len, cast_slice(column));
            }

            let key_bits = CLASS_BITS + dimensions as u32 * scale.bits;
            for word in 0..key_bits.div_ceil(32) {
                let counts = [
                    len as u32,
                    (scale.knots.len() / dimensions) as u32,
                    scale.bits,
                    word,
                ];
                let parameters = [&counts[..], &scale.typical.map(f32::to_bits)].concat();
                let buffers = [[columns.clone(), knots.clone()], sort.current.clone()].concat();
                dispatches.push(Dispatch {
                    kernel: &KEYS,
                    parameters,
                    buffers,
                    threads: len,
                });
                sort.by((key_bits - 32 * word).min(32), dispatches);
            }
            let buffers = vec![columns, sort.current[1].clone(), boxes.clone()];
            dispatches.push(Dispatch {
                kernel: &GATHER,
                parameters: vec![len as u32],
                buffers,
                threads: len,
            });

            let (mut children, mut threads) = (len, leaves);
            for depth in (0..=self.height).rev() {
                let parameters = vec![depth, children as u32, u32::from(depth == self.height)];
                dispatches.push(Dispatch {
                    kernel: &BOUND,
                    parameters,
                    buffers: vec![boxes.clone(), nodes.clone()],
                    threads,
                });
                (children, threads) = (threads, threads.div_ceil(4));
            }
        }
        self.buffers = vec![boxes, nodes, sort.current[1].clone()];
        Ok(())
    }
}

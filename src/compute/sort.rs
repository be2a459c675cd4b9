//! A stable radix sort of keys and rows, a byte at a time. No workgroup waits for another, which WGSL
//! would not promise to work.

use wgpu::Buffer;

use super::kernel::{Dispatch, GROUP, Kernel};
use super::{Error, Gpu, Storage};

const DIGIT: &str = include_str!("digit.wgsl");
static COUNT: Kernel = Kernel {
    name: "count",
    sources: &[DIGIT, include_str!("count.wgsl")],
};
static SCATTER: Kernel = Kernel {
    name: "scatter",
    sources: &[DIGIT, include_str!("scatter.wgsl")],
};
/// Each workgroup sums the counts of all of them.
const MOST_GROUPS: usize = 256;

#[derive(Default)]
pub(super) struct Sorter {
    lists: [Storage; 4],
    counts: Storage,
}

/// The buffers of one sort.
pub(super) struct Sort {
    len: usize,
    /// The keys and the rows, as they stand after the dispatches so far.
    pub current: [Buffer; 2],
    spare: [Buffer; 2],
    counts: Buffer,
}

impl Sorter {
    pub(super) fn begin(&mut self, gpu: &Gpu, len: usize) -> Result<Sort, Error> {
        let [a, b, c, d] = self
            .lists
            .each_mut()
            .map(|list| list.at_least(gpu, 4 * len));
        let counts = self
            .counts
            .at_least(gpu, 4 * GROUP * len.div_ceil(GROUP).min(MOST_GROUPS))?;
        Ok(Sort {
            len,
            current: [a?, b?],
            spare: [c?, d?],
            counts,
        })
    }
}

impl Sort {
    /// Orders by so many of the keys' lowest bits.
    pub(super) fn by(&mut self, bits: u32, dispatches: &mut Vec<Dispatch>) {
        let rounds = self.len.div_ceil(GROUP * MOST_GROUPS);
        let groups = self.len.div_ceil(GROUP * rounds);
        for shift in (0..bits).step_by(8) {
            let dispatch = |kernel, buffers| Dispatch {
                kernel,
                parameters: vec![self.len as u32, rounds as u32, groups as u32, shift],
                buffers,
                threads: groups * GROUP,
            };
            let ([keys, rows], [to_keys, to_rows]) = (self.current.clone(), self.spare.clone());
            dispatches.push(dispatch(&COUNT, vec![keys.clone(), self.counts.clone()]));
            dispatches.push(dispatch(
                &SCATTER,
                vec![keys, self.counts.clone(), rows, to_keys, to_rows],
            ));
            std::mem::swap(&mut self.current, &mut self.spare);
        }
    }
}

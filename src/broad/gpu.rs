//! The search on a GPU, in a tree that is built there for each frame.

use super::{BoxesRef, BroadPhase, Error, Pairs, Stats};
use crate::clock::Stopwatch;
use crate::compute::{self, Dispatch, Gpu, Kernel, LEAF, Storage, Tree, WALK};
use crate::threads::pieces;

static SEARCH: Kernel = Kernel {
    name: "search",
    sources: &[WALK, include_str!("gpu.wgsl")],
};

/// The `gpu` strategy, on a device of your choice. Its phases are `upload`, `search` and `read-back`.
pub struct GpuSearch<const D: usize> {
    /// The shared one is opened by the first search.
    gpu: Option<Gpu>,
    is_shared: bool,
    buffers: Buffers,
}

#[derive(Default)]
struct Buffers {
    /// One for each part of the boxes that fits a buffer.
    trees: Vec<Tree>,
    next_leaves: Storage,
    pairs: Storage,
    tally: Storage,
    staging: Storage,
    /// The pairs to make room for.
    capacity: usize,
}

impl<const D: usize> GpuSearch<D> {
    /// A finder that uses `gpu`.
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: Some(gpu.clone()),
            is_shared: false,
            buffers: Buffers::default(),
        }
    }

    pub(super) fn shared() -> Self {
        Self {
            gpu: None,
            is_shared: true,
            buffers: Buffers::default(),
        }
    }
}

impl<const D: usize> BroadPhase<D> for GpuSearch<D> {
    fn find_pairs(&mut self, boxes: BoxesRef<'_, D>, pairs: &mut Pairs) -> Result<Stats, Error> {
        pairs.clear();
        let gpu = self.gpu.take().map_or_else(Gpu::open, Ok)?;
        let outcome = gpu.guarded(|| self.buffers.search(&gpu, boxes, pairs));
        if outcome.is_err() {
            // Some may be invalid.
            self.buffers = Buffers::default();
            pairs.clear();
        }
        self.gpu = (outcome.is_ok() || !self.is_shared).then_some(gpu);
        outcome
    }
}

impl Buffers {
    fn search<const D: usize>(
        &mut self,
        gpu: &Gpu,
        boxes: BoxesRef<'_, D>,
        pairs: &mut Pairs,
    ) -> Result<Stats, Error> {
        let (mut stats, mut clock, mut dispatches) =
            (Stats::default(), Stopwatch::start(), Vec::new());
        let part = Tree::capacity(gpu, D);
        self.trees
            .resize_with(boxes.len().div_ceil(part), Tree::default);
        for (tree, rows) in self.trees.iter_mut().zip(pieces(boxes.len(), part)) {
            let BoxesRef { min, max } = boxes.slice(rows);
            tree.build(gpu, &min, &max, &mut dispatches)?;
        }
        let next_leaves = self.next_leaves.at_least(gpu, 4 * boxes.len().min(part))?;
        let tally = self.tally.at_least(gpu, 16)?;
        gpu.wait()?;
        stats.add_serial_phase("upload", clock.lap());

        self.capacity = self.capacity.max(2 * boxes.len());
        for (index, own) in self.trees.iter().enumerate() {
            for (other_index, other) in self.trees.iter().enumerate().skip(index) {
                for resumes in (0..).map(|round| round > 0) {
                    let capacity = self
                        .capacity
                        .min((gpu.max_bytes() / 8).saturating_sub(LEAF))
                        .max(1);
                    let found = self.pairs.at_least(gpu, 8 * (capacity + LEAF))?;
                    let numbers = [
                        other.len,
                        other.height as usize,
                        other_index * part,
                        own.len,
                        index * part,
                        capacity,
                        resumes.into(),
                    ];
                    let rest = [
                        &own.buffers[0],
                        &own.buffers[2],
                        &next_leaves,
                        &found,
                        &tally,
                    ];
                    let buffers = other.buffers.iter().chain(rest).cloned().collect();
                    dispatches.push(Dispatch {
                        kernel: &SEARCH,
                        parameters: numbers.map(|number| number as u32).into(),
                        buffers,
                        threads: own.len,
                    });
                    gpu.write(&tally, 0, &[0; 4]);
                    compute::run(gpu, D, &std::mem::take(&mut dispatches));
                    let [claimed, end, paused, leaves] =
                        gpu.read(&tally, 4, &mut self.staging, |words| {
                            std::array::from_fn(|index| words[index] as usize)
                        })?;
                    stats.tests += LEAF as u64 * leaves as u64;
                    stats.add_phase("search", clock.lap());

                    let count = if claimed < capacity { claimed } else { end };
                    gpu.read(&found, 2 * count, &mut self.staging, |words| {
                        pairs.append(words.as_chunks().0)
                    })??;
                    stats.add_serial_phase("read-back", clock.lap());
                    if claimed >= capacity {
                        self.capacity = 2 * capacity;
                    }
                    if paused == 0 {
                        break;
                    }
                }
            }
        }
        Ok(stats)
    }
}

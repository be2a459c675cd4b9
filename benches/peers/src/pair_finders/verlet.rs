//! A Verlet list for any pair finder, as a careful user would write it: exact, and on one thread.
//!
//! Each box is widened by its own last move, times a lifetime. The finder lists the pairs of the wide
//! boxes, and that list is tested on each frame until a box leaves its wide one. The lifetime is the
//! cheapest by the finder's own measured times, and no list is made if searching is cheaper.

use std::array::from_fn;
use std::time::Instant;

use marbles::broad::{Boxes, BoxesRef, BroadPhase, Error, Pairs, Stats};

/// What any box may move, as a share of its side.
const LEAST_MARGIN: f32 = 0.01;
/// A search spends as long on a box as on so many pairs.
const PAIRS_PER_BOX: f32 = 5.0;
const LIFETIMES: [f32; 13] = [2., 3., 4., 6., 8., 12., 16., 24., 32., 48., 64., 96., 128.];

type Corners<const D: usize> = ([f32; D], [f32; D]);

pub struct Verlet<const D: usize, B> {
    finder: B,
    /// The latest frame. A listed pair reads two of these records, and not 4·D columns.
    latest: Vec<Corners<D>>,
    wide: Boxes<D>,
    list: Pairs,
    has_list: bool,
    /// The latest frame's count of pairs.
    pairs: usize,
    /// Measured nanoseconds for a pair: one that is found, and one that is listed.
    search_ns: f32,
    filter_ns: f32,
}

impl<const D: usize, B: BroadPhase<D>> Verlet<D, B> {
    pub fn new(finder: B) -> Self {
        Self {
            finder,
            latest: Vec::new(),
            wide: Boxes::new(),
            list: Pairs::new(),
            has_list: false,
            pairs: 0,
            search_ns: 0.0,
            filter_ns: 2.0,
        }
    }

    fn list_holds(&self, boxes: BoxesRef<'_, D>) -> bool {
        let ordered = |low: &[f32], high: &[f32]| {
            let pairs = low.iter().zip(high);
            pairs.fold(true, |all, (low, high)| all & (low <= high))
        };
        let holds = |axis| {
            ordered(self.wide.min(axis), boxes.min(axis))
                && ordered(boxes.max(axis), self.wide.max(axis))
        };
        self.has_list && self.wide.len() == boxes.len() && (0..D).all(holds)
    }

    fn lifetime(&self, boxes: BoxesRef<'_, D>) -> Option<f32> {
        if self.latest.len() != boxes.len() {
            return None;
        }
        let rows = (0..boxes.len()).step_by(boxes.len() / 61 + 1);
        let moves = rows.clone().flat_map(|row| {
            let ((min, max), (last, _)) = (boxes.get(row), self.latest[row]);
            (0..D).map(move |axis| {
                ((min[axis] - last[axis]).abs() / (max[axis] - min[axis])).min(1.0)
            })
        });
        let drift = moves.sum::<f32>() / (D * rows.len()) as f32;
        let pairs = (self.pairs as f32 / boxes.len() as f32).max(0.01);
        let search = |pairs: f32| self.search_ns * (PAIRS_PER_BOX + pairs);
        let cost = |frames: &f32| {
            let listed = pairs * (1.0 + 2.0 * (frames * drift + LEAST_MARGIN)).powi(D as i32);
            self.filter_ns * listed + search(listed) / (frames + 1.0)
        };
        let best = LIFETIMES
            .into_iter()
            .min_by(|a, b| cost(a).total_cmp(&cost(b)));
        best.filter(|frames| cost(frames) < 0.9 * search(pairs))
    }

    fn widen(&mut self, boxes: BoxesRef<'_, D>, frames: f32) -> Result<(), Error> {
        let wide = boxes
            .iter()
            .zip(&self.latest)
            .map(|((min, max), (last, _))| {
                let margin = |axis: usize| {
                    frames * (min[axis] - last[axis]).abs() + LEAST_MARGIN * (max[axis] - min[axis])
                };
                (
                    from_fn(|axis| min[axis] - margin(axis)),
                    from_fn(|axis| max[axis] + margin(axis)),
                )
            });
        self.wide.set_boxes(wide, 0.0)
    }

    fn search(&mut self, boxes: BoxesRef<'_, D>, pairs: &mut Pairs) -> Result<(), Error> {
        let lifetime = self.lifetime(boxes);
        self.has_list = lifetime.is_some_and(|frames| self.widen(boxes, frames).is_ok());
        let (searched, found) = match self.has_list {
            true => (self.wide.view(), &mut self.list),
            false => (boxes, pairs),
        };
        let start = Instant::now();
        self.finder.find_pairs(searched, found)?;
        let work = PAIRS_PER_BOX * boxes.len() as f32 + found.len() as f32;
        self.search_ns = start.elapsed().as_nanos() as f32 / work;
        Ok(())
    }

    fn filter(&mut self, pairs: &mut Pairs) -> Result<(), Error> {
        const CHUNK: usize = 256;
        let (start, mut hits) = (Instant::now(), [[0; 2]; CHUNK]);
        pairs.clear();
        for chunk in self.list.as_slice().chunks(CHUNK) {
            // Without a branch on the test, which no predictor could learn.
            let mut count = 0;
            for &pair in chunk {
                let [a, b] = pair.map(|row| &self.latest[row as usize]);
                let meet =
                    |all, axis: usize| all & (a.0[axis] <= b.1[axis]) & (b.0[axis] <= a.1[axis]);
                hits[count % CHUNK] = pair;
                count += usize::from((0..D).fold(true, meet));
            }
            hits[..count]
                .iter()
                .try_for_each(|&[i, j]| pairs.push(i, j))?;
        }
        self.filter_ns = start.elapsed().as_nanos() as f32 / self.list.len().max(CHUNK) as f32;
        Ok(())
    }
}

impl<const D: usize, B: BroadPhase<D>> BroadPhase<D> for Verlet<D, B> {
    fn find_pairs(&mut self, boxes: BoxesRef<'_, D>, pairs: &mut Pairs) -> Result<Stats, Error> {
        let mut stats = Stats::default();
        let reused = self.list_holds(boxes);
        if !reused {
            self.search(boxes, pairs)
                .inspect_err(|_| self.has_list = false)?;
        }
        self.latest.clear();
        self.latest.extend(boxes.iter());
        if self.has_list {
            self.filter(pairs)?;
        }
        (self.pairs, stats.reused) = (pairs.len(), Some(reused));
        Ok(stats)
    }
}

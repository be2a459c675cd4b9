//! A strategy of your own in the lab: a quadtree, checked and then raced.
//!
//!     cargo run --release --example quadtree -- uniform clusters --strategies quadtree,grid
//!
//! It takes the arguments of `marbles compare`.

use std::process::ExitCode;

use marbles::broad::{BoxesRef, BroadPhase, Error, Pairs, Stats};
use marbles::lab::{self, Contender, CountingAllocator};

/// Without this, the report has no column for memory.
#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

const LEAF_SIZE: usize = 16;
const MAX_DEPTH: u32 = 24;

/// Rebuilt in every frame, so it keeps nothing.
struct Quadtree;

impl BroadPhase<2> for Quadtree {
    fn find_pairs(&mut self, boxes: BoxesRef<'_, 2>, pairs: &mut Pairs) -> Result<Stats, Error> {
        pairs.clear();
        let rows = boxes.iter().zip(0..);
        let items = rows.map(|((min, max), row)| Item { min, max, row });
        let mut search = Search {
            pairs,
            stats: Stats::default(),
        };
        search.node(items.collect(), &[], 0)?;
        Ok(search.stats)
    }
}

#[derive(Clone, Copy)]
struct Item {
    min: [f32; 2],
    max: [f32; 2],
    row: u32,
}

impl Item {
    fn overlaps(&self, other: &Self) -> bool {
        (0..2).all(|axis| self.min[axis] <= other.max[axis] && other.min[axis] <= self.max[axis])
    }

    /// Whether it reaches into a quadrant about `center`. Bit 0 means right, and bit 1 above.
    fn reaches(&self, quadrant: usize, center: [f32; 2]) -> bool {
        (0..2).all(|axis| match quadrant >> axis & 1 {
            0 => self.min[axis] < center[axis],
            _ => self.max[axis] >= center[axis],
        })
    }
}

struct Search<'a> {
    pairs: &'a mut Pairs,
    stats: Stats,
}

impl Search<'_> {
    /// Finds the pairs among `items`, and between them and the boxes that stayed `above`.
    fn node(&mut self, items: Vec<Item>, above: &[Item], depth: u32) -> Result<(), Error> {
        if items.len() <= LEAF_SIZE || depth == MAX_DEPTH {
            return self.test(&items, above);
        }
        let center = [0, 1].map(|axis| {
            let starts = items.iter().map(|item| item.min[axis] / 2.0);
            starts.clone().fold(f32::MAX, f32::min) + starts.fold(f32::MIN, f32::max)
        });
        // A box that reaches into several quadrants stays here, so no pair is found twice.
        let mut staying = Vec::new();
        let mut children: [Vec<Item>; 4] = Default::default();
        for item in items {
            let mut reached = (0..4).filter(|&quadrant| item.reaches(quadrant, center));
            match (reached.next(), reached.next()) {
                (Some(only), None) => children[only].push(item),
                _ => staying.push(item),
            }
        }
        self.test(&staying, above)?;
        for (quadrant, child) in children.into_iter().enumerate() {
            let near = above
                .iter()
                .chain(&staying)
                .filter(|item| item.reaches(quadrant, center));
            self.node(child, &near.copied().collect::<Vec<_>>(), depth + 1)?;
        }
        Ok(())
    }

    fn test(&mut self, items: &[Item], above: &[Item]) -> Result<(), Error> {
        for (index, item) in items.iter().enumerate() {
            self.stats.tests += (index + above.len()) as u64;
            for other in items[..index].iter().chain(above) {
                if item.overlaps(other) {
                    self.pairs.push(item.row, other.row)?;
                }
            }
        }
        Ok(())
    }
}

fn quadtree() -> Contender {
    Contender::new("quadtree", || Quadtree)
}

fn main() -> ExitCode {
    if let Err(counterexample) = lab::check(&quadtree()) {
        eprintln!("{counterexample}");
        return ExitCode::FAILURE;
    }
    marbles::cli::compare_with(vec![quadtree()])
}

#[test]
fn the_quadtree_conforms() {
    lab::check(&quadtree()).unwrap();
}

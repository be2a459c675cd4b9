//! broccoli's tree, built anew each frame as its manual advises.

use broccoli::Tree;
use broccoli::axgeom::Rect;
use broccoli_rayon::prelude::{RayonBuildPar, RayonQueryPar};
use marbles::broad::{BoxesRef, BroadPhase, Error, Pairs, Stats};

use super::{is_worth_threads, record};

#[derive(Default)]
pub struct Broccoli {
    /// Left in the last tree's order, from which the next build is quicker.
    items: Vec<(Rect<f32>, u32)>,
}

impl BroadPhase<2> for Broccoli {
    fn find_pairs(&mut self, boxes: BoxesRef<'_, 2>, pairs: &mut Pairs) -> Result<Stats, Error> {
        if self.items.len() != boxes.len() {
            self.items = (0..boxes.len() as u32)
                .map(|row| (Rect::default(), row))
                .collect();
        }
        for (rect, row) in &mut self.items {
            let (min, max) = boxes.get(*row as usize);
            *rect = Rect::new(min[0], max[0], min[1], max[1]);
        }
        record(pairs, |found| {
            if !is_worth_threads(boxes.len()) {
                return Tree::new(&mut self.items)
                    .find_colliding_pairs(|a, b| found.push(a.1, b.1));
            }
            let all = Tree::par_new(&mut self.items).par_find_colliding_pairs_acc_closure(
                Vec::new(),
                |_| Vec::new(),
                |all, mut more| all.append(&mut more),
                |all, a, b| all.push((a.1, b.1)),
            );
            all.into_iter().for_each(|(i, j)| found.push(i, j));
        })?;
        Ok(Stats::default())
    }
}

//! parry's `Bvh`, kept between frames: leaves are updated in place, the tree is refitted, and it is
//! traversed against itself. It is rebuilt only when that is quicker than going on.

/// parry's two crates have the same interface and no trait in common.
macro_rules! adapter {
    ($module:ident, $parry:ident, $dimensions:literal) => {
        pub mod $module {
            use std::time::{Duration, Instant};

            use marbles::broad::{BoxesRef, BroadPhase, Error, Pairs, Stats};
            use $parry::bounding_volume::{Aabb, BoundingVolume};
            use $parry::partitioning::{Bvh, BvhBuildStrategy, BvhLeafUpdateStatus, BvhWorkspace};

            use crate::pair_finders::{is_worth_threads, record};

            #[derive(Default)]
            pub struct Parry {
                tree: Bvh,
                workspace: BvhWorkspace,
                is_laid_out: bool,
                updates: Vec<(Aabb, u32, f32)>,
                statuses: Vec<BvhLeafUpdateStatus>,
                /// What the last build took, the quickest search since, and the time lost beyond that.
                build: Duration,
                quickest: Duration,
                lost: Duration,
            }

            fn aabb((min, max): ([f32; $dimensions], [f32; $dimensions])) -> Aabb {
                Aabb::new(min.into(), max.into())
            }

            impl Parry {
                /// Whether many boxes have jumped, which would make the kept tree quadratic.
                fn is_scrambled(&self, boxes: BoxesRef<'_, $dimensions>) -> bool {
                    let jumped = (0..boxes.len())
                        .step_by(boxes.len() / 32 + 1)
                        .filter(|&row| {
                            let now = aabb(boxes.get(row));
                            let near = now.loosened(4.0 * now.extents().max_element());
                            self.tree
                                .leaf_node(row as u32)
                                .is_none_or(|leaf| !near.intersects(&leaf.aabb()))
                        });
                    jumped.count() > 4
                }

                fn rebuild(&mut self, boxes: BoxesRef<'_, $dimensions>) {
                    let start = Instant::now();
                    self.tree = Bvh::from_iter(
                        BvhBuildStrategy::Binned,
                        boxes.iter().map(aabb).enumerate(),
                    );
                    self.is_laid_out = false;
                    (self.build, self.quickest, self.lost) =
                        (start.elapsed(), Duration::MAX, Duration::ZERO);
                }

                fn refit(&mut self, boxes: BoxesRef<'_, $dimensions>) {
                    let leaves = boxes.iter().map(aabb).zip(0..);
                    if is_worth_threads(boxes.len()) {
                        self.updates.clear();
                        self.updates
                            .extend(leaves.map(|(aabb, row)| (aabb, row, 0.0)));
                        self.tree.insert_or_update_batch_partially_parallel(
                            &self.updates,
                            &mut self.statuses,
                        );
                        return self.tree.refit_parallel(&mut self.workspace);
                    }
                    for (aabb, row) in leaves {
                        self.tree.insert_or_update_partially(aabb, row, 0.0);
                    }
                    // Laying the nodes out in order is needed once: refitting does not change the tree's shape.
                    if std::mem::replace(&mut self.is_laid_out, true) {
                        self.tree.refit_without_opt();
                    } else {
                        self.tree.refit(&mut self.workspace);
                    }
                }
            }

            impl BroadPhase<$dimensions> for Parry {
                fn find_pairs(
                    &mut self,
                    boxes: BoxesRef<'_, $dimensions>,
                    pairs: &mut Pairs,
                ) -> Result<Stats, Error> {
                    if self.tree.leaf_count() as usize != boxes.len()
                        || self.lost > self.build
                        || self.is_scrambled(boxes)
                    {
                        self.rebuild(boxes);
                    } else {
                        self.refit(boxes);
                    }
                    let start = Instant::now();
                    record(pairs, |found| {
                        if is_worth_threads(boxes.len()) {
                            let all = self.tree.traverse_bvtt_single_tree_parallel::<false>();
                            return all.into_iter().for_each(|(i, j)| found.push(i, j));
                        }
                        self.tree.traverse_bvtt_single_tree::<false>(
                            &mut self.workspace,
                            &mut |i, j| found.push(i, j),
                        );
                    })?;
                    let search = start.elapsed();
                    self.quickest = self.quickest.min(search);
                    // The first quarter is put down to the machine's noise.
                    self.lost += search.saturating_sub(self.quickest.mul_f32(1.25));
                    Ok(Stats::default())
                }
            }
        }
    };
}

adapter!(flat, parry2d, 2);
adapter!(solid, parry3d, 3);

//! Pairs the dynamic bodies with each other, and hands each pair to the node that it belongs to.

mod frames;
mod loners;
mod thinning;

use bumpalo::Bump;

use super::context::{Context, Parameters};
use super::scheduler::{Ancestry, BLOCK, Node, Scheduler};
use super::solver_set::{Other, SolverRows, SolverSet};
use crate::buffer::{extend, push, resize};
use crate::engine::model::{Error, StepReport};
use crate::engine::space::Space;
use crate::engine::store::{Bodies, Relation};
use crate::engine::workspace::PairFinder;
use crate::simd::MAX_WIDTH;
use crate::threads::{share, stateless};
pub(super) use frames::Frames;

/// Pairs of rows of the whole set, by node.
type ByNode = Vec<Vec<[u32; 2]>>;

#[derive(Default)]
pub(crate) struct PairLists<S: Space> {
    /// By the thread that sorted them out, in no order within a node.
    lists: Vec<ByNode>,
    /// By block.
    ancestries: Vec<Ancestry>,
    frames: Frames<S>,
    uses_frames: bool,
    loners: loners::Loners<S>,
}

impl<S: Space> PairLists<S> {
    pub(super) fn find(
        &mut self,
        (set, bodies): (&SolverSet<S>, &Bodies<S>),
        any_fast: bool,
        finder: &mut PairFinder<S>,
        limit: usize,
        parameters: &Parameters<S>,
        report: &mut StepReport,
    ) -> Result<(), Error> {
        self.uses_frames = any_fast;
        if any_fast {
            self.frames.fit(set, parameters);
        }
        let len = set.slots.len();
        let all = if any_fast {
            &self.frames.boxes
        } else {
            &set.boxes.bodies
        };
        let roles = &bodies.columns.role[set.slots.clone()];
        let rest = (!bodies.all_plain())
            .then(|| self.loners.set_aside(roles, all))
            .flatten();
        let (has_loners, (boxes, count)) = (rest.is_some(), rest.unwrap_or((all, len)));
        let [min, max] =
            [&boxes.min, &boxes.max].map(|corner| S::slices(corner.as_ref(), 0..count));
        report.tests += finder.find([min, max], limit)?;
        if has_loners {
            report.tests += self
                .loners
                .rejoin(&mut finder.pairs, roles, all, parameters.simd)?;
        }
        report.pairs += finder.pairs.len();
        thinning::thin(&mut finder.pairs, len);
        self.distribute(finder.pairs.as_slice(), len, parameters.threads);
        Ok(())
    }

    #[inline(never)]
    fn distribute(&mut self, pairs: &[[u32; 2]], rows: usize, threads: usize) {
        let scheduler = Scheduler::new(rows, threads);
        self.lists.resize_with(threads, Vec::new);
        if self.ancestries.len() != scheduler.ancestries().len() {
            self.ancestries.clear();
            self.ancestries.extend(scheduler.ancestries());
        }
        let ancestries = &self.ancestries[..];
        let start = |part: usize| pairs.len() * part / threads;
        let shares = (0..threads).map(|part| &pairs[start(part)..start(part + 1)]);
        share(
            &mut stateless(threads),
            shares.zip(&mut self.lists),
            |(), (pairs, lists)| {
                lists.resize_with(scheduler.node_count(), Vec::new);
                lists.iter_mut().for_each(Vec::clear);
                // Pairs come in the order of a sweep, so most runs of a few lie within one block.
                let (runs, rest) = pairs.as_chunks::<8>();
                let each = |lists: &mut ByNode, pairs: &[[u32; 2]]| {
                    for &pair in pairs {
                        let [a, b] = pair.map(|row| &ancestries[row as usize / BLOCK]);
                        push(&mut lists[a.shared_with(b)], pair);
                    }
                };
                for run in runs {
                    let rows = run.as_flattened();
                    if rows.iter().fold(0, |bits, row| bits | (row ^ rows[0])) < BLOCK as u32 {
                        extend(&mut lists[2 * (rows[0] as usize / BLOCK)], run);
                    } else {
                        each(lists, run);
                    }
                }
                each(lists, rest);
            },
        );
    }

    /// The frames that the pairs were listed in, unless all were at rest.
    pub(super) fn frames(&self) -> Option<&Frames<S>> {
        self.uses_frames.then_some(&self.frames)
    }

    /// The two rows of each of a node's pairs, counted from its start, and the number of pairs.
    /// At least a whole vector of zeros follows them.
    pub(super) fn of<'a>(&self, node: Node, arena: &'a Bump) -> ([&'a mut [u32]; 2], usize) {
        let lists = self.lists.iter().map(|lists| &lists[node.index]);
        let room = lists.clone().map(Vec::len).sum::<usize>() + MAX_WIDTH;
        let [a, b] = [(); 2].map(|()| arena.alloc_slice_fill_copy(room, 0_u32));
        let (start, mut len) = (node.start as u32, 0);
        for pairs in lists {
            for ((a, b), pair) in a[len..].iter_mut().zip(&mut b[len..]).zip(pairs) {
                (*a, *b) = (pair[0] - start, pair[1] - start);
            }
            len += pairs.len();
        }
        ([a, b], len)
    }
}

/// Moves the pairs that collide to the front, and returns their count. With events on, those with
/// a sensor go to `sensed`.
pub(super) fn keep_colliding<S: Space>(
    [a, b]: [&mut [u32]; 2],
    len: usize,
    sensed: &mut Vec<(u32, Other)>,
    rows: &SolverRows<'_, S>,
    context: &Context<'_, S>,
) -> usize {
    let (roles, mut kept) = (&context.columns.role[rows.slots.clone()], 0);
    for pair in 0..len {
        match roles[a[pair] as usize].relation(roles[b[pair] as usize]) {
            Relation::Collide => {
                (a[kept], b[kept]) = (a[pair], b[pair]);
                kept += 1;
            }
            Relation::Sense if context.parameters.events => {
                sensed.push((a[pair], Other::Row(b[pair])));
            }
            Relation::Sense | Relation::Ignore => {}
        }
    }
    kept
}

/// Copies the two rows of some pairs to `lists`, with zeros up to a whole vector.
pub(super) fn pad(lists: &mut [Vec<u32>; 2], pairs: [&[u32]; 2]) {
    for (list, rows) in lists.iter_mut().zip(pairs) {
        resize(list, rows.len().next_multiple_of(MAX_WIDTH));
        list[..rows.len()].copy_from_slice(rows);
        list[rows.len()..].fill(0);
    }
}

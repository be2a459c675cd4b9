//! Pairs the dynamic bodies with each other, and hands each pair to the node that it belongs to.

use super::context::Parameters;
use super::scheduler::{Node, Scheduler};
use super::solver_set::SolverSet;
use crate::broad::BoxesRef;
use crate::buffer::push;
use crate::engine::model::{Error, StepReport};
use crate::engine::workspace::PairFinder;
use crate::threads::{share, stateless};

/// Pairs of rows of the whole set, by node.
type ByNode = Vec<Vec<[u32; 2]>>;

/// The pairs by the thread that sorted them out, in no order within a node.
#[derive(Default)]
pub(crate) struct PairLists(Vec<ByNode>);

impl PairLists {
    pub(super) fn find(
        &mut self,
        set: &SolverSet,
        finder: &mut PairFinder,
        parameters: &Parameters,
        report: &mut StepReport,
    ) -> Result<(), Error> {
        let (len, boxes) = (set.slots.len(), &set.boxes.bodies);
        let [min, max] =
            [&boxes.min, &boxes.max].map(|corner| corner.each_ref().map(|side| &side[..len]));
        report.tests += finder.find(BoxesRef::trusted(min, max), parameters.settings.pair_limit)?;
        report.pairs += finder.pairs.len();
        self.distribute(finder.pairs.as_slice(), len, parameters.threads);
        Ok(())
    }

    #[inline(never)]
    fn distribute(&mut self, pairs: &[[u32; 2]], rows: usize, threads: usize) {
        let scheduler = Scheduler::new(rows, threads);
        self.0.resize_with(threads, Vec::new);
        let start = |part: usize| pairs.len() * part / threads;
        let shares = (0..threads).map(|part| &pairs[start(part)..start(part + 1)]);
        share(
            &mut stateless(threads),
            shares.zip(&mut self.0),
            |(), (pairs, lists)| {
                lists.resize_with(scheduler.node_count(), Vec::new);
                lists.iter_mut().for_each(Vec::clear);
                for &pair in pairs {
                    push(&mut lists[scheduler.node_above(pair)], pair);
                }
            },
        );
    }

    pub(super) fn of(&self, node: Node) -> impl Iterator<Item = &[[u32; 2]]> + Clone {
        self.0.iter().map(move |lists| lists[node.index].as_slice())
    }
}

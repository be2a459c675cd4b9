//! Cuts rows into tasks that share none, and runs those on the current rayon pool.
//!
//! Blocks of rows are the leaves of a binary tree. A pair of rows belongs to the lowest node above
//! both: mostly a block, otherwise a branch. Subtrees run side by side on disjoint slices, and a
//! branch before or after them. The tree depends on the count of rows alone, so a result is the
//! same on any number of threads.

use std::ops::Range;

use crate::broad::MAX_BODIES;
use crate::count::Count;
use crate::invariant::invariant;
use crate::threads::join;

/// Rows that one task works on. Their contacts fit the second-level cache.
pub(crate) const BLOCK: usize = 1024;

/// Columns that can be lent out in two parts.
pub(crate) trait Rows<'a>: Send {
    /// `Self` with a shorter lifetime.
    type Part<'b>: Send;

    fn whole(self) -> Self::Part<'a>;
    /// `row` begins a block.
    fn split<'b>(rows: &'b mut Self::Part<'_>, row: usize) -> (Self::Part<'b>, Self::Part<'b>);
}

impl<'a, T: Send + 'static> Rows<'a> for &'a mut [T] {
    type Part<'b> = &'b mut [T];

    fn whole(self) -> Self {
        self
    }

    fn split<'b>(rows: &'b mut &mut [T], row: usize) -> (&'b mut [T], &'b mut [T]) {
        rows.split_at_mut(row)
    }
}

/// A column for each of `A` axes.
pub(crate) struct PerAxis<'a, A: Count>(pub(crate) A::Each<&'a mut [f32]>);

impl<'a, A: Count> Rows<'a> for PerAxis<'a, A> {
    type Part<'b> = PerAxis<'b, A>;

    fn whole(self) -> Self {
        self
    }

    fn split<'b>(rows: &'b mut Self::Part<'_>, row: usize) -> (Self::Part<'b>, Self::Part<'b>) {
        let [low, high] = split_each::<A>(rows.0.as_mut(), row);
        (PerAxis(low), PerAxis(high))
    }
}

pub(crate) fn split_each<'b, A: Count>(
    columns: &'b mut [&mut [f32]],
    row: usize,
) -> [A::Each<&'b mut [f32]>; 2] {
    let [mut low, mut high] = [(); 2].map(|()| A::each(|_| Default::default()));
    for (axis, column) in columns.iter_mut().enumerate() {
        (low[axis], high[axis]) = column.split_at_mut(row);
    }
    [low, high]
}

impl Rows<'_> for Range<usize> {
    type Part<'b> = Self;

    fn whole(self) -> Self {
        self
    }

    fn split(rows: &mut Self, row: usize) -> (Self, Self) {
        (rows.start..rows.start + row, rows.start + row..rows.end)
    }
}

/// A column with one item for each block.
pub(crate) struct PerBlock<'a, T>(pub(crate) &'a mut [T]);

impl<'a, T: Send + 'static> Rows<'a> for PerBlock<'a, T> {
    type Part<'b> = PerBlock<'b, T>;

    fn whole(self) -> Self {
        self
    }

    fn split<'b>(rows: &'b mut Self::Part<'_>, row: usize) -> (Self::Part<'b>, Self::Part<'b>) {
        let (low, high) = rows.0.split_at_mut(row / BLOCK);
        (PerBlock(low), PerBlock(high))
    }
}

/// Declares a struct of [`Rows`] that is itself `Rows`.
macro_rules! rows {
    ($(#[$doc:meta])* $vis:vis struct $name:ident<$a:lifetime, S: Space> {
        $($(#[$field_doc:meta])* $field_vis:vis $field:ident: $type:ty,)*
    }) => {
        $(#[$doc])*
        $vis struct $name<$a, S: Space> {
            $($(#[$field_doc])* $field_vis $field: $type,)*
        }

        impl<$a, S: Space> Rows<$a> for $name<$a, S> {
            type Part<'b> = $name<'b, S>;

            fn whole(self) -> Self {
                self
            }

            fn split<'b>(rows: &'b mut $name<'_, S>, row: usize) -> ($name<'b, S>, $name<'b, S>) {
                $(let $field = <$type as Rows>::split(&mut rows.$field, row);)*
                ($name { $($field: $field.0,)* }, $name { $($field: $field.1,)* })
            }
        }
    };
}
pub(crate) use rows;

/// A block or a branch. They alternate in the order of the rows, from a block.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    /// Its position in that order, and so in each stage's list of data for the nodes.
    pub(crate) index: usize,
    /// The first row below it. The rows that its data names count from here.
    pub(crate) start: usize,
    blocks: usize,
}

impl Node {
    fn spanning(first_block: usize, blocks: usize) -> Self {
        Self {
            index: 2 * first_block + 2 * lower_half(blocks) - if blocks > 1 { 1 } else { 2 },
            start: first_block * BLOCK,
            blocks,
        }
    }

    pub(crate) fn is_block(self) -> bool {
        self.blocks == 1
    }

    /// How many blocks the lower half of a branch has.
    pub(crate) fn lower_blocks(self) -> usize {
        lower_half(self.blocks)
    }

    /// `None` for a block.
    fn children(self) -> Option<[Self; 2]> {
        let (first, low) = (self.start / BLOCK, lower_half(self.blocks));
        let halves = || [(first, low), (first + low, self.blocks - low)];
        (self.blocks > 1).then(|| halves().map(|(first, blocks)| Self::spanning(first, blocks)))
    }
}

/// How many of a subtree's blocks go to its lower half. Even halves keep two threads on the same
/// rows from one stage to the next.
#[inline]
pub(crate) fn lower_half(blocks: usize) -> usize {
    blocks.div_ceil(2)
}

/// The way from the root to one block. It finds the node above two rows with no branch to mispredict.
#[derive(Clone, Copy)]
pub(crate) struct Ancestry {
    /// From the highest bit down: whether the way takes the upper half.
    turns: u32,
    /// The index of the node at each depth, and past the block, its own.
    nodes: [u32; DEPTHS],
}

const DEPTHS: usize = (MAX_BODIES / BLOCK).ilog2() as usize + 1;

impl Ancestry {
    /// The index of the lowest node above both blocks.
    #[inline(always)]
    pub(crate) fn shared_with(&self, other: &Self) -> usize {
        let differing = self.turns ^ other.turns | 1 << (u32::BITS as usize - DEPTHS);
        self.nodes[differing.leading_zeros() as usize] as usize
    }
}

/// When a node is visited.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Visit {
    /// A branch, before the nodes below it.
    Down,
    Block,
    /// A branch, after them.
    Up,
}

#[derive(Clone, Copy)]
pub(crate) struct Scheduler {
    blocks: usize,
    parallel: bool,
}

impl Scheduler {
    pub(crate) fn new(rows: usize, threads: usize) -> Self {
        Self {
            blocks: rows.div_ceil(BLOCK),
            parallel: threads > 1,
        }
    }

    pub(crate) fn node_count(self) -> usize {
        (2 * self.blocks).saturating_sub(1)
    }

    /// Every node, by index.
    pub(crate) fn nodes(self) -> impl Iterator<Item = Node> {
        (0..self.node_count()).map(move |index| {
            let mut node = Node::spanning(0, self.blocks);
            while let Some(children) = node.children().filter(|_| node.index != index) {
                node = children[usize::from(index > node.index)];
            }
            node
        })
    }

    /// That of each block.
    pub(crate) fn ancestries(self) -> impl ExactSizeIterator<Item = Ancestry> {
        (0..self.blocks).map(move |block| {
            let (mut node, mut turns) = (Node::spanning(0, self.blocks), 0);
            let nodes = std::array::from_fn(|depth| {
                let index = node.index;
                if let Some(children) = node.children() {
                    let is_upper = 2 * block > index;
                    turns |= u32::from(is_upper) << (31 - depth);
                    node = children[usize::from(is_upper)];
                }
                index as u32
            });
            Ancestry { turns, nodes }
        })
    }

    /// The index of the lowest node above two rows in ascending order.
    #[inline]
    pub(crate) fn node_above(self, [a, b]: [u32; 2]) -> usize {
        let (a, b) = (a as usize / BLOCK, b as usize / BLOCK);
        invariant!(a <= b && b < self.blocks);
        if a == b {
            return 2 * a;
        }
        let (mut start, mut end) = (0, self.blocks);
        loop {
            let middle = start + lower_half(end - start);
            if a < middle && middle <= b {
                return 2 * middle - 1;
            }
            (start, end) = if b < middle {
                (start, middle)
            } else {
                (middle, end)
            };
        }
    }

    /// Visits each node with its item of `data`, which is resized to fit, and the rows below it.
    pub(crate) fn walk<'a, T: Default + Send, R: Rows<'a>>(
        self,
        data: &mut Vec<T>,
        rows: R,
        task: &(impl Fn(Visit, Node, &mut T, &mut R::Part<'_>) + Sync),
    ) {
        data.resize_with(self.node_count(), T::default);
        if self.blocks > 0 {
            self.walk_below::<T, R>(
                Node::spanning(0, self.blocks),
                data,
                &mut rows.whole(),
                task,
            );
        }
    }

    /// Visits the blocks alone.
    pub(crate) fn each_block<'a, T: Default + Send, R: Rows<'a>>(
        self,
        data: &mut Vec<T>,
        rows: R,
        task: impl Fn(Node, &mut T, &mut R::Part<'_>) + Sync,
    ) {
        self.walk(data, rows, &|visit, node, data, rows| {
            if visit == Visit::Block {
                task(node, data, rows);
            }
        });
    }

    /// Visits each node with its item of two lists, in any order. Threads get the rows of a `walk`.
    pub(crate) fn each_node<A: Send, B: Send>(
        self,
        data: (&mut [A], &mut [B]),
        task: &(impl Fn(Node, &mut A, &mut B) + Sync),
    ) {
        if self.blocks > 0 {
            self.each_below(Node::spanning(0, self.blocks), data, task);
        }
    }

    fn each_below<A: Send, B: Send>(
        self,
        node: Node,
        (a, b): (&mut [A], &mut [B]),
        task: &(impl Fn(Node, &mut A, &mut B) + Sync),
    ) {
        let own = node.index - 2 * (node.start / BLOCK);
        if let Some([low, high]) = node.children() {
            let (a, b) = (a.split_at_mut(own), b.split_at_mut(own));
            join(
                self.parallel,
                &mut || self.each_below(low, (a.0, b.0), task),
                &mut || self.each_below(high, (&mut a.1[1..], &mut b.1[1..]), task),
            );
        }
        task(node, &mut a[own], &mut b[own]);
    }

    fn walk_below<'a, T: Send, R: Rows<'a>>(
        self,
        node: Node,
        data: &mut [T],
        rows: &mut R::Part<'_>,
        task: &(impl Fn(Visit, Node, &mut T, &mut R::Part<'_>) + Sync),
    ) {
        invariant!(data.len() == 2 * node.blocks - 1);
        let Some([low, high]) = node.children() else {
            return task(Visit::Block, node, &mut data[0], rows);
        };
        let (low_data, rest) = data.split_at_mut(2 * low.blocks - 1);
        let (own, high_data) = rest.split_at_mut(1);
        task(Visit::Down, node, &mut own[0], rows);
        {
            let (mut low_rows, mut high_rows) = R::split(rows, low.blocks * BLOCK);
            let mut low = || self.walk_below::<T, R>(low, low_data, &mut low_rows, task);
            let mut high = || self.walk_below::<T, R>(high, high_data, &mut high_rows, task);
            join(self.parallel, &mut low, &mut high);
        }
        task(Visit::Up, node, &mut own[0], rows);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_node_gets_the_rows_of_the_pairs_that_belong_to_it() {
        for len in [1, BLOCK, BLOCK + 1, 7 * BLOCK - 3] {
            let (scheduler, mut spans) = (Scheduler::new(len, 2), Vec::new());
            scheduler.walk(&mut spans, 0..len, &|_, node, span, rows| {
                *span = (node.index, node.start, rows.clone());
            });
            assert_eq!(spans.len(), 2 * len.div_ceil(BLOCK) - 1);
            for (node, (index, start, rows)) in scheduler.nodes().zip(spans) {
                let ends = [rows.start as u32, rows.end as u32 - 1];
                assert_eq!([node.index, scheduler.node_above(ends)], [index; 2]);
                assert_eq!([node.start, rows.start], [start; 2]);
            }
        }
    }

    #[test]
    fn ancestries_share_the_node_above_their_blocks() {
        for (blocks, stride) in [
            (1, 1),
            (2, 1),
            (13, 1),
            (100, 1),
            (MAX_BODIES / BLOCK, 4369),
        ] {
            let scheduler = Scheduler::new(blocks * BLOCK, 1);
            let ancestries: Vec<_> = scheduler.ancestries().collect();
            for a in (0..blocks).step_by(stride) {
                for b in (a..blocks).step_by(stride).chain([(a + 1).min(blocks - 1)]) {
                    let node = scheduler.node_above([a, b].map(|block| (block * BLOCK) as u32));
                    assert_eq!(
                        ancestries[a].shared_with(&ancestries[b]),
                        node,
                        "{a} and {b} of {blocks}"
                    );
                }
            }
        }
    }
}

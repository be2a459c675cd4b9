//! Solves a tree of links at once, in time linear in its size (Baraff, 1996).
//!
//! Sweeps pass a load on by a few links at a time, so a long or loaded chain would bounce like a spring.
//! This follows a sweep, and removes all that it has left undone.

use super::batch::{Batch, NodeLinks};
use super::trees::{Branch, Trees};
use crate::count::Components;
use crate::engine::space::Space;
use crate::engine::step::solver_set::SolverSet;
use crate::geometry::{Euclidean, Precise};

/// The least compliance, which keeps a pivot from vanishing.
const RIGID: f64 = 1e-10;
/// How often a tree is solved again without the ropes that would push.
const ATTEMPTS: usize = 3;

/// Where a link's lane is.
#[derive(Clone, Copy, Default)]
struct Place {
    node: u32,
    batch: u32,
    lane: u8,
    is_anchored: bool,
}

/// A body, with all of the tree that hangs from it.
#[derive(Clone, Copy)]
struct Articulated<S: Space> {
    /// Its inverse mass, as a symmetric matrix.
    mobility: S::Of<Precise<S>>,
    /// What the links below it add to its velocity, and the impulses that it has taken.
    drift: Precise<S>,
    impulse: Precise<S>,
}

/// One link's equation. Its axis points away from the parent, and an impulse that pulls is negative.
#[derive(Clone, Copy)]
struct Row<S: Space> {
    axis: Precise<S>,
    inverse_mass: f64,
    compliance: f64,
    excess: f64,
    /// For a rope: the impulse that would leave it slack.
    most: Option<f64>,
    is_active: bool,
    /// Its impulse, and how that follows from those which the parent takes later.
    impulse: f64,
    coupling: Precise<S>,
}

#[derive(Default)]
pub(crate) struct Direct<S: Space> {
    /// By the slot of a link, by the row of a body, and for each branch of one tree.
    places: Vec<Place>,
    bodies: Vec<Articulated<S>>,
    rows: Vec<Row<S>>,
}

impl<S: Space> Direct<S> {
    /// Finds the lanes of a set's links. Returns whether it has a tree to solve.
    pub(crate) fn prepare<'a>(
        &mut self,
        trees: &Trees,
        set: &SolverSet<S>,
        nodes: impl Iterator<Item = &'a NodeLinks<S>>,
    ) -> bool {
        if !trees
            .each()
            .any(|tree| set.slots.contains(&(tree[0].parent as usize)))
        {
            return false;
        }
        self.bodies.resize(set.slots.len(), Articulated::new(0.0));
        for (node, links) in (0..).zip(nodes) {
            for (batches, is_anchored) in [(&links.paired, false), (&links.anchored, true)] {
                for (batch, lanes) in (0..).zip(batches) {
                    for (lane, &slot) in (0..).zip(&lanes.slot[..lanes.len]) {
                        self.places
                            .resize(self.places.len().max(slot as usize + 1), Place::default());
                        self.places[slot as usize] = Place {
                            node,
                            batch,
                            lane,
                            is_anchored,
                        };
                    }
                }
            }
        }
        true
    }

    /// `gives` if the pass is one in which links yield to their load.
    pub(crate) fn solve<N: AsMut<NodeLinks<S>>>(
        &mut self,
        trees: &Trees,
        gives: bool,
        nodes: &mut [N],
        set: &mut SolverSet<S>,
    ) {
        let slots = set.slots.clone();
        for tree in trees
            .each()
            .filter(|tree| slots.contains(&(tree[0].parent as usize)))
        {
            self.rows.clear();
            for branch in tree {
                let (batch, lane) = self.places[branch.link as usize].of(nodes);
                self.rows.push(Row::new(branch, batch, lane, gives, set));
            }
            let share = (0..ATTEMPTS).find_map(|_| self.attempt(tree, set));
            for (branch, row) in tree.iter().zip(&self.rows) {
                let (batch, lane) = self.places[branch.link as usize].of(nodes);
                batch.add_impulse(
                    lane,
                    (row.impulse * share.unwrap_or(0.0) * row.inverse_mass) as f32,
                );
            }
            for row in members(tree, set.slots.start) {
                let impulse = self.bodies[row].impulse * share.unwrap_or(0.0);
                set.motions[row].update(|motion| {
                    motion.velocity += (impulse * motion.inverse_mass.into()).rounded()
                });
            }
        }
    }

    /// Finds the impulses of the active links. Returns the share of them at which a rope goes slack, or `None`
    /// if one was slack already, and has been left out for the next attempt.
    fn attempt(&mut self, tree: &[Branch], set: &SolverSet<S>) -> Option<f64> {
        let (bodies, start) = (&mut self.bodies, set.slots.start);
        for row in members(tree, start) {
            bodies[row] = Articulated::new(set.motions[row].get().inverse_mass.into());
        }
        for (branch, row) in tree.iter().zip(&mut self.rows) {
            (row.impulse, row.coupling) = (0.0, Precise::zero());
            if row.is_active {
                let child = branch.child.map_or(Articulated::new(0.0), |child| {
                    bodies[child as usize - start]
                });
                let (parent, axis) = (&mut bodies[branch.parent as usize - start], row.axis);
                let moved = parent.moved_by(axis);
                let per_pivot =
                    1.0 / ((child.moved_by(axis) + moved).dot(axis).max(0.0) + row.compliance);
                row.impulse = ((parent.drift - child.drift).dot(axis) - row.excess) * per_pivot;
                row.coupling = moved * per_pivot;
                parent.drift = parent.drift - moved * row.impulse;
                (0..S::LEN).for_each(|index| {
                    parent.mobility[index] = parent.mobility[index] - moved * row.coupling.0[index]
                });
            }
        }
        let mut share = Some(1.0_f64);
        for (branch, row) in tree.iter().zip(&mut self.rows).rev() {
            let parent = &mut bodies[branch.parent as usize - start];
            row.impulse += row.coupling.dot(parent.impulse);
            parent.impulse = parent.impulse - row.axis * row.impulse;
            if let Some(child) = branch.child {
                bodies[child as usize - start].impulse = row.axis * row.impulse;
            }
            match row.most.filter(|&most| row.impulse > most) {
                Some(most) if most > 0.0 => {
                    share = share.map(|share| share.min(most / row.impulse))
                }
                Some(_) => (share, row.is_active) = (None, false),
                None => {}
            }
        }
        share
    }
}

/// The rows of a tree's bodies.
fn members(tree: &[Branch], start: usize) -> impl Iterator<Item = usize> {
    let root = tree[tree.len() - 1].parent;
    (tree.iter().filter_map(|branch| branch.child).chain([root]))
        .map(move |slot| slot as usize - start)
}

impl Place {
    fn of<S: Space>(self, nodes: &mut [impl AsMut<NodeLinks<S>>]) -> (&mut Batch<S>, usize) {
        let links = nodes[self.node as usize].as_mut();
        let batches = if self.is_anchored {
            &mut links.anchored
        } else {
            &mut links.paired
        };
        (&mut batches[self.batch as usize], self.lane.into())
    }
}

impl<S: Space> Articulated<S> {
    fn new(inverse_mass: f64) -> Self {
        let mut mobility: S::Of<Precise<S>> = S::repeat(Precise::zero());
        (0..S::LEN).for_each(|axis| mobility[axis].0[axis] = inverse_mass);
        Self {
            mobility,
            drift: Precise::zero(),
            impulse: Precise::zero(),
        }
    }

    fn moved_by(&self, impulse: Precise<S>) -> Precise<S> {
        Precise::from_fn(|axis| self.mobility[axis].dot(impulse))
    }
}

impl<S: Space> Row<S> {
    fn new(
        branch: &Branch,
        batch: &Batch<S>,
        lane: usize,
        gives: bool,
        set: &SolverSet<S>,
    ) -> Self {
        let motion = |slot: u32| set.motions[slot as usize - set.slots.start].get();
        let vector = |axes: &S::Of<[f32; _]>| S::Vector::from_fn(|axis| axes[axis][lane]).precise();
        let parent = motion(branch.parent);
        let (velocity, inverse_mass) = match branch.child.map(motion) {
            Some(child) => (child.velocity.precise(), child.inverse_mass),
            None => (vector(&batch.anchor_velocity), 0.0),
        };
        // A batch's axis points from the lower slot to the higher.
        let axis = vector(&batch.axis)
            * if branch.child.is_some_and(|child| child < branch.parent) {
                -1.0
            } else {
                1.0
            };
        let inverse_mass = f64::from(inverse_mass) + f64::from(parent.inverse_mass);
        let [impulse, compliance, target] =
            [&batch.impulse, &batch.compliance, &batch.target].map(|field| f64::from(field[lane]));
        let speed = (velocity - parent.velocity.precise()).dot(axis);
        let is_rope = batch.ropes >> lane & 1 == 1;
        Self {
            axis,
            inverse_mass,
            compliance: compliance.max(RIGID) * inverse_mass,
            excess: speed + target + if gives { compliance * impulse } else { 0.0 },
            most: is_rope.then_some(-impulse / inverse_mass),
            is_active: true,
            impulse: 0.0,
            coupling: Precise::zero(),
        }
    }
}

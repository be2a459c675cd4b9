//! Finds the trees of rods and ropes that are too long or too loaded for a few sweeps to solve.

use crate::engine::model::LinkKind;
use crate::engine::space::Space;
use crate::engine::step::tuning::UNYIELDING;
use crate::engine::store::State;

/// A link that is solved: its slot, and those of the bodies that yield to it. If one alone does, it is named twice.
#[derive(Clone, Copy)]
pub(crate) struct Tie {
    pub(crate) link: u32,
    pub(crate) ends: [u32; 2],
    pub(crate) kind: LinkKind,
    pub(crate) length: f32,
}

/// A link of a tree, by its slot, and the slots of its bodies. One to an anchor has no child.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub(super) link: u32,
    pub(super) parent: u32,
    pub(super) child: Option<u32>,
    root: u32,
}

#[derive(Clone, Copy, Default)]
struct Joint {
    /// How many links to other bodies it has left, and the exclusive or of their positions in `edges`.
    degree: u32,
    edges: u32,
    root: u32,
}

#[derive(Default)]
pub(crate) struct Trees {
    /// Tree by tree: the anchors, and then from the leaves to the root.
    branches: Vec<Branch>,
    /// Those of the trees that this step solves directly.
    pub(super) chosen: Vec<Branch>,
    /// By the slot of a link: the mass of its tree, if that holds it rigid, and otherwise 0.
    masses: Vec<f32>,
    /// By the slot of a body, and for each link between two.
    joints: Vec<Joint>,
    edges: Vec<(u32, [u32; 2])>,
}

impl Trees {
    /// Peels leaves off until only loops are left. A tree that hangs from a loop has its root there.
    pub(super) fn find<'a>(&mut self, ties: impl Iterator<Item = &'a Tie>, bodies: usize) {
        self.branches.clear();
        self.edges.clear();
        self.joints.clear();

        let joint = |root: usize| Joint {
            root: root as u32,
            ..Joint::default()
        };
        self.joints.extend((0..bodies).map(joint));
        for &Tie { link, ends, .. } in ties.filter(|tie| tie.kind != LinkKind::Spring) {
            if ends[0] == ends[1] {
                self.branches.push(Branch {
                    link,
                    parent: ends[0],
                    child: None,
                    root: 0,
                });
            } else {
                for end in ends {
                    self.joints[end as usize].degree += 1;
                    self.joints[end as usize].edges ^= self.edges.len() as u32;
                }
                self.edges.push((link, ends));
            }
        }
        for mut leaf in 0..self.joints.len() as u32 {
            while let Joint {
                degree: 1,
                edges: edge,
                ..
            } = self.joints[leaf as usize]
            {
                let (link, [a, b]) = self.edges[edge as usize];
                let parent = a ^ b ^ leaf;
                self.branches.push(Branch {
                    link,
                    parent,
                    child: Some(leaf),
                    root: 0,
                });
                for end in [a, b] {
                    self.joints[end as usize].degree -= 1;
                    self.joints[end as usize].edges ^= edge;
                }
                leaf = parent;
            }
        }
        for branch in self.branches.iter_mut().rev() {
            branch.root = self.joints[branch.parent as usize].root;
            if let Some(child) = branch.child {
                self.joints[child as usize].root = branch.root;
            }
        }
        self.branches.sort_by_key(|branch| branch.root);
    }

    /// Sweeps are enough for a tree that weighs only a few of its lightest body.
    pub(super) fn choose<S: Space>(&mut self, state: &State<S>) {
        self.chosen.clear();
        self.masses.clear();
        let mass = |slot: u32| state.bodies.columns.mass[slot as usize];
        for tree in self.branches.chunk_by(|a, b| a.root == b.root) {
            let masses = tree
                .iter()
                .filter_map(|branch| branch.child)
                .chain([tree[0].root])
                .map(mass);
            let (sum, least) = masses.fold((0.0, f32::MAX), |(sum, least), mass| {
                (sum + mass, least.min(mass))
            });
            if sum > UNYIELDING * least {
                self.chosen.extend(tree);
                self.masses.resize(state.links.links.len(), 0.0);
                // Two anchors can ask the impossible, so all but the first give as other links do.
                let rigid = tree
                    .iter()
                    .enumerate()
                    .filter(|(index, branch)| *index == 0 || branch.child.is_some());
                rigid.for_each(|(_, branch)| self.masses[branch.link as usize] = sum);
            }
        }
    }

    pub(super) fn each(&self) -> impl Iterator<Item = &[Branch]> {
        self.chosen.chunk_by(|a, b| a.root == b.root)
    }

    /// Whether a body is part of a loop of links, or between two. It is by slot.
    pub(super) fn is_in_mesh(&self, body: usize) -> bool {
        self.joints[body].degree > 0
    }

    /// The mass of the tree that holds a link rigid, if one does.
    #[inline]
    pub(crate) fn mass(&self, link: usize) -> Option<f32> {
        self.masses.get(link).copied().filter(|&mass| mass > 0.0)
    }
}

//! Hands each link to the set and the node that solve it.

use super::trees::{Tie, Trees};
use crate::engine::model::Anchor;
use crate::engine::space::Space;
use crate::engine::step::level::is_moving;
use crate::engine::step::scheduler::{Node, Scheduler};
use crate::engine::store::{Collider, Region, State};

/// A link by its slot, and the rows of its ends from the start of its node. If its other end does not
/// yield, it names one row twice.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) slot: u32,
    pub(super) rows: [u32; 2],
}

/// It stands until a link is edited or a body changes its slot.
#[derive(Default)]
pub(crate) struct LinkPlan {
    /// The layout and the regions of the bodies, and the version of the links that it was made for.
    made_for: Option<(u64, [usize; 3], u64)>,
    /// Counts the plans made.
    pub(crate) number: u64,
    /// By region, in the order of the links.
    pub(crate) ties: [Vec<Tie>; 3],
    /// By region, then by node. The rows count from the start of the set.
    entries: [Vec<Vec<Entry>>; 3],
    /// The slots of an awake body and of a sleeper that it would pull.
    pulled: Vec<[u32; 2]>,
    pub(crate) trees: Trees,
}

impl LinkPlan {
    /// Call when the state has been replaced, counters and all.
    pub(crate) fn forget(&mut self) {
        self.made_for = None;
    }

    #[inline(never)]
    pub(crate) fn update<S: Space>(&mut self, state: &State<S>) {
        let (bodies, links) = (&state.bodies, &state.links);
        let now = match links.links.is_empty() {
            true => (0, [0; 3], links.version),
            false => (bodies.layout, bodies.ends, links.version),
        };
        if self.made_for.replace(now) != Some(now) {
            self.make(state);
        }
        self.trees.choose(state);
    }

    fn make<S: Space>(&mut self, state: &State<S>) {
        let (bodies, links) = (&state.bodies, &state.links);
        self.ties.iter_mut().for_each(Vec::clear);
        self.number += 1;
        self.pulled.clear();
        self.entries.iter_mut().flatten().for_each(Vec::clear);
        let (roles, is_awake) = (&bodies.columns.role, |slot: usize| slot < bodies.awake());
        for (slot, (_, link)) in (0..).zip(&links.links) {
            let mut enter = |ends: [usize; 2]| {
                let region = Region::of(roles[ends[0]].kind);
                let (slots, nodes) = (bodies.range(region), &mut self.entries[region as usize]);
                let rows = ends.map(|end| (end - slots.start) as u32);
                let node = Scheduler::new(slots.len(), 1).node_above(rows);
                nodes.resize_with(nodes.len().max(node + 1), Vec::new);
                nodes[node].push(Entry { slot, rows });
                self.ties[region as usize].push(Tie {
                    link: slot,
                    ends: ends.map(|end| end as u32),
                    kind: link.kind,
                    length: link.length,
                });
            };
            let a = bodies.slot_at(link.a.0.index);
            let Anchor::Body(b) = link.b else {
                if is_awake(a) && roles[a].kind.is_pushed() {
                    enter([a, a]);
                }
                continue;
            };
            let b = bodies.slot_at(b.0.index);
            match [a, b].map(is_awake) {
                [true, true] if roles[a].kind == roles[b].kind && roles[a].kind.is_pushed() => {
                    enter([a.min(b), a.max(b)])
                }
                _ => {
                    for (own, other) in [(a, b), (b, a)]
                        .into_iter()
                        .filter(|&(own, _)| is_awake(own))
                    {
                        if bodies.is_asleep(other) && roles[other].yields_to(roles[own]) {
                            self.pulled.push([own as u32, other as u32]);
                        } else if roles[own].yields_to(roles[other]) {
                            enter([own, own]);
                        }
                    }
                }
            }
        }
        self.trees.find(
            self.ties.iter().flatten(),
            if links.links.is_empty() {
                0
            } else {
                bodies.awake()
            },
        );
    }

    /// The sleepers that must wake, by the index of their handles.
    pub(crate) fn sleepers<S: Space>(&self, state: &State<S>) -> impl Iterator<Item = u32> {
        let pulled = self
            .pulled
            .iter()
            .filter(|[own, _]| is_moving(state, Collider::Body(*own)));
        pulled.map(|&[_, sleeper]| state.bodies.columns.id[sleeper as usize].0.index)
    }

    pub(super) fn of(&self, region: Region, node: Node) -> impl Iterator<Item = Entry> {
        let entries = self.entries[region as usize]
            .get(node.index)
            .into_iter()
            .flatten();
        entries.map(move |&Entry { slot, rows }| Entry {
            slot,
            rows: rows.map(|row| row - node.start as u32),
        })
    }
}

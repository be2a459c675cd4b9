//! The links, and which of them each body has.

use super::Handles;
use crate::buffer::reusing_buffers;
use crate::engine::model::{BodyId, Error, Link, LinkId};
use crate::engine::space::Space;
use crate::invariant::invariant;

const NONE: u32 = u32::MAX;

/// What a link carried in the last step that solved it. Both are positive for a pull.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LinkLoad {
    /// The relative acceleration that it caused at the end, to warm-start the next step from.
    pub(crate) last: f32,
    /// Its mean force.
    pub(crate) force: f32,
    /// The greatest recent size of `last`. It fades slowly, and only to twice `last`, so that the slices of a step do not come and go.
    pub(crate) peak: f32,
}

reusing_buffers! {
    #[derive(Default)]
    pub(crate) struct Links<S: Space> {
        /// By slot.
        pub(crate) links: Vec<(LinkId, Link<S>)>,
        pub(crate) loads: Vec<LinkLoad>,
        pub(crate) handles: Handles,
        /// Changes with every edit.
        pub(crate) version: u64,
        /// A list of link ends for each body. An end is twice the index of its link's handle, plus 1
        /// for the second. `first` is by the index of the body's handle, and the others by end.
        first: Vec<u32>,
        next: Vec<u32>,
        previous: Vec<u32>,
    }
}

impl<S: Space> Links<S> {
    pub(crate) fn slot(&self, id: LinkId) -> Result<usize, Error> {
        self.handles.slot(id.0).ok_or(Error::StaleLink(id))
    }

    /// Stores a link under a handle that already points to the next slot.
    pub(crate) fn insert(&mut self, id: LinkId, link: Link<S>, load: LinkLoad) {
        invariant!(self.handles.slot(id.0) == Some(self.links.len()));
        self.links.push((id, link));
        self.loads.push(load);
        self.attach(id, &link);
    }

    /// Becomes a copy of some of `source`, under the handles that they have there.
    pub(crate) fn copy_some(&mut self, source: &Self, slots: impl Iterator<Item = usize>) {
        for (id, link) in self.links.drain(..) {
            self.version += 1;
            self.handles.disown(id.0);
            link.bodies()
                .for_each(|body| self.first[body.index()] = NONE);
        }
        self.loads.clear();
        for slot in slots {
            let (id, link) = source.links[slot];
            self.handles.adopt(id.0, self.links.len());
            self.insert(id, link, source.loads[slot]);
        }
    }

    pub(crate) fn replace(&mut self, slot: usize, link: Link<S>) {
        let (id, old) = self.links[slot];
        if !old.bodies().eq(link.bodies()) || old.kind != link.kind {
            self.loads[slot] = LinkLoad::default();
        }
        self.detach(id, &old);
        self.attach(id, &link);
        self.links[slot].1 = link;
    }

    pub(crate) fn remove(&mut self, slot: usize) -> Link<S> {
        let (id, link) = self.links.swap_remove(slot);
        self.loads.swap_remove(slot);
        if let Some((moved, _)) = self.links.get(slot) {
            self.handles.set_slot(moved.0, slot);
        }
        self.handles.remove(id.0);
        self.detach(id, &link);
        link
    }

    /// The slots of a body's links, in an order that depends on the history of edits.
    pub(crate) fn of(&self, body: BodyId) -> impl Iterator<Item = usize> {
        let real = |end: Option<&u32>| end.copied().filter(|&end| end != NONE);
        let ends = std::iter::successors(real(self.first.get(body.index())), move |&end| {
            real(self.next.get(end as usize))
        });
        ends.map(|end| self.handles.slot_at(end / 2))
    }

    /// Whether a body has a link.
    #[inline]
    pub(crate) fn ties(&self, body: BodyId) -> bool {
        !self.links.is_empty() && self.of(body).next().is_some()
    }

    /// The bodies that are linked to one.
    pub(crate) fn partners(&self, body: BodyId) -> impl Iterator<Item = BodyId> {
        let ends = self.of(body).flat_map(|slot| self.links[slot].1.bodies());
        ends.filter(move |&end| end != body)
    }

    fn attach(&mut self, id: LinkId, link: &Link<S>) {
        self.version += 1;
        self.next
            .resize(self.next.len().max(2 * id.index() + 2), NONE);
        self.previous.resize(self.next.len(), NONE);
        for (end, body) in (2 * id.0.index..).zip(link.bodies()) {
            self.first
                .resize(self.first.len().max(body.index() + 1), NONE);
            let after = std::mem::replace(&mut self.first[body.index()], end);
            (self.previous[end as usize], self.next[end as usize]) = (NONE, after);
            if after != NONE {
                self.previous[after as usize] = end;
            }
        }
    }

    fn detach(&mut self, id: LinkId, link: &Link<S>) {
        self.version += 1;
        for (end, body) in (2 * id.0.index..).zip(link.bodies()) {
            let (before, after) = (self.previous[end as usize], self.next[end as usize]);
            match before {
                NONE => self.first[body.index()] = after,
                _ => self.next[before as usize] = after,
            }
            if after != NONE {
                self.previous[after as usize] = before;
            }
        }
    }
}

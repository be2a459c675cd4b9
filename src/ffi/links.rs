//! Rods, ropes and springs.

use super::declarations::c_struct;
use super::export::{Out, export};
use super::held::MarblesWorld;
use super::values::{Bits, Value, mirror};
use crate::engine::fields::link_fields;
use crate::engine::with_world;
use crate::generic::{Anchor, Link, World};
use crate::geometry::Euclidean;
use crate::{BodyId, LinkId, LinkKind};

link_fields!(mirror {
    /// Ties the centre of a body to that of another, or to a point. Start from marbles_link_default.
    struct MarblesLink {
        a: Bits<BodyId>,
        /// 0 ties `a` to `point`.
        b: Bits<BodyId>,
        point: S::Vector,
    }
    to |link| {
        a: link.a.to_c(),
        b: if let Anchor::Body(id) = link.b { id.to_c() } else { Bits::NONE },
        point: if let Anchor::Point(point) = link.b { point } else { Euclidean::ZERO },
    }
    from |link| {
        a: BodyId::from_bits(link.a.0),
        b: if link.b.0 == 0 { Anchor::Point(link.point) } else { Anchor::Body(BodyId::from_bits(link.b.0)) },
    }
});

c_struct! {
    /// A link that has broken, with its handle, which is now stale.
    pub(super) struct MarblesBrokenLink<S> {
        id: Bits<LinkId>,
        link: MarblesLink<S>,
    }
}

export! {
    /// A rod that never breaks.
    fn marbles_link_default | marbles_link_default_3d(a: Bits<BodyId>, b: Bits<BodyId>, length: f32) -> MarblesLink<S> {
        MarblesLink { a, b, length, ..Link::plain().to_c() }
    }

    /// Adds a link, and gives its handle.
    fn marbles_link_add | marbles_link_add_3d(world: &mut World<S>, link: &MarblesLink<S>, id: Out<'_, Bits<LinkId>>) {
        id.set(world.add_link(link.read()?)?.to_c())
    }

    /// Reads a link.
    fn marbles_link_get | marbles_link_get_3d(world: &World<S>, id: LinkId, link: Out<'_, MarblesLink<S>>) {
        link.set(world.link(id)?.to_c())
    }

    /// Replaces everything about a link but its handle.
    fn marbles_link_set | marbles_link_set_3d(world: &mut World<S>, id: LinkId, link: &MarblesLink<S>) {
        Ok(world.set_link(id, link.read()?)?)
    }

    /// Removes a link. Its handle is stale from then on.
    fn marbles_link_remove(world: &mut MarblesWorld, id: LinkId) {
        Ok(with_world!(&mut world.0, world => world.remove_link(id).map(drop))?)
    }

    /// Gives a link's mean force in the last step that it was awake for. It is positive for a pull.
    fn marbles_link_force(world: &MarblesWorld, id: LinkId, force: Out<'_, f32>) {
        force.set(with_world!(&world.0, world => world.link_force(id))?)
    }

    /// Lists the links that broke in the last step.
    fn marbles_world_broken_links | marbles_world_broken_links_3d(world: &World<S>; links: [MarblesBrokenLink<S>]) {
        links.fill(world.broken_links().iter().map(|&(id, link)| MarblesBrokenLink { id: id.to_c(), link: link.to_c() }))
    }
}

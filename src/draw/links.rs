//! How links look, in either dimension.

use super::canvas::Color;
use crate::LinkKind;
use crate::generic::{Anchor, Dimension, Link, World};

pub(super) const LINK_WIDTH: f64 = 1.4;

pub(super) fn ends<S: Dimension>(world: &World<S>, link: &Link<S>) -> Option<[S::Vector; 2]> {
    let end = match link.b {
        Anchor::Body(id) => world.body(id).ok()?.position,
        Anchor::Point(point) => point,
    };
    Some([world.body(link.a).ok()?.position, end])
}

pub(super) fn lines<S: Dimension>(
    world: &World<S>,
) -> impl Iterator<Item = ([S::Vector; 2], Color)> {
    let color = |kind: LinkKind| match kind {
        LinkKind::Rod => 0xdfe4ee,
        LinkKind::Rope => 0xc9a36b,
        LinkKind::Spring => 0x8fd98a,
    };
    world
        .links()
        .filter_map(move |(_, link)| Some((ends(world, &link)?, color(link.kind))))
}

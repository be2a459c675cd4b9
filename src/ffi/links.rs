//! Rods, ropes and springs.

use std::mem::MaybeUninit;

use super::boundary::{Results, check_reserved, require};
use super::held::MarblesWorld;
use super::status::{Checked, MarblesStatus, Refusal, guard};
use super::three::values::MarblesVec3;
use super::triple::{narrow, widen};
use super::values::{MarblesBodyId, MarblesLinkId, convert};
use crate::engine::with_world;
use crate::generic::{Anchor, D3, Dimension, Link};
use crate::{BodyId, LinkId, LinkKind};

/// Keeps its length.
pub const MARBLES_LINK_ROD: u32 = 0;
/// Only pulls.
pub const MARBLES_LINK_ROPE: u32 = 1;
/// Pushes and pulls in proportion to how far off its length it is.
pub const MARBLES_LINK_SPRING: u32 = 2;

fn kind_code(kind: LinkKind) -> u32 {
    [MARBLES_LINK_ROD, MARBLES_LINK_ROPE, MARBLES_LINK_SPRING][kind as usize]
}

/// Ties the centre of a body to that of another, or to a point. Start from marbles_link_default.
#[repr(C)]
pub struct MarblesLink {
    pub a: MarblesBodyId,
    /// 0 ties `a` to `point`.
    pub b: MarblesBodyId,
    pub point: MarblesVec3,
    /// One of MARBLES_LINK_*.
    pub kind: u32,
    pub length: f32,
    /// A spring's swings a second, and their damping, which is critical at 1.
    pub frequency: f32,
    pub damping_ratio: f32,
    /// It breaks if its mean force over a step is more.
    pub breaking_force: f32,
    /// Yours.
    pub user: u64,
    pub reserved: [u64; 4],
}

/// A link that has broken, with its handle, which is now stale.
#[repr(C)]
pub struct MarblesBrokenLink {
    pub id: MarblesLinkId,
    pub link: MarblesLink,
}

impl<S: Dimension> From<Link<S>> for MarblesLink {
    fn from(link: Link<S>) -> Self {
        let (b, point) = match link.b {
            Anchor::Body(id) => (id.to_bits(), MarblesVec3::default()),
            Anchor::Point(point) => (0, widen(point)),
        };
        convert!(link => Self {
            length, frequency, damping_ratio, breaking_force, user;
            a: link.a.to_bits(), b, point, kind: kind_code(link.kind), reserved: [0; 4]
        })
    }
}

impl MarblesLink {
    fn checked<S: Dimension>(&self) -> Checked<Link<S>> {
        check_reserved(&self.reserved)?;
        let kind = LinkKind::ALL
            .into_iter()
            .find(|&kind| kind_code(kind) == self.kind);
        let kind = kind.ok_or_else(|| {
            Refusal::invalid(format!("kind is {}, which is no MARBLES_LINK_*", self.kind))
        })?;
        let b = match self.b {
            0 => Anchor::Point(narrow(self.point)),
            bits => Anchor::Body(BodyId::from_bits(bits)),
        };
        Ok(convert!(self => Link {
            length, frequency, damping_ratio, breaking_force, user; a: BodyId::from_bits(self.a), b, kind
        }))
    }
}

/// A rod that never breaks.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_link_default(
    a: MarblesBodyId,
    b: MarblesBodyId,
    length: f32,
) -> MarblesLink {
    Link::<D3>::rod(BodyId::from_bits(a), BodyId::from_bits(b), length).into()
}

/// Adds a link, and gives its handle.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_link_add(
    world: Option<&mut MarblesWorld>,
    link: Option<&MarblesLink>,
    id: Option<&mut MaybeUninit<MarblesLinkId>>,
) -> MarblesStatus {
    guard(|| {
        require!(world, link, id);
        id.write(with_world!(&mut world.0, world => world.add_link(link.checked()?))?.to_bits());
        Ok(())
    })
}

/// Reads a link.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_link_get(
    world: Option<&MarblesWorld>,
    id: MarblesLinkId,
    link: Option<&mut MaybeUninit<MarblesLink>>,
) -> MarblesStatus {
    guard(|| {
        require!(world, link);
        link.write(with_world!(&world.0, world => world.link(LinkId::from_bits(id))?.into()));
        Ok(())
    })
}

/// Replaces everything about a link but its handle.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_link_set(
    world: Option<&mut MarblesWorld>,
    id: MarblesLinkId,
    link: Option<&MarblesLink>,
) -> MarblesStatus {
    guard(|| {
        require!(world, link);
        let id = LinkId::from_bits(id);
        Ok(with_world!(&mut world.0, world => world.set_link(id, link.checked()?))?)
    })
}

/// Removes a link. Its handle is stale from then on.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_link_remove(
    world: Option<&mut MarblesWorld>,
    id: MarblesLinkId,
) -> MarblesStatus {
    guard(|| {
        require!(world);
        let id = LinkId::from_bits(id);
        Ok(with_world!(&mut world.0, world => world.remove_link(id).map(drop))?)
    })
}

/// Gives a link's mean force in the last step that it was awake for. It is positive for a pull.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_link_force(
    world: Option<&MarblesWorld>,
    id: MarblesLinkId,
    force: Option<&mut MaybeUninit<f32>>,
) -> MarblesStatus {
    guard(|| {
        require!(world, force);
        force.write(with_world!(&world.0, world => world.link_force(LinkId::from_bits(id)))?);
        Ok(())
    })
}

/// Lists the links that broke in the last step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marbles_world_broken_links(
    world: Option<&MarblesWorld>,
    links: *mut MarblesBrokenLink,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> MarblesStatus {
    guard(|| {
        require!(world);
        // SAFETY: the header asks for room for `capacity` items.
        let results = unsafe { Results::new(links, capacity, count) }?;
        with_world!(&world.0, world => results.fill(world.broken_links().iter().map(broken)))
    })
}

fn broken<S: Dimension>(&(id, link): &(LinkId, Link<S>)) -> MarblesBrokenLink {
    MarblesBrokenLink {
        id: id.to_bits(),
        link: link.into(),
    }
}

//! The world behind a caller's pointer, whose dimension a call may depend on.

use super::boundary::not_null;
use super::declarations::opaque;
use super::export::Parameter;
use super::status::{Checked, Refusal};
use crate::engine::AnyWorld;
use crate::generic::{D2, D3, Dimension, World};

pub(super) struct MarblesWorld(pub(super) AnyWorld);
opaque!(
    MarblesWorld,
    "Bodies, a level and settings, in 2D or in 3D."
);

/// A dimension that a call asks for.
pub(super) trait Held: Dimension {
    fn hold(world: World<Self>) -> MarblesWorld;
    fn held(world: &MarblesWorld) -> Checked<&World<Self>>;
    fn held_mut(world: &mut MarblesWorld) -> Checked<&mut World<Self>>;
}

impl<'a, S: Held> Parameter for &'a World<S> {
    type C = Option<&'a MarblesWorld>;

    fn checked(given: Self::C, name: &str) -> Checked<Self> {
        S::held(not_null(given, name)?)
    }
}

impl<'a, S: Held> Parameter for &'a mut World<S> {
    type C = Option<&'a mut MarblesWorld>;

    fn checked(given: Self::C, name: &str) -> Checked<Self> {
        S::held_mut(not_null(given, name)?)
    }
}

macro_rules! held {
    ($space:ty, $variant:ident, $refusal:literal) => {
        impl Held for $space {
            fn hold(world: World<Self>) -> MarblesWorld {
                MarblesWorld(AnyWorld::$variant(world.into()))
            }

            fn held(world: &MarblesWorld) -> Checked<&World<Self>> {
                match &world.0 {
                    AnyWorld::$variant(world) => Ok(world),
                    _ => Err(Refusal::invalid($refusal)),
                }
            }

            fn held_mut(world: &mut MarblesWorld) -> Checked<&mut World<Self>> {
                match &mut world.0 {
                    AnyWorld::$variant(world) => Ok(world),
                    _ => Err(Refusal::invalid($refusal)),
                }
            }
        }
    };
}

held!(D2, Two, "the world is 3D, but this call is for a 2D one");
held!(D3, Three, "the world is 2D, but this call is for a 3D one");

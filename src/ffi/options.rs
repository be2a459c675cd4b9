//! What few bodies need, and so what MarblesBody leaves out.

use std::mem::MaybeUninit;

use super::boundary::{check_reserved, require};
use super::held::MarblesWorld;
use super::status::{Checked, MarblesStatus, Refusal, guard};
use super::three::values::MarblesVec3;
use super::triple::{narrow, widen};
use super::values::{MarblesBodyId, convert};
use crate::engine::with_world;
use crate::generic::{Body, Dimension, World};
use crate::geometry::Spin;
use crate::{BodyId, Combine, Error};

/// A contact takes the smaller of its two sides. Where their rules differ, the greater number applies.
pub const MARBLES_COMBINE_MIN: u32 = 0;
/// It takes their mean.
pub const MARBLES_COMBINE_AVERAGE: u32 = 1;
/// It takes their product.
pub const MARBLES_COMBINE_MULTIPLY: u32 = 2;
/// It takes the larger.
pub const MARBLES_COMBINE_MAX: u32 = 3;

const RULES: [u32; 4] = [
    MARBLES_COMBINE_MIN,
    MARBLES_COMBINE_AVERAGE,
    MARBLES_COMBINE_MULTIPLY,
    MARBLES_COMBINE_MAX,
];

pub(super) fn rule_code(rule: Combine) -> u32 {
    RULES[rule as usize]
}

pub(super) fn rule_of(code: u32) -> Checked<Combine> {
    let rule = Combine::ALL
        .into_iter()
        .find(|&rule| rule_code(rule) == code);
    rule.ok_or_else(|| Refusal::invalid(format!("a rule is {code}, which is no MARBLES_COMBINE_*")))
}

/// The rest of a body. Start from marbles_body_options.
#[repr(C)]
pub struct MarblesBodyOptions {
    /// Rates of decay, per second, added to the world's.
    pub linear_damping: f32,
    pub angular_damping: f32,
    pub gravity_scale: f32,
    pub max_speed: f32,
    /// It acts in every step, and lets the body sleep.
    pub steady_force: MarblesVec3,
    /// Each is one of MARBLES_COMBINE_*.
    pub restitution_rule: u32,
    pub friction_rule: u32,
    /// A contact has events if each side is on a layer in the other's event mask.
    pub event_mask: u32,
    pub fixed_rotation: bool,
    pub reserved: [u64; 4],
}

impl MarblesBodyOptions {
    fn of<S: Dimension>(body: Body<S>) -> Self {
        let (restitution_rule, friction_rule) = (
            rule_code(body.restitution_rule),
            rule_code(body.friction_rule),
        );
        convert!(body => Self {
            linear_damping, angular_damping, gravity_scale, max_speed, event_mask, fixed_rotation;
            steady_force: widen(body.steady_force), restitution_rule, friction_rule, reserved: [0; 4]
        })
    }

    fn applied<S: Dimension>(&self, body: Body<S>) -> Checked<Body<S>> {
        check_reserved(&self.reserved)?;
        let (restitution_rule, friction_rule) = (
            rule_of(self.restitution_rule)?,
            rule_of(self.friction_rule)?,
        );
        Ok(convert!(self => Body {
            linear_damping, angular_damping, gravity_scale, max_speed, event_mask, fixed_rotation;
            steady_force: narrow(self.steady_force), restitution_rule, friction_rule, ..body
        }))
    }
}

/// Reads a body's options.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_options(
    world: Option<&MarblesWorld>,
    id: MarblesBodyId,
    options: Option<&mut MaybeUninit<MarblesBodyOptions>>,
) -> MarblesStatus {
    guard(|| {
        require!(world, options);
        let id = BodyId::from_bits(id);
        options.write(with_world!(&world.0, world => MarblesBodyOptions::of(world.body(id)?)));
        Ok(())
    })
}

/// Replaces a body's options, and wakes it.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_set_options(
    world: Option<&mut MarblesWorld>,
    id: MarblesBodyId,
    options: Option<&MarblesBodyOptions>,
) -> MarblesStatus {
    guard(|| {
        require!(world, options);
        let id = BodyId::from_bits(id);
        Ok(
            with_world!(&mut world.0, world => world.set_body(id, options.applied(world.body(id)?)?))?,
        )
    })
}

/// Sets a body's spin.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_set_spin(
    world: Option<&mut MarblesWorld>,
    id: MarblesBodyId,
    spin: MarblesVec3,
) -> MarblesStatus {
    guard(|| {
        require!(world);
        Ok(with_world!(&mut world.0, world => set_spin(world, BodyId::from_bits(id), spin))?)
    })
}

/// Adds a torque that acts during the next step.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_apply_torque(
    world: Option<&mut MarblesWorld>,
    id: MarblesBodyId,
    torque: MarblesVec3,
) -> MarblesStatus {
    guard(|| {
        require!(world);
        Ok(with_world!(&mut world.0, world => apply_torque(world, BodyId::from_bits(id), torque))?)
    })
}

fn set_spin<S: Dimension>(
    world: &mut World<S>,
    id: BodyId,
    spin: MarblesVec3,
) -> Result<(), Error> {
    world.set_spin(id, narrow::<Spin<S>>(spin))
}

fn apply_torque<S: Dimension>(
    world: &mut World<S>,
    id: BodyId,
    torque: MarblesVec3,
) -> Result<(), Error> {
    world.apply_torque(id, narrow::<Spin<S>>(torque))
}

//! The step's constants, with their units and consequences. None is an absolute length.
//!
//! Changing any of them changes results, and so the pinned hashes.

use crate::engine::store::Region;

/// The disorder, as a share of the bodies, at which they are sorted again. Lower keeps clusters
/// tighter, at the price of more sorts.
pub(super) const DISORDER: f32 = 0.35;
/// The most disorder that a body's motion adds in one step, which bounds how often sorts come.
pub(super) const DRIFT: f32 = 0.03;

/// Radii around a body within which a neighbour becomes a contact before it touches.
pub(super) const SKIN: f32 = 0.05;
/// Radii of a body's path that the broad phase sees. The rest is searched as it gets there, so
/// that a bullet's box does not cover the world.
pub(super) const COVERED_RADII: f32 = 2.0;
/// Radii of overlap that a step leaves to the soft contacts. Anything deeper is an impact.
pub(super) const DEPTH: f32 = 0.25;
/// Radii by which the end of a segment must stand out to be felt. Less is a seam.
pub(super) const SEAM: f32 = 0.01;
/// Radii of gap that events still count as touching.
pub(super) const TOUCH: f32 = 0.01;
/// Impacts that a body takes in one step, from things no lighter than itself, before it waits
/// for the next step where it is.
pub(super) const IMPACTS: u8 = 32;

/// Oscillations of a contact's spring in one sub-step: 40 Hz at four sub-steps of 1/60 s.
/// Stiffer springs overlap less, but a single iteration no longer settles them.
pub(super) const STIFFNESS: f32 = 1.0 / 6.0;
/// The same against what does not yield, so that a crowd cannot press a body into a wall.
pub(super) const WALL_STIFFNESS: f32 = 2.0 * STIFFNESS;
/// The springs' damping ratio. Lower pushes overlaps out faster, and jitters.
pub(super) const DAMPING: f32 = 10.0;
/// Radii a second at which an overlap is pushed out, at most.
pub(super) const PUSH_OUT: f32 = 6.0;
/// The push-out limit is no less than what gravity adds in this many steps. The limit also
/// bounds a contact's force, and a pile of tiny grains would sink without this.
pub(super) const PUSH_OUT_STEPS: f32 = 6.0;
/// The bounce threshold is no less than what gravity adds in this many steps, or nothing rests.
pub(super) const BOUNCE_STEPS: f32 = 3.0;

/// Radians a second below which a body in contact meets rolling resistance. Without it, a loose
/// ball in a pile's cavity rolls on for many seconds, and keeps its whole island awake.
pub(super) const CREEP_SPIN: f32 = 0.5;
/// That resistance, as a share of gravity. It holds a ball on a slope of a tenth of a degree.
pub(super) const ROLLING: f32 = 0.002;

/// Radii a second below which a body is still. Spin and push-out count.
pub(super) const SLEEP_SPEED: f32 = 0.1;
/// Seconds that all of an island must be still before it sleeps.
pub(super) const SLEEP_TIME: f32 = 0.5;
/// Steps between searches for islands that can sleep.
pub(super) const SLEEP_INTERVAL: u64 = 8;

/// Kinematic boxes never reach the broad phase, so they can cover the whole path.
pub(super) fn covered_radii(region: Region) -> f32 {
    match region {
        Region::Kinematic => f32::INFINITY,
        _ => COVERED_RADII,
    }
}

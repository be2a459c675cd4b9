//! The step's constants, with their units and consequences. None is an absolute length.
//!
//! Changing any of them changes results, and so the pinned hashes.

use crate::engine::model::Settings;
use crate::engine::space::Space;
use crate::engine::store::Region;

/// The disorder, as a share of the bodies, at which they are sorted again. Lower keeps clusters
/// tighter, at the price of more sorts.
pub(super) const DISORDER: f32 = 0.35;
/// The same for more than a block of spheres, among which a loose cluster meets many more others.
pub(super) const DISORDER_IN_SPACE: f32 = 0.18;
/// The most disorder that a body's motion adds in one step, which bounds how often sorts come.
pub(super) const DRIFT: f32 = 0.1;

/// Radii around a body within which a neighbour becomes a contact before it touches.
pub(super) const SKIN: f32 = 0.05;
/// Radii of a body's path for which its obstacles are listed. The rest is searched as it gets
/// there, so that a bullet's box does not cover the world.
const COVERED_RADII: f32 = 32.0;
/// Radii a step from which pairs of bodies are listed by their relative motion.
pub(super) const FAST_RADII: f32 = 3.0;
/// Radii of that motion which the broad phase sees. More lists more pairs, and less needs more searches.
pub(super) const LISTED_RADII: f32 = 4.0;
/// Radii of a path that a search first looks along. A body that travels farther is a bullet.
pub(super) const SEARCHED_RADII: f32 = 8.0;
/// Radii of a sensor's path that one box may cover. A kinematic sensor that travels no farther is
/// listed by the bodies near it, and need not search for them.
pub(super) const SENSED_RADII: f32 = 2.0 * SEARCHED_RADII;
/// The most bullets in a block that are followed through the whole set, on one thread.
pub(super) const BULLETS: usize = 16;
/// Radii of overlap that a step leaves to the soft contacts. Anything deeper is an impact.
pub(super) const DEPTH: f32 = 0.25;
/// Radii by which a body may stick out of its box before it must search for its neighbours.
pub(super) const SLACK: f32 = 0.1;
/// Radii by which the border of a facet must stand out to be felt. Less is a seam.
pub(super) const SEAM: f32 = 0.01;
/// The most facets that a body feels before it is over them. With fewer, it loses more speed in a fine bowl.
pub(super) const NEXT_FACES: usize = 4;
/// Radii of gap that events still count as touching.
pub(super) const TOUCH: f32 = 0.01;

/// What a collision adds to a body's dissipation, times the square root of 1 minus its restitution plus
/// `FRICTION_DISSIPATION` times its friction up to 0.5. An overlap past `DEPTH` counts twice.
pub(super) const COLLISION_DISSIPATION: u8 = 32;
pub(super) const FRICTION_DISSIPATION: f32 = 0.4;
/// The dissipation that jams a body. Without friction: two collisions at a restitution of 0, three at 0.7, five at 0.9.
pub(super) const JAMMING_DISSIPATION: u8 = 48;
/// Where nothing bounces, jamming is looked for once a body travels this many of the smallest radii.
pub(super) const OUTRUNNING: f32 = 1.5;
/// The least that an overlap adds, if anything is lost. Wedged among three, a body would collide without end.
pub(super) const PRESSED_DISSIPATION: u8 = 16;
/// The sixteenths of a body's dissipation in impacts that still counts a step later. Without it, a crowd
/// would jam and come loose by turns.
pub(super) const LASTING_DISSIPATION: u32 = 12;
/// As [`DEPTH`], between jammed bodies.
pub(super) const JAMMED_DEPTH: f32 = 0.5;

/// The impacts that a body takes in one step from those of at least half its mass, and from obstacles.
pub(super) const IMPACTS: u8 = 32;
/// The clusters and bodies that the searches of a step may come across, for each body of a block.
pub(super) const SEARCH_WORK: u32 = 40;
/// The impacts between bodies that a step may resolve, for each body of a block.
pub(super) const IMPACT_WORK: u32 = 3;
/// The predicted impacts, for each body, that a slice of the step should hold, and the most slices.
/// More slices make impacts between blocks less late, and cost a pass over the blocks each.
pub(super) const IMPACTS_A_SLICE: f32 = 0.1;
pub(super) const SLICES: u8 = 12;
/// Radii a step at which a collision is taken to throw a body out of its box.
pub(super) const SCATTERING: f32 = 0.3;
/// The share of the bodies that such collisions must reach for pairs to be listed anew, in windows.
pub(super) const RELISTING: f32 = 0.06;
/// The most slices in a window, in the plane and in space. A longer window lists more pairs, and a shorter one more often.
pub(super) const WINDOW_SLICES: [u8; 2] = [3, 2];
/// The room on every side of a window's box, as a share of how far the neighbours scatter in it.
/// That distance is spread over two axes in the plane, and over three in space.
pub(super) const ROOM: [f32; 2] = [0.8, 0.65];
/// The most pairs for each body that a window lists.
pub(super) const WINDOW_PAIRS: usize = 32;

/// Oscillations of a contact's spring in one sub-step: 40 Hz at four sub-steps of 1/60 s.
/// Stiffer springs overlap less, but a single iteration no longer settles them.
pub(super) const STIFFNESS: f32 = 1.0 / 6.0;
/// The same against what does not yield, so that a crowd cannot press a body into a wall.
pub(super) const WALL_STIFFNESS: f32 = 2.0 * STIFFNESS;
/// The springs' damping ratio. Lower pushes overlaps out faster, and jitters.
pub(super) const DAMPING: f32 = 10.0;
/// Radii of overlap from which a spring at rest gives no further, and the load up to which that
/// holds, in weights of the heaviest awake body.
pub(super) const HARDENING: f32 = 0.08;
pub(super) const HARDENED_LOAD: f32 = 200.0;
/// The over-relaxation of an impulse that shrinks; it must be under 2. One iteration leaves a stack
/// elastic. Unloading faster than loading takes that energy out, so the stack does not rebound.
pub(super) const UNLOADING: f32 = 1.7;
/// Radii a second at which an overlap is pushed out, at most.
pub(super) const PUSH_OUT: f32 = 6.0;
/// The push-out limit is no less than what gravity adds in this many steps. The limit also
/// bounds a contact's force, and a pile of tiny grains would sink without this.
pub(super) const PUSH_OUT_STEPS: f32 = 6.0;
/// The bounce threshold is no less than what gravity adds in this many steps, or nothing rests.
pub(super) const BOUNCE_STEPS: f32 = 3.0;

/// The times that a sub-step solves the links before it moves the bodies. It solves them once after.
pub(super) const LINK_SWEEPS: usize = 3;
/// The share of a rod's stretch that a sub-step aims to remove.
pub(super) const LINK_BIAS: f32 = 0.075;
/// The share of its impulse that a rod holds back, without which a long chain shakes itself apart.
/// The least that is stable is the bias over twice the sweeps of a sub-step.
pub(super) const LINK_COMPLIANCE: f32 = 0.015;
/// The radians of its swing that a spring goes through in a sub-step, at most. Stiffer ones are unstable.
pub(super) const SPRING_ANGLE: f32 = std::f32::consts::FRAC_PI_2;
/// The most of a rod's stretch that counts, as a share of its length plus a radius. So one that starts
/// at the wrong length gets to the right one without a jolt.
pub(super) const LINK_STRETCH: f32 = 0.25;
/// Radians of a wall's turn over which a path, as seen from the wall, is taken to be straight.
pub(super) const STRAIGHT_TURN: f64 = 0.15;

/// Radians a second below which a body in contact meets rolling resistance. Without it, a loose
/// ball in a pile's cavity rolls on for many seconds, and keeps its whole island awake.
pub(super) const CREEP_SPIN: f32 = 0.5;
/// Nor does a rim creep that is faster than gravity makes it in this many seconds.
pub(super) const CREEP_TIME: f32 = 0.025;
/// That resistance, as a share of gravity. It holds a ball on a slope of a tenth of a degree.
pub(super) const ROLLING: f32 = 0.002;

/// The radius, in radii, at which friction resists a sphere's spin about the normal of an obstacle.
/// Without it, a sphere that is alone on the floor would spin on the spot for ever.
pub(super) const PATCH: f32 = 0.05;

/// Radii a second below which a body is still. Spin and push-out count.
pub(super) const SLEEP_SPEED: f32 = 0.1;
/// Nor is a body still that moves faster than this share of gravity makes it in `SLEEP_TIME`, unless
/// damping would stop it within a tenth of a radius. So it rolls down any slope over a degree.
pub(super) const SLEEP_SLOPE: f32 = 0.01;
/// The damping, per second, that this test grants a world that has none.
pub(super) const LEAST_DAMPING: f32 = 0.05;
/// Seconds that all of an island must be still before it sleeps.
pub(super) const SLEEP_TIME: f32 = 0.5;
/// Steps between searches for islands that can sleep.
pub(super) const SLEEP_INTERVAL: u64 = 8;

/// Kinematic boxes never reach the broad phase, so they can cover the whole path.
pub(super) fn covered_radii<S: Space>(region: Region, settings: &Settings<S>) -> f32 {
    match region {
        Region::Kinematic => f32::INFINITY,
        _ if settings.continuous => COVERED_RADII,
        _ => 2.0,
    }
}

//! The step's constants, with their units and consequences. None is an absolute length.
//!
//! Changing any of them changes results, and so the pinned hashes.

use crate::engine::model::Settings;
use crate::engine::space::Space;
use crate::engine::store::Region;
use crate::simd::{Floats, Lanes};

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

/// Radii of overlap that a step leaves to the soft contacts. Anything deeper is an impact.
pub(super) const DEPTH: f32 = 0.25;
/// Radii by which a body may stick out of its box before it must search for its neighbours.
pub(super) const SLACK: f32 = 0.1;
/// Radii by which the border of a facet must stand out to be felt. Less is a seam.
pub(super) const SEAM: f32 = 0.01;
/// The most facets that a body feels before it is over them. With fewer, it loses more speed in a fine bowl.
pub(super) const NEXT_FACES: usize = 4;
/// Radii from the origin from which contacts and links see what rounding has left out of a position.
pub(super) const FAR: f32 = 2000.0;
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
/// The predicted impacts, for each body, that a round of the step should hold, and the most rounds.
/// More rounds make impacts between blocks less late, and cost a pass over the blocks each.
pub(super) const IMPACTS_A_ROUND: f32 = 0.1;
pub(super) const ROUNDS: u8 = 12;
/// The impacts that a round holds in any case. A small world with no more resolves them in strict order.
pub(super) const ORDERED_IMPACTS: f32 = 40.0;
/// Radii a step at which a collision is taken to throw a body out of its box.
pub(super) const SCATTERING: f32 = 0.3;
/// The share of the bodies that such collisions must reach for pairs to be listed anew, in windows.
pub(super) const RELISTING: f32 = 0.06;
/// The most rounds in a window, in the plane and in space. A longer window lists more pairs, and a shorter one more often.
pub(super) const WINDOW_ROUNDS: [u8; 2] = [3, 2];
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
/// The paces at which an overlap is pushed out, at most. That also bounds a contact's force.
pub(super) const PUSH_OUT: f32 = 6.0;

/// An impact bounces if it is faster than what gravity adds along its normal in this many slices.
pub(super) const BOUNCE_STEPS: f32 = 3.0;
/// The share of gravity that is taken to press across it, as in a pile.
pub(super) const SIDEWAYS: f32 = 0.05;

/// The times that a sub-step solves the links before it moves the bodies. It solves them once after.
pub(super) const LINK_SWEEPS: usize = 3;
/// The share of a rod's stretch that a sub-step aims to remove.
pub(super) const LINK_BIAS: f32 = 0.075;
/// The share of its impulse that a rod holds back, without which a long chain shakes itself apart.
/// The least that is stable is the bias over twice the sweeps of a sub-step.
pub(super) const LINK_COMPLIANCE: f32 = 0.015;
/// The radians of its swing that a spring goes through in a sub-step, at most. Stiffer ones are unstable.
pub(super) const SPRING_ANGLE: f32 = std::f32::consts::FRAC_PI_2;
/// The most of a rod's stretch that counts beyond what its load explains, as a share of its length plus a radius.
/// So one that starts at the wrong length gets to the right one without a jolt.
pub(super) const LINK_MISFIT: f32 = 0.25;
/// The rate, per second, at which a link that gives takes such a stretch in, within slices.
pub(super) const LINK_RECOVERY: f32 = 4.0;

/// The radii that a body's acceleration times the square of a slice may come to.
pub(super) const FALL: f32 = 0.03;
/// The radians that the level may turn under a body in a slice, and that a taut link may.
pub(super) const TURN: f32 = 0.01;
pub(super) const LINK_TURN: f32 = 0.05;
/// The most slices that a turn asks for. Past that, impacts still follow a wall in chords.
pub(super) const MOST_TURN_SLICES: f32 = 256.0;
/// The share of its length that a load may stretch a link by.
pub(super) const LINK_STRETCH: f32 = 0.015;
/// A rigid link's load times the square of a sub-step, in its lengths. A chain shakes itself apart from 2.
pub(super) const LINK_TENSION: f32 = 0.5;
/// The seconds in which the memory of a link's greatest load fades.
pub(super) const PEAK_TIME: f32 = 2.0;
/// Radii of overlap from which a loaded body is lent inertia.
pub(super) const CRUSHED: f32 = 0.12;
/// An island gets up to this many times the mean of its bodies' needs, so a few get what the neediest asks.
pub(super) const CROWD: f32 = 4.0;
/// The ratio of masses from which the heavier hardly yields, and a pass carries too little between the two. It
/// decides which guests of a patch keep to their paths, which trees of links are solved directly, and the most ballast.
pub(super) const UNYIELDING: f32 = 16.0;
/// Radians of a wall's turn over which a path, as seen from the wall, is taken to be straight.
pub(super) const STRAIGHT_TURN: f64 = 0.15;

/// The speed of its rim, over the root of gravity times its radius, below which a body in contact meets rolling
/// resistance. Without it, a loose ball in a pile's cavity rolls on, and keeps its neighbours awake.
const CREEP_SPEED: f32 = 0.11;
/// That resistance, as a share of its weight or its load. It holds a ball on a slope of a tenth of a degree.
pub(super) const ROLLING: f32 = 0.002;

/// The arm, in radii, with which friction resists a body that spins on the spot. Without it, a sphere on
/// the floor or a bead in a cloth would spin for ever.
pub(super) const PATCH: f32 = 0.05;

/// The paces below which a body is still. Spin and push-out count.
pub(super) const SLEEP_SPEED: f32 = 0.1;
/// Nor is a body still that moves faster than this share of gravity makes it in `SLEEP_TIME`, unless
/// damping would stop it within a tenth of a radius. So it rolls down any slope over a degree.
pub(super) const SLEEP_SLOPE: f32 = 0.01;
/// The damping, per second, that this test grants a world that has none.
pub(super) const LEAST_DAMPING: f32 = 0.05;
/// Seconds that a body, and all that reaches it, must be still before it sleeps.
pub(super) const SLEEP_TIME: f32 = 0.5;
/// Steps between searches for bodies that can sleep.
pub(super) const SLEEP_INTERVAL: u64 = 8;
/// The contacts along which the least disturbance reaches into a pile.
pub(super) const REACH: u32 = 6;
/// It also reaches all that rests on a body at more than the angle with this sine.
pub(super) const STEEP: f32 = 0.5;
/// The fewest bodies that fall asleep beside awake ones. Fewer cost more as obstacles than they save.
pub(super) const LEAST_SLEEPERS: usize = 256;

/// Kinematic boxes never reach the broad phase, so they can cover the whole path.
pub(super) fn covered_radii<S: Space>(region: Region, settings: &Settings<S>) -> f32 {
    match region {
        Region::Kinematic => f32::INFINITY,
        _ if settings.continuous => COVERED_RADII,
        _ => 2.0,
    }
}

/// The *pace*, by which a body is judged slow: a radius a second, or for a small body a share of what
/// gravity gives it over its radius. So a pile of grains settles as one of boulders does.
#[inline(always)]
pub(super) fn pace<L: Lanes>(lanes: L, radius: L::Floats, gravity: f32) -> L::Floats {
    radius.max((radius * lanes.splat(FALL * gravity)).sqrt())
}

/// For a body of this radius, or a link of this length.
#[inline(always)]
pub(super) fn creep_speed<L: Lanes>(lanes: L, size: L::Floats, gravity: f32) -> L::Floats {
    (size * lanes.splat(gravity)).sqrt() * lanes.splat(CREEP_SPEED)
}

//! How the level and the bodies look, in either dimension.

use super::canvas::{Color, mix};
use crate::Kind;

pub(super) const BACKGROUND: Color = 0x12161f;
pub(super) const GROUND: Color = 0x232a38;
pub(super) const WALL: Color = 0xaab4c8;
const STATIC: Color = 0x7c879c;
const KINEMATIC: Color = 0xf2f4f8;
const MARBLES: [Color; 6] = [0x4cc2ff, 0x3ddbb4, 0xffc94d, 0xff8a5c, 0xff6f9c, 0xa78bfa];

pub(super) const WALL_WIDTH: f64 = 1.6;
/// How much of its colour a sleeper keeps.
const ASLEEP: f32 = 0.35;
/// From this radius in pixels, a dot on a body shows how it turns.
pub(super) const MARKED_RADIUS: f64 = 7.0;

pub(super) fn color(kind: Kind, index: usize, awake: bool) -> Color {
    // Scrambled, or a lattice would come out in stripes.
    let scrambled = (index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let marble = MARBLES[((scrambled ^ scrambled >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 40)
        as usize
        % MARBLES.len()];
    let bright = match kind {
        Kind::Static => return STATIC,
        Kind::Kinematic => KINEMATIC,
        Kind::OneWay => mix(marble, KINEMATIC, 0.6),
        Kind::Dynamic => marble,
    };
    if awake {
        bright
    } else {
        mix(BACKGROUND, bright, ASLEEP)
    }
}

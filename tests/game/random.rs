//! Seeded numbers that are the same on every platform.

use marbles::Vec2;

pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % end
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.below(1 << 24) as f32 / (1 << 24) as f32)
    }

    /// A point of the square from `-reach` to `reach`.
    pub fn point(&mut self, reach: f32) -> Vec2 {
        Vec2::new(self.between(-reach, reach), self.between(-reach, reach))
    }

    /// A point with whole coordinates, among which degenerate cases are common.
    pub fn lattice_point(&mut self, reach: usize) -> Vec2 {
        let mut coordinate = || self.below(2 * reach + 1) as f32 - reach as f32;
        Vec2::new(coordinate(), coordinate())
    }
}

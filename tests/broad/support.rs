//! What the tests share: finders, random boxes, and comparisons of lists.

use std::array;

use marbles::SimdLevel;
use marbles::broad::{Boxes, BroadPhase, Pairs, Strategy};

pub type Corners<const D: usize> = ([f32; D], [f32; D]);
pub type Finder<const D: usize> = (String, Box<dyn BroadPhase<D>>);

/// Each of `strategies` on each SIMD back end that this CPU has.
pub fn finders<const D: usize>(strategies: &[Strategy]) -> Vec<Finder<D>> {
    let at_each_level = |&strategy: &Strategy| {
        let is_scalar = matches!(strategy, Strategy::Brute | Strategy::SweepScalar);
        let levels = SimdLevel::available().take(if is_scalar { 1 } else { usize::MAX });
        levels.map(move |level| (format!("{strategy} at {level}"), strategy.build_at(level)))
    };
    strategies.iter().flat_map(at_each_level).collect()
}

pub fn boxes<const D: usize>(corners: &[Corners<D>]) -> Boxes<D> {
    let mut boxes = Boxes::new();
    boxes.set_boxes(corners.iter().copied(), 0.0).unwrap();
    boxes
}

pub fn around<const D: usize>(center: [f32; D], radius: f32) -> Corners<D> {
    (
        center.map(|part| part - radius),
        center.map(|part| part + radius),
    )
}

/// A list and not a set, so that a repeated pair shows.
pub fn sorted_pairs<const D: usize>(
    finder: &mut dyn BroadPhase<D>,
    boxes: &Boxes<D>,
) -> Vec<[u32; 2]> {
    let mut pairs = Pairs::new();
    finder.find_pairs(boxes.view(), &mut pairs).unwrap();
    pairs.sort();
    pairs.as_slice().to_vec()
}

#[track_caller]
pub fn assert_same(found: &[[u32; 2]], wanted: &[[u32; 2]], context: &str) {
    if found != wanted {
        let place = found.iter().zip(wanted).take_while(|(a, b)| a == b).count();
        let (got, want) = (found.get(place), wanted.get(place));
        panic!(
            "{context}: {} pairs, not {}; first {got:?} for {want:?}",
            found.len(),
            wanted.len()
        );
    }
}

/// Holds every finder to the oracle on one frame.
#[track_caller]
pub fn assert_agree<const D: usize>(
    finders: &mut [Finder<D>],
    oracle: Strategy,
    corners: &[Corners<D>],
    context: &str,
) {
    let boxes = boxes(corners);
    let wanted = sorted_pairs(&mut *oracle.build(), &boxes);
    for (name, finder) in finders {
        assert_same(
            &sorted_pairs(&mut **finder, &boxes),
            &wanted,
            &format!("{name}, {D}D, {context}"),
        );
    }
}

pub fn on_threads<R: Send>(threads: usize, work: impl FnOnce() -> R + Send) -> R {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .unwrap()
        .install(work)
}

pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        (((mixed >> 32) * limit as u64) >> 32) as usize
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.below(1 << 24) as f32 / (1 << 24) as f32)
    }

    pub fn point<const D: usize>(&mut self, low: f32, high: f32) -> [f32; D] {
        array::from_fn(|_| self.between(low, high))
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

/// Ways to lay boxes out, each awkward for some method.
#[derive(Clone, Copy, Debug)]
pub enum Layout {
    Uniform,
    /// Whole numbers, so that boxes only just touch and minima tie.
    Lattice,
    Cross,
    FarClusters,
    /// Sizes and distances over many orders of magnitude.
    Scales,
    /// Long thin boxes along each axis, among small ones.
    Needles,
    Points,
    Denormal,
    NearTheLargestFloat,
    /// A few boxes whose sides are the most extreme numbers, among ordinary ones.
    Extremes,
}

impl Layout {
    pub const ALL: [Self; 10] = [
        Self::Uniform,
        Self::Lattice,
        Self::Cross,
        Self::FarClusters,
        Self::Scales,
        Self::Needles,
        Self::Points,
        Self::Denormal,
        Self::NearTheLargestFloat,
        Self::Extremes,
    ];

    pub fn generate<const D: usize>(self, len: usize, random: &mut Random) -> Vec<Corners<D>> {
        let side = 1.4 * (len as f32).powf(1.0 / D as f32);
        (0..len).map(|_| self.one(len, side, random)).collect()
    }

    fn one<const D: usize>(self, len: usize, side: f32, random: &mut Random) -> Corners<D> {
        const EXTREMES: [f32; 10] = [
            f32::MIN,
            -1e30,
            -1.0,
            -1e-45,
            -0.0,
            0.0,
            1e-45,
            f32::MIN_POSITIVE,
            1e30,
            f32::MAX,
        ];
        let (mut center, radius) = (
            random.point::<D>(-side / 2.0, side / 2.0),
            random.between(0.25, 0.5),
        );
        let scaled =
            |center: [f32; D], scale: f32| around(center.map(|part| part * scale), radius * scale);
        match self {
            Self::Lattice => around(center.map(f32::round), 0.5),
            Self::Cross => {
                center = random.point(-3.0, 3.0);
                center[random.below(D)] =
                    random.between(-0.5, 0.5) * len as f32 / 6_f32.powi(D as i32 - 1);
                around(center, radius)
            }
            Self::FarClusters => around(
                center.map(|part| part / 2.0 + random.pick(&[-3e5, 1e6])),
                radius,
            ),
            Self::Scales => scaled(
                center.map(|part| part / 2.0),
                2_f32.powi(random.below(60) as i32 - 30),
            ),
            Self::Needles if random.below(20) == 0 => {
                let (mut min, mut max) = around(center, 0.01);
                let axis = random.below(D);
                (min[axis], max[axis]) = (-side, random.between(0.0, side));
                (min, max)
            }
            Self::Points => around(center.map(|part| (part / 2.0).round()), 0.0),
            Self::Denormal => scaled(center, 1e-43),
            Self::NearTheLargestFloat => scaled(center, f32::MAX / (side / 2.0 + 1.0)),
            Self::Extremes if random.below(len) < 20 => {
                let ends: [[f32; 2]; D] =
                    array::from_fn(|_| [random.pick(&EXTREMES), random.pick(&EXTREMES)]);
                (
                    ends.map(|[a, b]| if a <= b { a } else { b }),
                    ends.map(|[a, b]| if a <= b { b } else { a }),
                )
            }
            Self::Uniform | Self::Needles | Self::Extremes => around(center, radius),
        }
    }
}

/// Moves every box by `step`, except where that would leave the floats.
pub fn flow<const D: usize>(corners: &mut [Corners<D>], step: [f32; D]) {
    for (min, max) in corners {
        for axis in 0..D {
            let (low, high) = (min[axis] + step[axis], max[axis] + step[axis]);
            if low.is_finite() && high.is_finite() {
                (min[axis], max[axis]) = (low, high);
            }
        }
    }
}

/// Moves each box by its own small step, which is the same on every call with the same seed.
pub fn drift<const D: usize>(corners: &mut [Corners<D>], pace: f32, seed: u64) {
    let mut random = Random(seed);
    for (min, max) in corners {
        for axis in 0..D {
            let step = random.between(-pace, pace) * (max[axis] - min[axis]);
            if (min[axis] + step).is_finite() && (max[axis] + step).is_finite() {
                (min[axis], max[axis]) = (min[axis] + step, max[axis] + step);
            }
        }
    }
}

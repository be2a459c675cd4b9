//! Whether a strategy would take too long, judged from parts of the first frame.

use crate::broad::{Boxes, BroadPhase, Pairs};
use crate::lab::meter::Meter;
use crate::lab::verify;

/// Each trial has this many times the bodies of the one before.
const GROWTH: usize = 4;
const FEWEST_BODIES: usize = 500;

/// The seconds that a frame would take, if they are over `limit`, and the largest trial.
///
/// A trial takes evenly spaced rows from the whole scene. Thinning keeps the scene's extent, so
/// a method that suffers from it, as a sweep on one axis does, shows that in its growth.
pub(super) fn too_slow<const D: usize>(
    meter: &Meter,
    make: impl Fn() -> Option<Box<dyn BroadPhase<D>>>,
    frame: &Boxes<D>,
    pairs: &mut Pairs,
    limit: f64,
) -> Option<(f64, usize)> {
    let strides = (1..).map(|power| GROWTH.pow(power));
    let strides: Vec<usize> = strides
        .take_while(|stride| frame.len() / stride >= FEWEST_BODIES)
        .collect();
    let mut part = Boxes::new();
    let mut earlier = None;
    for &stride in strides.iter().rev() {
        part.set_boxes(frame.view().iter().step_by(stride), 0.0)
            .ok()?;
        let mut finder = make()?;
        let mut seconds = f64::INFINITY;
        // The least of three leaves out the first call's set-up, and a hiccup of the machine.
        for _ in 0..3 {
            let (cost, _) = verify::call(meter, &mut *finder, part.view(), pairs).ok()?;
            seconds = seconds.min(cost.time.as_secs_f64());
        }
        let growth = earlier.map_or(1.0, |earlier: f64| (seconds / earlier).log(GROWTH as f64));
        let expected = seconds * (stride as f64).powf(growth.clamp(1.0, 2.0));
        // Far from the full size, only the kindest forecast is trusted.
        let trusted = if stride == GROWTH {
            expected
        } else {
            seconds * stride as f64
        };
        if trusted > limit {
            return Some((expected, part.len()));
        }
        earlier = Some(seconds);
    }
    None
}

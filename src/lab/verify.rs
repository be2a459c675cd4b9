//! Calling a strategy that may be faulty, and naming its fault.

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::meter::{Cost, Meter};
use super::random::Random;
use crate::broad::{BoxesRef, BroadPhase, Neighbour, Pairs, Stats};

/// Left in the buffer before each call, so that an answer is never inherited from another call.
const STALE: [u32; 2] = [u32::MAX - 1, u32::MAX];

/// A digest of a list of pairs that ignores their order, and nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fingerprint {
    pub pairs: usize,
    sum: u64,
}

impl Fingerprint {
    pub(super) fn of(pairs: &Pairs) -> Self {
        let hash = |&[i, j]: &[u32; 2]| Random::new(u64::from(i) << 32 | u64::from(j)).bits();
        let sum = pairs.as_slice().iter().map(hash).fold(0, u64::wrapping_add);
        Self {
            pairs: pairs.len(),
            sum,
        }
    }

    pub(super) fn of_neighbours<const D: usize>(pairs: &[Neighbour<D>]) -> Self {
        let mix = |hash: u64, part: i32| Random::new(hash ^ u64::from(part as u32)).bits();
        let hash = |pair: &Neighbour<D>| {
            pair.shift.into_iter().fold(
                Random::new(u64::from(pair.i) << 32 | u64::from(pair.j)).bits(),
                mix,
            )
        };
        Self {
            pairs: pairs.len(),
            sum: pairs.iter().map(hash).fold(0, u64::wrapping_add),
        }
    }
}

/// One [`timed`] search.
pub(super) fn call<const D: usize>(
    meter: &Meter,
    finder: &mut dyn BroadPhase<D>,
    boxes: BoxesRef<'_, D>,
    pairs: &mut Pairs,
) -> Result<(Cost, Stats), String> {
    pairs.clear();
    // Only a limit of zero refuses it.
    let _ = pairs.push(STALE[0], STALE[1]);
    timed(meter, || finder.find_pairs(boxes, pairs))
}

/// The cost and result of some work. A panic or an error comes back in words.
pub(super) fn timed<T, E: Display>(
    meter: &Meter,
    work: impl FnOnce() -> Result<T, E>,
) -> Result<(Cost, T), String> {
    match catch_unwind(AssertUnwindSafe(|| meter.measure(work))) {
        Ok((cost, Ok(result))) => Ok((cost, result)),
        Ok((_, Err(error))) => Err(failure(error)),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or_else(|| panic.downcast_ref::<&str>().copied());
            Err(format!("it panicked: {}", text.unwrap_or("no message")))
        }
    }
}

/// The words for an error that a strategy returned.
pub(super) fn failure(error: impl Display) -> String {
    format!("it failed: {error}")
}

/// The first fault of `answer`, in words. Each accusation is confirmed on the boxes themselves,
/// so a fault in `reference` is never blamed on the answer.
pub(super) fn fault<const D: usize>(
    boxes: BoxesRef<'_, D>,
    answer: &mut Pairs,
    reference: &Pairs,
) -> Option<String> {
    answer.sort();
    let answer = answer.as_slice();
    let overlaps = |[i, j]: [u32; 2]| {
        i < j && (j as usize) < boxes.len() && {
            let (a, b) = (boxes.get(i as usize), boxes.get(j as usize));
            (0..D).all(|axis| a.0[axis] <= b.1[axis] && b.0[axis] <= a.1[axis])
        }
    };
    if answer.last() == Some(&STALE) {
        return Some("it did not clear the list of pairs".to_owned());
    }
    let invented = || answer.iter().copied().find(|&pair| !overlaps(pair));
    let repeated = || {
        answer
            .windows(2)
            .find(|two| two[0] == two[1])
            .map(|two| two[0])
    };
    let dropped = || {
        let absent = |pair: &[u32; 2]| answer.binary_search(pair).is_err() && overlaps(*pair);
        reference.as_slice().iter().copied().filter(absent).min()
    };
    let (verb, [i, j]) = (invented().map(|pair| ("invented", pair)))
        .or_else(|| repeated().map(|pair| ("repeated", pair)))
        .or_else(|| dropped().map(|pair| ("dropped", pair)))?;
    Some(format!("it {verb} the pair ({i}, {j})"))
}

//! The right answer to each frame, from a strategy other than the one that is checked.

use crate::broad::{BoxesRef, BroadPhase, Pairs, Strategy};
use crate::lab::verify::{self, Fingerprint};
use crate::lab::{Contender, Error};

/// The pair tests that `brute` may spend on one input at one size: some tenths of a second.
const BRUTE_BUDGET: u64 = 200_000_000;
/// Past that budget the first of these is the reference for all others, and the second for the first.
const FALLBACKS: [Strategy; 2] = [Strategy::Bvh, Strategy::Grid];

/// A frame's answer by each fallback, or by `brute` in the place of both.
#[derive(Clone, Copy)]
pub(super) struct Expected {
    answers: [Fingerprint; 2],
    by_brute: bool,
}

impl Expected {
    pub(super) fn pairs(&self) -> usize {
        self.answers[0].pairs
    }

    /// The strategy that `contender` is checked against on this frame, and its answer.
    pub(super) fn reference_for(&self, contender: &Contender) -> (Strategy, Fingerprint) {
        let fallback = fallback_for(contender);
        let reference = if self.by_brute {
            Strategy::Brute
        } else {
            FALLBACKS[fallback]
        };
        (reference, self.answers[fallback])
    }
}

fn fallback_for(contender: &Contender) -> usize {
    usize::from(contender.built_in() == Some(FALLBACKS[0]))
}

pub(super) struct References<const D: usize> {
    brute_budget: u64,
    fallbacks: Vec<Box<dyn BroadPhase<D>>>,
}

impl<const D: usize> References<D> {
    pub(super) fn new(contenders: &[Contender]) -> Self {
        let last = contenders.iter().map(fallback_for).max().unwrap_or(0);
        Self {
            brute_budget: BRUTE_BUDGET,
            fallbacks: FALLBACKS[..=last]
                .iter()
                .map(|fallback| fallback.build())
                .collect(),
        }
    }

    pub(super) fn solve(
        &mut self,
        boxes: BoxesRef<'_, D>,
        pairs: &mut Pairs,
    ) -> Result<Expected, Error> {
        let mut answer = |finder: &mut dyn BroadPhase<D>| {
            let found = finder.find_pairs(boxes, pairs);
            found.map(|_| Fingerprint::of(pairs)).map_err(Error::new)
        };
        let tests = (boxes.len() as u64).pow(2) / 2;
        let by_brute = tests <= self.brute_budget;
        let answers = if by_brute {
            self.brute_budget -= tests;
            [answer(&mut *Strategy::Brute.build())?; 2]
        } else {
            let first = answer(&mut *self.fallbacks[0])?;
            let second = self
                .fallbacks
                .get_mut(1)
                .map(|fallback| answer(&mut **fallback));
            [first, second.transpose()?.unwrap_or(first)]
        };
        Ok(Expected { answers, by_brute })
    }
}

/// What is wrong with an answer that differs from the reference's. Nothing, if the reference erred.
pub(super) fn diagnose<const D: usize>(
    reference: Strategy,
    boxes: BoxesRef<'_, D>,
    answer: &mut Pairs,
) -> Option<String> {
    let mut right = Pairs::with_limit(answer.limit());
    if let Err(error) = reference.build().find_pairs(boxes, &mut right) {
        return Some(format!(
            "it differs from {reference}, which then failed: {error}"
        ));
    }
    verify::fault(boxes, answer, &right)
}

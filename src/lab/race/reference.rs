//! The right answer to each frame, from a strategy other than the one that is checked.

use super::question::{Bodies, Searcher};
use super::settings::Race;
use crate::broad::{Pairs, Strategy};
use crate::lab::Contender;
use crate::lab::meter::Meter;
use crate::lab::verify::Fingerprint;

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
    brute: Searcher<D>,
    fallbacks: Vec<Searcher<D>>,
}

impl<const D: usize> References<D> {
    pub(super) fn new(race: &Race, first: &Bodies<D>) -> Self {
        let last = race.contenders.iter().map(fallback_for).max().unwrap_or(0);
        let searcher = |strategy: &Strategy| {
            Searcher::new(
                strategy.build(),
                Default::default(),
                first,
                race.spheres,
                race.pair_limit,
            )
        };
        Self {
            brute_budget: BRUTE_BUDGET,
            brute: searcher(&Strategy::Brute),
            fallbacks: FALLBACKS[..=last].iter().map(searcher).collect(),
        }
    }

    /// The error is why the frame has no answer.
    pub(super) fn solve(
        &mut self,
        frame: &Bodies<D>,
        pairs: &mut Pairs,
    ) -> Result<Expected, String> {
        let mut answer = |searcher: &mut Searcher<D>| {
            searcher
                .answer(&Meter::default(), frame, pairs)
                .map(|answer| answer.fingerprint)
        };
        let tests = (frame.boxes.len() as u64).pow(2) / 2;
        let by_brute = tests <= self.brute_budget;
        let answers = if by_brute {
            self.brute_budget -= tests;
            [answer(&mut self.brute)?; 2]
        } else {
            let first = answer(&mut self.fallbacks[0])?;
            [first, self.fallbacks.get_mut(1).map_or(Ok(first), answer)?]
        };
        Ok(Expected { answers, by_brute })
    }
}

//! The right answer to each frame, from a strategy other than the one that is judged.

use crate::broad::{BoxesRef, BroadPhase, Pairs, Strategy};
use crate::lab::verify::{self, Fingerprint};
use crate::lab::{Contender, Error};

/// The pair tests that `brute` may spend on one input at one size: some tenths of a second.
const BRUTE_BUDGET: u64 = 200_000_000;
/// Past that budget the first of these judges everyone else, and the second judges the first.
const DEPUTIES: [Strategy; 2] = [Strategy::Bvh, Strategy::Grid];

/// A frame's answer by each deputy, or by `brute` in the place of both.
#[derive(Clone, Copy)]
pub(super) struct Ruling {
    answers: [Fingerprint; 2],
    by_brute: bool,
}

impl Ruling {
    pub(super) fn pairs(&self) -> usize {
        self.answers[0].pairs
    }

    /// The strategy that judges `contender` on this frame, and its answer.
    pub(super) fn upon(&self, contender: &Contender) -> (Strategy, Fingerprint) {
        let deputy = deputy_for(contender);
        let judge = if self.by_brute {
            Strategy::Brute
        } else {
            DEPUTIES[deputy]
        };
        (judge, self.answers[deputy])
    }
}

fn deputy_for(contender: &Contender) -> usize {
    usize::from(contender.built_in() == Some(DEPUTIES[0]))
}

pub(super) struct Referee<const D: usize> {
    brute_budget: u64,
    deputies: Vec<Box<dyn BroadPhase<D>>>,
}

impl<const D: usize> Referee<D> {
    pub(super) fn new(contenders: &[Contender]) -> Self {
        let last = contenders.iter().map(deputy_for).max().unwrap_or(0);
        Self {
            brute_budget: BRUTE_BUDGET,
            deputies: DEPUTIES[..=last]
                .iter()
                .map(|deputy| deputy.build())
                .collect(),
        }
    }

    pub(super) fn rule(
        &mut self,
        boxes: BoxesRef<'_, D>,
        pairs: &mut Pairs,
    ) -> Result<Ruling, Error> {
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
            let first = answer(&mut *self.deputies[0])?;
            let second = self.deputies.get_mut(1).map(|deputy| answer(&mut **deputy));
            [first, second.transpose()?.unwrap_or(first)]
        };
        Ok(Ruling { answers, by_brute })
    }
}

/// What is wrong with an answer that differs from the judge's. Nothing, if the judge erred.
pub(super) fn appeal<const D: usize>(
    judge: Strategy,
    boxes: BoxesRef<'_, D>,
    answer: &mut Pairs,
) -> Option<String> {
    let mut reference = Pairs::with_limit(answer.limit());
    if let Err(error) = judge.build().find_pairs(boxes, &mut reference) {
        return Some(format!(
            "it differs from {judge}, which then failed: {error}"
        ));
    }
    verify::fault(boxes, answer, &reference)
}

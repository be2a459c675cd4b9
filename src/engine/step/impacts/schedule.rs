//! The passes that resolve a step's impacts, chosen by how many it is expected to hold.
//!
//! The step is cut into *rounds*. In each, a node scans its pairs, resolves the independent bounces in lanes,
//! and queues the rest. The blocks go first, and then each branch looks across its two halves for what their
//! deflected bodies now hit. So an impact is late by a round at most. In a hot crowd, the pairs are listed anew
//! for each *window* of a few rounds.

use super::rows::Work;
use crate::engine::step::scheduler::BLOCK;
use crate::engine::step::tuning::{
    IMPACT_WORK, IMPACTS_A_ROUND, ORDERED_IMPACTS, RELISTING, ROUNDS, SEARCH_WORK, WINDOW_ROUNDS,
};

/// What the earlier stages say of a set's impacts.
#[derive(Clone, Copy, Default)]
pub(super) struct Forecast {
    pub(super) dimensions: usize,
    pub(super) bodies: usize,
    /// Whether its bodies meet each other, and whether any is too fast for its box.
    pub(super) has_pairs: bool,
    pub(super) any_fast: bool,
    /// The pairs that meet, and those of them that throw a body out of its box.
    pub(super) meeting: usize,
    pub(super) scattering: usize,
}

/// One walk over the set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pass {
    /// Bullets cross many blocks in a round, so they go first, in one queue for the whole set and step.
    Bullets,
    /// Gives the bodies their boxes for a window, and lists their pairs.
    Open(Window),
    Round {
        number: u8,
        source: Source,
    },
}

/// What a node must take in before a round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Source {
    /// The boxes and the obstacles that were listed for the whole step.
    Step,
    /// The pairs of the window that has just been opened.
    Window,
    Nothing,
}

#[derive(Clone, Copy)]
pub(super) struct Schedule {
    pub(super) rounds: u8,
    /// Whether deflected bodies are left to the next scan of the listed pairs. If not, each one
    /// searches, and impacts come in strict order of time.
    pub(super) rescans: bool,
    /// Whether bodies of different blocks can meet.
    pub(super) has_branches: bool,
    has_bullets: bool,
    /// The rounds in a window, if there are windows.
    pub(super) window: Option<u8>,
}

impl Schedule {
    pub(super) fn new(forecast: Forecast) -> Self {
        let scale = (forecast.bodies as f32).max(ORDERED_IMPACTS / IMPACTS_A_ROUND);
        let wanted =
            ((forecast.meeting as f32 / (IMPACTS_A_ROUND * scale)).ceil() as u8).clamp(1, ROUNDS);
        let windows = wanted.div_ceil(WINDOW_ROUNDS[forecast.dimensions - 2]);
        let has_branches = forecast.has_pairs && forecast.bodies > BLOCK;
        let rescans = has_branches || wanted > 1;
        let relists = rescans && forecast.scattering as f32 > RELISTING * scale;
        let window = relists.then_some(wanted.div_ceil(windows));
        Self {
            rounds: window.map_or(wanted, |rounds| rounds * windows),
            rescans,
            has_branches,
            has_bullets: has_branches && forecast.any_fast && !relists,
            window,
        }
    }

    pub(super) fn passes(self) -> impl Iterator<Item = Pass> {
        let rounds = (1..=self.rounds).flat_map(move |number| {
            let opens = self.window.filter(|&len| (number - 1).is_multiple_of(len));
            let window = opens.map(|len| Window {
                start: self.end_of(number - 1),
                end: self.end_of(number - 1 + len),
            });
            let source = match window {
                Some(_) => Source::Window,
                None if number == 1 && !self.has_bullets => Source::Step,
                None => Source::Nothing,
            };
            window
                .map(Pass::Open)
                .into_iter()
                .chain([Pass::Round { number, source }])
        });
        self.has_bullets
            .then_some(Pass::Bullets)
            .into_iter()
            .chain(rounds)
    }

    pub(super) fn round(self, number: u8, rescans: bool) -> Round {
        let window_end = (self.window).map(|len| self.end_of(number.next_multiple_of(len)));
        Round::new(number, self.rounds, rescans, window_end)
    }

    fn end_of(self, number: u8) -> f32 {
        f32::from(number) / f32::from(self.rounds)
    }
}

/// A stretch of the step, in shares of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Window {
    pub(super) start: f32,
    pub(super) end: f32,
}

/// A stretch of the step.
#[derive(Clone, Copy)]
pub(super) struct Round {
    pub(super) number: u8,
    pub(super) end: f32,
    /// Whether the listed pairs will be scanned again. If so, a deflected body that stays in its
    /// box need not search.
    pub(super) rescans: bool,
    /// If pairs are listed anew for windows of the step: the end of this one.
    pub(super) window_end: Option<f32>,
    /// The work that a block may have done by then.
    pub(super) allowance: Work,
}

impl Round {
    /// No other round has its number, since a queue for the whole set leaves nothing to search across.
    pub(super) const WHOLE_STEP: Self = Self {
        number: u8::MAX,
        end: 1.0,
        rescans: false,
        window_end: None,
        allowance: Work {
            searched: SEARCH_WORK * BLOCK as u32,
            impacts: IMPACT_WORK * BLOCK as u32,
            searched_in: 0,
        },
    };

    /// `number` counts from 1.
    fn new(number: u8, rounds: u8, rescans: bool, window_end: Option<f32>) -> Self {
        let (done, all) = (u32::from(number), u32::from(rounds));
        let whole = Self::WHOLE_STEP.allowance;
        // A third is there from the start, for impacts that all come at once.
        let so_far = |work: u32| work * (all + 2 * done) / (3 * all);
        Self {
            number,
            end: done as f32 / all as f32,
            rescans,
            window_end,
            allowance: Work {
                searched: so_far(whole.searched),
                impacts: so_far(whole.impacts),
                ..whole
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(bodies: usize, any_fast: bool, [meeting, scattering]: [usize; 2]) -> Vec<Pass> {
        Schedule::new(Forecast {
            dimensions: 2,
            bodies,
            has_pairs: true,
            any_fast,
            meeting,
            scattering,
        })
        .passes()
        .collect()
    }

    fn round(number: u8, source: Source) -> Pass {
        Pass::Round { number, source }
    }

    #[test]
    fn a_small_world_has_one_round_in_strict_order_even_with_bullets() {
        assert_eq!(passes(500, true, [20, 20]), [round(1, Source::Step)]);
    }

    #[test]
    fn bullets_go_first_in_a_large_world() {
        assert_eq!(
            passes(10_000, true, [20, 20]),
            [Pass::Bullets, round(1, Source::Nothing)]
        );
    }

    #[test]
    fn windows_cover_the_step_of_a_hot_crowd_and_hold_whole_rounds() {
        for meeting in (1000..30_000).step_by(700) {
            let (passes, mut reached) = (passes(10_000, true, [meeting, meeting]), 0.0);
            for pair in passes.windows(2) {
                if let Pass::Open(window) = pair[0] {
                    assert!(
                        window.start == reached
                            && matches!(
                                pair[1],
                                Pass::Round {
                                    source: Source::Window,
                                    ..
                                }
                            )
                    );
                    reached = window.end;
                }
            }
            assert!(
                reached == 1.0 && !passes.contains(&Pass::Bullets),
                "{passes:?}"
            );
        }
    }

    #[test]
    fn the_allowance_grows_to_the_whole_by_the_last_round() {
        let allowed =
            [1, 2, 3, 4].map(|number| Round::new(number, 4, true, None).allowance.impacts);
        assert!(allowed.is_sorted() && allowed[3] == Round::WHOLE_STEP.allowance.impacts);
    }
}

//! What the impacts stage keeps for each body and each block during a step.

use crate::engine::space::Space;
use crate::engine::step::context::Context;
use crate::engine::step::level::Obstacle;
use crate::engine::step::scheduler::{PerBlock, Rows, rows};
use crate::engine::step::solver_set::{SolverRows, SolverSet};
use crate::engine::step::tuning::IMPACTS;
use crate::geometry::Precise;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ImpactState {
    /// Changes whenever the path does, which voids what was predicted from it.
    pub(super) generation: u16,
    /// Its impacts with bodies of at least half its mass, and with obstacles.
    pub(super) with_bodies: u8,
    pub(super) with_obstacles: u8,
    /// The number of the round in which it last searched, or 0.
    pub(super) searched_in: u8,
    /// Whether it may meet a body that it is not listed with.
    pub(super) is_unlisted: bool,
    /// Whether it is followed through the whole set. Only its own count of impacts then bounds its work.
    pub(super) is_bullet: bool,
    /// Whether an obstacle may reach into its box.
    pub(super) near_obstacle: bool,
    /// Whether an obstacle may lie on its path.
    pub(super) obstructed: bool,
    /// Whether an impact with a body has been queued for its present path.
    pub(super) is_queued: bool,
    /// While lanes are filled: whether it has an earlier meeting.
    pub(super) is_claimed: bool,
    /// Whether a wall that moves has hit it, and whether one has set its present path to keep up.
    pub(super) is_driven: bool,
    pub(super) is_carried: bool,
}

impl ImpactState {
    #[inline]
    pub(super) fn change_path(&mut self) {
        (self.generation, self.is_queued) = (self.generation.wrapping_add(1), false);
        self.is_carried = false;
    }

    /// Whether it goes through an obstacle, because a wall that moves leaves it no choice. It does not
    /// wait for a sleeper, and when squeezed it gives up first bodies and last the walls that stand still.
    #[inline]
    pub(super) fn passes<S: Space>(
        self,
        obstacle: &Obstacle<'_, S>,
        is_sleeper: impl Fn() -> bool,
    ) -> bool {
        self.is_driven
            && match (obstacle.sweep, obstacle.is_wall()) {
                (Some(_), _) => self.is_carried || self.with_obstacles == u8::MAX,
                (None, is_wall) => !is_wall && (self.with_obstacles > IMPACTS || is_sleeper()),
            }
    }

    /// Forgets what was known of the last box.
    pub(super) fn open_window(&mut self) {
        (self.searched_in, self.is_unlisted) = (0, false);
        (self.near_obstacle, self.obstructed) = (false, false);
    }
}

/// What a block spends on impacts between bodies.
#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    /// The clusters and bodies that searches came across.
    pub(super) searched: u32,
    pub(super) impacts: u32,
    /// The number of the round in which any of its bodies last searched, or 0.
    pub(super) searched_in: u8,
}

rows! {
    pub(super) struct ImpactRows<'a, S: Space> {
        pub(super) bodies: SolverRows<'a, S>,
        pub(super) states: &'a mut [ImpactState],
        pub(super) work: PerBlock<'a, Work>,
    }
}

impl<'a, S: Space> ImpactRows<'a, S> {
    pub(super) fn new(
        set: &'a mut SolverSet<S>,
        states: &'a mut [ImpactState],
        work: &'a mut [Work],
    ) -> Self {
        Self {
            bodies: set.rows(),
            states,
            work: PerBlock(work),
        }
    }

    pub(super) fn reset(&mut self) {
        self.states.fill(ImpactState::default());
        self.work.0.fill(Work::default());
    }

    pub(super) fn preload(&self, context: &Context<'_, S>) {
        context.preload(self.bodies.balls);
        context.preload(self.bodies.paths);
        context.preload(self.bodies.motions);
        context.preload(self.states);
        let boxes = &self.bodies.boxes.bodies;
        boxes
            .min
            .as_ref()
            .iter()
            .chain(boxes.max.as_ref())
            .for_each(|side| context.preload(side));
    }

    /// Counts an impact against each body that takes a fair share of it, so that dust never uses up
    /// a giant's allowance. Returns the lighter body's state.
    #[inline]
    pub(super) fn count_impact(&mut self, a: usize, b: usize) -> ImpactState {
        let [of_a, of_b] = [a, b].map(|row| self.bodies.motions[row].get().inverse_mass);
        for (row, own, other) in [(a, of_a, of_b), (b, of_b, of_a)] {
            let count = &mut self.states[row].with_bodies;
            *count = count.saturating_add(u8::from(own >= 0.5 * other));
        }
        self.states[if of_a >= of_b { a } else { b }]
    }

    /// Adds `change` to a body's velocity at `time`, and turns its path to match.
    pub(super) fn deflect(&mut self, row: usize, time: f64, change: Precise<S>, dt: f32) {
        let (body, bodies) = (self.bodies.trajectory(row), &mut self.bodies);
        let time = time.max(body.start);
        bodies.balls[row].update(|ball| ball.center = body.at(time).rounded());
        bodies.paths[row].update(|path| {
            (path.displacement, path.start) = (
                (body.displacement + change * dt.into()).rounded(),
                time as f32,
            )
        });
        bodies.motions[row].update(|motion| motion.velocity += change.rounded());
        self.states[row].change_path();
    }

    pub(super) fn any_deflected(&self) -> bool {
        self.states.iter().any(|state| state.generation != 0)
    }
}

//! A world's settings.

use super::boundary::check_reserved;
use super::status::{Checked, Refusal};
use super::values::{MarblesVec2, convert};
use crate::Solver;
use crate::count::Components;
use crate::generic::{D2, Dimension, Settings};

/// The solver that holds piles, sleeps and collides continuously.
pub const MARBLES_SOLVER_SUBSTEP: u32 = 0;
/// The solver that visits each pair once.
pub const MARBLES_SOLVER_SINGLE_PASS: u32 = 1;

/// The physics of a world. Start from marbles_settings_default.
#[repr(C)]
pub struct MarblesSettings {
    /// In a 3D world, its x and y.
    pub gravity: MarblesVec2,
    /// One of MARBLES_SOLVER_*.
    pub solver: u32,
    pub substeps: u32,
    pub iterations: u32,
    /// Slower impacts do not bounce.
    pub bounce_threshold: f32,
    /// Rates of decay, per second.
    pub linear_damping: f32,
    pub angular_damping: f32,
    /// The share of an overlap that the single-pass solver removes, and the overlap that it leaves.
    pub correction: f32,
    pub slop: f32,
    /// A step with more pairs is refused.
    pub pair_limit: usize,
    pub sleep: bool,
    pub continuous: bool,
    pub reserved: [u64; 8],
}

/// Builds either struct from the other, given the fields that differ between them.
macro_rules! convert_settings {
    ($from:ident => $to:ident { $($rest:tt)* }) => {
        convert!($from => $to {
            substeps, iterations, bounce_threshold, linear_damping, angular_damping,
            correction, slop, pair_limit, sleep, continuous; $($rest)*
        })
    };
}

impl<S: Dimension> From<Settings<S>> for MarblesSettings {
    fn from(settings: Settings<S>) -> Self {
        let solver = match settings.solver {
            Solver::Substep => MARBLES_SOLVER_SUBSTEP,
            Solver::SinglePass => MARBLES_SOLVER_SINGLE_PASS,
        };
        let [x, y] = [0, 1].map(|axis| settings.gravity.at(axis));
        convert_settings!(settings => Self { gravity: MarblesVec2 { x, y }, solver, reserved: [0; 8] })
    }
}

impl MarblesSettings {
    /// Gravity along z and the layers that have events are those of `before`.
    pub(super) fn checked<S: Dimension>(&self, before: &Settings<S>) -> Checked<Settings<S>> {
        check_reserved(&self.reserved)?;
        let solver = match self.solver {
            MARBLES_SOLVER_SUBSTEP => Solver::Substep,
            MARBLES_SOLVER_SINGLE_PASS => Solver::SinglePass,
            other => {
                return Err(Refusal::invalid(format!(
                    "solver is {other}, which is no MARBLES_SOLVER_*"
                )));
            }
        };
        let given = [self.gravity.x, self.gravity.y];
        let gravity =
            S::Vector::from_fn(|axis| *given.get(axis).unwrap_or(&before.gravity.at(axis)));
        Ok(
            convert_settings!(self => Settings { gravity, solver, event_layers: before.event_layers }),
        )
    }
}

/// Gravity (0, -10) and the substep solver, with sleep and continuous collision.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_settings_default() -> MarblesSettings {
    Settings::<D2>::default().into()
}

//! The length of step that contacts are tuned to.
//!
//! A contact is as stiff as its step allows. If that followed each `dt`, a pile would spring up in
//! a short step and sink in a long one. So it follows the longest of the recent steps, and slowly.

/// The most that one long step raises it by, so that a hitch leaves no lasting softness.
const RISE: f32 = 1.1;
/// After this many shorter steps in a row, it falls by `FALL` with each.
const PATIENCE: u32 = 120;
const FALL: f32 = 0.98;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cadence {
    /// 0 before the first step.
    pub(crate) dt: f32,
    pub(crate) shorter_steps: u32,
}

impl Cadence {
    pub(crate) fn record(&mut self, dt: f32) {
        if self.dt == 0.0 {
            self.dt = dt;
        } else if dt >= self.dt {
            (self.dt, self.shorter_steps) = (dt.min(self.dt * RISE), 0);
        } else if self.shorter_steps < PATIENCE {
            self.shorter_steps += 1;
        } else {
            self.dt = dt.max(self.dt * FALL);
        }
    }
}

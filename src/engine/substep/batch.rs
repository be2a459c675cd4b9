//! Soft contacts in lanes, and the kernel that solves them.
//!
//! Impulses are kept as the change in relative velocity that they cause, of which each body takes
//! its share. So no mass, however extreme, enters the arithmetic.

use crate::engine::tuning::DAMPING;
use crate::simd::{Floats, Lanes, MAX_WIDTH, Mask, Record, Records};

pub(super) type Column<T> = [T; MAX_WIDTH];

/// Contacts that share no body, so that any width of lanes solves them alike.
///
/// Lanes past `len` repeat the last contact, and so write what it writes.
#[derive(Clone, Default)]
#[repr(C, align(64))]
pub(super) struct Batch<S> {
    /// The body that remembers the load.
    pub(super) a: Column<u32>,
    /// From `a` toward the other side. It is fixed for the step.
    pub(super) normal: [Column<f32>; 2],
    /// Along the normal, at the start of the step and now.
    pub(super) first_gap: Column<f32>,
    pub(super) gap: Column<f32>,
    pub(super) friction: Column<f32>,
    pub(super) push_out: Column<f32>,
    /// Along the normal and the tangent, in the current sub-step.
    pub(super) impulse: [Column<f32>; 2],
    pub(super) side: S,
    pub(super) len: usize,
}

impl<S> Batch<S> {
    /// Starts a contact from the load that it carried a step ago. `h` is the length of a sub-step.
    #[inline(always)]
    pub(super) fn start_from(&mut self, lane: usize, [normal, tangent]: [f32; 2], h: f32) {
        (self.impulse[0][lane], self.impulse[1][lane]) = (normal * h, tangent * h);
    }
}

/// The other side of contacts within a flock.
#[derive(Clone, Default)]
pub(super) struct Partner {
    pub(super) b: Column<u32>,
}

/// The other side of contacts with obstacles.
#[derive(Clone, Default)]
pub(super) struct Surface {
    /// Places in the node's anchors.
    pub(super) anchor: Column<u32>,
    /// Along the normal and the tangent.
    pub(super) velocity: [Column<f32>; 2],
}

pub(super) trait Side {
    /// The bodies there, unless it is an obstacle.
    fn bodies(&self) -> Result<&Partner, &Surface>;
}

impl Side for Partner {
    #[inline(always)]
    fn bodies(&self) -> Result<&Partner, &Surface> {
        Ok(self)
    }
}

impl Side for Surface {
    #[inline(always)]
    fn bodies(&self) -> Result<&Partner, &Surface> {
        Err(self)
    }
}

/// What a pass over the contacts does.
#[derive(Clone, Copy)]
pub(super) enum Pass {
    /// Applies the impulses that they already hold.
    Warm,
    /// Solves them as damped springs, which push overlaps out.
    Spring(Spring),
    /// Measures the gaps `elapsed` seconds into the step, and takes back the speed of pushing out.
    Relax { elapsed: f32 },
}

/// An implicit damped spring, as its effect in one sub-step.
#[derive(Clone, Copy)]
pub(super) struct Spring {
    /// The share of an overlap that it aims to remove.
    rate: f32,
    /// The share of its impulse that it gives up.
    softness: f32,
}

impl Spring {
    /// `stiffness` is in oscillations a sub-step.
    pub(super) const fn new(stiffness: f32) -> Self {
        let turn = std::f32::consts::TAU * stiffness;
        let resistance = 2.0 * DAMPING + turn;
        Self {
            rate: turn / resistance,
            softness: 1.0 / (1.0 + turn * resistance),
        }
    }
}

/// Runs `pass` over `batches` in order. `h` is the length of a sub-step.
#[inline(always)]
pub(super) fn run<L: Records, S: Side>(
    lanes: L,
    pass: Pass,
    h: f32,
    batches: &mut [Batch<S>],
    motion: &mut [Record],
    path: &[Record],
) {
    let (zero, per_h) = (lanes.splat(0.0), lanes.splat(1.0 / h));
    for batch in batches {
        for lane in (0..MAX_WIDTH).step_by(L::WIDTH) {
            if lane > 0 && lane >= batch.len {
                break;
            }
            macro_rules! load {
                ($column:expr) => {
                    lanes.load(&$column[lane..])
                };
            }
            let (side, a) = (batch.side.bodies(), &batch.a[lane..]);
            let (nx, ny) = (load!(batch.normal[0]), load!(batch.normal[1]));
            let [ax, ay, a_rim, a_weight] = lanes.gather(motion, a);
            let [bx, by, b_rim, b_weight] = match side {
                Ok(partner) => lanes.gather(motion, &partner.b[lane..]),
                Err(_) => [zero; 4],
            };
            let (mut parting, mut sliding) = (
                (bx - ax) * nx + (by - ay) * ny,
                (by - ay) * nx - (bx - ax) * ny - (a_rim + b_rim),
            );
            if let Err(surface) = side {
                (parting, sliding) = (
                    parting + load!(surface.velocity[0]),
                    sliding + load!(surface.velocity[1]),
                );
            }

            let (held, gripped) = (load!(batch.impulse[0]), load!(batch.impulse[1]));
            let wanted = match pass {
                Pass::Warm => None,
                Pass::Spring(spring) => {
                    let speed = load!(batch.gap) * per_h;
                    let rigid = held - parting - speed;
                    let bias = (speed * lanes.splat(spring.rate)).max(-load!(batch.push_out));
                    Some(speed.gt(zero).select(
                        rigid,
                        (held - parting - bias) * lanes.splat(1.0 - spring.softness),
                    ))
                }
                Pass::Relax { elapsed } => {
                    let [ax, ay, ..] = lanes.gather(path, a);
                    let parted = match side {
                        Ok(partner) => {
                            let [bx, by, ..] = lanes.gather(path, &partner.b[lane..]);
                            (bx - ax) * nx + (by - ay) * ny
                        }
                        Err(surface) => {
                            load!(surface.velocity[0]) * lanes.splat(elapsed) - (ax * nx + ay * ny)
                        }
                    };
                    let gap = load!(batch.first_gap) + parted;
                    gap.store(&mut batch.gap[lane..]);
                    Some(held - parting - gap.max(zero) * per_h)
                }
            };
            let (push, grip) = match wanted {
                None => (held, gripped),
                Some(wanted) => {
                    let normal = wanted.max(zero);
                    let tangent = friction::<L>(
                        gripped - sliding * lanes.splat(1.0 / 3.0),
                        normal * load!(batch.friction),
                    );
                    normal.store(&mut batch.impulse[0][lane..]);
                    tangent.store(&mut batch.impulse[1][lane..]);
                    (normal - held, tangent - gripped)
                }
            };

            // A solid disc's rim takes twice the change that its centre does, hence the 3 above.
            let (x, y, turn) = (push * nx - grip * ny, push * ny + grip * nx, grip + grip);
            match side {
                Ok(partner) => {
                    let mass = lanes.splat(1.0) / (a_weight + b_weight);
                    let (of_a, of_b) = (a_weight * mass, b_weight * mass);
                    lanes.scatter(
                        [ax - x * of_a, ay - y * of_a, a_rim - turn * of_a, a_weight],
                        motion,
                        a,
                    );
                    lanes.scatter(
                        [bx + x * of_b, by + y * of_b, b_rim - turn * of_b, b_weight],
                        motion,
                        &partner.b[lane..],
                    );
                }
                Err(_) => lanes.scatter([ax - x, ay - y, a_rim - turn, a_weight], motion, a),
            }
        }
    }
}

#[inline(always)]
fn friction<L: Lanes>(wanted: L::Floats, limit: L::Floats) -> L::Floats {
    wanted.min(limit).max(-limit)
}

//! Soft contacts in lanes, and the kernel that solves them.
//!
//! Impulses are kept as the change in relative velocity that they cause, of which each body takes
//! its share. So no mass, however extreme, enters the arithmetic.

use crate::engine::tuning::DAMPING;
use crate::simd::{Floats, Lanes, MAX_WIDTH, Mask, Picks, Record, Records};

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
    /// Starts the contacts from the loads of a step ago, which `impulse` holds. `h` is the length
    /// of a sub-step.
    #[inline(always)]
    pub(super) fn loads_to_impulses(&mut self, h: f32) {
        self.impulse
            .as_flattened_mut()
            .iter_mut()
            .for_each(|load| *load *= h);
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
    const { assert!(L::WIDTH == MAX_WIDTH || 2 * L::WIDTH == MAX_WIDTH) };
    let (len, path, per_h) = (motion.len(), &path[..motion.len()], lanes.splat(1.0 / h));
    for batch in batches {
        let low = Places::of(lanes, batch, 0, len);
        if L::WIDTH == MAX_WIDTH {
            let mut ends = low.gather(lanes, motion, path, pass);
            ends.solve(lanes, batch, 0, pass, per_h);
            low.scatter(lanes, ends, motion);
            continue;
        }
        // Two narrow vectors go through each stage together, so that their latencies overlap.
        let high = Places::of(lanes, batch, L::WIDTH, len);
        let mut low_ends = low.gather(lanes, motion, path, pass);
        let mut high_ends = high.gather(lanes, motion, path, pass);
        low_ends.solve(lanes, batch, 0, pass, per_h);
        high_ends.solve(lanes, batch, L::WIDTH, pass, per_h);
        low.scatter(lanes, low_ends, motion);
        high.scatter(lanes, high_ends, motion);
    }
}

/// Where the bodies of one vector of contacts are.
struct Places<L> {
    a: Picks<L>,
    b: Option<Picks<L>>,
}

/// Their state. An obstacle's is zero.
struct Ends<L: Lanes> {
    motion: [[L::Floats; 4]; 2],
    /// How far `b` has moved in this step, seen from `a`. Only a relaxation needs it.
    moved: [L::Floats; 2],
}

impl<L: Records> Places<L> {
    #[inline(always)]
    fn of<S: Side>(lanes: L, batch: &Batch<S>, lane: usize, len: usize) -> Self {
        Self {
            a: Picks::new(lanes, &batch.a[lane..], len),
            b: match batch.side.bodies() {
                Ok(partner) => Some(Picks::new(lanes, &partner.b[lane..], len)),
                Err(_) => None,
            },
        }
    }

    #[inline(always)]
    fn records(&self, lanes: L, from: &[Record]) -> [[L::Floats; 4]; 2] {
        match &self.b {
            Some(b) => [lanes.gather(from, &self.a), lanes.gather(from, b)],
            None => [lanes.gather(from, &self.a), [lanes.splat(0.0); 4]],
        }
    }

    #[inline(always)]
    fn gather(&self, lanes: L, motion: &[Record], path: &[Record], pass: Pass) -> Ends<L> {
        let mut moved = [lanes.splat(0.0); 2];
        if let Pass::Relax { .. } = pass {
            let [[ax, ay, ..], [bx, by, ..]] = self.records(lanes, path);
            moved = [bx - ax, by - ay];
        }
        Ends {
            motion: self.records(lanes, motion),
            moved,
        }
    }

    #[inline(always)]
    fn scatter(&self, lanes: L, ends: Ends<L>, motion: &mut [Record]) {
        lanes.scatter(ends.motion[0], motion, &self.a);
        if let Some(b) = &self.b {
            lanes.scatter(ends.motion[1], motion, b);
        }
    }
}

impl<L: Lanes> Ends<L> {
    /// Updates the impulses of the contacts from `lane` on, and applies the change.
    #[inline(always)]
    fn solve<S: Side>(
        &mut self,
        lanes: L,
        batch: &mut Batch<S>,
        lane: usize,
        pass: Pass,
        per_h: L::Floats,
    ) {
        macro_rules! load {
            ($column:expr) => {
                lanes.load(&$column[lane..])
            };
        }
        let (zero, surface) = (lanes.splat(0.0), batch.side.bodies().err());
        let [[ax, ay, a_rim, a_weight], [bx, by, b_rim, b_weight]] = self.motion;
        let (nx, ny) = (load!(batch.normal[0]), load!(batch.normal[1]));
        let mut parting = (bx - ax) * nx + (by - ay) * ny;
        let mut sliding = (by - ay) * nx - (bx - ax) * ny - (a_rim + b_rim);
        if let Some(surface) = surface {
            parting = parting + load!(surface.velocity[0]);
            sliding = sliding + load!(surface.velocity[1]);
        }

        let (held, gripped) = (load!(batch.impulse[0]), load!(batch.impulse[1]));
        let wanted = match pass {
            Pass::Warm => None,
            Pass::Spring(spring) => {
                let speed = load!(batch.gap) * per_h;
                let rigid = held - parting - speed;
                let bias = (speed * lanes.splat(spring.rate)).max(-load!(batch.push_out));
                let soft = (held - parting - bias) * lanes.splat(1.0 - spring.softness);
                Some(speed.gt(zero).select(rigid, soft))
            }
            Pass::Relax { elapsed } => {
                let mut parted = self.moved[0] * nx + self.moved[1] * ny;
                if let Some(surface) = surface {
                    parted = parted + load!(surface.velocity[0]) * lanes.splat(elapsed);
                }
                let gap = load!(batch.first_gap) + parted;
                gap.store(&mut batch.gap[lane..]);
                Some(held - parting - gap.max(zero) * per_h)
            }
        };
        let (push, grip) = match wanted {
            None => (held, gripped),
            Some(wanted) => {
                let normal = wanted.max(zero);
                let limit = normal * load!(batch.friction);
                let tangent = (gripped - sliding * lanes.splat(1.0 / 3.0))
                    .min(limit)
                    .max(-limit);
                normal.store(&mut batch.impulse[0][lane..]);
                tangent.store(&mut batch.impulse[1][lane..]);
                (normal - held, tangent - gripped)
            }
        };

        // A solid disc's rim takes twice the change that its centre does, hence the 3 above.
        let (x, y, turn) = (push * nx - grip * ny, push * ny + grip * nx, grip + grip);
        if surface.is_some() {
            self.motion[0] = [ax - x, ay - y, a_rim - turn, a_weight];
            return;
        }
        let mass = lanes.splat(1.0) / (a_weight + b_weight);
        let (of_a, of_b) = (a_weight * mass, b_weight * mass);
        self.motion = [
            [ax - x * of_a, ay - y * of_a, a_rim - turn * of_a, a_weight],
            [bx + x * of_b, by + y * of_b, b_rim - turn * of_b, b_weight],
        ];
    }
}

//! The single-pass solver: move, then visit each pair once.

mod order;

use bumpalo::Bump;

use super::bodies::{Bodies, Region};
use super::columns::Columns;
use super::integrate::integrate_columns;
use super::level::{Level, Wall};
use super::limits::HUGE;
use super::report::{Stage, Tally};
use super::role::Relation;
use super::world::{State, Tools};
use super::{ContactEvent, Error, Settings, Target};
use crate::broad::BoxesRef;
use crate::broad::circles::widened;
use crate::{SimdLevel, Vec2};
use order::{OrderedPair, in_order};

pub(super) fn step(
    state: &mut State,
    tools: &mut Tools,
    dt: f32,
    tally: &mut Tally,
) -> Result<(), Error> {
    let State {
        bodies,
        level,
        settings,
        touches,
        ..
    } = state;
    let Tools {
        arena,
        broad_phase,
        pairs,
        simd,
        seen,
        ..
    } = tools;
    let (arena, awake) = (&*arena.fresh(), bodies.awake());
    let before =
        motion(&mut bodies.columns).map(|column| &*arena.alloc_slice_copy(&column[..awake]));

    let mut find_pairs = || {
        integrate(bodies, *simd, settings.gravity, dt)?;
        tally.finish(Stage::Integrate);
        let boxes = boxes(bodies, arena);
        tally.report.tests = broad_phase.find_pairs(boxes, pairs)?.tests;
        tally.finish(Stage::BroadPhase);
        in_order(bodies, boxes, pairs, arena, &mut tally.report.tests)
    };
    let ordered = find_pairs().inspect_err(|_| {
        for (column, before) in motion(&mut bodies.columns).into_iter().zip(before) {
            column[..awake].copy_from_slice(before);
        }
    })?;
    tally.report.pairs = ordered.len();
    tally.finish(Stage::Contacts);

    let mut pass = Pass {
        bodies,
        settings,
        seen: touches.enabled.then_some(seen),
        contacts: 0,
    };
    pass.solve_pairs(ordered);
    tally.finish(Stage::Solve);
    tally.report.tests += pass.solve_level(level);
    tally.report.contacts = pass.contacts;
    bodies.columns.ax[..awake].fill(0.0);
    bodies.columns.ay[..awake].fill(0.0);
    tally.finish(Stage::Level);
    Ok(())
}

fn motion(columns: &mut Columns) -> [&mut [f32]; 4] {
    [
        &mut columns.x,
        &mut columns.y,
        &mut columns.vx,
        &mut columns.vy,
    ]
}

#[inline(never)]
fn integrate(bodies: &mut Bodies, simd: SimdLevel, gravity: Vec2, dt: f32) -> Result<(), Error> {
    for region in Region::AWAKE {
        let (
            rows,
            Columns {
                x,
                y,
                vx,
                vy,
                ax,
                ay,
                id,
                ..
            },
        ) = (bodies.range(region), &mut bodies.columns);
        let gravity = if region == Region::Kinematic {
            Vec2::ZERO
        } else {
            gravity
        };
        let [x, y, vx, vy, ax, ay] = [x, y, vx, vy, ax, ay].map(|column| &mut column[rows.clone()]);
        integrate_columns(simd, [x, y], [vx, vy], [ax, ay], gravity, dt);
        let top_speed = HUGE / dt.max(1.0);
        let in_range = |(vx, vy): (&f32, &f32)| (vx.abs() <= top_speed) & (vy.abs() <= top_speed);
        let mut velocities = vx.iter().zip(&*vy);
        if !velocities
            .clone()
            .fold(true, |all, velocity| all & in_range(velocity))
        {
            let row = velocities
                .position(|velocity| !in_range(velocity))
                .unwrap_or_default();
            return Err(Error::TooFast(id[rows.start + row]));
        }
    }
    Ok(())
}

#[inline(never)]
fn boxes<'a>(bodies: &Bodies, arena: &'a Bump) -> BoxesRef<'a, 2> {
    let Columns { x, y, radius, .. } = &bodies.columns;
    let side = |centres: &[f32], sign: f32| {
        let side = arena.alloc_slice_copy(&centres[..bodies.awake()]);
        side.iter_mut()
            .zip(radius)
            .for_each(|(side, &radius)| *side += sign * widened(radius));
        &*side
    };
    BoxesRef::trusted([side(x, -1.0), side(y, -1.0)], [side(x, 1.0), side(y, 1.0)])
}

/// Two things that touch. The normal points from the first to the second.
struct Contact {
    normal: Vec2,
    depth: f32,
    restitution: f32,
}

struct Pass<'a> {
    bodies: &'a mut Bodies,
    settings: &'a Settings,
    seen: Option<&'a mut Vec<ContactEvent>>,
    contacts: usize,
}

impl Pass<'_> {
    #[inline(never)]
    fn solve_pairs(&mut self, pairs: &[OrderedPair]) {
        for (_, slots) in pairs {
            let [a, b] = slots.map(|slot| slot as usize);
            let columns = &self.bodies.columns;
            let (offset, reach) = (
                columns.position(b) - columns.position(a),
                columns.radius[a] + columns.radius[b],
            );
            let squared = offset.length_squared();
            if squared > reach * reach {
                continue;
            }
            let (normal, distance) = if squared >= f32::MIN_POSITIVE {
                (offset / squared.sqrt(), squared.sqrt())
            } else {
                (Vec2::new(1.0, 0.0), 0.0)
            };
            let restitution = columns.restitution[a].min(columns.restitution[b]);
            let relation = columns.role[a].relation(columns.role[b]);
            let contact = Contact {
                normal,
                depth: reach - distance,
                restitution,
            };
            let other = |columns: &Columns| Target::Body(columns.id[b]);
            self.meet(a, Some(b), other, relation, &contact);
        }
    }

    /// Returns the tests made.
    #[inline(never)]
    fn solve_level(&mut self, level: &Level) -> u64 {
        let ([min, max], mut tests) = (level.clearing(), 0);
        for slot in 0..self.bodies.awake() {
            let columns = &self.bodies.columns;
            let (Vec2 { x, y }, reach) = (columns.position(slot), widened(columns.radius[slot]));
            if (x - reach <= min.x)
                | (y - reach <= min.y)
                | (x + reach >= max.x)
                | (y + reach >= max.y)
            {
                for &key in &level.planes {
                    self.meet_wall(slot, &level.walls[key as usize]);
                }
            }
            // Each segment may push the body to others, so the next is sought from where it now is.
            let mut lowest = 0;
            while level.segments.len() > 0 {
                let mut next: Option<&Wall> = None;
                tests += level
                    .segments
                    .query(self.bodies.columns.circle(slot).bounds(), |key| {
                        let wall = &level.walls[key as usize];
                        if wall.serial >= lowest
                            && next.is_none_or(|next| wall.serial < next.serial)
                        {
                            next = Some(wall);
                        }
                    });
                let Some(wall) = next else { break };
                self.meet_wall(slot, wall);
                lowest = wall.serial + 1;
            }
        }
        tests
    }

    #[inline]
    fn meet_wall(&mut self, slot: usize, wall: &Wall) {
        let columns = &self.bodies.columns;
        let separation = wall.form.separation(columns.position(slot).precise());
        let depth = (f64::from(columns.radius[slot]) - separation.distance) as f32;
        if depth >= 0.0 {
            let restitution = columns.restitution[slot].min(wall.restitution);
            let contact = Contact {
                normal: -separation.normal.rounded(),
                depth: depth.min(HUGE),
                restitution,
            };
            let relation = columns.role[slot].relation(wall.role);
            self.meet(
                slot,
                None,
                |_| Target::Shape(wall.shape),
                relation,
                &contact,
            );
        }
    }

    fn meet(
        &mut self,
        a: usize,
        b: Option<usize>,
        other: impl Fn(&Columns) -> Target,
        relation: Relation,
        contact: &Contact,
    ) {
        let point = self.bodies.columns.position(a)
            + contact.normal * (self.bodies.columns.radius[a] - 0.5 * contact.depth);
        let impulse = match relation {
            Relation::Ignore => return,
            Relation::Sense => 0.0,
            Relation::Collide => self.resolve(a, b, contact),
        };
        if let Some(seen) = &mut self.seen {
            let touch = ContactEvent::touch(
                self.bodies.columns.id[a],
                other(&self.bodies.columns),
                point,
                contact.normal,
                impulse,
            );
            seen.push(if relation == Relation::Sense {
                touch.sensed()
            } else {
                touch
            });
        }
    }

    /// Returns the impulse. Each side takes its share of the change, so that no mass overflows it.
    #[inline(always)]
    fn resolve(&mut self, a: usize, b: Option<usize>, contact: &Contact) -> f32 {
        self.contacts += 1;
        let columns = &mut self.bodies.columns;
        let weight = |slot: usize, other: Option<usize>| {
            let yields =
                other.is_none_or(|other| columns.role[slot].yields_to(columns.role[other]));
            if yields {
                1.0 / columns.mass[slot]
            } else {
                0.0
            }
        };
        let (weight_a, weight_b) = (weight(a, b), b.map_or(0.0, |b| weight(b, Some(a))));
        let closing = (columns.velocity(a) - b.map_or(Vec2::ZERO, |b| columns.velocity(b)))
            .dot(contact.normal);
        let kick = (1.0 + contact.restitution) * closing.max(0.0);
        let push = self.settings.correction * (contact.depth - self.settings.slop).max(0.0);
        for (slot, weight) in [(Some(a), -weight_a), (b, weight_b)] {
            if let Some(slot) = slot.filter(|_| weight != 0.0) {
                let direction = contact.normal * (weight / (weight_a + weight_b));
                columns.vx[slot] += kick * direction.x;
                columns.vy[slot] += kick * direction.y;
                columns.x[slot] += push * direction.x;
                columns.y[slot] += push * direction.y;
            }
        }
        kick / (weight_a + weight_b)
    }
}

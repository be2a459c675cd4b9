//! The awake bodies' index, which exists only between a query and the next step.
//!
//! The first queries scan the runs of rows whose boxes they meet, which are few if the solver keeps the bodies
//! by place. Later ones pack the bodies as they are stored, and at last sort them. Each stage begins once
//! queries have spent about what it costs, so neither few nor many pay much more than they must.

use crate::engine::model::BodyId;
use crate::engine::space::Space;
use crate::engine::store::Bodies;
use crate::geometry::generic::{Aabb, Ball};
use crate::spatial::{BoxIndex, Scan};
use crate::threads::lock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};

/// The box tests, for each body, after which the bodies are packed, and then sorted.
const PACKING_COST: u64 = 12;
const SORTING_COST: u64 = 80;
/// The box tests of a query that sorting would not save, and that so do not count toward it.
const UNAVOIDABLE: u64 = 256;

/// The rows in a run.
const RUN: usize = 64;

#[derive(Default)]
pub(crate) struct AwakeIndex<S: Space> {
    /// By number. An edit drops it.
    runs: OnceLock<BoxIndex<S>>,
    /// By the index of a body's handle.
    as_stored: OnceLock<BoxIndex<S>>,
    sorted: OnceLock<BoxIndex<S>>,
    tests: AtomicU64,
    was_asked: AtomicBool,
    /// The memory of those three, so that queries allocate nothing.
    spare: Mutex<[BoxIndex<S>; 3]>,
}

impl<S: Space> AwakeIndex<S> {
    /// As [`BoxIndex::query`], visiting slots.
    pub(crate) fn query(&self, bodies: &Bodies<S>, region: Aabb<S>, mut visit: impl FnMut(usize)) {
        self.count(match self.index(bodies) {
            Some(index) => index.query(region, |key| visit(bodies.slot_at(key))),
            None => {
                let mut scanned = 0;
                let tests = self.runs(bodies).query(region, |run| {
                    let (first, rows) = run_of(bodies, run);
                    scanned += rows.query(region, |row| visit(first + row));
                });
                tests + scanned
            }
        });
    }

    /// As [`BoxIndex::cast`], visiting slots.
    pub(super) fn cast(
        &self,
        bodies: &Bodies<S>,
        circle: Ball<S>,
        delta: S::Vector,
        mut limit: f32,
        mut visit: impl FnMut(usize) -> f32,
    ) {
        self.count(match self.index(bodies) {
            Some(index) => index.cast(circle, delta, limit, |key| visit(bodies.slot_at(key))),
            None => {
                let mut scanned = 0;
                let tests = self.runs(bodies).cast(circle, delta, limit, |run| {
                    let (first, rows) = run_of(bodies, run);
                    scanned += rows.cast(circle, delta, limit, |row| {
                        limit = limit.min(visit(first + row));
                        limit
                    });
                    limit
                });
                tests + scanned
            }
        });
    }

    pub(crate) fn runs(&self, bodies: &Bodies<S>) -> &BoxIndex<S> {
        self.runs.get_or_init(|| {
            self.count(bodies.awake() as u64);
            let runs = (0..bodies.awake().div_ceil(RUN) as u32)
                .map(|run| (run, run_of(bodies, run).1.bounds()));
            std::mem::take(&mut lock(&self.spare)[2]).refilled(runs, false)
        })
    }

    fn index(&self, bodies: &Bodies<S>) -> Option<&BoxIndex<S>> {
        if !self.was_asked.load(Ordering::Relaxed) {
            self.was_asked.store(true, Ordering::Relaxed);
        }
        let spent = |cost: u64| self.tests.load(Ordering::Relaxed) >= cost * bodies.awake() as u64;
        let build = |sorts: bool| {
            let spare = std::mem::take(&mut lock(&self.spare)[usize::from(sorts)]);
            spare.refilled(boxes(bodies), sorts)
        };
        if self.sorted.get().is_some() || spent(SORTING_COST) {
            Some(self.sorted.get_or_init(|| build(true)))
        } else {
            spent(PACKING_COST).then(|| self.as_stored.get_or_init(|| build(false)))
        }
    }

    fn count(&self, tests: u64) {
        let avoidable = match self.as_stored.get() {
            Some(_) => tests.saturating_sub(UNAVOIDABLE),
            None => tests,
        };
        if avoidable > 0 && self.sorted.get().is_none() {
            self.tests.fetch_add(avoidable, Ordering::Relaxed);
        }
    }

    pub(crate) fn insert(&mut self, id: BodyId, circle: Ball<S>) {
        if let Some(index) = self.in_use() {
            index.insert(id.0.index, circle.bounds());
        }
    }

    pub(crate) fn remove(&mut self, id: BodyId) {
        if let Some(index) = self.in_use() {
            index.remove(id.0.index);
        }
    }

    /// Call when the bodies have moved. Returns whether there has been a query since the last call.
    pub(crate) fn forget(&mut self) -> bool {
        *self.tests.get_mut() = 0;
        for (spare, index) in lock(&self.spare).iter_mut().zip([
            &mut self.as_stored,
            &mut self.sorted,
            &mut self.runs,
        ]) {
            if let Some(index) = index.take() {
                *spare = index;
            }
        }
        std::mem::take(self.was_asked.get_mut())
    }

    /// The one that an edit must change.
    fn in_use(&mut self) -> Option<&mut BoxIndex<S>> {
        if let Some(runs) = self.runs.take() {
            lock(&self.spare)[2] = runs;
        }
        self.sorted.get_mut().or(self.as_stored.get_mut())
    }
}

/// Its first slot, and its circles.
fn run_of<S: Space>(bodies: &Bodies<S>, run: u32) -> (usize, Scan<'_, S>) {
    let (first, columns) = (run as usize * RUN, &bodies.columns);
    let slots = first..bodies.awake().min(first + RUN);
    (
        first,
        Scan {
            center: columns.position.slices(slots.clone()),
            radius: &columns.radius[slots],
        },
    )
}

fn boxes<S: Space>(bodies: &Bodies<S>) -> impl ExactSizeIterator<Item = (u32, Aabb<S>)> {
    let columns = &bodies.columns;
    (0..bodies.awake()).map(|slot| (columns.id[slot].0.index, columns.ball(slot).bounds()))
}

#[cfg(test)]
mod tests {
    use crate::geometry::{Circle, Ray, Vec2};
    use crate::{Body, BodyId, Filter, World};

    /// Stored in no spatial order.
    fn crowd() -> (World, Vec<BodyId>) {
        let mut world = World::default();
        let cells = (0..10_000).map(|i| i * 7919 % 10_000);
        let ids = cells
            .map(|cell| {
                world
                    .add(Body::new([(cell % 100) as f32, (cell / 100) as f32], 0.25))
                    .unwrap()
            })
            .collect();
        (world, ids)
    }

    fn built(world: &World) -> [bool; 2] {
        [&world.awake_index.as_stored, &world.awake_index.sorted].map(|index| index.get().is_some())
    }

    #[test]
    fn work_is_put_off_until_queries_pay_for_it() {
        let (mut world, _) = crowd();
        let ray = Ray::new([50.5, 50.5], [3.0, 0.0]);
        let cast = |world: &World| assert_eq!(world.cast_ray(ray, Filter::default()), Ok(None));
        (0..5).for_each(|_| cast(&world));
        assert_eq!(built(&world), [false, false]);
        (0..50).for_each(|_| cast(&world));
        assert_eq!(built(&world), [true, false]);
        (0..20_000).for_each(|_| cast(&world));
        assert_eq!(built(&world), [true, true]);
        world.step(0.01).unwrap();
        assert_eq!(built(&world), [false, false]);
    }

    #[test]
    fn bodies_that_a_step_has_put_in_order_are_not_sorted_again() {
        let (mut world, _) = crowd();
        world.step(0.01).unwrap();
        for place in 0..50_000 {
            let ray = Ray::new([(place % 97) as f32, (place % 89) as f32 + 0.5], [3.0, 0.0]);
            assert_eq!(world.cast_ray(ray, Filter::default()), Ok(None));
        }
        assert_eq!(built(&world), [true, false]);
    }

    #[test]
    fn moving_characters_keeps_the_index_and_its_speed() {
        let (mut world, ids) = crowd();
        for (moved, &id) in ids[..1000].iter().enumerate() {
            let circle = Circle::new(world.body(id).unwrap().position, 0.25);
            let slide = world
                .move_and_slide(circle, [0.7, 0.1], 0.0, Filter::default().ignoring(id))
                .unwrap();
            world.set_position(id, slide.position).unwrap();
            assert!(moved < 10 || built(&world)[0]);
        }
        let spot = Circle::new(Vec2::new(50.0, 50.0), 0.5).bounds();
        assert!(world.awake_index.in_use().unwrap().query(spot, |_| {}) < 300);
    }
}

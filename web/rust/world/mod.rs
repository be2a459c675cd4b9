//! A world, as JavaScript calls it. This is compiled once for each dimension.

mod draft;
mod rows;

use std::time::Duration;

use marbles::generic::{Aabb, Anchor, Snapshot};
use marbles::{BodyId, Filter, Phase};
use wasm_bindgen::prelude::wasm_bindgen;

use super::{Ball, Space, Vector, World, cast, outline, overlap};
use crate::call::{Arguments, Call, Outcome, Results, Target, room_for};
use crate::finder::strategy;
use draft::Draft;
pub use rows::Columns;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

#[derive(Default)]
pub struct Simulation {
    world: World,
    draft: Draft,
    /// Kept to save allocations.
    found: Vec<marbles::Target>,
    vectors: Vec<Vector>,
}

impl Target for Simulation {
    fn call(&mut self, call: Call, given: &mut Arguments<'_>, results: &mut Results) -> Outcome {
        let Self {
            world,
            draft,
            found,
            vectors,
        } = self;
        match call {
            Call::NewBodies => draft.new_bodies(world, given)?,
            Call::NewShape => draft.new_shape(given)?,
            Call::NewLink => draft.new_link(world, given)?,
            Call::OpenBodies => draft.open_bodies(world, given)?,
            Call::OpenShape => draft.open_shape(world, given.take()?)?,
            Call::OpenLink => draft.open_link(world, given.take()?)?,
            Call::OpenSettings => draft.open_settings(world),
            Call::Assign => draft.assign(given.take()?, given)?,
            Call::Fetch => draft.fetch(given.take()?, results),
            Call::Commit => draft.commit(world, results)?,

            Call::Step => {
                let report = world.step(given.take()?).map_err(explain)?;
                results.put_all([
                    report.awake,
                    report.pairs,
                    report.contacts,
                    report.impacts,
                    report.refined,
                    report.capped,
                ]);
                results
                    .put(report.tests)
                    .put_all(report.stages().map(|(_, time)| 1e3 * time.as_secs_f64()));
            }
            Call::Size => _ = results.put(world.len()),
            Call::Hash => {
                let hash = world.hash();
                results.put_all([(hash >> 32) as u32, hash as u32])
            }
            Call::Bodies => results.put_all(world.bodies().map(|(id, _)| id)),
            Call::Shapes => results.put_all(world.shapes().map(|(id, _)| id)),
            Call::Links => results.put_all(world.links().map(|(id, _)| id)),
            Call::Column => rows::read(world, given.take()?, results),
            Call::PreviousPositions => rows::read_previous(world, results),
            Call::Forces => rows::write(world, given, vectors, World::apply_forces)?,
            Call::Velocities => rows::write(world, given, vectors, World::set_velocities)?,
            Call::RemoveBodies => {
                let mut ids = given.rest::<BodyId>();
                ids.clone()
                    .try_for_each(|id| Outcome::Ok(world.is_asleep(id?).map(drop)?))?;
                // One that is named twice is gone already.
                ids.try_for_each(|id| id.map(|id| _ = world.remove(id)))?;
            }
            Call::RemoveShape => _ = world.remove_shape(given.take()?)?,
            Call::RemoveLink => _ = world.remove_link(given.take()?)?,
            Call::IsAsleep => _ = results.put(world.is_asleep(given.take()?)?),
            Call::Wake => world.wake(given.take()?)?,
            Call::Impulse => world.apply_impulse(given.take()?, given.take::<Vector>()?)?,
            Call::Force => world.apply_force(given.take()?, given.take::<Vector>()?)?,
            Call::Torque => world.apply_torque(given.take()?, given.take()?)?,
            Call::Outline => outline(world.shape(given.take()?)?, results),
            Call::ShapeForce => _ = results.put(world.shape_force(given.take()?)?),
            Call::LinkEnds => {
                let id = given.take()?;
                let link = world.link(id)?;
                results.put(world.link_force(id)?).put(link.a);
                match link.b {
                    Anchor::Body(id) => _ = results.put(id),
                    Anchor::Point(point) => _ = results.put(point),
                    _ => {}
                }
            }
            Call::BrokenLinks => results.put_all(world.broken_links().iter().map(|&(id, _)| id)),
            Call::Events => {
                for event in world.events() {
                    results
                        .put(event.phase == Phase::Begin)
                        .put(event.body)
                        .put(event.other)
                        .put(event.point)
                        .put(event.normal);
                    results
                        .put(event.impulse)
                        .put(event.speed)
                        .put(event.time)
                        .put(event.sensor)
                        .put(event.body_user)
                        .put(event.other_user);
                }
            }
            Call::Cast => {
                let (ball, motion) = (
                    Ball::new(given.take::<Vector>()?, given.take()?),
                    given.take()?,
                );
                if let Some(hit) = cast(world, ball, motion, filter(given)?)? {
                    results
                        .put(hit.target)
                        .put(hit.point)
                        .put(hit.normal)
                        .put(hit.time);
                }
            }
            Call::OverlapBall => {
                overlap(
                    world,
                    Ball::new(given.take::<Vector>()?, given.take()?),
                    filter(given)?,
                    found,
                )?;
                results.put_all(found.iter().copied());
            }
            Call::OverlapBox => {
                let region = Aabb::<Space>::new(given.take::<Vector>()?, given.take::<Vector>()?);
                world.overlap_box_into(region, filter(given)?, found)?;
                results.put_all(found.iter().copied());
            }
            Call::SetStrategy => world.set_strategy(strategy(given)?),
            Call::SetEvents => world.set_events(given.take()?),
            Call::SetTiming => match given.take()? {
                true => world.set_clock(|| Duration::from_nanos((1e6 * now()) as u64)),
                false => world.set_clock(Duration::default),
            },
            Call::Tiles => {
                for tile in world.broad_phase().tiles() {
                    results
                        .put(Vector::from(tile.min))
                        .put(Vector::from(tile.max))
                        .put(tile.axis);
                }
            }
            Call::FindPairs => return Err("a world is no pair finder".into()),
        }
        Ok(())
    }

    fn snapshot(&self) -> Vec<u8> {
        self.world.snapshot().to_bytes()
    }

    fn restore(&mut self, bytes: &[u8]) -> Outcome {
        let mut restored = World::default();
        let snapshot = Snapshot::from_bytes(bytes)?;
        restored.restore(&snapshot);
        let shapes = restored.shapes().map(|(id, _)| id.index());
        let indices = shapes.chain(restored.links().map(|(id, _)| id.index()));
        room_for(indices.max().unwrap_or(0).max(rows::count(&restored)))?;
        self.world.restore(&snapshot);
        Ok(())
    }
}

fn explain(error: marbles::Error) -> String {
    match error {
        marbles::Error::Limit(marbles::broad::Error::TooManyPairs { limit }) => {
            format!("the step has more pairs than the pair_limit of {limit}")
        }
        error => error.to_string(),
    }
}

/// A mask, whether sensors count, whether what a cast starts in does not, and what to ignore.
fn filter(given: &mut Arguments<'_>) -> Outcome<Filter> {
    let mut filter = (Filter::default().with_mask(given.take()?)).with_sensors(given.take()?);
    if given.take()? {
        filter = filter.ignoring_start();
    }
    given.rest().try_fold(filter, |filter, target| {
        Ok(match target? {
            marbles::Target::Body(id) => filter.ignoring(id),
            marbles::Target::Shape(id) => filter.ignoring_shape(id),
            _ => filter,
        })
    })
}

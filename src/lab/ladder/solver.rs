//! What stands beside the ladder: the gains of the default solver, and the candidates that each
//! kind of bound leaves.

use super::rungs::copy;
use super::work::Work;
use crate::broad::{Boxes, CircleFinder, Pairs, Strategy};
use crate::lab::Error;
use crate::lab::meter::MeteredPool;
use crate::lab::report::{Cell, Table};
use crate::lab::scenes::{DT, Options, Scene};
use crate::lab::words::{count, duration, number, times, whole_percent};
use crate::{Body, SimdLevel, World};

const ROUNDS: u32 = 5;
const STEPS_A_TURN: usize = 4;

/// Steps after which the gas has mixed and the pile has landed.
fn lead_in(scene: Scene) -> usize {
    if scene == Scene::Pile { 200 } else { 30 }
}

fn settled(scene: Scene, bodies: usize) -> Result<World, Error> {
    let mut options = Options::new(bodies);
    options.shuffled = Some(true);
    let mut world = scene.world(&options)?;
    let mut settings = *world.settings();
    settings.sleep = false;
    world.set_settings(settings).map_err(Error::new)?;
    (0..lead_in(scene))
        .try_for_each(|_| world.step(DT).map(drop))
        .map_err(Error::new)?;
    Ok(world)
}

/// The same bodies, stored for good in the order of their handles, which is random in space.
fn unsorted(original: &World) -> Result<World, crate::Error> {
    let mut world = World::new(*original.settings())?;
    for (_, shape) in original.shapes() {
        world.add_shape(shape.clone())?;
    }
    for (_, body) in original.bodies() {
        world.add(body)?;
    }
    world.stop_sorting();
    Ok(world)
}

/// The time of a step, and how much longer it takes without each idea.
pub(super) fn gains(bodies: usize, [one, all]: &[MeteredPool; 2]) -> Result<Table, Error> {
    let title = format!(
        "What each idea buys the default solver: {} bodies, sleep off",
        count(bodies)
    );
    let threads = format!("{} threads", all.threads());
    let mut table = Table::new(
        title,
        [
            "world",
            "a step, 1 thread",
            "over floor",
            "lanes",
            "spatial order",
            &threads,
        ],
    );
    for scene in [Scene::Gas, Scene::Pile] {
        let start = all.install(|| settled(scene, bodies))?;
        let mut scalar = copy(&start);
        scalar.set_simd(SimdLevel::Scalar);
        let unsorted = unsorted(&start).map_err(Error::new)?;
        let mut runs = [
            (copy(&start), one),
            (scalar, one),
            (start, all),
            (unsorted, one),
        ]
        .map(|run| (run, Work::default()));
        for round in 0..=ROUNDS {
            for ((world, pool), work) in &mut runs {
                // The first turn fills the buffers.
                if round == 1 {
                    *work = Work::default();
                }
                pool.meter.time_stages(world);
                let steps = || {
                    (0..STEPS_A_TURN)
                        .try_for_each(|_| world.step(DT).map(|report| work.add(&report)))
                };
                let (cost, outcome) = pool.install(|| pool.meter.measure(steps));
                outcome.map_err(Error::new)?;
                (work.steps, work.time) = (work.steps + STEPS_A_TURN, work.time + cost.time);
            }
        }
        // The order of the bodies is part of the result, so the last run may differ.
        if runs[..3]
            .iter()
            .any(|((world, _), _)| world.hash() != runs[0].0.0.hash())
        {
            return Err(Error::new(format!(
                "{scene}: lanes or threads changed the hash"
            )));
        }
        let [usual, scalar, threaded, unsorted] = runs.map(|(_, work)| work);
        let ratio = |slow: &Work, fast: &Work| Cell::from(times(slow.step_ns() / fast.step_ns()));
        table.push([
            Cell::from(scene.name()),
            duration(usual.step_ns()).into(),
            times(usual.step_ns() / usual.floor_ns(one)).into(),
            ratio(&scalar, &usual),
            ratio(&unsorted, &usual),
            ratio(&usual, &threaded),
        ]);
        let [full, all] = usual.lanes;
        let full = if full > bodies / 2 {
            format!(
                ", and contacts fill {} of theirs",
                whole_percent(full as f64 / all as f64)
            )
        } else {
            String::new()
        };
        table.notes.extend([
            format!("{scene}: lanes gain {}{full}.", extremes(&scalar, &usual)),
            format!("{scene}: the order gains {}.", extremes(&unsorted, &usual)),
            format!("{scene}: threads gain {}.", extremes(&usual, &threaded)),
        ]);
    }
    Ok(table)
}

/// The stages that an idea helps most and least, among those that take a twentieth of a step with it.
fn extremes(without: &Work, with: &Work) -> String {
    let stages = with
        .stages
        .iter()
        .filter(|(_, time)| 20 * *time >= with.time);
    let mut gains = Vec::from_iter(
        stages.map(|&(name, _)| (without.stage_ns(name) / with.stage_ns(name), name)),
    );
    gains.sort_by(|a, b| a.0.total_cmp(&b.0));
    let [most, least] = [gains.last(), gains.first()].map(|end| {
        end.map(|(gain, name)| format!("{name} ({})", times(*gain)))
            .unwrap_or_default()
    });
    format!("most in {most} and least in {least}")
}

/// For each body: the pairs whose bounds over one step meet, and those whose paths really do.
pub(super) fn candidates(bodies: usize) -> Result<Table, Error> {
    let title = format!(
        "Candidates a body, from bounds around one step's path: {} bodies",
        count(bodies)
    );
    let mut table = Table::new(title, ["world", "boxes", "circles", "touch"]);
    for scene in [Scene::Pile, Scene::Gas, Scene::HotGas] {
        let all: Vec<Body> = settled(scene, bodies)?
            .bodies()
            .map(|(_, body)| body)
            .collect();
        let counts = count_candidates(&all).map_err(Error::new)?;
        let cells = counts.map(|pairs| number(pairs as f64 / bodies as f64).into());
        table.push([Cell::from(scene.name())].into_iter().chain(cells));
    }
    Ok(table)
}

/// The pairs of boxes, of circles, and of bodies that touch on their way.
fn count_candidates(bodies: &[Body]) -> Result<[usize; 3], crate::broad::Error> {
    let (mut boxes, mut pairs) = (Boxes::<2>::new(), Pairs::new());
    let circle = |body: &Body| {
        let half = body.velocity * (DT / 2.0);
        ((body.position + half).into(), body.radius + half.length())
    };
    CircleFinder::<2>::new(Strategy::Grid.build()).find_pairs(
        bodies.iter().map(circle),
        0.0,
        &mut pairs,
    )?;
    let circles = pairs.len();
    let swept = |body: &Body| {
        let [start, end]: [[f32; 2]; 2] = [
            body.position.into(),
            (body.position + body.velocity * DT).into(),
        ];
        let side = |pick: fn(f32, f32) -> f32, margin: f32| {
            [0, 1].map(|axis| pick(start[axis], end[axis]) + margin)
        };
        (side(f32::min, -body.radius), side(f32::max, body.radius))
    };
    boxes.set_boxes(bodies.iter().map(swept), 0.0)?;
    Strategy::Grid
        .build()
        .find_pairs(boxes.view(), &mut pairs)?;
    let touch = |pair: &&[u32; 2]| {
        let [a, b] = pair.map(|row| &bodies[row as usize]);
        let (offset, path) = (b.position - a.position, (b.velocity - a.velocity) * DT);
        let nearest =
            (-offset.dot(path) / path.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
        (offset + path * nearest).length() <= a.radius + b.radius
    };
    Ok([
        pairs.len(),
        circles,
        pairs.as_slice().iter().filter(touch).count(),
    ])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boxes_are_loose_at_a_corner_and_circles_beside_a_long_path() {
        let still = |x, y| Body::new([x, y], 0.5);
        let fast = still(0.0, 0.0).with_velocity([600.0, 0.0]);
        assert_eq!(
            count_candidates(&[still(0.0, 0.0), still(0.9, 0.9)]).unwrap(),
            [1, 0, 0]
        );
        assert_eq!(
            count_candidates(&[fast, still(5.0, 3.0)]).unwrap(),
            [0, 1, 0]
        );
        assert_eq!(
            count_candidates(&[fast, still(5.0, 0.9)]).unwrap(),
            [1, 1, 1]
        );
    }
}

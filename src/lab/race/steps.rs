//! A benchmark of whole steps: a copy of one world for everyone, with hashes compared as they go.

use super::benchmark::{Benchmark, Outcome, Size, rounds};
use super::entry::Entry;
use super::facts::Survey;
use super::forecast;
use super::scenery::Scenery;
use super::stepper::Stepper;
use super::variant::Variant;
use crate::broad::{Boxes, BroadPhase, Pairs, Strategy};
use crate::count::Components;
use crate::engine::with_world;
use crate::generic::{Body, Dimension, Snapshot, World};
use crate::geometry::Euclidean;
use crate::lab::Error;
use crate::lab::random::Random;
use crate::lab::results::{InputNotes, Picture, Row, Status};
use crate::lab::words::listed;

const USUAL_STEPS: usize = 600;
/// Quality is sampled after each turn, so this is also the longest that a fault can go unseen.
const MOST_STEPS_A_TURN: usize = 20;
const SECONDS_A_BODY: f64 = 5e-6;
/// It replays a world to settle which of some rows are wrong.
const REFERENCE: Strategy = Strategy::Bvh;

/// The world that every entry starts from, and what is learnt about it.
struct Trial<'a, S: Dimension, const D: usize> {
    benchmark: &'a Benchmark<'a>,
    /// Each entry's variant.
    variants: Vec<&'a Variant>,
    start: Snapshot<S>,
    dt: f32,
    steps: usize,
    random: Random,
    survey: Survey,
    pictured: Moment<S, D>,
}

/// The end of a turn.
struct Moment<S: Dimension, const D: usize> {
    step: usize,
    variant: String,
    bodies: Vec<Body<S>>,
    scenery: Scenery<D>,
    /// Its pairs times its bodies' speeds. It tells most where things are both crowded and moving.
    action: f32,
}

pub(super) fn run(benchmark: &Benchmark<'_>, dimensions: usize, variants: &[Variant]) -> Outcome {
    let size = match benchmark.size {
        Size::Bodies(bodies) => bodies,
        Size::Scale(_) => 0,
    };
    let (world, dt) = (benchmark.input).to_world(dimensions, size, benchmark.race.seed)?;
    with_world!(world, world => run_from(*world, dt, benchmark, variants))
}

fn run_from<S: Dimension<BroadPhase = dyn BroadPhase<D>>, const D: usize>(
    mut world: World<S>,
    dt: f32,
    benchmark: &Benchmark<'_>,
    variants: &[Variant],
) -> Outcome {
    let Benchmark { race, input, .. } = *benchmark;
    let steps = race.frames.unwrap_or(USUAL_STEPS);
    let allowance = benchmark.begin(world.len(), steps, SECONDS_A_BODY)?;
    for step in (1..=race.start).take_while(|_| !benchmark.stopped()) {
        world
            .step(dt)
            .map_err(|error| Error::new(format!("{}, step {step}: {error}", input.name)))?;
    }
    let bodies: Vec<Body<S>> = world.bodies().map(|(_, body)| body).collect();
    let (boxes, mut pairs) = (boxes::<S, D>(&bodies)?, Pairs::with_limit(race.pair_limit));
    let mut trial = Trial {
        benchmark,
        variants: Vec::new(),
        start: world.snapshot(),
        dt,
        steps,
        random: Random::new(race.seed),
        survey: Survey::default(),
        pictured: Moment {
            step: race.start,
            variant: String::new(),
            bodies,
            scenery: Scenery::of(&world, false),
            action: -1.0,
        },
    };
    drop(world);

    let mut entries = Vec::new();
    for pool in benchmark.pools {
        for contender in &race.contenders {
            for variant in variants {
                let row = Row {
                    variant: variant.name(),
                    ..Row::new(&input.name, D, boxes.len())
                };
                let mut entry = Entry::new(contender, pool, row, allowance);
                benchmark.admit(&mut entry, |limit| {
                    forecast::too_slow(
                        &pool.meter,
                        || contender.make(race.simd),
                        &boxes,
                        &mut pairs,
                        limit,
                    )
                });
                entries.push(entry);
                trial.variants.push(variant);
            }
        }
    }
    trial.pass(&mut entries, true)?;
    benchmark.settle(&mut entries, |entries| trial.pass(entries, false))?;
    if benchmark.is_largest && choose_replay(&mut entries) {
        trial.pass(&mut entries, false)?;
    }
    if benchmark.stopped() {
        return Ok(None);
    }
    let rows = entries.into_iter().map(|entry| entry.finish(true));
    Ok(Some((rows.collect(), trial.notes()?)))
}

impl<S: Dimension<BroadPhase = dyn BroadPhase<D>>, const D: usize> Trial<'_, S, D> {
    /// Takes every entry that is racing through all the steps.
    fn pass(&mut self, entries: &mut [Entry<'_>], is_first: bool) -> Result<(), Error> {
        let benchmark = self.benchmark;
        let first_step = benchmark.race.start + 1;
        let mut steppers = Vec::new();
        for (entry, variant) in entries.iter_mut().zip(&self.variants) {
            let world = (entry.racing && !benchmark.stopped()).then(|| self.world(variant));
            let begin = |(world, dt)| entry.pool.install(|| begin(entry, world, dt, first_step));
            steppers.push(world.transpose()?.and_then(begin));
        }
        for round in rounds(self.steps - 1, MOST_STEPS_A_TURN) {
            let (numbers, done) = (first_step + round.start..first_step + round.end, round.end);
            benchmark.take_turns(entries, &mut self.random, |index, entry| {
                let Some(stepper) = &mut steppers[index] else {
                    return;
                };
                for number in numbers.clone().take_while(|_| !benchmark.stopped()) {
                    if entry.racing {
                        stepper.step(entry, number);
                    }
                }
                if entry.racing && is_first {
                    stepper.inspect(entry, numbers.end - 1);
                }
            });
            if benchmark.stopped() {
                return Ok(());
            }
            if let Some(refusal) = steppers
                .iter_mut()
                .flatten()
                .find_map(|stepper| stepper.refusal.take())
            {
                return Err(refusal);
            }
            self.compare_hashes(entries, &steppers, done)?;
            let racing = entries
                .iter()
                .zip(&steppers)
                .filter(|(entry, _)| entry.racing);
            // Another engine reports no pairs.
            let observed = racing.min_by_key(|(entry, _)| entry.row.engine.is_some());
            if is_first && let Some((entry, Some(stepper))) = observed {
                self.observe(stepper, &entry.row.variant, numbers.end - 1);
            }
        }
        for (entry, stepper) in entries.iter_mut().zip(steppers).filter(|_| is_first) {
            stepper
                .into_iter()
                .for_each(|stepper| stepper.finish(entry));
        }
        Ok(())
    }

    fn world(&self, variant: &Variant) -> Result<(World<S>, f32), Error> {
        let (race, mut world, mut dt) = (self.benchmark.race, World::default(), self.dt);
        world.restore(&self.start);
        world.set_simd(race.simd);
        if race.pair_limit != Pairs::DEFAULT_LIMIT {
            let mut settings = *world.settings();
            settings.pair_limit = race.pair_limit;
            world.set_settings(settings).map_err(Error::new)?;
        }
        variant.apply(&mut world, &mut dt)?;
        Ok((world, dt))
    }

    /// Holds the rows that must agree to one hash, after `done` steps. The reference decides if
    /// they differ, and checks at the end those that have no built-in strategy among them.
    fn compare_hashes(
        &self,
        entries: &mut [Entry<'_>],
        steppers: &[Option<Stepper<S>>],
        done: usize,
    ) -> Result<(), Error> {
        let hash = |index: usize| {
            Some((
                index,
                steppers[index]
                    .as_ref()
                    .filter(|_| entries[index].racing)?
                    .hash()?,
            ))
        };
        let mut left: Vec<(usize, u64)> = (0..entries.len()).filter_map(hash).collect();
        while let Some(&(first, first_hash)) = left.first() {
            let variant = self.variants[first];
            let alike: Vec<_> = left
                .extract_if(.., |&mut (index, _)| {
                    self.variants[index].agrees_with(variant)
                })
                .collect();
            let differ = alike.iter().any(|&(_, hash)| hash != first_hash);
            let unchecked =
                done == self.steps && !alike.iter().any(|&(index, _)| entries[index].row.built_in);
            let (right, reference) = match differ || unchecked {
                true => (self.replay(variant, done)?, REFERENCE.name()),
                false if alike.len() > 1 => (first_hash, "each other"),
                false => continue,
            };
            for (index, hash) in alike {
                entries[index].checked_against(reference);
                if hash != right {
                    let step = self.benchmark.race.start + done;
                    let reason =
                        format!("after step {step}, its hash is {hash:016x} and not {right:016x}");
                    entries[index].exclude(Status::Wrong, reason);
                }
            }
        }
        Ok(())
    }

    fn replay(&self, variant: &Variant, steps: usize) -> Result<u64, Error> {
        let (mut world, dt) = self.world(variant)?;
        world.set_strategy(REFERENCE);
        let name = &self.benchmark.input.name;
        (0..steps)
            .try_for_each(|_| world.step(dt).map(drop))
            .map_err(|error| Error::new(format!("{name}: {error}")))?;
        Ok(world.hash())
    }

    fn observe(&mut self, stepper: &Stepper<S>, variant: &String, step: usize) {
        self.survey
            .add_step(&stepper.bodies, stepper.dt, stepper.pairs);
        let speeds: f32 = stepper
            .bodies
            .iter()
            .map(|body| body.velocity.length())
            .sum();
        let (action, best) = ((stepper.pairs + 1) as f32 * speeds, &mut self.pictured);
        if action > best.action {
            (best.step, best.action) = (step, action);
            best.variant.clone_from(variant);
            best.bodies.clone_from(&stepper.bodies);
            if let Some(scenery) = stepper.scenery() {
                best.scenery = scenery;
            }
        }
    }

    fn notes(&self) -> Result<InputNotes, Error> {
        let Benchmark { race, input, .. } = self.benchmark;
        let Moment {
            step,
            variant,
            bodies,
            scenery,
            ..
        } = &self.pictured;
        let (picture, close_up) = Picture::of(
            boxes::<S, D>(bodies)?.view(),
            true,
            &scenery.edges,
            scenery.up,
        );
        let mut description =
            (input.description(D, race.seed)).unwrap_or_else(|| "a world".to_owned());
        let varied: Vec<&String> = race.vary.iter().map(|(key, _)| key).collect();
        if !varied.is_empty() {
            description += &format!(". Each row replaces its {}", listed(&varied));
        }
        if !variant.is_empty() {
            description += &format!(", and the picture is of {variant}");
        }
        Ok(InputNotes {
            name: input.name.clone(),
            dimensions: D,
            description,
            warnings: Vec::new(),
            picture,
            close_up,
            pictured: Some(*step),
            facts: self.survey.facts(),
        })
    }
}

/// Leaves racing only the fastest entry that has stages, if its steps have not been taken twice yet. A report
/// explains a slow step only if it was slow both times.
fn choose_replay(entries: &mut [Entry<'_>]) -> bool {
    entries.iter_mut().for_each(|entry| entry.racing = false);
    let staged = entries.iter_mut().filter(|entry| {
        entry.row.status == Status::Ok && !entry.samples.timelines[0].phases.is_empty()
    });
    let order = |entry: &Entry<'_>| (entry.row.threads, entry.samples.mean_seconds().to_bits());
    staged
        .min_by_key(|entry| order(entry))
        .is_some_and(|fastest| {
            fastest.racing = fastest.samples.passes == 1;
            fastest.racing
        })
}

/// The entry's copy of the world, after the cold step.
fn begin<S: Dimension<BroadPhase = dyn BroadPhase<D>>, const D: usize>(
    entry: &mut Entry<'_>,
    world: World<S>,
    dt: f32,
    first_step: usize,
) -> Option<Stepper<S>> {
    let made = Stepper::new(entry, world, dt);
    let mut stepper = made
        .map_err(|reason| entry.exclude(Status::Skipped, reason))
        .ok()?;
    stepper.step(entry, first_step);
    entry.row.pairs = stepper.pairs as u64;
    Some(stepper)
}

fn boxes<S: Dimension, const D: usize>(bodies: &[Body<S>]) -> Result<Boxes<D>, Error> {
    let mut boxes = Boxes::new();
    let center = |body: &Body<S>| std::array::from_fn(|axis| body.position.at(axis));
    let balls = bodies.iter().map(|body| (center(body), body.radius));
    boxes.set_circles(balls, 0.0).map_err(Error::new)?;
    Ok(boxes)
}

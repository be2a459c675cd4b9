//! One entry's copy of a world, in marbles or in another engine.

use super::entry::Entry;
use super::quality::Judge;
use super::samples::Sample;
use super::scenery::Scenery;
use crate::broad::BroadPhase;
use crate::generic::{Body, Dimension, World};
use crate::lab::results::Status;
use crate::lab::{CountingAllocator, Engine, Error, verify};

pub(super) struct Stepper<S: Dimension> {
    simulation: Simulation<S>,
    pub dt: f32,
    /// As of the last [`inspect`](Self::inspect).
    pub bodies: Vec<Body<S>>,
    /// The candidate pairs of the latest step, if the engine tells.
    pub pairs: usize,
    /// A step that fails with a built-in strategy is the world's fault, and must end the race.
    pub refusal: Option<Error>,
    judge: Judge<S>,
}

enum Simulation<S: Dimension> {
    Marbles(Box<World<S>>),
    Guest(Box<dyn Engine<S>>),
}

impl<S: Dimension<BroadPhase = dyn BroadPhase<D>>, const D: usize> Stepper<S> {
    /// Hands `world` to the entry's contender. The error is why that cannot take it.
    pub(super) fn new(entry: &mut Entry<'_>, mut world: World<S>, dt: f32) -> Result<Self, String> {
        let bodies: Vec<Body<S>> = world.bodies().map(|(_, body)| body).collect();
        let (judge, contender) = (Judge::new(&world, &bodies), entry.contender);
        let simulation = if let Some(make) = contender.engine_factory() {
            let engine = make(&world, entry.row.threads).map_err(|error| error.to_string())?;
            entry.row.engine = Some(engine.describe());
            Simulation::Guest(engine)
        } else {
            match contender.built_in() {
                Some(strategy) => world.set_strategy(strategy),
                None => world.set_broad_phase(
                    contender
                        .make(world.simd())
                        .ok_or(format!("it has no {D}D version"))?,
                ),
            }
            entry.pool.meter.time_stages(&mut world);
            Simulation::Marbles(Box::new(world))
        };
        Ok(Self {
            simulation,
            dt,
            bodies,
            pairs: 0,
            refusal: None,
            judge,
        })
    }

    /// Takes and records the step with this number.
    pub(super) fn step(&mut self, entry: &mut Entry<'_>, number: usize) {
        let outcome = match &mut self.simulation {
            Simulation::Marbles(world) => {
                verify::timed(&entry.pool.meter, || world.step(self.dt).map(Some))
            }
            Simulation::Guest(engine) => {
                verify::timed(&entry.pool.meter, || engine.step(self.dt).map(|()| None))
            }
        };
        let (cost, report) = match outcome {
            Ok(measured) => measured,
            Err(fault) => {
                let (row, reason) = (&entry.row, format!("in step {number}, {fault}"));
                let refusal = || Error::new(format!("{} with {}: {reason}", row.input, row.name()));
                self.refusal = row.built_in.then(refusal);
                return entry.exclude(Status::Wrong, reason);
            }
        };
        let timed = Sample {
            number,
            cost,
            bodies: self.bodies.len(),
            ..Sample::default()
        };
        let Some(report) = report else {
            return entry.record(&timed);
        };
        self.pairs = report.pairs;
        if entry.is_warm() {
            entry.samples.traffic.add(D, &report);
        }
        entry.record(&Sample {
            lanes: report.lanes.map(|lanes| lanes as u64),
            phases: &report.stages().collect::<Vec<_>>(),
            serial: report.serial_time(),
            counts: &report.counts(),
            ..timed
        });
    }

    /// Reads the bodies after the step with this number, and samples their quality.
    pub(super) fn inspect(&mut self, entry: &mut Entry<'_>, number: usize) {
        match &self.simulation {
            Simulation::Marbles(world) => {
                self.bodies.clear();
                self.bodies.extend(world.bodies().map(|(_, body)| body));
            }
            Simulation::Guest(engine) => engine.read(&mut self.bodies),
        }
        if let Err(error) = self.judge.sample::<D>(&self.bodies) {
            entry.exclude(
                Status::Wrong,
                format!("after step {number}, its bodies cannot be judged: {error}"),
            );
        }
    }

    /// Another engine does not tell where its shapes have moved to.
    pub(super) fn scenery(&self) -> Option<Scenery<D>> {
        match &self.simulation {
            Simulation::Marbles(world) => Some(Scenery::of(world, true)),
            Simulation::Guest(_) => None,
        }
    }

    /// Another engine has none.
    pub(super) fn hash(&self) -> Option<u64> {
        match &self.simulation {
            Simulation::Marbles(world) => Some(world.hash()),
            Simulation::Guest(_) => None,
        }
    }

    pub(super) fn finish(self, entry: &mut Entry<'_>) {
        entry.row.hash = self.hash().map(|hash| format!("{hash:016x}"));
        entry.row.quality = Some(self.judge.quality);
        entry.samples.peak_bytes = match self.simulation {
            Simulation::Marbles(world) => CountingAllocator::freed_by_dropping(world),
            Simulation::Guest(engine) => engine.weigh(),
        };
    }
}

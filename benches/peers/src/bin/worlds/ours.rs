//! marbles, at its defaults but for sleep.

use std::time::Duration;

use marbles::lab::CountingAllocator;
use marbles::{Body, World};

use crate::Outcome;
use crate::engine::{Engine, Motion};

pub struct Marbles {
    world: World,
    stages: Vec<(&'static str, f64)>,
    serial: Duration,
}

impl Marbles {
    pub fn new(scene: &World, sleep: bool) -> Outcome<Self> {
        Ok(Self {
            world: copy(scene, sleep)?,
            serial: Duration::ZERO,
            stages: Vec::new(),
        })
    }
}

/// Without `sleep`, every body of the copy is awake for good.
pub fn copy(original: &World, sleep: bool) -> Outcome<World> {
    let mut world = World::default();
    world.restore(&original.snapshot());
    let mut settings = *world.settings();
    settings.sleep = sleep;
    world.set_settings(settings)?;
    Ok(world)
}

impl Engine for Marbles {
    fn step(&mut self, dt: f32) -> Outcome<()> {
        let report = self.world.step(dt)?;
        self.serial += report.serial_time();
        for (name, time) in report.stages() {
            match self.stages.iter_mut().find(|stage| stage.0 == name) {
                Some(stage) => stage.1 += time.as_secs_f64(),
                None => self.stages.push((name, time.as_secs_f64())),
            }
        }
        Ok(())
    }

    fn motions(&self) -> Vec<Motion> {
        let motion = |body: Body| Motion {
            position: body.position,
            velocity: body.velocity,
            spin: body.spin,
        };
        self.world.bodies().map(|(_, body)| motion(body)).collect()
    }

    fn stages(&self) -> &[(&'static str, f64)] {
        &self.stages
    }

    fn serial_seconds(&self) -> Option<f64> {
        Some(self.serial.as_secs_f64())
    }

    fn weigh(self: Box<Self>) -> Option<usize> {
        CountingAllocator::freed_by_dropping(self.world)
    }
}

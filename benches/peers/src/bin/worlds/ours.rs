//! marbles, at its defaults but for sleep.

use marbles::lab::CountingAllocator;
use marbles::{Body, World};

use crate::Outcome;
use crate::engine::{Engine, Motion};

pub struct Marbles {
    world: World,
    stages: Vec<(&'static str, f64)>,
}

impl Marbles {
    pub fn new(scene: &World) -> Outcome<Self> {
        Ok(Self {
            world: sleepless(scene)?,
            stages: Vec::new(),
        })
    }
}

/// A copy in which every body is awake for good.
pub fn sleepless(original: &World) -> Outcome<World> {
    let mut world = World::default();
    world.restore(&original.snapshot());
    let mut settings = *world.settings();
    settings.sleep = false;
    world.set_settings(settings)?;
    Ok(world)
}

impl Engine for Marbles {
    fn step(&mut self, dt: f32) -> Outcome<()> {
        for (name, time) in self.world.step(dt)?.stages() {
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

    fn weigh(self: Box<Self>) -> Option<usize> {
        CountingAllocator::freed_by_dropping(self.world)
    }
}

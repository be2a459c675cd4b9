//! One-way bodies that stay on the device.

use wgpu::Buffer;

use super::obstacles::{Obstacles, padded, upload};
use crate::compute::{self, Dispatch, Error, Gpu, Kernel, MAX_THREADS, Storage, WALK};
use crate::count::Components;
use crate::engine::{Dimension, Watcher, World};
use crate::geometry::Euclidean;

static STEP: Kernel = Kernel {
    name: "particles",
    sources: &[WALK, include_str!("particles.wgsl")],
};
/// Those of a particle on the device.
const WORDS: usize = 8;

/// A spark or a piece of debris. It neither spins nor rubs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Particle<S: Dimension> {
    /// The centre.
    pub position: S::Vector,
    /// In lengths a second.
    pub velocity: S::Vector,
    /// Above 0.
    pub radius: f32,
    /// From 0 to 1.
    pub restitution: f32,
}

impl<S: Dimension> Particle<S> {
    /// At rest, with a restitution of 0.
    pub fn new(position: impl Into<S::Vector>, radius: f32) -> Self {
        Self {
            position: position.into(),
            velocity: S::Vector::ZERO,
            radius,
            restitution: 0.0,
        }
    }

    /// Sets the velocity.
    #[must_use]
    pub fn with_velocity(self, velocity: impl Into<S::Vector>) -> Self {
        Self {
            velocity: velocity.into(),
            ..self
        }
    }

    /// Sets the restitution.
    #[must_use]
    pub fn with_restitution(self, restitution: f32) -> Self {
        Self {
            restitution,
            ..self
        }
    }

    fn is_valid(&self) -> bool {
        let mut numbers = self
            .position
            .components()
            .chain(self.velocity.components())
            .chain([self.radius]);
        numbers.all(|number| number.abs() <= 1e15)
            && self.radius > 0.0
            && (0.0..=1.0).contains(&self.restitution)
    }

    fn to_words(self) -> [[u32; 4]; 2] {
        [
            padded(self.position, self.radius.to_bits()),
            padded(self.velocity, self.restitution.to_bits()),
        ]
    }

    fn from_words(words: &[u32; WORDS]) -> Self {
        let floats = words.map(f32::from_bits);
        Self {
            position: S::Vector::from_fn(|axis| floats[axis]),
            radius: floats[3],
            velocity: S::Vector::from_fn(|axis| floats[4 + axis]),
            restitution: floats[7],
        }
    }
}

/// A fixed number of particles on a GPU. They fall, and bounce off a world's level and bodies as one-way
/// bodies do in the single-pass solver. They push nothing, and pass through each other.
///
/// Their bits differ from one device to another, and no snapshot holds them.
pub struct Particles<S: Dimension> {
    gpu: Gpu,
    len: usize,
    /// The particles, and their positions before the step, in parts that each fit a buffer.
    parts: Vec<(Buffer, Storage)>,
    staging: Storage,
    watcher: Watcher<S>,
    /// The bodies, the walls that stand still, and those that move.
    obstacles: [Vec<Obstacles>; 3],
}

impl<S: Dimension> Particles<S> {
    /// Uploads some particles, which are on layer 1 and meet all layers.
    ///
    /// # Errors
    /// The first bad particle, or a failure of the device.
    pub fn new(gpu: &Gpu, particles: &[Particle<S>]) -> Result<Self, Error> {
        let part = |particles: &[Particle<S>]| {
            (gpu.storage(4 * WORDS * particles.len()), Storage::default())
        };
        let parts =
            gpu.guarded::<_, Error>(|| Ok(particles.chunks(part_size(gpu)).map(part).collect()))?;
        let mut new = Self {
            gpu: gpu.clone(),
            len: particles.len(),
            parts,
            staging: Storage::default(),
            watcher: Watcher::new(1, u32::MAX),
            obstacles: Default::default(),
        };
        new.write(0, particles)?;
        gpu.wait().map(|()| new)
    }

    /// Sets the layers that all of them are on, and those that they meet.
    #[must_use]
    pub fn with_layers(self, layers: u32, mask: u32) -> Self {
        Self {
            watcher: Watcher::new(layers, mask),
            ..self
        }
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Replaces those from the row `first` on, as an emitter replaces its oldest.
    ///
    /// # Errors
    /// The first bad particle or missing row, in which case nothing changes; or a failure of the device.
    pub fn write(&mut self, first: usize, particles: &[Particle<S>]) -> Result<(), Error> {
        let is_bad = |(index, particle): (usize, &Particle<S>)| {
            index >= self.len.saturating_sub(first) || !particle.is_valid()
        };
        if let Some(index) = particles.iter().enumerate().position(is_bad) {
            return Err(Error::InvalidParticle { row: first + index });
        }
        let (size, mut row, mut rest) = (part_size(&self.gpu), first, particles);
        self.gpu.guarded(|| {
            while let Some(some @ [_, ..]) = rest.split_off(..rest.len().min(size - row % size)) {
                let words = Vec::from_iter(some.iter().map(|particle| particle.to_words()));
                self.gpu.write(
                    &self.parts[row / size].0,
                    WORDS * (row % size),
                    words.as_flattened().as_flattened(),
                );
                row += some.len();
            }
            Ok(())
        })
    }

    /// Advances them by `dt` seconds, with the world's gravity, correction and slop. Call it after the
    /// world's own step. It returns once the work is submitted, and [`Gpu::wait`] once it is done.
    ///
    /// # Errors
    /// A bad time step, or a failure of the device. A loss may show only at the next wait or read.
    pub fn step(&mut self, world: &World<S>, dt: f32) -> Result<(), Error> {
        if !(0.0..=f32::MAX).contains(&dt) {
            return Err(Error::InvalidTimeStep);
        }
        if dt == 0.0 || self.is_empty() {
            return Ok(());
        }
        let gpu = self.gpu.clone();
        gpu.guarded(|| self.submit(&gpu, world, dt))
            .inspect_err(|_| {
                // Some buffers may be invalid.
                self.parts
                    .iter_mut()
                    .for_each(|(_, previous)| *previous = Storage::default());
                self.obstacles = Default::default();
                self.watcher.reset();
            })
    }

    /// Replaces the content of `particles` by them, once the steps so far are done.
    ///
    /// # Errors
    /// A failure of the device.
    pub fn read(&mut self, particles: &mut Vec<Particle<S>>) -> Result<(), Error> {
        particles.clear();
        let read = |(buffer, _): &(Buffer, Storage)| {
            let take = |words: &[u32]| {
                particles.extend(words.as_chunks().0.iter().map(Particle::from_words))
            };
            self.gpu
                .read(buffer, buffer.size() as usize / 4, &mut self.staging, take)
        };
        let outcome = self.gpu.guarded(|| self.parts.iter().try_for_each(read));
        outcome.inspect_err(|_| self.staging = Storage::default())
    }

    /// The particles in order, to be bound as vertices or as storage. There is one buffer, unless they
    /// pass the device's limit.
    ///
    /// A particle is eight `f32`: x, y, z and the radius, then the velocity and the restitution. In the
    /// plane, each z is 0.
    pub fn buffers(&self) -> impl ExactSizeIterator<Item = &Buffer> {
        self.parts.iter().map(|(buffer, _)| buffer)
    }

    fn submit(&mut self, gpu: &Gpu, world: &World<S>, dt: f32) -> Result<(), Error> {
        let ((still, moving), mut dispatches) = (self.watcher.walls(world, dt), Vec::new());
        for (solids, parts) in [Some(self.watcher.bodies(world)), still, Some(moving)]
            .iter()
            .zip(&mut self.obstacles)
        {
            solids
                .iter()
                .try_for_each(|solids| upload(gpu, solids, parts, &mut dispatches))?;
        }
        let mut lists = Vec::from_iter(
            self.obstacles
                .iter()
                .flatten()
                .filter(|list| list.tree.len > 0),
        );
        // With nothing to meet, they must still move.
        lists.extend(lists.is_empty().then_some(&self.obstacles[0][0]));
        let (settings, keeps_previous) = (
            world.settings(),
            lists.iter().any(|list| list.has_one_sided),
        );
        let physics = [
            padded(settings.gravity, dt.to_bits()),
            [
                settings.correction.to_bits(),
                settings.slop.to_bits(),
                keeps_previous.into(),
                0,
            ],
        ];
        for (particles, previous) in &mut self.parts {
            let threads = particles.size() as usize / (4 * WORDS);
            let own = [
                particles.clone(),
                previous.at_least(gpu, if keeps_previous { 16 * threads } else { 0 })?,
            ];
            for (index, Obstacles { tree, buffers, .. }) in lists.iter().enumerate() {
                let counts = [
                    tree.len as u32,
                    tree.height,
                    threads as u32,
                    u32::from(index == 0),
                ];
                dispatches.push(Dispatch {
                    kernel: &STEP,
                    parameters: [&counts[..], physics.as_flattened()].concat(),
                    buffers: [&buffers[..], &own].concat(),
                    threads,
                });
            }
        }
        compute::run(gpu, S::LEN, &dispatches);
        Ok(())
    }
}

fn part_size(gpu: &Gpu) -> usize {
    (gpu.max_bytes() / (4 * WORDS)).clamp(1, MAX_THREADS)
}

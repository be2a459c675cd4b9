//! Box3D, with its SIMD solver and its own scheduler of worker threads.
#![allow(unsafe_code)]

use boxddd_sys::ffi;
use marbles::generic::D3;
use marbles::lab::{Engine, Error};
use marbles::three::{Body, Vec3};

use crate::setup::{Block, Setup};
use crate::tuning::{CONTACT_HERTZ, SPEED_LIMIT};

/// The ids stay valid until it is dropped, and only its owner uses them.
pub struct Box3d {
    world: ffi::b3WorldId,
    bodies: Vec<ffi::b3BodyId>,
    substeps: u8,
    unit: f32,
}

impl Box3d {
    pub fn new(setup: &Setup<D3>, substeps: u8, threads: usize) -> Self {
        let vector = |Vec3 { x, y, z }| ffi::b3Vec3 { x, y, z };
        // SAFETY: each definition starts from Box3D's default and outlives the call that reads
        // it, each id comes from this world, and the race makes and steps one world at a time.
        unsafe {
            ffi::b3SetLengthUnitsPerMeter(setup.unit);
            let mut settings = ffi::b3DefaultWorldDef();
            settings.gravity = vector(setup.gravity);
            settings.restitutionThreshold = setup.bounce_threshold;
            settings.contactHertz = CONTACT_HERTZ;
            settings.maximumLinearSpeed = SPEED_LIMIT * setup.unit;
            settings.enableSleep = false;
            settings.workerCount = threads as u32;
            let world = ffi::b3CreateWorld(&settings);

            let mut shape = ffi::b3DefaultShapeDef();
            shape.baseMaterial.restitution = setup.restitution;
            shape.baseMaterial.friction = setup.friction;
            let ground = ffi::b3CreateBody(world, &ffi::b3DefaultBodyDef());
            for Block {
                center,
                half_size,
                angle,
            } in setup.blocks()
            {
                let (sin, s) = (angle / 2.0).sin_cos();
                let q = ffi::b3Quat {
                    v: vector(Vec3::new(0.0, 0.0, sin)),
                    s,
                };
                let place = ffi::b3Transform {
                    p: vector(center),
                    q,
                };
                let wall =
                    ffi::b3MakeTransformedBoxHull(half_size.x, half_size.y, half_size.z, place);
                ffi::b3CreateHullShape(ground, &shape, (&raw const wall).cast());
            }
            let mut bodies = Vec::new();
            for body in &setup.bodies {
                let mut definition = ffi::b3DefaultBodyDef();
                definition.type_ = ffi::b3BodyType_b3_dynamicBody;
                definition.position = vector(body.position);
                definition.linearVelocity = vector(body.velocity);
                definition.allowFastRotation = true;
                let id = ffi::b3CreateBody(world, &definition);
                shape.density = body.mass / body.with_density(1.0).mass;
                let sphere = ffi::b3Sphere {
                    center: vector(Vec3::ZERO),
                    radius: body.radius,
                };
                ffi::b3CreateSphereShape(id, &shape, &sphere);
                bodies.push(id);
            }
            Self {
                world,
                bodies,
                substeps,
                unit: setup.unit,
            }
        }
    }
}

impl Engine<D3> for Box3d {
    fn describe(&self) -> String {
        // SAFETY: it only returns constants.
        let ffi::b3Version {
            major,
            minor,
            revision,
        } = unsafe { ffi::b3GetVersion() };
        format!(
            "{major}.{minor}.{revision} with SIMD, at {CONTACT_HERTZ} Hz and {} sub-steps",
            self.substeps
        )
    }

    fn step(&mut self, dt: f32) -> Result<(), Error> {
        // SAFETY: the world is alive, and no world is being stepped, so none reads the global unit.
        unsafe {
            ffi::b3SetLengthUnitsPerMeter(self.unit);
            ffi::b3World_Step(self.world, dt, self.substeps.into());
        }
        Ok(())
    }

    fn read(&self, bodies: &mut [Body]) {
        let vector = |ffi::b3Vec3 { x, y, z }| Vec3::new(x, y, z);
        for (body, &id) in bodies.iter_mut().zip(&self.bodies) {
            // SAFETY: the body lives as long as its world, which is not being stepped.
            unsafe {
                body.position = vector(ffi::b3Body_GetPosition(id));
                body.velocity = vector(ffi::b3Body_GetLinearVelocity(id));
                body.spin = vector(ffi::b3Body_GetAngularVelocity(id));
            }
        }
    }

    fn weigh(self: Box<Self>) -> Option<usize> {
        // SAFETY: it only reads an atomic counter.
        let in_use = || unsafe { ffi::b3GetByteCount() };
        let before = in_use();
        drop(self);
        usize::try_from(before.wrapping_sub(in_use())).ok()
    }
}

impl Drop for Box3d {
    fn drop(&mut self) {
        // SAFETY: the world is alive, and its id is never used again.
        unsafe { ffi::b3DestroyWorld(self.world) };
    }
}

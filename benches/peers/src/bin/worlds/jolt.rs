//! Jolt, through its C interface, with its own pool of worker threads.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::ptr;
use std::sync::Once;

use marbles::generic::D3;
use marbles::lab::{Engine, Error};
use marbles::three::{Body, Vec3};
use oxijolt_sys::*;

use crate::setup::{Block, Setup};
use crate::tuning::SPEED_LIMIT;

/// Walls and bodies have a layer each, and a tree each, as Jolt's manual advises.
const WALLS: u32 = 0;
const BODIES: u32 = 1;
/// Jolt's buffers have fixed sizes, and a step fails if it outgrows them.
const CONTACTS_A_BODY: u32 = 10;
const SCRATCH_A_BODY: u32 = 8 << 10;

/// The pointers stay valid until it is dropped, and only its owner uses them.
pub struct Jolt {
    system: *mut JPH_PhysicsSystem,
    jobs: *mut JPH_JobSystem,
    scratch: *mut JPH_TempAllocator,
    bodies: Vec<JPH_BodyID>,
    iterations: u8,
}

// SAFETY: Jolt ties none of these to the thread that made it.
unsafe impl Send for Jolt {}

fn vector(Vec3 { x, y, z }: Vec3) -> JPH_Vec3 {
    JPH_Vec3 { x, y, z }
}

/// Runs a job at once. The C interface takes a pool of no workers to mean one for each core.
unsafe extern "C" fn run_job(_: *mut c_void, job: JPH_JobFunction, argument: *mut c_void) {
    // SAFETY: Jolt hands over a job with its own argument, to be run once.
    job.into_iter().for_each(|job| unsafe { job(argument) });
}

unsafe extern "C" fn run_jobs(
    context: *mut c_void,
    job: JPH_JobFunction,
    arguments: *mut *mut c_void,
    count: u32,
) {
    // SAFETY: as above, for each of `count` arguments.
    (0..count as usize).for_each(|index| unsafe { run_job(context, job, *arguments.add(index)) });
}

impl Jolt {
    pub fn new(setup: &Setup<D3>, iterations: u8, threads: usize) -> Self {
        static STARTED: Once = Once::new();
        let count = setup.bodies.len() as u32 + 1024;
        // SAFETY: Jolt is started first. Each pointer comes from it and is used before it is
        // destroyed. The system owns its filters, a body shares its shape, and all-zero settings are valid.
        unsafe {
            STARTED.call_once(|| assert!(JPH_Init()));
            let (layers, pairs) = (
                JPH_BroadPhaseLayerInterfaceTable_Create(2, 2),
                JPH_ObjectLayerPairFilterTable_Create(2),
            );
            for layer in [WALLS, BODIES] {
                JPH_BroadPhaseLayerInterfaceTable_MapObjectToBroadPhaseLayer(
                    layers,
                    layer,
                    layer as u8,
                );
                JPH_ObjectLayerPairFilterTable_EnableCollision(pairs, layer, BODIES);
            }
            let system = JPH_PhysicsSystem_Create(&JPH_PhysicsSystemSettings {
                maxBodies: count,
                maxBodyPairs: 2 * CONTACTS_A_BODY * count,
                maxContactConstraints: CONTACTS_A_BODY * count,
                broadPhaseLayerInterface: layers,
                objectLayerPairFilter: pairs,
                objectVsBroadPhaseLayerFilter: JPH_ObjectVsBroadPhaseLayerFilterTable_Create(
                    layers, 2, pairs, 2,
                ),
                ..std::mem::zeroed()
            });
            let mut settings: JPH_PhysicsSettings = std::mem::zeroed();
            JPH_PhysicsSystem_GetPhysicsSettings(system, &mut settings);
            settings.numVelocitySteps = iterations.into();
            settings.numPositionSteps = settings.numPositionSteps.min(u32::from(iterations) / 2);
            settings.minVelocityForRestitution = setup.bounce_threshold;
            settings.speculativeContactDistance *= setup.unit;
            settings.penetrationSlop *= setup.unit;
            settings.maxPenetrationDistance *= setup.unit;
            (settings.allowSleeping, settings.deterministicSimulation) = (false, false);
            JPH_PhysicsSystem_SetPhysicsSettings(system, &mut settings);
            JPH_PhysicsSystem_SetGravity(system, &vector(setup.gravity));

            let add = |shape: *mut JPH_Shape, center: Vec3, angle: f32, velocity: Option<Vec3>| {
                let (z, w) = (angle / 2.0).sin_cos();
                let (motion, layer) = velocity.map_or((JPH_MotionType_Static, WALLS), |_| {
                    (JPH_MotionType_Dynamic, BODIES)
                });
                let body = JPH_BodyCreationSettings_Create3(
                    shape,
                    &vector(center),
                    &JPH_Quat {
                        x: 0.0,
                        y: 0.0,
                        z,
                        w,
                    },
                    motion,
                    layer,
                );
                JPH_BodyCreationSettings_SetFriction(body, setup.friction);
                JPH_BodyCreationSettings_SetRestitution(body, setup.restitution);
                JPH_BodyCreationSettings_SetLinearDamping(body, 0.0);
                JPH_BodyCreationSettings_SetAngularDamping(body, 0.0);
                JPH_BodyCreationSettings_SetMaxLinearVelocity(body, SPEED_LIMIT * setup.unit);
                JPH_BodyCreationSettings_SetMaxAngularVelocity(body, SPEED_LIMIT);
                JPH_BodyCreationSettings_SetLinearVelocity(
                    body,
                    &vector(velocity.unwrap_or_default()),
                );
                let interface = JPH_PhysicsSystem_GetBodyInterfaceNoLock(system);
                let id =
                    JPH_BodyInterface_CreateAndAddBody(interface, body, JPH_Activation_Activate);
                JPH_BodyCreationSettings_Destroy(body);
                JPH_Shape_Destroy(shape);
                id
            };
            for Block {
                center,
                half_size,
                angle,
            } in setup.blocks()
            {
                add(
                    JPH_BoxShape_Create(&vector(half_size), 0.0).cast(),
                    center,
                    angle,
                    None,
                );
            }
            let mut bodies = Vec::new();
            for body in &setup.bodies {
                let sphere = JPH_SphereShape_Create(body.radius);
                JPH_ConvexShape_SetDensity(sphere.cast(), body.mass / body.with_density(1.0).mass);
                bodies.push(add(sphere.cast(), body.position, 0.0, Some(body.velocity)));
                // Bodies that are added one by one would otherwise use up the nodes of the tree.
                if bodies.len() % 4096 == 0 {
                    JPH_PhysicsSystem_OptimizeBroadPhase(system);
                }
            }
            JPH_PhysicsSystem_OptimizeBroadPhase(system);
            let jobs = match threads as i32 {
                1 => JPH_JobSystemCallback_Create(&JPH_JobSystemConfig {
                    queueJob: Some(run_job),
                    queueJobs: Some(run_jobs),
                    maxConcurrency: 1,
                    ..std::mem::zeroed()
                }),
                _ => JPH_JobSystemThreadPool_Create(&JobSystemThreadPoolConfig {
                    numThreads: threads as i32 - 1,
                    ..std::mem::zeroed()
                }),
            };
            let scratch = JPH_TempAllocator_Create(SCRATCH_A_BODY.saturating_mul(count));
            Self {
                system,
                jobs,
                scratch,
                bodies,
                iterations,
            }
        }
    }
}

impl Engine<D3> for Jolt {
    fn describe(&self) -> String {
        format!(
            "5.6.0 with {} velocity iterations, without damping or determinism",
            self.iterations
        )
    }

    fn step(&mut self, dt: f32) -> Result<(), Error> {
        // SAFETY: all three are alive, and nothing else uses them.
        match unsafe { JPH_PhysicsSystem_Update2(self.system, dt, 1, self.scratch, self.jobs) } {
            0 => Ok(()),
            flags => Err(Error::new(format!(
                "a buffer of Jolt's is full (flags {flags})"
            ))),
        }
    }

    fn read(&self, bodies: &mut [Body]) {
        for (body, &id) in bodies.iter_mut().zip(&self.bodies) {
            let place = |vector: &mut Vec3| ptr::from_mut(vector).cast::<JPH_Vec3>();
            // SAFETY: the body lives as long as its system, which is not being stepped, and both
            // vectors are three floats in C's layout.
            unsafe {
                let interface = JPH_PhysicsSystem_GetBodyInterfaceNoLock(self.system);
                JPH_BodyInterface_GetPosition(interface, id, place(&mut body.position));
                JPH_BodyInterface_GetLinearVelocity(interface, id, place(&mut body.velocity));
                JPH_BodyInterface_GetAngularVelocity(interface, id, place(&mut body.spin));
            }
        }
    }

    /// Its heap is not counted.
    fn weigh(self: Box<Self>) -> Option<usize> {
        None
    }
}

impl Drop for Jolt {
    fn drop(&mut self) {
        // SAFETY: all three are alive, and never used again.
        unsafe {
            JPH_PhysicsSystem_Destroy(self.system);
            JPH_JobSystem_Destroy(self.jobs);
            JPH_TempAllocator_Destroy(self.scratch);
        }
    }
}

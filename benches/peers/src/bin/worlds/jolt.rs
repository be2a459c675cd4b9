//! Jolt, through its C interface, with its own pool of worker threads.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::ptr;
use std::sync::Once;

use marbles::generic::D3;
use marbles::lab::{Engine, Error};
use marbles::three::{Body, Quat, Vec3};
use marbles::{Kind, LinkKind};
use oxijolt_sys::*;

use crate::features::Feature;
use crate::pieces::{Piece, both_sides};
use crate::setup::{Part, Setup, Tie};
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
    unit: f32,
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
    /// Its C interface cannot change how two materials mix.
    pub const LACKS: &[Feature] = &[
        Feature::Layers,
        Feature::Group,
        Feature::MixedMaterials,
        Feature::MovingPlanes,
    ];

    pub fn new(setup: &Setup<D3>, iterations: u8, threads: usize) -> Self {
        static STARTED: Once = Once::new();
        let pieces: usize = setup.level.iter().map(|part| part.pieces.len()).sum();
        let count = (setup.bodies.len() + pieces) as u32 + 1024;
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
            (settings.allowSleeping, settings.deterministicSimulation) = (setup.sleep, false);
            settings.pointVelocitySleepThreshold *= setup.unit;
            JPH_PhysicsSystem_SetPhysicsSettings(system, &mut settings);
            JPH_PhysicsSystem_SetGravity(system, &vector(setup.gravity));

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
            let mut engine = Self {
                system,
                jobs,
                scratch,
                bodies: Vec::new(),
                iterations,
                unit: setup.unit,
            };
            (setup.level.iter()).for_each(|part| engine.add_part(part, &setup.bodies[0]));
            for body in &setup.bodies {
                let sphere = JPH_SphereShape_Create(body.radius);
                let id = engine.add(sphere.cast(), body);
                engine.bodies.push(id);
                // Bodies that are added one by one would otherwise use up the nodes of the tree.
                if engine.bodies.len().is_multiple_of(4096) {
                    JPH_PhysicsSystem_OptimizeBroadPhase(system);
                }
            }
            JPH_PhysicsSystem_OptimizeBroadPhase(system);
            setup.links.iter().for_each(|tie| engine.tie(tie));
            engine
        }
    }

    /// Jolt takes the geometric mean of two frictions, and the larger restitution. All bodies are `like` one.
    fn add_part(
        &mut self,
        Part {
            shape,
            pivot,
            pieces,
        }: &Part<D3>,
        like: &Body,
    ) {
        let mut wall = Body::new(pivot.unwrap_or_default(), 1.0)
            .with_velocity(shape.velocity)
            .with_spin(shape.spin)
            .with_sensor(shape.sensor);
        wall.kind = pivot.map_or(Kind::Static, |_| Kind::Kinematic);
        wall.friction =
            shape.friction.min(like.friction).powi(2) / like.friction.max(f32::MIN_POSITIVE);
        for piece in pieces {
            // SAFETY: the lists outlive the calls that copy them, and `add` takes the shape over.
            unsafe {
                match piece {
                    &Piece::Block {
                        center,
                        half_size,
                        turn,
                    } => {
                        (wall.position, wall.angle) = (center, turn);
                        self.add(JPH_BoxShape_Create(&vector(half_size), 0.0).cast(), &wall);
                    }
                    Piece::Mesh {
                        vertices,
                        triangles,
                    } => {
                        let triangles = Vec::from_iter(both_sides(triangles).map(|corners| {
                            let [v1, v2, v3] =
                                corners.map(|corner| vector(vertices[corner as usize]));
                            JPH_Triangle {
                                v1,
                                v2,
                                v3,
                                materialIndex: 0,
                            }
                        }));
                        let settings = JPH_MeshShapeSettings_Create(
                            triangles.as_ptr(),
                            triangles.len() as u32,
                        );
                        let mesh = JPH_MeshShapeSettings_CreateShape(settings);
                        JPH_ShapeSettings_Destroy(settings.cast());
                        if !mesh.is_null() {
                            self.add(mesh.cast(), &wall);
                        }
                    }
                    _ => unreachable!("space has only blocks and meshes"),
                }
            }
        }
    }

    /// Gives `shape` all else from `body`.
    ///
    /// # Safety
    /// The shape must be alive, and its caller must not use it again.
    unsafe fn add(&mut self, shape: *mut JPH_Shape, body: &Body) -> JPH_BodyID {
        let (motion, layer) = match body.kind {
            Kind::Static => (JPH_MotionType_Static, WALLS),
            Kind::Kinematic => (JPH_MotionType_Kinematic, BODIES),
            _ => (JPH_MotionType_Dynamic, BODIES),
        };
        let Quat {
            axis: Vec3 { x, y, z },
            w,
        } = body.angle;
        // SAFETY: the system is alive, and the settings are used before they are destroyed. All-zero mass properties are valid.
        unsafe {
            let settings = JPH_BodyCreationSettings_Create3(
                shape,
                &vector(body.position),
                &JPH_Quat { x, y, z, w },
                motion,
                layer,
            );
            let mut mass: JPH_MassProperties = std::mem::zeroed();
            let (inertia, numbers) = (
                0.4 * body.mass * body.radius * body.radius,
                (&raw mut mass.inertia).cast::<[f32; 16]>(),
            );
            (
                mass.mass,
                (*numbers)[0],
                (*numbers)[5],
                (*numbers)[10],
                (*numbers)[15],
            ) = (body.mass, inertia, inertia, inertia, 1.0);
            JPH_BodyCreationSettings_SetOverrideMassProperties(
                settings,
                JPH_OverrideMassProperties_MassAndInertiaProvided,
            );
            JPH_BodyCreationSettings_SetMassPropertiesOverride(settings, &mass);
            JPH_BodyCreationSettings_SetFriction(settings, body.friction);
            JPH_BodyCreationSettings_SetRestitution(settings, body.restitution);
            JPH_BodyCreationSettings_SetIsSensor(settings, body.sensor);
            JPH_BodyCreationSettings_SetLinearDamping(settings, body.linear_damping);
            JPH_BodyCreationSettings_SetAngularDamping(settings, body.angular_damping);
            JPH_BodyCreationSettings_SetGravityFactor(settings, body.gravity_scale);
            JPH_BodyCreationSettings_SetMaxLinearVelocity(settings, SPEED_LIMIT * self.unit);
            JPH_BodyCreationSettings_SetMaxAngularVelocity(settings, SPEED_LIMIT);
            JPH_BodyCreationSettings_SetLinearVelocity(settings, &vector(body.velocity));
            JPH_BodyCreationSettings_SetAngularVelocity(settings, &vector(body.spin));
            if body.fixed_rotation {
                JPH_BodyCreationSettings_SetAllowedDOFs(
                    settings,
                    JPH_AllowedDOFs_TranslationX
                        | JPH_AllowedDOFs_TranslationY
                        | JPH_AllowedDOFs_TranslationZ,
                );
            }
            let interface = JPH_PhysicsSystem_GetBodyInterfaceNoLock(self.system);
            let id =
                JPH_BodyInterface_CreateAndAddBody(interface, settings, JPH_Activation_Activate);
            JPH_BodyCreationSettings_Destroy(settings);
            JPH_Shape_Destroy(shape);
            id
        }
    }

    fn tie(&mut self, Tie { link, a, b, point }: &Tie<D3>) {
        // SAFETY: the bodies live as long as the system, which keeps the constraint. All-zero settings are valid.
        unsafe {
            let mut settings: JPH_DistanceConstraintSettings = std::mem::zeroed();
            JPH_DistanceConstraintSettings_Init(&mut settings);
            (settings.space, settings.point2) =
                (JPH_ConstraintSpace_LocalToBodyCOM, vector(*point));
            settings.minDistance = if link.kind == LinkKind::Rope {
                0.0
            } else {
                link.length
            };
            settings.maxDistance = link.length;
            if link.kind == LinkKind::Spring {
                let spring = &mut settings.limitsSpringSettings;
                (spring.frequencyOrStiffness, spring.damping) =
                    (link.frequency, link.damping_ratio);
            }
            let body =
                |row: usize| JPH_PhysicsSystem_GetBodyPtr(self.system, self.bodies[row]).cast_mut();
            let constraint = JPH_DistanceConstraint_Create(
                &settings,
                body(*a),
                b.map_or(JPH_Body_GetFixedToWorldBody(), body),
            );
            JPH_PhysicsSystem_AddConstraint(self.system, constraint.cast());
            JPH_Constraint_Destroy(constraint.cast());
        }
    }
}

impl Engine<D3> for Jolt {
    fn describe(&self) -> String {
        format!(
            "5.6.0 with {} velocity iterations, without determinism",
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

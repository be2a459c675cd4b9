//! Box3D, with its SIMD solver and its own scheduler of worker threads.
#![allow(unsafe_code)]

use boxddd_sys::ffi;
use marbles::Kind;
use marbles::generic::D3;
use marbles::lab::{Engine, Error};
use marbles::three::{Body, Vec3};

use crate::pieces::{Piece, both_sides};
use crate::setup::{Part, Setup, mix_friction, mix_restitution};
use crate::tuning::{CONTACT_HERTZ, SPEED_LIMIT, tune_body, tune_joint, tune_shape};

/// The ids stay valid until it is dropped, and only its owner uses them.
pub struct Box3d {
    world: ffi::b3WorldId,
    bodies: Vec<ffi::b3BodyId>,
    /// Its shapes point to these.
    meshes: Vec<*mut ffi::b3MeshData>,
    substeps: u8,
    unit: f32,
}

// SAFETY: Box3D ties no mesh to the thread that made it.
unsafe impl Send for Box3d {}

fn vector(Vec3 { x, y, z }: Vec3) -> ffi::b3Vec3 {
    ffi::b3Vec3 { x, y, z }
}

impl Box3d {
    pub fn new(setup: &Setup<D3>, substeps: u8, threads: usize) -> Self {
        // SAFETY: each definition starts from Box3D's default and outlives the call that reads
        // it, each id comes from this world, and the race makes and steps one world at a time.
        unsafe {
            ffi::b3SetLengthUnitsPerMeter(setup.unit);
            let mut settings = ffi::b3DefaultWorldDef();
            settings.gravity = vector(setup.gravity);
            settings.restitutionThreshold = setup.bounce_threshold;
            settings.contactHertz = CONTACT_HERTZ;
            settings.maximumLinearSpeed = SPEED_LIMIT * setup.unit;
            settings.enableSleep = setup.sleep;
            settings.frictionCallback = Some(mix_friction);
            settings.restitutionCallback = Some(mix_restitution);
            settings.workerCount = threads as u32;
            let world = ffi::b3CreateWorld(&settings);
            let ground = ffi::b3CreateBody(world, &ffi::b3DefaultBodyDef());
            let mut engine = Self {
                world,
                bodies: Vec::new(),
                meshes: Vec::new(),
                substeps,
                unit: setup.unit,
            };
            (setup.level.iter()).for_each(|part| engine.add_part(part, ground));
            setup.bodies.iter().for_each(|body| engine.add(body));
            for tie in &setup.links {
                let mut joint = ffi::b3DefaultDistanceJointDef();
                joint.base.bodyIdA = engine.bodies[tie.a];
                joint.base.bodyIdB = tie.b.map_or(ground, |b| engine.bodies[b]);
                joint.base.localFrameB.p = vector(tie.point);
                tune_joint!(joint, tie.link);
                ffi::b3CreateDistanceJoint(world, &joint);
            }
            engine
        }
    }

    fn add_part(
        &mut self,
        Part {
            shape: own,
            pivot,
            pieces,
        }: &Part<D3>,
        ground: ffi::b3BodyId,
    ) {
        // SAFETY: as in `new`. A mesh copies its lists, and is kept until the world is gone.
        unsafe {
            let body = pivot.map_or(ground, |pivot| {
                let mut definition = ffi::b3DefaultBodyDef();
                definition.type_ = ffi::b3BodyType_b3_kinematicBody;
                definition.position = vector(pivot);
                (definition.linearVelocity, definition.angularVelocity) =
                    (vector(own.velocity), vector(own.spin));
                ffi::b3CreateBody(self.world, &definition)
            });
            let mut shape = ffi::b3DefaultShapeDef();
            tune_shape!(shape, baseMaterial, own);
            for piece in pieces {
                match piece {
                    &Piece::Block {
                        center,
                        half_size,
                        turn,
                    } => {
                        let (p, q) = (
                            vector(center),
                            ffi::b3Quat {
                                v: vector(turn.axis),
                                s: turn.w,
                            },
                        );
                        let block = ffi::b3MakeTransformedBoxHull(
                            half_size.x,
                            half_size.y,
                            half_size.z,
                            ffi::b3Transform { p, q },
                        );
                        ffi::b3CreateHullShape(body, &shape, (&raw const block).cast());
                    }
                    Piece::Mesh {
                        vertices,
                        triangles,
                    } => {
                        let mut vertices = Vec::from_iter(vertices.iter().copied().map(vector));
                        let mut indices =
                            Vec::from_iter(both_sides(triangles).flatten().map(u32::cast_signed));
                        let definition = ffi::b3MeshDef {
                            vertices: vertices.as_mut_ptr(),
                            indices: indices.as_mut_ptr(),
                            vertexCount: vertices.len() as i32,
                            triangleCount: indices.len() as i32 / 3,
                            ..std::mem::zeroed()
                        };
                        let mesh = ffi::b3CreateMesh(&definition, std::ptr::null_mut(), 0);
                        if !mesh.is_null() {
                            ffi::b3CreateMeshShape(body, &shape, mesh, vector([1.0; 3].into()));
                            self.meshes.push(mesh);
                        }
                    }
                    _ => unreachable!("space has only blocks and meshes"),
                }
            }
        }
    }

    fn add(&mut self, body: &Body) {
        // SAFETY: as in `new`.
        unsafe {
            let (mut definition, mut shape) = (ffi::b3DefaultBodyDef(), ffi::b3DefaultShapeDef());
            definition.type_ = match body.kind {
                Kind::Static => ffi::b3BodyType_b3_staticBody,
                Kind::Kinematic => ffi::b3BodyType_b3_kinematicBody,
                _ => ffi::b3BodyType_b3_dynamicBody,
            };
            definition.position = vector(body.position);
            (definition.linearVelocity, definition.angularVelocity) =
                (vector(body.velocity), vector(body.spin));
            (
                definition.motionLocks.angularX,
                definition.motionLocks.angularY,
            ) = (body.fixed_rotation, body.fixed_rotation);
            tune_body!(definition, shape, body);
            tune_shape!(shape, baseMaterial, body);
            let id = ffi::b3CreateBody(self.world, &definition);
            let sphere = ffi::b3Sphere {
                center: vector(Vec3::ZERO),
                radius: body.radius,
            };
            ffi::b3CreateSphereShape(id, &shape, &sphere);
            self.bodies.push(id);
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
        // SAFETY: the world is alive, and neither its id nor its meshes are ever used again.
        unsafe {
            ffi::b3DestroyWorld(self.world);
            self.meshes
                .drain(..)
                .for_each(|mesh| ffi::b3DestroyMesh(mesh));
        }
    }
}

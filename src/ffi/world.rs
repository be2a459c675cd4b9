//! Making, stepping and reading a world.

use super::boundary::{array, strategy_named};
use super::declarations::{Several, Text, c_struct};
use super::export::{Out, export};
use super::held::{Held, MarblesWorld};
use super::status::{Refusal, last_error};
use super::values::{Bits, MarblesTarget, Number, Value, mirror};
use crate::engine::fields::settings_fields;
use crate::engine::{AnyWorld, with_world};
use crate::generic::{ContactEvent, ContactForce, D2, D3, Settings, World};
use crate::{BodyId, Cause, Phase, Solver, StepReport};

const MAX_THREADS: u32 = 1024;

settings_fields!(mirror {
    /// The physics of a world. Start from marbles_settings_default.
    struct MarblesSettings {}
});

c_struct! {
    /// What a step did.
    pub(super) struct MarblesStepReport {
        awake: usize,
        pairs: usize,
        contacts: usize,
        impacts: usize,
        seconds: f64,
        /// The bodies that were stepped in slices, and those that `max_slices` left with too few.
        refined: usize,
        capped: usize,
        /// If any needed slices: the body that asked for the most, how many it got, and why.
        finest: Bits<BodyId>,
        slices: u32,
        cause: Number<Cause>,
    }
}

c_struct! {
    /// Two things began or ceased to touch.
    pub(super) struct MarblesEvent<S> {
        body: Bits<BodyId>,
        other: MarblesTarget,
        /// Their `user` values, even if they have been removed.
        body_user: u64,
        other_user: u64,
        point: S::Vector,
        /// The unit vector from `body` toward `other`.
        normal: S::Vector,
        /// At a beginning: the impulse of the whole blow, the speed of approach, and its time as a share of the step.
        impulse: f32,
        speed: f32,
        time: f32,
        phase: Number<Phase>,
        /// Whether one of the two is a sensor.
        sensor: bool,
    }
}

c_struct! {
    /// The force with which two things press on each other.
    pub(super) struct MarblesContactForce<S> {
        body: Bits<BodyId>,
        other: MarblesTarget,
        point: S::Vector,
        /// The unit vector from `body` toward `other`.
        normal: S::Vector,
        /// That on `body`, friction included.
        force: S::Vector,
    }
}

/// Declares the columns of one dimension, and how to borrow them from the Rust struct.
macro_rules! columns {
    ($name:ident, $columns:ty, $($(#[doc = $number_doc:literal])* $axis:ident)*; $($(#[doc = $doc:literal])* $vector:ident: $len:literal,)*) => {
        c_struct! {
            /// The world's own columns. They are valid until the world is next changed or freed. Their order
            /// is that of marbles_world_bodies, and changes; the first `awake` rows are those that move.
            pub(super) struct $name {
                $($(#[doc = $number_doc])* $axis: *const f32,)*
                $($(#[doc = $doc])* $vector: Several<*const f32, $len>,)*
                user: *const u64,
                count: usize,
                awake: usize,
            }
        }

        impl $name {
            fn of(all: $columns) -> Self {
                Self {
                    $($axis: all.$axis.as_ptr(),)*
                    $($vector: Several(all.$vector.map(<[f32]>::as_ptr)),)*
                    user: all.user.as_ptr(),
                    count: all.ids.len(),
                    awake: all.awake,
                }
            }
        }
    };
}
columns! {
    MarblesCircles, crate::Circles<'_>, x y radius angle
    /// The angles before the last step.
    previous_angle;
    /// A column for each axis.
    velocity: 2,
    /// The centres before the last step.
    previous: 2,
}
columns! {
    MarblesSpheres3, crate::three::Spheres<'_>, x y z radius;
    /// A column for each of a quaternion's x, y, z and w.
    angle: 4,
    /// A column for each axis.
    velocity: 3,
    /// The centres before the last step.
    previous: 3,
    /// The orientations then.
    previous_angle: 4,
}

export! {
    /// The library's version, such as "0.3.0".
    fn marbles_version() -> Text {
        Text(concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast())
    }

    /// Why this thread's last refused call was refused, in UTF-8. Never null.
    /// It is valid until another call on this thread is refused.
    fn marbles_last_error() -> Text {
        Text(last_error())
    }

    /// Sets the number of worker threads, from 1 to 1024, for the whole process. Call it once, before
    /// any other call. Without it there is one for each core. A forked child starts as many of its own.
    fn marbles_set_threads(threads: u32) {
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(Refusal::invalid(format!("threads is {threads}, but must be from 1 to {MAX_THREADS}")));
        }
        crate::pool::start_global(threads as usize).map_err(Refusal::invalid)
    }

    /// A gravity of 10 down the y axis, and the substep solver, with sleep and continuous collision.
    fn marbles_settings_default | marbles_settings_default_3d() -> MarblesSettings<S> {
        Settings::default().to_c()
    }

    /// Makes an empty world. Free it with marbles_world_free.
    fn marbles_world_new | marbles_world_new_3d(settings: &MarblesSettings<S>, world: Out<'_, Option<Box<MarblesWorld>>>) {
        world.set(Some(Box::new(S::hold(World::new(settings.read()?)?))))
    }

    /// Frees a world. Null is allowed.
    fn marbles_world_free(world: Option<Box<MarblesWorld>>) -> () {
        drop(world);
    }

    /// Advances the world by `dt` seconds.
    fn marbles_world_step(world: &mut MarblesWorld, dt: f32, report: Out<'_, MarblesStepReport>) {
        let done = with_world!(&mut world.0, world => world.step(dt))?;
        let StepReport { awake, pairs, contacts, impacts, refined, capped, finest, .. } = done;
        report.set(MarblesStepReport {
            awake, pairs, contacts, impacts, refined, capped,
            seconds: done.time().as_secs_f64(),
            finest: finest.map_or(Bits::NONE, |finest| finest.body.to_c()),
            slices: finest.map_or(1, |finest| finest.slices),
            cause: finest.map(|finest| finest.cause).unwrap_or_default().to_c(),
        })
    }

    /// Reads the settings.
    fn marbles_world_settings | marbles_world_settings_3d(world: &World<S>, settings: Out<'_, MarblesSettings<S>>) {
        settings.set(world.settings().to_c())
    }

    /// Replaces the settings. A change of gravity wakes every body.
    fn marbles_world_set_settings | marbles_world_set_settings_3d(world: &mut World<S>, settings: &MarblesSettings<S>) {
        Ok(world.set_settings(settings.read()?)?)
    }

    /// Chooses the broad phase by its name, such as "sweep". It never changes a result.
    fn marbles_world_set_strategy(world: &mut MarblesWorld, strategy: Text) {
        // SAFETY: the header asks for a C string.
        let strategy = unsafe { strategy_named(&strategy) }?;
        with_world!(&mut world.0, world => world.set_strategy(strategy));
        Ok(())
    }

    /// A number that covers every body, shape and link, bit for bit.
    fn marbles_world_hash(world: &MarblesWorld, hash: Out<'_, u64>) {
        hash.set(with_world!(&world.0, world => world.hash()))
    }

    /// Turns events on or off. They start off, and cost nothing then.
    fn marbles_world_set_events(world: &mut MarblesWorld, enabled: bool) {
        with_world!(&mut world.0, world => world.set_events(enabled));
        Ok(())
    }

    /// Lists the events of the last step, in an order that is the same on every run.
    fn marbles_world_events | marbles_world_events_3d(world: &World<S>; events: [MarblesEvent<S>]) {
        events.fill(world.events().iter().map(|event| {
            let ContactEvent { body_user, other_user, point, normal, impulse, speed, time, sensor, .. } = *event;
            let (body, other, phase) = (event.body.to_c(), event.other.to_c(), event.phase.to_c());
            MarblesEvent { body, other, body_user, other_user, point, normal, impulse, speed, time, phase, sensor }
        }))
    }

    /// Lists each contact that bears a load at the end of the last step, sleeping ones too.
    fn marbles_world_contact_forces | marbles_world_contact_forces_3d(world: &World<S>; contacts: [MarblesContactForce<S>]) {
        contacts.fill(world.contact_forces().iter().map(|&ContactForce { body, other, point, normal, force }| {
            MarblesContactForce { body: body.to_c(), other: other.to_c(), point, normal, force }
        }))
    }

    /// Lends every body of a 2D world, without a copy.
    fn marbles_world_circles(world: &World<D2>, circles: Out<'_, MarblesCircles>) {
        circles.set(MarblesCircles::of(world.circles()))
    }

    /// The same in 3D.
    fn marbles_world_spheres(world: &World<D3>, spheres: Out<'_, MarblesSpheres3>) {
        spheres.set(MarblesSpheres3::of(world.spheres()))
    }

    /// Lists the bodies, in the order of marbles_world_circles or marbles_world_spheres.
    fn marbles_world_bodies(world: &MarblesWorld; ids: [Bits<BodyId>]) {
        let all = match &world.0 {
            AnyWorld::Two(world) => world.circles().ids,
            AnyWorld::Three(world) => world.spheres().ids,
        };
        ids.fill(all.iter().map(|id| id.to_c()))
    }

    /// Adds a force to every body. `forces` holds x, y (and z) for each of `count` bodies, in the order of
    /// marbles_world_bodies.
    fn marbles_world_apply_forces(world: &mut MarblesWorld, forces: *const f32, count: usize) {
        // SAFETY: the header asks for `count` vectors, which are laid out as their floats.
        Ok(unsafe { with_world!(&mut world.0, world => world.apply_forces(array("forces", forces.cast(), count)?)) }?)
    }

    /// Sets every velocity. `velocities` holds x, y (and z) for each of `count` bodies, in the order of
    /// marbles_world_bodies.
    fn marbles_world_set_velocities(world: &mut MarblesWorld, velocities: *const f32, count: usize) {
        // SAFETY: the header asks for `count` vectors, which are laid out as their floats.
        Ok(unsafe { with_world!(&mut world.0, world => world.set_velocities(array("velocities", velocities.cast(), count)?)) }?)
    }
}

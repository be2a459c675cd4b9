//! Making, stepping and reading a world.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::boundary::{Results, require, strategy_named};
use super::held::{Held, MarblesWorld};
use super::settings::MarblesSettings;
use super::status::{MarblesStatus, Refusal, guard};
use super::values::{MarblesBodyId, convert};
use crate::engine::{AnyWorld, with_world};
use crate::generic::{D2, Settings, World};

const MAX_THREADS: u32 = 1024;

/// What a step did.
#[repr(C)]
pub struct MarblesStepReport {
    pub awake: usize,
    pub pairs: usize,
    pub contacts: usize,
    pub seconds: f64,
    pub reserved: [u64; 8],
}

/// The world's own columns, for drawing. They are valid until the world is next changed or freed.
/// Their order is the world's, and changes; the first `awake` rows are those that move.
#[repr(C)]
pub struct MarblesCircles {
    pub x: *const f32,
    pub y: *const f32,
    pub radius: *const f32,
    pub count: usize,
    pub awake: usize,
    pub reserved: [u64; 4],
}

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn marbles_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Sets the number of worker threads, from 1 to 1024, for the whole process. Call it once, before
/// any other call. Without it there is one for each core. They do not survive fork.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_set_threads(threads: u32) -> MarblesStatus {
    guard(|| {
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(Refusal::invalid(format!(
                "threads is {threads}, but must be from 1 to {MAX_THREADS}"
            )));
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads as usize);
        pool.build_global().map_err(Refusal::invalid)
    })
}

/// Makes an empty 2D world. Free it with marbles_world_free.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_world_new(
    settings: Option<&MarblesSettings>,
    world: Option<&mut MaybeUninit<Box<MarblesWorld>>>,
) -> MarblesStatus {
    guard(|| {
        require!(settings, world);
        let empty = World::new(settings.checked(&Settings::default())?)?;
        world.write(Box::new(MarblesWorld(AnyWorld::Two(empty.into()))));
        Ok(())
    })
}

/// Frees a world. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_world_free(world: Option<Box<MarblesWorld>>) {
    drop(world);
}

/// Advances the world by `dt` seconds.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_world_step(
    world: Option<&mut MarblesWorld>,
    dt: f32,
    report: Option<&mut MaybeUninit<MarblesStepReport>>,
) -> MarblesStatus {
    guard(|| {
        require!(world, report);
        let done = with_world!(&mut world.0, world => world.step(dt))?;
        let seconds = done.time().as_secs_f64();
        report.write(convert!(done => MarblesStepReport { awake, pairs, contacts; seconds, reserved: [0; 8] }));
        Ok(())
    })
}

/// Reads the settings.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_world_settings(
    world: Option<&MarblesWorld>,
    settings: Option<&mut MaybeUninit<MarblesSettings>>,
) -> MarblesStatus {
    guard(|| {
        require!(world, settings);
        settings.write(with_world!(&world.0, world => (*world.settings()).into()));
        Ok(())
    })
}

/// Replaces the settings. A 3D world keeps its gravity along z.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_world_set_settings(
    world: Option<&mut MarblesWorld>,
    settings: Option<&MarblesSettings>,
) -> MarblesStatus {
    guard(|| {
        require!(world, settings);
        Ok(
            with_world!(&mut world.0, world => world.set_settings(settings.checked(world.settings())?))?,
        )
    })
}

/// Chooses the broad phase by its name, such as "sweep". It never changes a result.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marbles_world_set_strategy(
    world: Option<&mut MarblesWorld>,
    strategy: *const c_char,
) -> MarblesStatus {
    guard(|| {
        require!(world);
        // SAFETY: the header asks for a C string.
        let strategy = unsafe { strategy_named(strategy) }?;
        with_world!(&mut world.0, world => world.set_strategy(strategy));
        Ok(())
    })
}

/// A number that covers every body's state, bit for bit.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_world_hash(
    world: Option<&MarblesWorld>,
    hash: Option<&mut MaybeUninit<u64>>,
) -> MarblesStatus {
    guard(|| {
        require!(world, hash);
        hash.write(with_world!(&world.0, world => world.hash()));
        Ok(())
    })
}

/// Lends every body's centre and radius, without a copy.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_world_circles(
    world: Option<&MarblesWorld>,
    circles: Option<&mut MaybeUninit<MarblesCircles>>,
) -> MarblesStatus {
    guard(|| {
        require!(world, circles);
        let columns = D2::held(world)?.circles();
        let [x, y, radius] = [columns.x, columns.y, columns.radius].map(<[f32]>::as_ptr);
        circles.write(MarblesCircles {
            x,
            y,
            radius,
            count: columns.ids.len(),
            awake: columns.awake,
            reserved: [0; 4],
        });
        Ok(())
    })
}

/// Lists the bodies, in the order of marbles_world_circles or marbles_world_spheres.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marbles_world_bodies(
    world: Option<&MarblesWorld>,
    ids: *mut MarblesBodyId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> MarblesStatus {
    guard(|| {
        require!(world);
        // SAFETY: the header asks for room for `capacity` items.
        let results = unsafe { Results::new(ids, capacity, count) }?;
        let ids = match &world.0 {
            AnyWorld::Two(world) => world.circles().ids,
            AnyWorld::Three(world) => world.spheres().ids,
        };
        results.fill(ids.iter().map(|id| id.to_bits()))
    })
}

//! Files in and files out: body files, scene files, states and tables of results.
// Without the command, the lab uses only a part of this.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod atomic;
mod body_file;
mod cells;
mod destination;
mod dump;
mod error;
mod frame;
#[cfg(fuzzing)]
pub mod fuzz;
mod header;
mod layout;
mod loaded;
mod names;
mod number;
mod output;
mod populate;
mod rows;
mod scene;
mod scene_keys;
mod scene_values;
mod state;
mod table;
mod text;

pub(crate) use atomic::AtomicFile;
pub(crate) use body_file::BodyFile;
pub(crate) use destination::destination;
pub(crate) use error::nearest;
pub(crate) use frame::Frame;
pub(crate) use layout::ReadOptions;
pub(crate) use loaded::{DEFAULT_DT, LoadedWorld};
pub(crate) use names::AXES;
pub(crate) use output::{write_bodies, write_bodies_header, write_pairs};
pub(crate) use populate::read_bodies;
pub(crate) use scene::{read_scene, set_key};
pub(crate) use state::{is_state, read_state};

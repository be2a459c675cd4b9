//! Files in and files out: body files, scene files, meshes, states and tables of results.
// Without the command, the lab uses only a part of this.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub(crate) mod aabbs;
mod atom_style;
mod atomic;
mod atoms;
mod body_file;
mod bytes;
mod cell;
mod destination;
mod dump;
mod elements;
mod error;
mod folder;
mod frame;
#[cfg(fuzzing)]
pub mod fuzz;
mod header;
mod lammps_data;
mod layout;
mod loaded;
mod mesh;
mod mesh_file;
mod names;
mod number;
mod obj;
mod options;
mod output;
mod playlist;
mod populate;
mod reader;
mod rows;
mod rows_out;
mod scene;
mod scene_bodies;
mod scene_keys;
mod scene_level;
mod scene_links;
mod scene_source;
mod search;
mod spelling;
mod state;
mod stl;
mod table;
mod text;
mod trajectory;
mod values;
mod xyz;

pub(crate) use atomic::{AtomicFile, would_replace};
pub(crate) use body_file::BodyFile;
pub(crate) use bytes::has_ending;
pub(crate) use cell::Space;
pub(crate) use destination::destination;
pub use error::Error;
pub(crate) use folder::files;
pub(crate) use frame::Frame;
pub(crate) use loaded::DEFAULT_DT;
pub use loaded::LoadedWorld;
pub(crate) use mesh_file::read_mesh_shape;
pub(crate) use names::AXES;
pub(crate) use options::{ReadOptions, Which, Wrap};
#[cfg(feature = "cli")]
pub(crate) use output::{write_contacts, write_neighbours};
pub(crate) use populate::read_bodies;
pub(crate) use scene::{read_scene, set_key};
pub(crate) use search::{Touch, corners};
pub(crate) use spelling::nearest;
pub(crate) use state::{is_state, read_state};
pub use trajectory::BodyFormat;

//! Files in and files out: body files, scene files, states and tables of results.
// Without the command, the lab uses only a part of this.
#![allow(dead_code, unused_imports)]

mod atomic;
mod body_file;
mod cells;
mod dump;
mod error;
mod frame;
mod header;
mod layout;
mod names;
mod number;
mod rows;
mod table;
mod text;

pub(crate) use atomic::{AtomicFile, write_file};
pub(crate) use body_file::BodyFile;
pub(crate) use error::{Error, nearest};
pub(crate) use frame::Frame;
pub(crate) use layout::ReadOptions;
pub(crate) use names::AXES;

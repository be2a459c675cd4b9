//! One file of bodies in any format, which its content tells.

use std::path::Path;

use super::aabbs::{self, Aabbs};
use super::bytes::has_ending;
use super::dump::{self, Dump};
use super::error::{Error, Result};
use super::frame::Frame;
use super::options::ReadOptions;
use super::table::Table;
use super::text::Lines;
use super::{lammps_data, xyz};

pub(super) enum Reader {
    Table(Box<Table>),
    Dump(Dump),
    Xyz(Lines),
    Aabbs(Aabbs),
    /// The frames of a file that had to be read whole.
    Held(std::vec::IntoIter<Frame>),
}

impl Reader {
    pub(super) fn open(path: &Path, options: &ReadOptions) -> Result<Self> {
        let lines = (!has_ending(path, aabbs::ENDING))
            .then(|| Lines::open(path))
            .transpose()?;
        let is_data_file = lines
            .as_ref()
            .is_some_and(|lines| lammps_data::is_data_file(&lines.opening));
        if options.atom_style.is_some() && !is_data_file {
            return Err(Error::new(
                path,
                "--atom-style does not apply: this is not a LAMMPS data file",
            ));
        }
        let Some(mut lines) = lines else {
            return Ok(Self::Aabbs(Aabbs::open(path, options)?));
        };
        if is_data_file {
            return Ok(Self::Held(
                vec![lammps_data::read(&mut lines, options)?].into_iter(),
            ));
        }
        if !lines.advance_past_blanks()? {
            return Err(Error::new(path, "the file is empty"));
        }
        lines.put_back();
        if dump::is_dump(lines.text()) {
            return Ok(Self::Dump(Dump::new(lines)));
        }
        if options.columns.is_none() && xyz::is_xyz(&lines.opening, has_ending(path, "xyz")) {
            return Ok(Self::Xyz(lines));
        }
        let mut table = Table::new(lines, options)?;
        // A second reader looks ahead, which a pipe does not allow.
        if path.is_file() && Table::new(Lines::open(path)?, options)?.look_ahead()? {
            return Ok(Self::Held(table.gather_frames()?.into_iter()));
        }
        Ok(Self::Table(Box::new(table)))
    }

    pub(super) fn next_frame(&mut self, options: &ReadOptions) -> Result<Option<Frame>> {
        match self {
            Self::Table(table) => table.next_frame(),
            Self::Dump(dump) => dump.next_frame(options),
            Self::Xyz(lines) => xyz::next_frame(lines, options),
            Self::Aabbs(file) => file.next_frame(),
            Self::Held(frames) => Ok(frames.next()),
        }
    }
}

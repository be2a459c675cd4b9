//! A table or a dump, told apart by its content and read one frame at a time.

use std::path::{Path, PathBuf};

use super::dump::{self, Dump};
use super::error::{Error, Result, quote};
use super::frame::Frame;
use super::layout::ReadOptions;
use super::names::Field;
use super::table::Table;
use super::text::Lines;

enum Reader {
    Table(Box<Table>),
    Dump(Box<Dump>),
}

/// A file of bodies. Only the frame being read is in memory.
pub(crate) struct BodyFile {
    path: PathBuf,
    reader: Reader,
    warnings: Vec<String>,
    warnings_taken: usize,
}

impl BodyFile {
    pub(crate) fn open(path: &Path, options: &ReadOptions) -> Result<Self> {
        let mut lines = Lines::open(path)?;
        if !lines.advance_past_blanks()? {
            return Err(Error::new(path, "the file is empty"));
        }
        lines.put_back();
        let reader = match dump::item(lines.text()) {
            Some(_) => Reader::Dump(Box::new(Dump::new(lines, options))),
            None => Reader::Table(Box::new(Table::new(lines, options)?)),
        };
        let is_unknown = |name: &&String| *name != "-" && Field::named(name).is_none();
        let unknown = options.columns.iter().flatten().filter(is_unknown);
        Ok(Self {
            path: path.to_owned(),
            reader,
            warnings: unknown
                .map(|name| {
                    format!(
                        "the column named {} is not one that is read, and is skipped",
                        quote(name)
                    )
                })
                .collect(),
            warnings_taken: 0,
        })
    }

    /// The first call gives a frame or an error.
    pub(crate) fn next_frame(&mut self) -> Result<Option<Frame>> {
        let mut warnings = Vec::new();
        let frame = match &mut self.reader {
            Reader::Table(table) => table.next_frame(&mut warnings)?,
            Reader::Dump(dump) => dump.next_frame(&mut warnings)?,
        };
        warnings.extend(frame.iter().flat_map(Frame::warnings));
        for warning in warnings {
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
        Ok(frame)
    }

    /// The warnings that have not been taken yet. Each is given once for the whole file.
    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        let start = std::mem::replace(&mut self.warnings_taken, self.warnings.len());
        self.warnings[start..]
            .iter()
            .map(|warning| format!("{}: {warning}", self.path.display()))
            .collect()
    }

    /// The first frame of a file, and its warnings.
    pub(crate) fn first_frame(path: &Path, options: &ReadOptions) -> Result<(Frame, Vec<String>)> {
        let mut file = Self::open(path, options)?;
        let frame = file
            .next_frame()?
            .ok_or_else(|| Error::new(path, "the file has no frame"))?;
        if let Reader::Table(table) = &mut file.reader {
            table.check_rest()?;
        }
        Ok((frame, file.take_warnings()))
    }

    /// The dimensions of a whole recording: 2 only if every frame is flat.
    pub(crate) fn dimensions(path: &Path, options: &ReadOptions) -> Result<usize> {
        let mut file = Self::open(path, options)?;
        while let Some(frame) = file.next_frame()? {
            if frame.dimensions() == frame.axes_in_file() {
                return Ok(frame.dimensions());
            }
        }
        Ok(2)
    }

    /// Whether a file starts as a dump does.
    pub(crate) fn is_dump(path: &Path) -> bool {
        Lines::open(path).is_ok_and(|mut lines| {
            lines.advance_past_blanks().is_ok() && dump::item(lines.text()).is_some()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{BodyFile, ReadOptions};

    const OPTIONS: ReadOptions = ReadOptions {
        radius: Some(1.0),
        columns: None,
    };

    /// The x of each body in each frame, and the dimensions of the whole.
    fn read(text: &str) -> (Vec<Vec<f32>>, usize) {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        let mut bodies = BodyFile::open(file.path(), &OPTIONS).unwrap();
        let frames = std::iter::from_fn(|| bodies.next_frame().unwrap());
        let x = frames.map(|frame| frame.center[0].clone()).collect();
        (x, BodyFile::dimensions(file.path(), &OPTIONS).unwrap())
    }

    #[test]
    fn a_recording_that_leaves_its_plane_is_3d() {
        let flat = "frame,x,y,z\n0,1,1,0\n0,2,2,0\n1,3,3,0\n";
        assert_eq!(read(flat), (vec![vec![1.0, 2.0], vec![3.0]], 2));
        assert_eq!(read(&format!("{flat}1,4,4,1\n")).1, 3);
    }

    #[test]
    fn a_dump_follows_its_bodies_by_id() {
        let frame = |ids: &[u32]| {
            let rows: String = ids.iter().map(|id| format!("{id} {id} 0\n")).collect();
            let count = ids.len();
            format!(
                "ITEM: NUMBER OF ATOMS\n{count}\nITEM: BOX BOUNDS\n0 9\n0 9\n0 9\nITEM: ATOMS id x y\n{rows}"
            )
        };
        let dump = [&[3, 1, 2][..], &[1, 2, 3], &[4, 2, 3], &[2, 4, 3]]
            .map(frame)
            .concat();
        assert_eq!(
            read(&dump).0,
            [
                [3.0, 1.0, 2.0],
                [3.0, 1.0, 2.0],
                [3.0, 2.0, 4.0],
                [3.0, 2.0, 4.0]
            ]
        );
    }
}

//! A file or a folder of bodies, read one frame at a time.

use std::path::{Path, PathBuf};

use super::error::{Error, Result, quote};
use super::frame::Frame;
use super::names::Field;
use super::options::{ReadOptions, Which};
use super::reader::Reader;
use super::text::Lines;
use super::{dump, folder};

/// A recording, or a single frame.
pub(crate) struct BodyFile {
    path: PathBuf,
    options: ReadOptions,
    /// The file being read, and those of a folder that follow it.
    current: PathBuf,
    reader: Reader,
    later: std::vec::IntoIter<PathBuf>,
    /// Of the last frame: its axes and whether it holds boxes; its step; and its ids, in ascending
    /// order with their rows.
    shape: Option<(usize, bool)>,
    step: Option<u64>,
    rows_by_id: Vec<(u64, usize)>,
    warnings: Vec<String>,
    warnings_taken: usize,
}

impl BodyFile {
    pub(crate) fn open(path: &Path, options: &ReadOptions) -> Result<Self> {
        let is_unknown = |name: &&String| *name != "-" && Field::named(name).is_none();
        let unknown = options.columns.iter().flatten().filter(is_unknown);
        let skipped = |name: &String| {
            format!(
                "the column named {} is not one that is read, and is skipped",
                quote(name)
            )
        };
        let mut warnings = unknown.map(skipped).collect();
        let mut later = if path.is_dir() {
            folder::files(path)?
        } else {
            Vec::new()
        }
        .into_iter();
        let current = later.next().unwrap_or_else(|| path.to_owned());
        Ok(Self {
            path: path.to_owned(),
            options: options.clone(),
            reader: Reader::open(&current, options, &mut warnings)?,
            current,
            later,
            shape: None,
            step: None,
            rows_by_id: Vec::new(),
            warnings,
            warnings_taken: 0,
        })
    }

    /// Bodies with ids keep the last frame's order, and new ones follow them. The first call gives
    /// a frame or an error.
    pub(crate) fn next_frame(&mut self) -> Result<Option<Frame>> {
        let mut frame = self.next_as_written()?;
        if let Some(frame) = &mut frame {
            self.follow_ids(frame);
            self.warn_about(frame);
        }
        Ok(frame)
    }

    fn next_as_written(&mut self) -> Result<Option<Frame>> {
        let mut warnings = Vec::new();
        let frame = loop {
            if let Some(frame) = self.reader.next_frame(&self.options, &mut warnings)? {
                break frame;
            }
            let Some(next) = self.later.next() else {
                return Ok(None);
            };
            self.reader = Reader::open(&next, &self.options, &mut warnings)?;
            self.current = next;
        };
        let shape = (frame.axes_in_file(), frame.is_boxes);
        if *self.shape.get_or_insert(shape) != shape {
            return Err(Error::new(
                &self.current,
                "a frame has other axes than the first, or boxes where that has circles",
            ));
        }
        let before = std::mem::replace(&mut self.step, frame.step);
        if frame.step.is_some() && frame.step < before {
            let advice = "if its files were joined, give their folder instead";
            warnings.push(format!(
                "the steps go backwards, so the frames are not in order of time; {advice}"
            ));
        }
        self.warn(warnings);
        Ok(Some(frame))
    }

    fn follow_ids(&mut self, frame: &mut Frame) {
        let earlier = std::mem::take(&mut self.rows_by_id);
        if !earlier.is_empty() && !frame.ids.is_empty() {
            let known = |id: u64| earlier.binary_search_by_key(&id, |&(id, _)| id).ok();
            let mut order: Vec<usize> = (0..frame.len()).collect();
            order.sort_by_cached_key(|&row| {
                known(frame.ids[row]).map_or(earlier.len(), |found| earlier[found].1)
            });
            frame.reorder(&order);
        }
        self.rows_by_id = frame.ids.iter().copied().zip(0..).collect();
        self.rows_by_id.sort_unstable();
    }

    fn warn_about(&mut self, frame: &Frame) {
        let periodic = frame
            .cell
            .and_then(|cell| cell.periodic)
            .unwrap_or_default();
        let warning = match &self.options.wrap {
            None if frame.axes().into_iter().any(|axis| periodic[axis]) => Some(
                "the box is periodic, but wrap-around is not applied: bodies do not touch across its sides. \
                 Searches for pairs take --wrap",
            ),
            Some(wrap) if wrap.lengths.is_some() && frame.cell.is_some() => {
                Some("the given cell replaces the file's own")
            }
            _ => None,
        };
        self.warn(frame.warnings().chain(warning.map(str::to_owned)));
    }

    fn warn(&mut self, warnings: impl IntoIterator<Item = String>) {
        for warning in warnings {
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
    }

    /// The warnings that have not been taken yet. Each is given once for the whole file.
    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        let start = std::mem::replace(&mut self.warnings_taken, self.warnings.len());
        let new = self.warnings[start..].iter();
        new.map(|warning| format!("{}: {warning}", self.path.display()))
            .collect()
    }

    /// The frame that the options choose, with its rows in the file's order, and the warnings.
    pub(crate) fn one_frame(path: &Path, options: &ReadOptions) -> Result<(Frame, Vec<String>)> {
        let mut file = Self::open(path, options)?;
        let which = options.frame.unwrap_or(Which::Frame(0));
        let (mut chosen, mut count) = (None, 0);
        while (count == 0 || which != Which::Frame(count - 1))
            && let Some(frame) = file.next_as_written()?
        {
            (chosen, count) = (Some(frame), count + 1);
        }
        let frame = match which {
            Which::Frame(index) if index >= count => Err(format!(
                "there is no frame {index}: it has {count}, counted from 0"
            )),
            _ => chosen.ok_or_else(|| "the file has no frame".to_owned()),
        };
        let frame = frame.map_err(|cause| Error::new(path, cause))?;
        if let (Reader::Table(table), false) = (&mut file.reader, file.current.is_file()) {
            table.check_rest()?;
        }
        file.warn_about(&frame);
        if frame.len() == 0
            && options.frame.is_none()
            && matches!(file.next_as_written(), Ok(Some(_)))
        {
            file.warn(["this is the first of several frames; --frame chooses another".to_owned()]);
        }
        Ok((frame, file.take_warnings()))
    }

    /// The dimensions of a whole recording: 2 only if every frame is flat, and wraps within its plane.
    pub(crate) fn dimensions(path: &Path, options: &ReadOptions) -> Result<usize> {
        let mut file = Self::open(path, options)?;
        while let Some(frame) = file.next_as_written()? {
            let space = frame.space(options.wrap.as_ref().filter(|_| frame.len() > 0));
            let dimensions = space.map_err(|cause| Error::new(path, cause))?.axes.len();
            if dimensions == frame.axes_in_file() {
                return Ok(dimensions);
            }
        }
        Ok(2)
    }

    /// Whether a file starts as a dump does.
    pub(crate) fn is_dump(path: &Path) -> bool {
        Lines::open(path).is_ok_and(|lines| dump::is_dump(&lines.opening))
    }
}

#[cfg(test)]
mod tests {
    use super::{BodyFile, ReadOptions};

    /// The x of each body in each frame, and the dimensions of the whole.
    fn read(text: &str) -> (Vec<Vec<f32>>, usize) {
        let options = ReadOptions {
            radius: Some(1.0.into()),
            ..ReadOptions::default()
        };
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        let mut bodies = BodyFile::open(file.path(), &options).unwrap();
        let frames = std::iter::from_fn(|| bodies.next_frame().unwrap());
        let x = frames.map(|frame| frame.center[0].clone()).collect();
        (x, BodyFile::dimensions(file.path(), &options).unwrap())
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

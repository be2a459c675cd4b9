//! A file or a folder of bodies, read one frame at a time.

use std::path::{Path, PathBuf};

use super::dump;
use super::error::{Error, Result, quote};
use super::frame::Frame;
use super::names::Field;
use super::options::{ReadOptions, Which};
use super::playlist::Playlist;
use super::text::Lines;

/// A recording, or a single frame.
pub(crate) struct BodyFile {
    path: PathBuf,
    playlist: Playlist,
    /// Of the first frame: its axes, and whether it holds boxes.
    shape: Option<(usize, bool)>,
    /// The last frame's ids, in ascending order with their rows.
    rows_by_id: Vec<(u64, usize)>,
}

impl BodyFile {
    pub(crate) fn open(path: &Path, options: &ReadOptions) -> Result<Self> {
        check_spelling(options.columns.as_deref().unwrap_or_default())
            .map_err(|cause| Error::new(path, cause))?;
        Ok(Self {
            path: path.to_owned(),
            playlist: Playlist::open(path, options)?,
            shape: None,
            rows_by_id: Vec::new(),
        })
    }

    /// Bodies with ids keep the last frame's order, and new ones follow them. The first call gives
    /// a frame or an error.
    pub(crate) fn next_frame(&mut self) -> Result<Option<Frame>> {
        let mut frame = self.next_as_written()?;
        frame.iter_mut().for_each(|frame| self.follow_ids(frame));
        Ok(frame)
    }

    pub(crate) fn next_as_written(&mut self) -> Result<Option<Frame>> {
        let Some(frame) = self.playlist.next_frame()? else {
            return Ok(None);
        };
        let shape = (frame.axes_in_file(), frame.is_boxes);
        if *self.shape.get_or_insert(shape) != shape {
            return Err(Error::new(
                frame.parts.first().map_or(&self.path, |(path, _)| path),
                "a frame has other axes than the first, or boxes where that has circles",
            ));
        }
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

    /// The frame that the options choose, with its rows in the file's order.
    pub(crate) fn one_frame(path: &Path, options: &ReadOptions) -> Result<Frame> {
        let mut file = Self::open(path, options)?;
        let which = options.frame.unwrap_or(Which::Frame(0));
        let (mut chosen, mut count, mut latest) = (None, 0, None);
        while (count == 0 || which != Which::Frame(count - 1))
            && let Some(frame) = file.next_as_written()?
        {
            latest = latest.max(frame.step.map(|step| (step, count)));
            (chosen, count) = (Some(frame), count + 1);
        }
        let step = chosen.as_ref().and_then(|frame| frame.step);
        let frame = match (which, step.zip(latest)) {
            (Which::Frame(index), _) if index >= count => Err(format!(
                "there is no frame {index}: it has {count}, counted from 0"
            )),
            (Which::Last, Some((step, (greatest, index)))) if step < greatest => Err(format!(
                "the steps go backwards, so the last frame may be either of two: give --frame {index} for \
                 the greatest step, {greatest}, or --frame {} for the last that was written, step {step}",
                count - 1
            )),
            _ => chosen.ok_or_else(|| "the file has no frame".to_owned()),
        };
        let mut frame = frame.map_err(|cause| Error::new(path, cause))?;
        file.playlist.check_rest()?;
        if !options.for_world {
            // A search names no line, and needs the memory.
            (frame.lines, frame.ids) = Default::default();
        }
        Ok(frame)
    }

    /// Whether a file starts as a dump does.
    pub(crate) fn is_dump(path: &Path) -> bool {
        Lines::open(path).is_ok_and(|lines| dump::is_dump(&lines.opening))
    }
}

/// A column that the user names and we do not know is skipped, unless it looks like a slip.
fn check_spelling(names: &[String]) -> std::result::Result<(), String> {
    let has = |field| names.iter().any(|name| Field::named(name) == Some(field));
    for name in names.iter().filter(|name| Field::named(name).is_none()) {
        if let Some((word, _)) = Field::misspelt_as(name).filter(|&(_, field)| !has(field)) {
            return Err(format!(
                "no column is known as {}: write {word}, or - to skip it",
                quote(name)
            ));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::{BodyFile, ReadOptions};

    #[test]
    fn a_dump_follows_its_bodies_by_id() {
        let frame = |ids: &[u32]| {
            let rows: String = ids.iter().map(|id| format!("{id} {id} 0\n")).collect();
            let count = ids.len();
            format!(
                "ITEM: NUMBER OF ATOMS\n{count}\nITEM: BOX BOUNDS\n0 9\n0 9\n0 9\nITEM: ATOMS id x y\n{rows}"
            )
        };
        let dump = [&[3, 1, 2][..], &[1, 2, 3], &[4, 2, 3], &[2, 4, 3]].map(frame);
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, dump.concat()).unwrap();
        let options = ReadOptions {
            radius: Some(1.0),
            ..ReadOptions::default()
        };
        let mut bodies = BodyFile::open(file.path(), &options).unwrap();
        let frames = std::iter::from_fn(|| bodies.next_frame().unwrap());
        assert_eq!(
            Vec::from_iter(frames.map(|frame| frame.geometry[0].clone())),
            [
                [3.0, 1.0, 2.0],
                [3.0, 1.0, 2.0],
                [3.0, 2.0, 4.0],
                [3.0, 2.0, 4.0]
            ]
        );
    }
}

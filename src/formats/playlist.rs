//! The frames of a recording's files, in order, with the parts of each step joined.
//!
//! In parallel, LAMMPS can write a file for each processor, which holds its part of one step or of all.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::error::{Error, Result};
use super::folder;
use super::frame::Frame;
use super::options::ReadOptions;
use super::reader::Reader;
use super::rows::MAX_BODIES;

pub(super) struct Playlist {
    path: PathBuf,
    options: ReadOptions,
    /// The files with frames left, by their next step and then their turn. Each opens when it is reached.
    queue: BTreeMap<(u64, usize), (PathBuf, Option<Reader>)>,
    turns: usize,
    /// A frame that was read as a part, and was none.
    held: Option<Part>,
}

struct Part {
    frame: Frame,
    /// Whether its file has more frames.
    continues: bool,
}

impl Playlist {
    pub(super) fn open(path: &Path, options: &ReadOptions) -> Result<Self> {
        let files = match path.is_dir() {
            true => folder::frames(path)?,
            false => vec![(0, path.to_owned())],
        };
        let queued = |(turn, (step, path))| ((step, turn), (path, None));
        Ok(Self {
            path: path.to_owned(),
            options: options.clone(),
            turns: files.len(),
            queue: files.into_iter().enumerate().map(queued).collect(),
            held: None,
        })
    }

    pub(super) fn next_frame(&mut self) -> Result<Option<Frame>> {
        let first = match self.held.take() {
            Some(held) => Some(held),
            None => self.next_part([0, u64::MAX])?,
        };
        let Some(mut whole) = first else {
            return Ok(None);
        };
        let mut ids = HashSet::new();
        while let Some(step) = whole.frame.step
            && let Some(next) = self.next_part([step; 2])?
        {
            ids.extend(whole.frame.ids[ids.len()..].iter().copied());
            if !self.are_parts(&whole, &next, &ids)? {
                self.held = Some(next);
                break;
            }
            if whole.frame.len() + next.frame.len() > MAX_BODIES {
                let cause = format!("step {step} has more bodies than the limit of {MAX_BODIES}");
                return Err(Error::new(&self.path, cause));
            }
            whole.frame.append(next.frame);
        }
        Ok(Some(whole.frame))
    }

    /// The next frame of the first file in the queue whose step is from `least` to `most`.
    fn next_part(&mut self, [least, most]: [u64; 2]) -> Result<Option<Part>> {
        while let Some((&key, _)) = self.queue.range((least, 0)..=(most, usize::MAX)).next()
            && let Some((path, reader)) = self.queue.remove(&key)
        {
            let mut reader = reader.map_or_else(|| Reader::open(&path, &self.options), Ok)?;
            let Some(mut frame) = reader.next_frame(&self.options)? else {
                continue;
            };
            frame.parts = vec![(path.clone(), 0)];
            self.turns += 1;
            let next = match (&reader, frame.step) {
                // A fault is met after all the parts of this step, and before any of a later one.
                (Reader::Dump(dump), Some(step)) => (dump.next_step())
                    .map(|next| (next.unwrap_or(step.saturating_add(1)), self.turns)),
                _ => Some(key),
            };
            self.queue
                .extend(next.map(|key| (key, (path, Some(reader)))));
            let continues = next.is_some();
            return Ok(Some(Part { frame, continues }));
        }
        Ok(None)
    }

    /// Whether two frames of one step are parts of it. `ids` are those of the first.
    fn are_parts(&self, whole: &Part, next: &Part, ids: &HashSet<u64>) -> Result<bool> {
        let [first, second] = [whole, next].map(|part| &part.frame);
        let has_ids = |frame: &Frame| frame.ids.len() == frame.len();
        let is_empty = first.len() == 0 || second.len() == 0;
        let is_decided = is_empty || (has_ids(first) && has_ids(second));
        if first.is_like(second) && is_decided && !second.ids.iter().any(|id| ids.contains(id)) {
            return Ok(true);
        }
        let [one, other] = [first, second].map(|frame| &frame.parts[0].0);
        let doubt = if one == other {
            return Ok(false);
        } else if first.is_like(second) && !is_decided {
            "without an id column, they may be its parts or two frames. Dump the ids too, or join frames in one file"
        } else if whole.continues && next.continues {
            "both go on, so they are two runs and not one recording. Give one of them"
        } else {
            return Ok(false);
        };
        let (one, other, step) = (one.display(), other.display(), first.step.unwrap_or(0));
        Err(Error::new(
            &self.path,
            format!("{one} and {other} both hold step {step}: {doubt}"),
        ))
    }

    /// Makes sure that no later row of a pipe belongs to a frame that has been read.
    pub(super) fn check_rest(&mut self) -> Result<()> {
        self.queue.values_mut().try_for_each(|file| match file {
            (path, Some(Reader::Table(table))) if !path.is_file() => table.check_rest(),
            _ => Ok(()),
        })
    }
}

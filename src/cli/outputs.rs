//! A command's output files. They are opened before the work and replaced together after it.

use std::path::{Path, PathBuf};

use super::exhaustion;
use super::outcome::{Failure, Outcome};
use crate::formats::{self, AtomicFile};

/// The files that no output may replace, each with what an error calls it.
#[derive(Default)]
pub(super) struct Taken(Vec<(String, PathBuf)>);

impl Taken {
    /// Adds files that the command reads.
    pub(super) fn read(&mut self, files: impl IntoIterator<Item = PathBuf>) {
        let named = |file: PathBuf| (format!("the input {}", file.display()), file);
        self.0.extend(files.into_iter().map(named));
    }

    /// Adds the outputs that were asked for, each named with its option. None may be taken already,
    /// except that a state may be saved over itself.
    pub(super) fn claim(&mut self, paths: &[(&str, Option<&Path>)]) -> Outcome {
        for &(option, path) in paths {
            let Some(path) = path else { continue };
            let resumes = |other: &str| {
                option == "--save" && !other.starts_with("--") && formats::is_state(path)
            };
            let mut clashes = self.0.iter().filter(|(_, other)| is_same_file(path, other));
            if let Some((other, _)) = clashes.find(|(other, _)| !resumes(other)) {
                return Err(Failure::input(format!(
                    "{option} {} would overwrite {other}: choose another name",
                    path.display()
                )));
            }
            self.0.push((option.to_owned(), path.to_owned()));
        }
        Ok(())
    }

    /// Claims the outputs, and opens them.
    pub(super) fn open<const N: usize>(
        &mut self,
        paths: [(&str, Option<&Path>); N],
    ) -> Outcome<[Option<AtomicFile>; N]> {
        self.claim(&paths)?;
        create(paths)
    }
}

/// Opens outputs that have been claimed.
pub(super) fn create<const N: usize>(
    paths: [(&str, Option<&Path>); N],
) -> Outcome<[Option<AtomicFile>; N]> {
    let mut files = [const { None }; N];
    for ((_, path), file) in paths.into_iter().zip(&mut files) {
        *file = path.map(AtomicFile::create).transpose()?;
        exhaustion::would_leave(file.as_ref().and_then(AtomicFile::draft));
    }
    Ok(files)
}

/// Replaces no file until all are safely written.
pub(super) fn commit(files: impl IntoIterator<Item = Option<AtomicFile>>) -> Outcome {
    let mut files: Vec<AtomicFile> = files.into_iter().flatten().collect();
    files.iter_mut().try_for_each(AtomicFile::prepare)?;
    Ok(files.into_iter().try_for_each(AtomicFile::commit)?)
}

/// By any name or link, and whether it exists yet or not. A device or a pipe can be shared.
pub(super) fn is_same_file(a: &Path, b: &Path) -> bool {
    match (a.exists(), b.exists()) {
        (true, true) => {
            a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
        }
        (false, false) => {
            formats::destination(a).is_ok_and(|a| formats::destination(b).is_ok_and(|b| a == b))
        }
        _ => false,
    }
}

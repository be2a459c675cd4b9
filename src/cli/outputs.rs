//! A command's output files. They are opened before the work and replaced together after it.

use std::path::{Path, PathBuf};

use super::outcome::{Failure, Outcome};
use crate::formats::{self, AtomicFile};

/// Opens the files that were asked for, each named with its option.
/// None may be another, nor the input, unless a state is saved over itself.
pub(super) fn open<const N: usize>(
    input: &Path,
    paths: [(&str, Option<&Path>); N],
) -> Outcome<[Option<AtomicFile>; N]> {
    let mut taken = vec![("the input", identity(input).filter(|_| input.is_file()))];
    let mut files = [const { None }; N];
    for ((option, path), file) in paths.into_iter().zip(&mut files) {
        let Some(path) = path else { continue };
        let (this, resumes) = (
            identity(path),
            option == "--save" && input.is_file() && formats::is_state(input),
        );
        let mut others = taken.iter().skip(usize::from(resumes));
        if let Some((other, _)) = others.find(|(_, other)| this.is_some() && *other == this) {
            return Err(overwrites(option, path, other));
        }
        taken.push((option, this));
        *file = Some(AtomicFile::create(path)?);
    }
    Ok(files)
}

/// Refuses outputs that are a second input, which has this option.
#[cfg(profiler)]
pub(super) fn refuse_overwriting<const N: usize>(
    input: &Path,
    name: &str,
    paths: [(&str, Option<&Path>); N],
) -> Outcome {
    let given = paths
        .into_iter()
        .filter_map(|(option, path)| Some((option, path?)));
    let mut clashes = given.filter(|(_, path)| identity(path) == identity(input));
    clashes
        .next()
        .map_or(Ok(()), |(option, path)| Err(overwrites(option, path, name)))
}

fn overwrites(option: &str, path: &Path, other: &str) -> Failure {
    Failure::input(format!(
        "{option} {} would overwrite {other}: choose another name",
        path.display()
    ))
}

/// Replaces no file until all are safely written.
pub(super) fn commit(files: impl IntoIterator<Item = Option<AtomicFile>>) -> Outcome {
    let mut files: Vec<AtomicFile> = files.into_iter().flatten().collect();
    files.iter_mut().try_for_each(AtomicFile::prepare)?;
    Ok(files.into_iter().try_for_each(AtomicFile::commit)?)
}

/// The one name of a file, whether it exists yet or not. A device has none, since it can be shared.
fn identity(path: &Path) -> Option<PathBuf> {
    if path.exists() {
        return path.canonicalize().ok().filter(|path| path.is_file());
    }
    formats::destination(path).ok()
}

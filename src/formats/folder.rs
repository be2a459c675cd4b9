//! A folder whose files are the frames of one recording.

use std::fs;
use std::path::{Path, PathBuf};

use super::bytes::unreadable;
use super::dump;
use super::error::{Error, Result};

fn name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

/// The files that an input stands for: itself, or those of a folder but the hidden ones.
pub(crate) fn files(input: &Path) -> Result<Vec<PathBuf>> {
    if !input.is_dir() {
        return Ok(vec![input.to_owned()]);
    }
    let entries =
        fs::read_dir(input).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = entries.map_err(|error| unreadable(input, &error))?;
    files.retain(|path| path.is_file() && !name(path).starts_with('.'));
    Ok(files)
}

/// A folder's files by the numbers in their names, each with its first step, or 0 if they have none.
pub(super) fn frames(folder: &Path) -> Result<Vec<(u64, PathBuf)>> {
    let mut files = files(folder)?;
    if files.is_empty() {
        return Err(Error::new(folder, "is a folder with no files in it"));
    }
    sort_by_numbers(&mut files);
    let steps = files.iter().map(|path| dump::first_step(path));
    let steps: Vec<Option<u64>> = steps.collect::<Result<_>>()?;
    if let Some(stray) = steps.iter().position(Option::is_none)
        && steps.iter().any(Option::is_some)
    {
        return Err(Error::new(
            &files[stray],
            "it has no step, and so no place among the dumps beside it: move it out of their folder",
        ));
    }
    let steps = steps.into_iter().map(Option::unwrap_or_default);
    Ok(steps.zip(files).collect())
}

/// Digits after a number and a point are a fraction, as in `t0.25`. If some of them end in a zero, as
/// in `run1.10`, they all count up, which for fractions of one width is the same.
fn sort_by_numbers(files: &mut [PathBuf]) {
    let is_count =
        |(run, after_point): &(String, bool)| *after_point && run.len() > 1 && run.ends_with('0');
    let has_counts = files
        .iter()
        .any(|path| runs(&name(path)).iter().any(is_count));
    let padded = |(run, after_point): (String, bool)| match run.as_bytes()[0].is_ascii_digit() {
        true if after_point && !has_counts => format!("{run:0<32}"),
        true => format!("{run:0>32}"),
        false => run,
    };
    files.sort_by_cached_key(|path| {
        let runs = runs(&name(path)).into_iter();
        (runs.map(padded).collect::<String>(), path.clone())
    });
}

/// A name's runs of digits and of other characters, each with whether it follows a number and a point.
fn runs(name: &str) -> Vec<(String, bool)> {
    let is_alike = |a: &u8, b: &u8| a.is_ascii_digit() == b.is_ascii_digit();
    let runs: Vec<&[u8]> = name.as_bytes().chunk_by(is_alike).collect();
    let run = |(index, run): (usize, &&[u8])| {
        let after_point = index >= 2 && runs[index - 1] == b".";
        (String::from_utf8_lossy(run).into_owned(), after_point)
    };
    runs.iter().enumerate().map(run).collect()
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;

    #[test]
    fn names_sort_by_their_numbers() {
        for names in [
            ["a.9.csv", "a.10.csv", "a.100.csv"],
            ["t0.25.xyz", "t0.5.xyz", "t10.0.xyz"],
            ["t0.05.xyz", "t0.10.xyz", "t1.00.xyz"],
            ["run1.9.csv", "run1.10.csv", "run1.11.csv"],
        ] {
            let mut files = [1, 2, 0].map(|index| PathBuf::from(names[index]));
            super::sort_by_numbers(&mut files);
            assert_eq!(files, names.map(PathBuf::from));
        }
    }
}

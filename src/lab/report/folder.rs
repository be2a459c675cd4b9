//! A report's folder, in which nothing but an earlier report is ever replaced.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;
use std::{fmt, io};

use crate::formats::{AtomicFile, would_replace};
use crate::lab::Error;

pub(crate) const RESULTS_FILE: &str = "results.json";

/// Each file, how it starts, and something else that it says near the top, in every release so far.
const FILES: [[&str; 3]; 5] = [
    [RESULTS_FILE, "{", "\"target_cpu\":"],
    [
        "results.csv",
        "input,dimensions,strategy,",
        ",pairs,status,standing,",
    ],
    ["report.md", "# ", " hardware threads, "],
    [
        "index.html",
        "<!doctype html>",
        "<p class=\"kicker\">marbles",
    ],
    ["scaling.svg", "<svg ", "font-size=\"12\" fill=\"#76808f\">"],
];
const TOP_BYTES: u64 = 1 << 20;

/// Whether a report could be written there. It makes nothing that lasts.
pub(crate) fn check_folder(folder: &Path) -> Result<(), Error> {
    let existing = folder
        .ancestors()
        .find(|ancestor| ancestor.exists())
        .unwrap_or(Path::new("."));
    tempfile::tempfile_in(existing).map_err(|error| unusable(folder, error.kind()))?;
    for [name, start, mark] in FILES {
        let path = folder.join(name);
        let is_ours =
            |top: String| top.is_empty() || (top.starts_with(start) && top.contains(mark));
        if would_replace(&path) && !top(&path).is_ok_and(is_ours) {
            let cause = format!(
                "the report would overwrite its {name}, which is not from an earlier report"
            );
            return Err(unusable(folder, cause));
        }
    }
    Ok(())
}

fn top(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(TOP_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Writes the results, their table, the words, the page and the plot. Results that are not given stay
/// as they are, but an earlier plot goes.
pub(super) fn write(folder: &Path, texts: [Option<String>; 5]) -> Result<(), Error> {
    check_folder(folder)?;
    fs::create_dir_all(folder).map_err(|error| unusable(folder, error))?;
    let (mut written, mut outdated) = (Vec::new(), Vec::new());
    for ([name, ..], text) in FILES.into_iter().zip(texts) {
        let path = folder.join(name);
        let Some(text) = text else {
            outdated.extend((name != RESULTS_FILE && would_replace(&path)).then_some(path));
            continue;
        };
        let mut file = AtomicFile::create(&path).map_err(Error::new)?;
        let filled = file
            .write_all(text.as_bytes())
            .map_err(|error| file.error(error));
        filled.and_then(|()| file.prepare()).map_err(Error::new)?;
        written.push(file);
    }
    (written.into_iter().try_for_each(AtomicFile::commit)).map_err(Error::new)?;
    (outdated.iter().try_for_each(fs::remove_file)).map_err(|error| unusable(folder, error))
}

fn unusable(folder: &Path, cause: impl fmt::Display) -> Error {
    Error::new(format!(
        "{}: cannot be the report's folder: {cause}",
        folder.display()
    ))
}

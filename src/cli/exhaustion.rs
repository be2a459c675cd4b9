//! How the command ends when memory runs out: with an error, and with its files as they were.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{fs, process};

use super::outcome::BAD_INPUT;
use crate::room::LAST_WORDS;

/// The inputs, and the drafts of the outputs.
static WORK: Mutex<(Vec<PathBuf>, Vec<PathBuf>)> = Mutex::new((Vec::new(), Vec::new()));

pub(super) fn catch() {
    LAST_WORDS.get_or_init(|| end);
}

pub(super) fn would_name(input: &Path) {
    if let Ok(mut work) = WORK.lock() {
        work.0.push(input.to_owned());
    }
}

pub(super) fn would_leave(draft: Option<&Path>) {
    if let Ok(mut work) = WORK.lock() {
        work.1.extend(draft.map(Path::to_owned));
    }
}

/// It runs within the allocator, and so allocates nothing, unless a draft's path is very long.
fn end() {
    static ENDING: AtomicBool = AtomicBool::new(false);
    if ENDING.swap(true, Relaxed) {
        // Another thread is ending the process, and needs a moment.
        std::thread::sleep(std::time::Duration::from_secs(5));
        process::exit(BAD_INPUT.into());
    }
    let work = WORK.try_lock();
    let (inputs, drafts) = work
        .as_ref()
        .map_or((&[][..], &[][..]), |work| (&work.0, &work.1));
    let mut errors = io::stderr();
    let _ = write!(errors, "error: ");
    inputs
        .iter()
        .for_each(|input| _ = write!(errors, "{}: ", input.display()));
    let _ = writeln!(
        errors,
        "there is not enough memory for this; no file was changed"
    );
    drafts.iter().for_each(|draft| _ = fs::remove_file(draft));
    process::exit(BAD_INPUT.into());
}

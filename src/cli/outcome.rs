//! How a command speaks and how it ends. Nothing here panics on a closed pipe or a full disk.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use serde::Serialize;

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

/// The exit status for bad input or usage.
pub(crate) const BAD_INPUT: u8 = 2;
/// The exit status that shells give a command ended by Ctrl-C.
pub(crate) const INTERRUPTED: u8 = 130;

/// Why a command did not succeed, and the exit status that says so.
#[derive(Debug)]
pub(crate) struct Failure {
    message: String,
    status: u8,
}

impl Failure {
    /// A wrong answer or a regression.
    pub(crate) fn check(message: impl Display) -> Self {
        Self {
            message: message.to_string(),
            status: 1,
        }
    }

    /// A check that could not tell.
    pub(crate) fn undecided(message: impl Display) -> Self {
        Self {
            message: message.to_string(),
            status: 3,
        }
    }

    pub(crate) fn interrupted(message: impl Display) -> Self {
        Self {
            message: message.to_string(),
            status: INTERRUPTED,
        }
    }

    /// Bad input or usage.
    pub(crate) fn input(message: impl Display) -> Self {
        Self {
            message: message.to_string(),
            status: BAD_INPUT,
        }
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::input(error)
    }
}

/// Reports a failure, and gives the exit status.
pub(crate) fn finish(outcome: Outcome) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            tell("error", failure.message);
            ExitCode::from(failure.status)
        }
    }
}

/// Writes a result to standard output. A reader that has gone away, as `head` does, is no error.
pub(crate) fn print(text: impl Display) -> Outcome {
    let mut out = io::stdout().lock();
    match writeln!(out, "{text}").and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::input(format!(
            "cannot write to standard output: {error}"
        ))),
        _ => Ok(()),
    }
}

pub(crate) fn print_json(value: &impl Serialize) -> Outcome {
    print(serde_json::to_string_pretty(value)?)
}

pub(crate) fn warn(message: impl Display) {
    tell("warning", message);
}

pub(crate) fn note(message: impl Display) {
    tell("note", message);
}

fn tell(label: &str, message: impl Display) {
    // When standard error fails there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{label}: {message}");
}

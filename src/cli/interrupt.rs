//! Ctrl-C. The first asks the work to stop at a clean point, and the second ends the process.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use super::outcome::INTERRUPTED;

/// Set by the first Ctrl-C after [`catch`].
pub(super) static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Whose process this is.
#[derive(Clone, Copy)]
pub(super) enum Host {
    /// The `marbles` command.
    Command,
    /// Another program, whose own handling of Ctrl-C must stay.
    Program,
}

pub(super) fn catch(host: Host) {
    STOP.store(false, Relaxed);
    let handler = || {
        if STOP.swap(true, Relaxed) {
            std::process::exit(INTERRUPTED.into());
        }
    };
    // If this fails, Ctrl-C does what it did before.
    let _ = match host {
        Host::Command => ctrlc::set_handler(handler),
        Host::Program => ctrlc::try_set_handler(handler),
    };
}

/// A handler cannot be removed, so this has it end the process at once, as no handler would.
pub(super) fn release() {
    STOP.store(true, Relaxed);
}

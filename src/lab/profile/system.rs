//! What the profiler needs to know about the process.

use std::fs;

use findshlibs::{SharedLibrary, TargetSharedLibrary};

/// Unwinding from inside these can deadlock, so samples that land there are dropped.
const BLOCKED_LIBRARIES: [&str; 7] = [
    "libc",
    "libc++",
    "libc++abi",
    "libgcc_s",
    "libpthread",
    "libsystem_pthread",
    "linux-vdso",
];

/// The paths of those that are loaded. `pprof` blocks every path that merely contains what it is
/// given, so a short name could block the program itself.
pub(super) fn blocked_libraries() -> Vec<String> {
    let mut paths = Vec::new();
    TargetSharedLibrary::each(|library| paths.push(library.name().to_string_lossy().into_owned()));
    // The first is the program.
    paths
        .into_iter()
        .skip(1)
        .filter(|path| is_blocked(path))
        .collect()
}

fn is_blocked(path: &str) -> bool {
    let file = path.rsplit('/').next().unwrap_or(path);
    let is_named = |name| {
        file.strip_prefix(name)
            .is_some_and(|version| version.starts_with(['.', '-']))
    };
    BLOCKED_LIBRARIES.into_iter().any(is_named)
}

/// Whether the process has a handler for the signal that `pprof` takes over. Only Linux tells.
pub(super) fn handles_sigprof() -> bool {
    const SIGPROF: u32 = 27;
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:"));
    let caught = caught.and_then(|bits| u64::from_str_radix(bits.trim(), 16).ok());
    caught.is_some_and(|bits| bits >> (SIGPROF - 1) & 1 == 1)
}

/// The CPU time of the process so far, on Linux, which counts it in hundredths of a second.
pub(super) fn cpu_seconds() -> Option<f64> {
    let stat = fs::read_to_string("/proc/self/stat").ok()?;
    let user_and_system = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
    let ticks: Option<f64> = user_and_system.map(|ticks| ticks.parse::<f64>().ok()).sum();
    Some(ticks? / 100.0)
}

#[cfg(test)]
mod tests {
    use super::is_blocked;

    #[test]
    fn a_library_is_blocked_by_its_whole_name() {
        for path in ["/lib/libc.so.6", "/lib/libc-2.31.so", "linux-vdso.so.1"] {
            assert!(is_blocked(path), "{path}");
        }
        for path in ["/lib/libcollide.so", "/libc.so.d/libgame.so", "/pthread/a"] {
            assert!(!is_blocked(path), "{path}");
        }
    }
}

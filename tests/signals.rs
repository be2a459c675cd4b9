//! The library leaves a program's own signal handlers in place.

use std::env;
use std::process::{Command, ExitCode};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use signal_hook::consts::SIGINT;
use signal_hook::low_level::raise;

/// Tells a child process which program to be.
const PROGRAM: &str = "MARBLES_TEST_PROGRAM";

fn main() {
    match env::var(PROGRAM).as_deref() {
        Ok("with a handler") => {
            let handled = handle(SIGINT);
            race_and_press_ctrl_c();
            assert!(handled.load(Relaxed), "the program's handler was replaced");
        }
        Ok(_) => {
            race_and_press_ctrl_c();
            std::thread::sleep(Duration::from_secs(60));
        }
        Err(_) if cfg!(target_os = "linux") => {
            assert_eq!(status_of("with a handler"), Some(0));
            assert_eq!(
                status_of("with none"),
                Some(130),
                "Ctrl-C must end a program after its race"
            );
            #[cfg(profiler)]
            the_profiler_leaves_a_handler_of_its_signal();
        }
        Err(_) => {}
    }
}

fn handle(signal: i32) -> Arc<AtomicBool> {
    let handled = Arc::default();
    signal_hook::flag::register(signal, Arc::clone(&handled)).unwrap();
    handled
}

fn race_and_press_ctrl_c() {
    assert_eq!(marbles::cli::compare_with(Vec::new()), ExitCode::SUCCESS);
    raise(SIGINT).unwrap();
}

fn status_of(program: &str) -> Option<i32> {
    let folder = tempfile::tempdir().unwrap();
    // A job in the background inherits an ignored SIGINT. Starting a program resets a handled one.
    handle(SIGINT);
    let output = Command::new(env::current_exe().unwrap())
        .args(["packed", "--sizes=9", "--frames=6", "--threads=1"])
        .env(PROGRAM, program)
        .current_dir(&folder)
        .output();
    output.unwrap().status.code()
}

#[cfg(profiler)]
fn the_profiler_leaves_a_handler_of_its_signal() {
    use signal_hook::consts::SIGPROF;

    let handled = handle(SIGPROF);
    let refusal = marbles::lab::Profiler::start().err().unwrap();
    assert!(refusal.to_string().contains("SIGPROF has a handler"));
    raise(SIGPROF).unwrap();
    assert!(handled.load(Relaxed));
}

//! What `--profile-time` does.

pub use imp::{attach, end_of_set_up};

#[cfg(profiler)]
mod imp {
    use std::cell::RefCell;
    use std::path::Path;
    use std::{env, fs, process};

    use criterion::Criterion;
    use marbles::lab::Profiler;

    use crate::Outcome;

    thread_local! {
        static RUNNING: RefCell<Option<Profiler>> = const { RefCell::new(None) };
    }

    struct Flamegraph;

    pub fn attach(criterion: Criterion) -> Criterion {
        criterion.with_profiler(Flamegraph)
    }

    /// Forgets the samples so far, if there is a profile under way.
    pub fn end_of_set_up() {
        if RUNNING.take().is_some() {
            or_exit(start());
        }
    }

    impl criterion::profiler::Profiler for Flamegraph {
        fn start_profiling(&mut self, _: &str, _: &Path) {
            or_exit(start());
        }

        fn stop_profiling(&mut self, name: &str, folder: &Path) {
            or_exit(finish(name, folder));
        }
    }

    fn start() -> Outcome {
        RUNNING.set(Some(Profiler::start()?));
        Ok(())
    }

    fn finish(name: &str, folder: &Path) -> Outcome {
        let profile = RUNNING.take().ok_or("no profile was started")?.finish()?;
        fs::create_dir_all(folder)?;
        fs::write(folder.join("flamegraph.svg"), profile.flamegraph(name)?)?;
        fs::write(folder.join("profile.pb"), profile.protobuf()?)?;
        let shown = folder
            .strip_prefix(env::current_dir()?)
            .unwrap_or(folder)
            .display();
        println!("\n{name}: {profile}\nWrote flamegraph.svg and profile.pb in {shown}\n");
        Ok(())
    }

    fn or_exit(outcome: Outcome) {
        if let Err(error) = outcome {
            eprintln!("error: {error}");
            process::exit(2);
        }
    }
}

#[cfg(not(profiler))]
mod imp {
    use criterion::Criterion;

    pub fn attach(criterion: Criterion) -> Criterion {
        if crate::has_option("--profile-time") {
            eprintln!("warning: flamegraphs need the feature `profile`, on 64-bit Linux or macOS");
        }
        criterion
    }

    pub fn end_of_set_up() {}
}

//! The machine and the build that results were taken on.

use std::process::Command;
use std::{env, fmt, fs, thread};

use serde::{Deserialize, Serialize};

use crate::SimdLevel;

/// What measurements were taken on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Machine {
    /// The processor's own name for itself.
    pub cpu: String,
    /// How many threads it runs at once.
    pub threads: usize,
    /// The SIMD level that the built-in strategies used.
    pub simd: String,
    /// The operating system and the architecture.
    pub system: String,
    /// The compiler's version.
    pub compiler: String,
    /// The `target-cpu` of the build.
    pub target_cpu: String,
    /// The version of marbles.
    pub version: String,
    /// Whether this was a debug build, whose times say little.
    pub debug: bool,
    /// The adapter, if the `gpu` strategy took part. It says whether that is software.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gpu: Option<String>,
}

impl Machine {
    /// This machine and this build, running at the given SIMD level.
    pub fn detect(simd: SimdLevel) -> Self {
        Self {
            cpu: cpu_name().unwrap_or_else(|| "unknown processor".to_owned()),
            threads: thread::available_parallelism().map_or(1, usize::from),
            simd: simd.name().to_owned(),
            system: format!("{} {}", env::consts::OS, env::consts::ARCH),
            compiler: env!("MARBLES_COMPILER").to_owned(),
            target_cpu: env!("MARBLES_TARGET_CPU").to_owned(),
            version: env!("CARGO_PKG_VERSION").to_owned(),
            debug: crate::invariant::IS_DEBUG,
            gpu: None,
        }
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            cpu,
            threads,
            simd,
            system,
            compiler,
            target_cpu,
            version,
            debug,
            gpu,
        } = self;
        let build = if *debug { "debug" } else { "release" };
        write!(
            formatter,
            "{cpu} ({threads} hardware threads, {simd}), {system}; marbles {version}, \
             {build} build for a {target_cpu} CPU by {compiler}"
        )?;
        gpu.iter()
            .try_for_each(|gpu| write!(formatter, "; gpu: {gpu}"))
    }
}

fn cpu_name() -> Option<String> {
    let name = match env::consts::OS {
        "windows" => env::var("PROCESSOR_IDENTIFIER").ok()?,
        "macos" => {
            let query = ["-n", "machdep.cpu.brand_string"];
            String::from_utf8(Command::new("sysctl").args(query).output().ok()?.stdout).ok()?
        }
        _ => {
            let info = fs::read_to_string("/proc/cpuinfo").ok()?;
            let line = info.lines().find(|line| line.starts_with("model name"))?;
            line.split_once(':')?.1.to_owned()
        }
    };
    Some(name.trim().to_owned())
}

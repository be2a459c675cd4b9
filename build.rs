//! Tells the lab which compiler built it, so that results can say, and whether it has a profiler.
//! Also passes on the profile, and a switch of the project's own checks.

use std::env;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let version = env::var_os("RUSTC")
        .and_then(|rustc| Command::new(rustc).arg("--version").output().ok())
        .map(|output| String::from_utf8_lossy(&output.stdout).into_owned());
    let version = version.as_deref().map_or("unknown", str::trim);
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    let mut cpus = flags
        .split('\x1f')
        .filter_map(|flag| flag.split_once("target-cpu="));
    let cpu = cpus.next_back().map_or("generic", |(_, cpu)| cpu);
    println!("cargo::rustc-env=MARBLES_COMPILER={version}");
    println!("cargo::rustc-env=MARBLES_TARGET_CPU={cpu}");
    println!("cargo::rerun-if-env-changed=MARBLES_CHECK_ONE_BACKEND");
    // A module for the web is downloaded, and would never choose the scalar lanes.
    if env::var_os("MARBLES_CHECK_ONE_BACKEND").is_some() || target("ARCH") == "wasm32" {
        println!("cargo::rustc-cfg=one_backend");
    }
    if env::var_os("PROFILE").is_some_and(|profile| profile == "debug") {
        println!("cargo::rustc-cfg=dev_profile");
    }
    if env::var_os("CARGO_FEATURE_PROFILE").is_some() && can_profile() {
        println!("cargo::rustc-cfg=profiler");
    }
}

/// Whether Cargo.toml gives this target `pprof`.
fn can_profile() -> bool {
    matches!(
        (&*target("OS"), &*target("ARCH")),
        ("linux" | "macos" | "freebsd", "x86_64" | "aarch64")
            | ("linux", "riscv64" | "loongarch64")
            | ("android", "aarch64")
    )
}

fn target(key: &str) -> String {
    env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default()
}

//! `marbles view` where it cannot open a window. `scripts/check-viewer.sh` tests it where it can.

use std::process::Command;

#[test]
#[cfg_attr(
    all(feature = "view", not(target_os = "linux")),
    ignore = "it would open a window"
)]
fn without_a_window_it_says_how_to_get_a_picture() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_marbles"));
    let output = command
        .args(["view", "cradle"])
        .env_remove("DISPLAY")
        .output()
        .unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    let cause = if cfg!(feature = "view") {
        "no display"
    } else {
        "--features view"
    };
    assert_eq!(output.status.code(), Some(2));
    assert!(
        message.contains(cause) && message.contains("--picture"),
        "{message}"
    );
}

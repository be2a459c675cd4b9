//! Every output option, sent to streams, descriptors, pipes and links.

use std::fs;
use std::process::Command;

use crate::sandbox::Sandbox;

/// Commands that end in an output option, and that write the same bytes each time.
const OUTPUTS: [&str; 5] = [
    "pairs uniform --bodies 300 --out",
    "run cradle --steps 3 --out",
    "run cradle --steps 3 --record",
    "run cradle --steps 3 --save",
    "run cradle --steps 3 --picture",
];

/// Runs a script in which `m` is the command, and gives the bytes of the file `got`.
#[track_caller]
fn got(command: &str, script: &str) -> Vec<u8> {
    let sandbox = Sandbox::new();
    let script = format!("set -e; m() {{ timeout 60 \"$0\" {command} \"$@\"; }}; {script}");
    let output = Command::new("sh")
        .args(["-c", &script, env!("CARGO_BIN_EXE_marbles")])
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    assert!(output.status.success(), "{script}: {output:?}");
    fs::read(sandbox.path("got")).unwrap()
}

/// Holds every way to name an output to `is_whole`, which gets all that follows the earlier content.
fn assert_whole_everywhere(command: &str, is_whole: impl Fn(&[u8]) -> bool) {
    for script in [
        "{ printf earlier; m /dev/stdout; } > got",
        "{ printf earlier; m /proc/self/fd/1; } > got",
        "{ printf earlier; m got; } > got",
        "ln -s /dev/stdout link; { printf earlier; m link; } > got",
        "printf earlier > got; m /dev/stderr 2>> got",
        "printf earlier > got; m /dev/fd/7 7>> got",
        "printf earlier > got; ln -s /proc/self/fd/7 link; m link 7>> got",
        "printf earlier > got; mkfifo pipe; timeout 60 cat pipe >> got & m pipe; wait",
        "ln -s new link; m link; test -L link; { printf earlier; cat new; } > got",
    ] {
        let bytes = got(command, script);
        assert!(
            bytes.strip_prefix(b"earlier").is_some_and(&is_whole),
            "{command}: {script}"
        );
    }
}

#[test]
fn an_output_arrives_whole_and_keeps_what_its_stream_held() {
    for command in OUTPUTS {
        let whole = got(command, "m got");
        assert_whole_everywhere(command, |bytes| bytes.starts_with(&whole));
    }
}

#[test]
fn what_a_command_prints_follows_its_output() {
    let text = String::from_utf8(got(OUTPUTS[0], "m /dev/stdout > got")).unwrap();
    assert!(text.contains("\n178 pairs among 300 bodies"), "{text}");
}

#[cfg(profiler)]
#[test]
fn a_profile_arrives_whole_and_keeps_what_its_stream_held() {
    let profile = "profile uniform --pairs --broad-phase brute --bodies 3000 --steps 20";
    let holds = |bytes: &[u8], text: &str| String::from_utf8_lossy(bytes).contains(text);
    assert_whole_everywhere(&format!("{profile} --out"), |bytes| {
        holds(bytes, "<?xml") && holds(bytes, "</svg>")
    });
    assert_whole_everywhere(&format!("{profile} --protobuf"), |bytes| {
        holds(bytes, "nanoseconds")
    });
}

#[test]
fn a_file_of_a_report_may_be_a_link_to_a_stream() {
    let race = "compare packed --sizes 9 --frames 6 --threads 1 --strategies sweep --out";
    let script = "mkdir dir; ln -s /dev/stderr dir/results.csv; echo earlier > got; m dir 2>> got";
    let text = String::from_utf8(got(race, script)).unwrap();
    assert!(
        text.starts_with("earlier") && text.contains("\npacked,2,sweep,9,"),
        "{text}"
    );
}

#[test]
fn a_world_from_a_named_pipe_can_be_saved() {
    let script = "mkfifo pipe; printf 'x,y,r\\n0,0,1\\n' > pipe & m got";
    assert!(got("run pipe --steps 1 --save", script).starts_with(&marbles::Snapshot::MAGIC));
}

#[test]
fn links_that_clash_or_loop_are_refused() {
    let sandbox = Sandbox::new();
    for (target, link) in [("new", "link"), ("loop", "loop")] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    sandbox.refuses(
        "run cradle --out link --save new",
        &["would overwrite --out"],
    );
    sandbox.refuses("run cradle --out loop", &["loop: cannot be written"]);
}

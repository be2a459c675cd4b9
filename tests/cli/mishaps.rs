//! Full disks, closed pipes, signals, and input past the limits under a cap on memory and time.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Output, Stdio};

use crate::sandbox::Sandbox;

/// Runs the command after some lines of shell, which set its limits.
fn limited(sandbox: &Sandbox, limits: &str, arguments: &str) -> Output {
    let script = format!("{limits}; exec \"$0\" {arguments} --threads 2");
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &script, env!("CARGO_BIN_EXE_marbles")])
        .current_dir(sandbox.path(""));
    shell.output().unwrap()
}

#[track_caller]
fn assert_refused(output: &Output, phrase: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(2) && message.contains(phrase),
        "{}: {message}",
        output.status
    );
}

fn closed_pipe() -> io::PipeWriter {
    io::pipe().unwrap().1
}

#[test]
fn a_closed_pipe_is_no_error() {
    let sandbox = Sandbox::with("a.csv", "x,y,r\n0,0,1\n");
    for arguments in [
        "list",
        "--help",
        "run a.csv --json",
        "run a.csv --record /dev/stdout",
        "pairs packed --out /dev/stdout",
    ] {
        let status = sandbox
            .command(arguments)
            .stdout(closed_pipe())
            .stderr(closed_pipe())
            .status();
        assert_eq!(status.unwrap().code(), Some(0), "{arguments}");
    }
}

#[test]
fn a_full_disk_is_an_error_that_replaces_no_file() {
    let sandbox = Sandbox::with("end.csv", "earlier");
    let full = File::options().write(true).open("/dev/full").unwrap();
    assert_refused(
        &sandbox.command("list").stdout(full).output().unwrap(),
        "No space left",
    );
    for option in ["--record", "--save", "--picture"] {
        sandbox.refuses(
            &format!("run gas --bodies 9 --steps 2 --out end.csv {option} /dev/full"),
            &["No space left"],
        );
    }
    for arguments in [
        "run gas --steps 1 --out",
        "run gas --steps 1 --save",
        "pairs packed --out",
    ] {
        let output = limited(
            &sandbox,
            "trap '' XFSZ; ulimit -f 8",
            &format!("{arguments} end.csv"),
        );
        assert_refused(&output, "end.csv: cannot be written");
    }
    assert_eq!(sandbox.read("end.csv"), "earlier");
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn a_signal_in_mid_write_leaves_the_earlier_file() {
    for (signal, status, files_left) in [("INT", Some(130), 1), ("KILL", None, 2)] {
        let sandbox = Sandbox::with("frames.csv", "earlier");
        let files = || sandbox.path("").read_dir().unwrap().flatten();
        let mut command = sandbox.command("run gas --bodies 500 --steps 100k --record frames.csv");
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        while !files().any(|file| file.metadata().is_ok_and(|metadata| metadata.len() > 100)) {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::yield_now();
        }
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", child.id())])
            .status()
            .unwrap();
        assert_eq!(child.wait().unwrap().code(), status);
        assert_eq!(
            (sandbox.read("frames.csv").as_str(), files().count()),
            ("earlier", files_left)
        );
    }
}

#[test]
fn a_replaced_file_keeps_its_link_and_its_permissions() {
    let sandbox = Sandbox::with("real.csv", "earlier");
    fs::set_permissions(sandbox.path("real.csv"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.csv", sandbox.path("link.csv")).unwrap();
    sandbox.succeeds("pairs gas --bodies 9 --out link.csv");
    assert!(sandbox.path("link.csv").is_symlink());
    assert_eq!(sandbox.read("real.csv"), "i,j\n");
    assert_eq!(
        sandbox
            .path("real.csv")
            .metadata()
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o640
    );
}

#[test]
fn a_table_can_come_through_a_pipe() {
    let (reader, mut writer) = io::pipe().unwrap();
    writer.write_all(b"x,y,r\n0,0,1\n1,0,1\n").unwrap();
    drop(writer);
    let output = Sandbox::new()
        .command("pairs /dev/stdin --out /dev/stdout")
        .stdin(reader)
        .output();
    assert!(output.unwrap().stdout.starts_with(b"i,j\n0,1\n"));
}

#[test]
fn input_past_a_limit_is_refused_within_2_gb() {
    let sandbox = Sandbox::with("heap.csv", format!("x,y,r\n{}", "0,0,1\n".repeat(100_000)));
    let dump = |count: u64| {
        format!(
            "ITEM: NUMBER OF ATOMS\n{count}\nITEM: BOX BOUNDS\n0 1\n0 1\n0 1\nITEM: ATOMS x y radius\n0 0 1\n"
        )
    };
    sandbox.write("boast.dump", dump(49_000_000));
    sandbox.write("vast.dump", dump(1 << 40));
    sandbox.write("long.csv", "1,".repeat(1 << 20));
    File::create(sandbox.path("large.toml"))
        .unwrap()
        .set_len(1 << 32)
        .unwrap();
    sandbox.write("deep.toml", format!("gravity = {}", "[".repeat(100_000)));
    for (arguments, phrase) in [
        ("pairs heap.csv", "pair limit of 100000000"),
        ("run heap.csv", "pair limit of 100000000"),
        ("pairs boast.dump", "cannot hold them"),
        ("pairs vast.dump", "limit of 50000000"),
        ("pairs long.csv", "limit of 1 MiB"),
        ("pairs /dev/zero", "binary data"),
        ("run large.toml", "limit of 128 MiB"),
        ("run deep.toml", "deep.toml, line 1"),
        ("pairs uniform --bodies 1e10", "too many"),
    ] {
        assert_refused(
            &limited(&sandbox, "ulimit -d 2000000; ulimit -t 60", arguments),
            phrase,
        );
    }
}

#[test]
fn running_out_of_memory_is_an_error_that_changes_no_file() {
    let body = "[[body]]\nposition = [0, 0]\nradius = 1\n";
    let sandbox = Sandbox::with("large.toml", body.repeat(200_000));
    sandbox.write("heap.csv", format!("x,y,r\n{}", "0,0,1\n".repeat(10_000)));
    sandbox.write("end.csv", "earlier");
    for command in ["run large.toml", "pairs heap.csv", "run gas --bodies 10M"] {
        let output = limited(
            &sandbox,
            "ulimit -d 150000",
            &format!("{command} --out end.csv"),
        );
        let input = command.split(' ').nth(1).unwrap();
        assert_refused(&output, &format!("{input}: there is not enough memory"));
    }
    assert_eq!(sandbox.read("end.csv"), "earlier");
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 3);
}

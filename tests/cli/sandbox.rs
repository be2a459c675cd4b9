//! Runs the command in a folder of its own.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub struct Sandbox(TempDir);

/// What a command printed.
pub struct Printed {
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let sandbox = Self::new();
        sandbox.write(name, content);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The named columns of a CSV file, a row at a time.
    pub fn table(&self, name: &str, columns: &str) -> Vec<Vec<f32>> {
        let text = self.read(name);
        let mut lines = text.lines().map(|line| line.split(',').collect::<Vec<_>>());
        let header = lines.next().unwrap();
        let place = |column| header.iter().position(|name| *name == column).unwrap();
        let places: Vec<usize> = columns.split(',').map(place).collect();
        lines
            .map(|row| {
                places
                    .iter()
                    .map(|&place| row[place].parse().unwrap())
                    .collect()
            })
            .collect()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_marbles"));
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path());
        command
    }

    #[track_caller]
    fn ends_with(&self, status: i32, arguments: &str) -> Printed {
        let output = self.command(arguments).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(
            output.status.code(),
            Some(status),
            "marbles {arguments}\n{out}{err}"
        );
        Printed { out, err }
    }

    #[track_caller]
    pub fn succeeds(&self, arguments: &str) -> Printed {
        self.ends_with(0, arguments)
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.succeeds(&format!("{arguments} --json")).out).unwrap()
    }

    /// The command must exit with status 2, print no result, and say each of the phrases.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, phrases: &[&str]) {
        let printed = self.ends_with(2, arguments);
        assert_eq!(printed.out, "");
        for phrase in phrases {
            assert!(
                printed.err.contains(phrase),
                "no `{phrase}` in: {}",
                printed.err
            );
        }
    }
}

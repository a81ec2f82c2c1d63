use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

/// A path in this repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Compares a generated file of this repository with what it should hold, or rewrites it on request.
pub fn assert_fresh(path: &str, fresh: &str) {
    assert!(!fresh.is_empty(), "nothing was generated for {path}");
    if std::env::var_os("REGENERATE").is_some() {
        fs::write(repository(path), fresh).unwrap();
    }
    let is_fresh = fs::read_to_string(repository(path)).is_ok_and(|stored| stored == fresh);
    assert!(is_fresh, "{path} is stale; run `REGENERATE=1 cargo test generated`");
}

/// When a hook runs these tests, git's variables point at the real repository.
fn git_variables() -> impl Iterator<Item = std::ffi::OsString> {
    std::env::vars_os().map(|(name, _)| name).filter(|name| name.to_string_lossy().starts_with("GIT_"))
}

/// A project in a temporary folder, which is the working directory of its commands.
pub struct Project(tempfile::TempDir);

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        for (path, text) in files {
            project.write(path, text);
        }
        project
    }

    /// A copy of a folder of this repository.
    pub fn copy_of(folder: &str) -> Self {
        let (project, folder) = (Self::new(&[]), repository(folder));
        for entry in ignore::WalkBuilder::new(&folder).standard_filters(false).build() {
            let path = entry.unwrap().into_path();
            if path.is_file() {
                project.write(path.strip_prefix(&folder).unwrap(), fs::read(&path).unwrap());
            }
        }
        project
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.root().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root().join(path)).unwrap()
    }

    pub fn command(&self, args: &[&str]) -> assert_cmd::Command {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_creqlint"));
        git_variables().for_each(|name| _ = command.env_remove(name));
        command.current_dir(self.root()).args(args);
        command
    }

    /// Runs each command of git, whose arguments are separated by spaces.
    pub fn git(&self, commands: &[&str]) {
        for arguments in commands {
            let mut git = std::process::Command::new("git");
            git_variables().for_each(|name| _ = git.env_remove(name));
            git.current_dir(self.root()).env("GIT_CONFIG_NOSYSTEM", "1").env("GIT_CONFIG_GLOBAL", "");
            git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]).args(arguments.split(' '));
            let output = git.output().unwrap();
            assert!(output.status.success(), "{output:?}");
        }
    }

    pub fn run(&self, args: &[&str]) -> Run {
        self.run_with_input(args, "")
    }

    pub fn run_with_input(&self, args: &[&str], input: &str) -> Run {
        Run::of(self.command(args).write_stdin(input))
    }

    /// The diagnostics of `check` with more arguments, each as `file:line:column rule`.
    pub fn findings(&self, args: &[&str]) -> Vec<String> {
        let report = self.run(&[&["check", "--format", "json"], args].concat()).json();
        let line = |it: &Value| {
            format!("{}:{}:{} {}", it["file"].as_str().unwrap(), it["line"], it["column"], it["rule"].as_str().unwrap())
        };
        report["diagnostics"].as_array().unwrap().iter().map(line).collect()
    }
}

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut assert_cmd::Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code().expect("ended by a signal"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

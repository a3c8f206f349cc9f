//! A site in a temporary folder, and what a run of the program did.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

pub struct Site {
    folder: TempDir,
}

impl Site {
    /// A site with a title and no essays.
    pub fn new() -> Self {
        let site = Self { folder: TempDir::new().unwrap() };
        site.write("site.toml", "title = \"Test\"\n");
        site
    }

    /// A site whose one essay, `content/essay.md`, is `body` with a title on line 1 and a blank line 2.
    pub fn with_essay(body: &str) -> Self {
        let site = Self::new();
        site.write("content/essay.md", format!("# Essay\n\n{body}"));
        site
    }

    pub fn root(&self) -> &Path {
        self.folder.path()
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.root().join(relative)
    }

    pub fn write(&self, relative: &str, bytes: impl AsRef<[u8]>) -> &Self {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap_or_else(|error| panic!("{relative}: {error}"))
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sente"));
        command.args(arguments).current_dir(self.root());
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.run_with_input(arguments, "")
    }

    pub fn run_with_input(&self, arguments: &[&str], input: &str) -> Run {
        let mut command = self.command(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut pipe = child.stdin.take().unwrap();
        std::thread::scope(|scope| {
            // The program may stop reading early, which is not this helper's business.
            scope.spawn(move || pipe.write_all(input.as_bytes()).ok());
            Run::from(child.wait_with_output().unwrap())
        })
    }

    pub fn check(&self) -> Run {
        self.run(&["check"])
    }

    /// Builds the site, which must succeed, and gives the page of `content/essay.md`.
    #[track_caller]
    pub fn page(&self) -> String {
        self.run(&["build"]).passes();
        self.read("public/essay/index.html")
    }
}

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(&self, status: i32) -> &Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn passes(&self) -> &Self {
        self.exits(0)
    }

    #[track_caller]
    pub fn says(&self, words: &str) -> &Self {
        assert!(self.stderr.contains(words), "no {words:?} in:\n{}", self.stderr);
        self
    }

    /// The run failed with a diagnostic at this line of `content/essay.md`.
    #[track_caller]
    pub fn fails_at(&self, line: usize) -> &Self {
        self.exits(1).says(&format!("content/essay.md:{line}:"))
    }
}

//! A folder to run the binary in, and the grid from its definition.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use image::RgbImage;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_nimsieve");
pub const A307296: &[(usize, usize)] = &[(1, 0), (1, 1), (3, 2), (0, 1)];
pub const BLACK: [u8; 3] = [0; 3];

/// T(x,y) as `rows[y][x]`, by the mex over all moves.
pub fn grundy(rules: &[(usize, usize)], width: usize, height: usize) -> Vec<Vec<usize>> {
    let mut rows = vec![vec![0; width]; height];
    let mut seen_from = vec![None; width + height];
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        for (a, b) in rules {
            for i in (1..).take_while(|i| i * a <= x && i * b <= y) {
                seen_from[rows[y - i * b][x - i * a]] = Some((x, y));
            }
        }
        rows[y][x] = seen_from.iter().position(|&from| from != Some((x, y))).unwrap();
    }
    rows
}

/// The terms of a b-file without comments.
pub fn b_file_terms(text: &str) -> Vec<usize> {
    text.lines().map(|line| line.split_once(' ').unwrap().1.parse().unwrap()).collect()
}

pub struct Folder(TempDir);

/// A finished run.
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code(),
            out: String::from_utf8_lossy(&output.stdout).into(),
            err: String::from_utf8_lossy(&output.stderr).into(),
        }
    }
}

impl Run {
    /// Asserts the status, and that the output has each of the phrases.
    #[track_caller]
    pub fn says(&self, status: i32, phrases: &[&str]) {
        let all = format!("{}{}", self.out, self.err);
        assert_eq!(self.status, Some(status), "{all}");
        phrases.iter().for_each(|phrase| assert!(all.contains(phrase), "no '{phrase}' in: {all}"));
    }

    /// Asserts that it printed nothing but one line of error, and any line of advice.
    #[track_caller]
    pub fn fails(&self, status: i32, phrase: &str) {
        self.says(status, &["error: ", phrase]);
        let lines = 1 + usize::from(self.advice().is_some());
        assert_eq!((self.out.as_str(), self.err.lines().count()), ("", lines), "{}", self.err);
    }

    /// The options of a last line `try: OPTIONS`.
    pub fn advice(&self) -> Option<&str> {
        self.err.lines().last()?.strip_prefix("try: ")
    }

    /// Asserts that a check gave no verdict, but a phrase and some advice.
    #[track_caller]
    pub fn advises(&self, options: &str, phrase: &str) {
        self.fails(2, phrase);
        assert_eq!(self.advice(), Some(options), "{}", self.err);
    }
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(shlex::split(line).unwrap()).current_dir(&self.0);
        command
    }

    pub fn run(&self, line: &str) -> Run {
        self.command(line).output().unwrap().into()
    }

    /// Runs a check, and runs it again with any advice that it gives.
    pub fn run_as_advised(&self, line: &str) -> Run {
        let run = self.run(line);
        run.advice().map(|options| self.run(&format!("{line} {options}"))).unwrap_or(run)
    }

    /// Runs a shell script, with the binary on its path.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Run {
        let folder = std::path::Path::new(BINARY).parent().unwrap().display();
        let path = format!("{folder}:{}", std::env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell.args(["-ec", script]).env("PATH", path).current_dir(&self.0);
        shell.output().unwrap().into()
    }

    /// Runs a command that must succeed, and returns what it printed.
    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let run = self.run(line);
        run.says(0, &[]);
        run.out
    }

    /// The one line of JSON that a command prints, and its status.
    #[track_caller]
    pub fn json(&self, line: &str, status: i32) -> serde_json::Value {
        let run = self.run(&format!("{line} --json"));
        run.says(status, &[]);
        assert_eq!(run.out.lines().count(), 1, "{}", run.out);
        serde_json::from_str(&run.out).unwrap()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn picture(&self, name: &str) -> RgbImage {
        image::open(self.path(name)).unwrap().into_rgb8()
    }

    /// The text that a PNG records under a key.
    pub fn recorded(&self, name: &str, key: &str) -> Option<String> {
        let decoder = png::Decoder::new(std::io::Cursor::new(self.bytes(name)));
        let texts = decoder.read_info().unwrap().info().utf8_text.clone();
        let text = texts.iter().find(|text| text.keyword == key)?;
        text.get_text().ok()
    }

    /// The picture that a command draws when it is given an output.
    #[track_caller]
    pub fn draw(&self, line: &str) -> RgbImage {
        self.ok(&format!("{line} -o drawn.png"));
        self.picture("drawn.png")
    }

    /// The names in a subfolder, hidden ones too.
    pub fn names(&self, folder: &str) -> BTreeSet<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        entries.map(|entry| entry.unwrap().file_name().to_string_lossy().into()).collect()
    }

    /// The header of a CSV file, and its rows of numbers.
    pub fn table(&self, name: &str) -> (String, Vec<Vec<usize>>) {
        let text = self.text(name);
        let (header, rows) = text.split_once('\n').unwrap();
        let row = |line: &str| line.split(',').map(|cell| cell.parse().unwrap()).collect();
        (header.into(), rows.lines().map(row).collect())
    }
}

//! A server process of the test's own.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_rulebound");

pub struct Host {
    pub process: Child,
    /// Such as `http://127.0.0.1:4567`.
    pub address: String,
    pub folder: Arc<TempDir>,
    pub arguments: Vec<String>,
}

impl Host {
    /// On a new SQLite file.
    pub fn start(arguments: &[&str]) -> Self {
        Self::start_in(Arc::new(TempDir::new().unwrap()), "games.db", arguments)
    }

    pub fn start_in(folder: Arc<TempDir>, database: &str, arguments: &[&str]) -> Self {
        let fixed = ["serve", "--listen", "127.0.0.1:0", "--db", database];
        Self::launch(folder, fixed.iter().chain(arguments).map(|&word| word.to_owned()).collect())
    }

    pub fn launch(folder: Arc<TempDir>, arguments: Vec<String>) -> Self {
        let log = File::options().create(true).append(true).open(folder.path().join("log")).unwrap();
        let mut command = Command::new(BINARY);
        command.args(&arguments).current_dir(folder.path()).env_remove("RULEBOUND_DB");
        command.env("HOME", folder.path()).env("XDG_DATA_HOME", folder.path().join("data"));
        let mut process = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let address = line.trim().strip_prefix("Play at ").unwrap_or_default().to_owned();
        let host = Self { process, address, folder, arguments };
        assert!(!host.address.is_empty(), "{}", host.log());
        host
    }

    /// With SIGKILL.
    pub fn kill(&mut self) {
        _ = self.process.kill();
        self.process.wait().unwrap();
    }

    pub fn restart(&mut self) {
        self.kill();
        *self = Self::launch(Arc::clone(&self.folder), self.arguments.clone());
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.path("log")).unwrap()
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.kill();
    }
}

//! How to start a server.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// A program with its options. Nodes that are started from one recipe share an admin token.
#[derive(Debug, Clone)]
pub struct Recipe {
    pub(crate) program: PathBuf,
    pub(crate) options: Vec<OsString>,
    pub(crate) files: Vec<(&'static str, String)>,
    pub(crate) admin_token: String,
    /// A command that runs the program, which is added to its arguments.
    pub wrapper: Vec<String>,
}

impl Recipe {
    /// Makes a recipe with the default of every option but the ports and the address.
    pub fn new(program: &Path) -> Self {
        let (options, files, wrapper) = Default::default();
        let admin_token = format!("{:032x}", rand::random::<u128>());
        Self { program: program.into(), options, files, admin_token, wrapper }
    }

    /// Makes a recipe for the program that `REJOIN_PROGRAM` names.
    pub fn for_tests() -> Self {
        let program = std::env::var_os("REJOIN_PROGRAM").expect("REJOIN_PROGRAM names the program");
        Self::new(program.as_ref())
    }

    /// Adds a flag and its value.
    pub fn add_option(&mut self, flag: &str, value: impl Into<OsString>) {
        self.options.extend([flag.into(), value.into()]);
    }

    /// Puts a file in the server's folder, and names it with `flag`.
    pub fn add_file(&mut self, flag: &str, name: &'static str, text: impl Into<String>) {
        self.add_option(flag, name);
        self.files.push((name, text.into()));
    }
}

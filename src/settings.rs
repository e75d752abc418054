//! Merges flags, variables, the file and the defaults into what `serve` runs with.

use std::env;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow};
use bv2_host::Config;

use crate::files;
use crate::options::Options;

const DEFAULT_FILE: &str = "rejoin.toml";
const DATA_FOLDER: &str = "rejoin-data";
const MAX_FILE_BYTES: usize = 1 << 20;
const HTTP_PORT: u16 = 8080;
const MASTER_PORT: u16 = 10207;

#[derive(Debug)]
pub struct Settings {
    pub host: Config,
    pub http_port: u16,
    pub master_port: u16,
    pub lan_discovery: bool,
    /// `None` leaves the default session on its own `sv_port`.
    pub game_port: Option<u16>,
    pub content: Option<PathBuf>,
    pub scripts: Vec<PathBuf>,
}

impl Settings {
    /// `given` holds the flags, and the variables that clap has read.
    pub fn load(mut given: Options) -> anyhow::Result<Self> {
        // Split as PATH is. clap would split the flag too, and a path may hold any character.
        if given.script.is_empty()
            && let Some(paths) = env::var_os("REJOIN_SCRIPT").filter(|paths| !paths.is_empty())
        {
            given.script = env::split_paths(&paths).collect();
        }
        let file = match &given.config {
            Some(path) => read(path)?,
            None if Path::new(DEFAULT_FILE).exists() => read(Path::new(DEFAULT_FILE))?,
            None => Options::default(),
        };
        Ok(given.or(file).into())
    }
}

impl From<Options> for Settings {
    fn from(options: Options) -> Self {
        let default = Config::default();
        let sniff_wait = options.sniff_wait_ms.map(|ms| Duration::from_millis(ms.into()));
        Self {
            host: Config {
                bind: options.bind,
                public_address: options.public_address.map(|host| host.0),
                game_framings: options.game_framing.map_or(default.game_framings, |f| f.0),
                master_framings: options.master_framing.map_or(default.master_framings, |f| f.0),
                sniff_wait: sniff_wait.unwrap_or(default.sniff_wait),
                accept_registrations: options.accept_registrations.unwrap_or_default(),
                report_to: options.report_to.into_iter().map(|master| master.0).collect(),
                workers: options.workers,
                demos: Some(options.data.unwrap_or(DATA_FOLDER.into()).join("demos")),
                limits: options.limits.unwrap_or_default(),
            },
            http_port: options.http_port.unwrap_or(HTTP_PORT),
            master_port: options.master_port.unwrap_or(MASTER_PORT),
            lan_discovery: options.lan_discovery.unwrap_or(true),
            game_port: options.game_port,
            content: options.content,
            scripts: options.script,
        }
    }
}

fn read(path: &Path) -> anyhow::Result<Options> {
    let text = files::read_text(path, MAX_FILE_BYTES)
        .with_context(|| format!("cannot read the configuration file {}", path.display()))?;
    parse(path, &text)
}

fn parse(path: &Path, text: &str) -> anyhow::Result<Options> {
    // toml's own report quotes the line, which may hold a database password.
    let mut options: Options = toml::from_str(text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        let key = text.lines().nth(line - 1).and_then(|line| line.split_once('='));
        let key = key.map_or(String::new(), |(key, _)| format!("{}: ", key.trim()));
        anyhow!("{}:{line}: {key}{}", path.display(), error.message().trim_end())
    })?;

    // A file means the same from whichever folder rejoin is started.
    let folder = path.parent().unwrap_or(Path::new(""));
    for path in options.script.iter_mut().chain(&mut options.content).chain(&mut options.data) {
        *path = folder.join(&path);
    }
    Ok(options)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error(text: &str) -> String {
        parse(Path::new("rejoin.toml"), text).unwrap_err().to_string()
    }

    #[test]
    fn paths_in_the_file_start_at_the_file() {
        let text = "content = 'game'\nscript = ['ctf.cfg']\n[limits]\nconnections = 5";
        let settings = Settings::from(parse(Path::new("etc/rejoin.toml"), text).unwrap());

        assert_eq!(settings.content.as_deref(), Some(Path::new("etc/game")));
        assert_eq!(settings.scripts, [Path::new("etc/ctf.cfg")]);
        assert_eq!(settings.host.limits.connections, 5);
    }

    #[test]
    fn a_mistake_is_reported_with_its_line_and_key() {
        for (text, expected) in [
            (
                "\r\nhtp-port = 1",
                "rejoin.toml:2: htp-port: unknown field `htp-port`, expected one of",
            ),
            ("http-port = 70000", "rejoin.toml:1: http-port: invalid value: integer `70000`"),
            ("game-framing = 'udp'", "rejoin.toml:1: game-framing: expected both, babonet or"),
            ("relay-ports = '9-1'", "rejoin.toml:1: relay-ports: expected two ports"),
            ("[limits]\nconnections = 0", "rejoin.toml:2: connections: invalid value: integer `0`"),
        ] {
            assert!(error(text).starts_with(expected), "{}", error(text));
        }
    }

    #[test]
    fn a_broken_line_is_not_quoted() {
        assert!(!error("database = \"postgres://ada:hunter2@db").contains("hunter2"));
    }
}

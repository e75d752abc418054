//! The part of a backup that starts the server as it was: one configuration file that says what
//! the file, the flags and the variables said, and copies of the files that it names.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use anyhow::Context;
use bv2_control::files;
use bv2_game::script::Script;
use store::backup::SetupFile;
use toml::{Table, Value};

use crate::config_file;
use crate::settings::Settings;

/// The server leaves its settings in its data folder, because `rejoin backup` cannot see its flags.
const RECORD: &str = ".settings-in-force.toml";
const ORIGINAL: &str = "rejoin.original.toml";
const PREAMBLE: &str = "\
# The server's settings when it was backed up, from its file, its flags and its variables.
# Secrets that were not in the file, such as REJOIN_ADMIN_TOKEN, are left out.

";
/// It is above the limit of each kind of file.
const MAX_FILE_BYTES: usize = 64 << 20;

/// The keys whose files are copied, each with the folder that they go to.
const COPIED: [(&str, &str); 5] = [
    ("script", "scripts"),
    ("title", "titles"),
    ("gamespy-list", "gamespy"),
    ("privacy-notice", "privacy"),
    ("acme-ca", "acme"),
];
/// These name the machine, or files that stay out: keys, and a game that fits one version.
const TIES: [&str; 8] = [
    "bind",
    "public-address",
    "gamespy-second-address",
    "backup-folder",
    "tls-cert",
    "tls-key",
    "gamespy-key-file",
    "web-module",
];

/// What `settings` say, with absolute paths, and without a secret that was kept out of the file.
pub fn keys(settings: &Settings) -> anyhow::Result<Table> {
    let mut options = settings.options.clone();
    options.data = Some(settings.data.clone());
    options.database = None;
    let written = options.as_written.get("oidc-client-secret").and_then(Value::as_str);
    options.oidc_client_secret = written.map(String::from);
    options.to_table()
}

/// Leaves `keys` for [`recall`], readable by this user only.
pub fn record(keys: &Table, data: &Path) -> io::Result<()> {
    let mut draft = tempfile::NamedTempFile::new_in(data)?;
    draft.write_all(keys.to_string().as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(data.join(RECORD))?;
    Ok(())
}

/// Returns the keys with which a server last ran on `data`.
pub fn recall(data: &Path) -> anyhow::Result<Option<Table>> {
    let path = data.join(RECORD);
    let text = match files::read_text(&path, MAX_FILE_BYTES) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(None);
        }
        read => read.with_context(|| format!("cannot read {}", path.display()))?,
    };
    // The parser's own words may quote a secret.
    let damaged = || format!("{} is damaged; reload the server, or delete it", path.display());
    text.parse().ok().map(Some).with_context(damaged)
}

/// The lines of a restored configuration that may not suit another machine.
pub fn ties_to_old_machine(config: &Path) -> Vec<String> {
    let keys: Table = fs::read_to_string(config).unwrap_or_default().parse().unwrap_or_default();
    let leads_outside = |value: &&Value| value.as_str().is_none_or(|it| !it.starts_with("../"));
    let line = |key: &&str| Some(format!("{key} = {}", keys.get(*key).filter(leads_outside)?));
    TIES.iter().filter_map(line).collect()
}

#[derive(Default)]
pub struct Setup {
    pub files: Vec<SetupFile>,
    /// Each file that could not be read, with the cause. The database is worth saving without it.
    pub gaps: Vec<String>,
    /// The folder within the backup for each kind of file and each folder that some came from.
    folders: BTreeMap<(&'static str, PathBuf), String>,
}

impl Setup {
    pub fn gather(mut keys: Table) -> anyhow::Result<Self> {
        let mut setup = Self::default();
        if let Some(Value::String(path)) = keys.remove("config") {
            setup.copy(path.as_ref(), ORIGINAL.into());
        }
        if let Some(Value::String(content)) = keys.remove("content")
            && setup.copy_content(content.as_ref())
        {
            keys.insert("content".into(), "content".into());
        }
        for (key, kind) in COPIED {
            let paths = match keys.get_mut(key) {
                Some(Value::Array(list)) => list.as_mut_slice(),
                one => one.map(std::slice::from_mut).unwrap_or_default(),
            };
            for path in paths {
                let source = PathBuf::from(path.as_str().unwrap_or_default());
                if let Some((name, bytes)) = setup.copy_as(kind, &source) {
                    *path = name.into();
                    if key == "script" {
                        setup.copy_executed(&source, &bytes);
                    }
                }
            }
        }
        // The setup is restored into the data folder, wherever that then is, and on any system.
        if let Some(Value::String(data)) = keys.insert("data".into(), "..".into())
            && let Some(Value::String(folder)) = keys.get_mut("backup-folder")
            && let Ok(within) = Path::new(folder).strip_prefix(data)
        {
            *folder = format!("../{}", within.display()).replace(MAIN_SEPARATOR, "/");
        }
        let bytes = (PREAMBLE.to_owned() + &toml::to_string(&keys)?).into_bytes();
        setup.files.push(SetupFile { name: config_file::DEFAULT_NAME.into(), bytes });
        Ok(setup)
    }

    fn copy(&mut self, source: &Path, name: PathBuf) -> Option<Vec<u8>> {
        let read = match fs::metadata(source) {
            Ok(about) if !about.is_file() => Err(io::Error::other("it is not a plain file")),
            _ => files::read(source, MAX_FILE_BYTES),
        };
        let bytes = read.map_err(|why| self.note_gap(source, &why)).ok()?;
        if self.files.iter().all(|file| file.name != name) {
            self.files.push(SetupFile { name, bytes: bytes.clone() });
        }
        Some(bytes)
    }

    /// Files keep their names, which become sessions' ids, and their neighbours, which `execute` finds.
    fn copy_as(&mut self, kind: &'static str, source: &Path) -> Option<(String, Vec<u8>)> {
        let others = self.folders.keys().filter(|(other, _)| *other == kind).count();
        let folder = self.folders.entry((kind, source.parent()?.to_owned())).or_insert_with(|| {
            if others == 0 { kind.into() } else { format!("{kind}-{}", others + 1) }
        });
        let name = format!("{folder}/{}", source.file_name()?.display());
        Some((name.clone(), self.copy(source, name.into())?))
    }

    /// One that is not beside `script` is in the content's `LaunchScript`, and may execute one that is.
    fn copy_executed(&mut self, script: &Path, bytes: &[u8]) {
        let mut include = |name: &str| {
            let file = format!("{name}.cfg");
            let beside = script.parent().and_then(|folder| files::find(folder, &file));
            let shipped = |it: &&SetupFile| {
                it.name.parent() == Some(Path::new("content/main/LaunchScript"))
                    && it.name.file_name().is_some_and(|it| it.eq_ignore_ascii_case(&file))
            };
            let found = match beside {
                Some(path) => self.copy_as("scripts", &path).map(|(_, bytes)| bytes),
                None => self.files.iter().find(shipped).map(|it| it.bytes.clone()),
            };
            Ok((file, found.ok_or(ErrorKind::NotFound)?))
        };
        Script::read(&script.to_string_lossy(), bytes, &mut include);
    }

    /// Copies what the games are made from, but no art or sound. Returns whether there was any.
    fn copy_content(&mut self, content: &Path) -> bool {
        let main = files::find(content, "main").unwrap_or(content.to_owned());
        let (into, before) = (Path::new("content/main"), self.files.len());
        self.list(&main);
        if let Some(path) = files::find(&main, "bv2.cfg") {
            self.copy(&path, into.join("bv2.cfg"));
        }
        for (name, extensions) in [("maps", &["bvm", "map"][..]), ("LaunchScript", &["cfg"])] {
            let paths = files::find(&main, name).map(|folder| self.list(&folder));
            for path in paths.unwrap_or_default() {
                let extension = path.extension().unwrap_or_default();
                if extensions.iter().any(|it| extension.eq_ignore_ascii_case(it)) && path.is_file()
                {
                    self.copy(&path, into.join(name).join(path.file_name().unwrap_or_default()));
                }
            }
        }
        self.files.len() > before
    }

    fn list(&mut self, folder: &Path) -> Vec<PathBuf> {
        files::list(folder).map_err(|why| self.note_gap(folder, &why)).unwrap_or_default()
    }

    fn note_gap(&mut self, path: &Path, why: &io::Error) {
        self.gaps.push(format!("{}: {why}", path.display()));
    }
}

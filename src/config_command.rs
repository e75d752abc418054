//! `rejoin config`: prints an example file, or checks one.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail};
use bv2_control::content::Content;

use bv2_map::{MapFile, MapLibrary};
use clap::{Arg, ArgAction, Args as _, Command};
use store::Store;
use tracing::warn;
use web_site::Community;

use crate::limits::Limits;
use crate::logging::{self, LogFormat};
use crate::options::Options;
use crate::settings::Settings;
use crate::{config_file, ports, serve, typed};

const PREAMBLE: &str = "\
# The configuration of rejoin. Check it with: rejoin config rejoin.toml
#
# Flags and REJOIN_* variables beat this file. Relative paths start at its folder.
# A line such as \"#http-port = 8080\" shows the default; remove the # to change it.
";

const GAMESPY_GAME: &str = "
# ---- GameSpy games ----

# One such table adds a game, or changes a known one:
# [[gamespy-game]]
# name = \"mygame\"
# key = \"aB3dE6\"
";

/// For the keys whose default cannot be written down, or is an empty list.
const EXAMPLES: &[(&str, &str)] = &[
    ("content", r#""BaboViolent2""#),
    ("web-module", r#""game.wasm.gz""#),
    ("script", r#"["ctf.cfg", "dm.cfg"]"#),
    ("bind", r#""127.0.0.1""#),
    ("game-port", "3334"),
    ("workers", "2"),
    ("public-address", r#""play.example.org""#),
    ("report-to", r#"["master.example.org"]"#),
    ("community-name", r#""Friday Night Babos""#),
    ("contact", r#""admins@example.org""#),
    ("privacy-notice", r#""privacy.txt""#),
    ("backup-folder", r#""/var/backups/rejoin""#),
    ("database", r#""postgres://rejoin:password@localhost/rejoin""#),
    ("node-name", r#""frankfurt-1""#),
    ("node-address", r#""10.0.0.11""#),
    ("node-port", "7800"),
    ("tls-cert", r#""fullchain.pem""#),
    ("tls-key", r#""privkey.pem""#),
    ("acme-domain", r#"["play.example.org"]"#),
    ("acme-email", r#""you@example.org""#),
    ("acme-directory", r#""https://ca.example.org/acme/directory""#),
    ("acme-ca", r#""root.pem""#),
    ("trusted-proxy", r#"["127.0.0.1", "10.0.0.0/8"]"#),
    ("oidc-issuer", r#""https://id.example.org""#),
    ("oidc-client-id", r#""rejoin""#),
    ("oidc-client-secret", r#""from the provider""#),
    ("title", r#"["karts.toml"]"#),
    ("nat-port", "5152"),
    ("relay-ports", r#""50000-50099""#),
    ("gamespy-list", r#"["gslist.cfg"]"#),
    ("gamespy-second-address", r#""203.0.113.8""#),
    ("gamespy-dns-port", "53"),
    ("gamespy-web-port", "8081"),
    ("gamespy-key-file", r#""/etc/rejoin/game-passwords.key""#),
];

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Check this file, its scripts, titles, lists and certificates, instead of printing an example
    file: Option<PathBuf>,

    /// Check FILE, or else rejoin.toml
    #[arg(long)]
    check: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let text = match args.file.or(args.check.then(|| config_file::DEFAULT_NAME.into())) {
        Some(path) => {
            check(&typed::path(Path::new(""), &path)?)?;
            format!("{} is valid.\n", path.display())
        }
        None => example()?,
    };
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Looks at the file alone, whatever the variables say. Opens no port and changes nothing.
fn check(path: &Path) -> anyhow::Result<()> {
    // Scripts report their doubtful lines there.
    let _flush_on_return = logging::start(LogFormat::Text, Default::default())?;
    let settings =
        Settings::try_from(config_file::read(path)?).with_context(|| path.display().to_string())?;
    let (_, content) = read_files(&settings)?;
    if let Some(file) = settings.data.ancestors().find(|path| path.is_file()) {
        bail!("{}: this is a file, not a folder; name a folder", file.display());
    }

    let maps = match settings.scripts.iter().all(|script| content.suffices_for(script)) {
        true => Arc::clone(&content.maps),
        false => with_uploads(&content.maps, &settings)?,
    };
    let mut sessions = Vec::new();
    for script in &settings.scripts {
        sessions.push((Some(&**script), content.launch(script, &maps)?.variables.port));
    }
    if sessions.is_empty() {
        // Without that key, only the database knows which sessions there are.
        sessions.extend(settings.game_port.map(|port| (None, port)));
    }
    ports::check(&settings, sessions)
}

/// Checks the files that `settings` name, except the scripts, and returns what a reload takes in.
pub fn read_files(settings: &Settings) -> anyhow::Result<(Community, Content)> {
    if let Some(source) = &settings.tls {
        source.check()?;
    }
    serve::oidc_provider(settings)?;
    let community = settings.community.read()?;
    let titles = crate::lobby::read_titles(settings)?;
    settings.gamespy.as_ref().map(|gamespy| gamespy.config(&titles, &settings.data)).transpose()?;
    crate::web_module::load(settings.web_module.as_deref())?;
    Ok((community, Content::load(settings.content.as_deref())?))
}

/// A script may name maps that were uploaded on the admin page.
fn with_uploads(maps: &MapLibrary, settings: &Settings) -> anyhow::Result<Arc<MapLibrary>> {
    let mut maps = maps.clone();
    crate::block_on(async {
        match Store::peek_at_maps(&settings.data, settings.database.as_deref()).await {
            Ok(uploads) => {
                let read =
                    |map: store::Map| MapFile::from_bvm(map.name.parse().ok()?, map.bvm).ok();
                uploads.into_iter().filter_map(read).for_each(|file| maps.insert(file));
            }
            Err(why) => warn!("this check goes without uploaded maps: {why}"),
        }
        Ok(())
    })?;
    Ok(Arc::new(maps))
}

/// Made from the flags and their help, so that it has every key.
fn example() -> anyhow::Result<String> {
    let command = Options::augment_args(Command::new("serve"));
    let mut sections: Vec<(&str, String)> = Vec::new();
    for option in command.get_arguments().filter(|option| option.get_id() != "config") {
        let heading = option.get_help_heading().unwrap_or("Sessions");
        let entry = entry(option).with_context(|| format!("{option} has no example"))?;
        match sections.iter_mut().find(|(known, _)| *known == heading) {
            Some((_, entries)) => *entries += &entry,
            None => sections.push((heading, entry)),
        }
    }

    let mut text = PREAMBLE.to_owned();
    for (heading, entries) in sections {
        text += &format!("\n# ---- {heading} ----\n{entries}");
    }
    text += "\n# ---- Limits ----\n\n# Keep the tables last: every key below one belongs to it.\n";
    text += "[limits]\n";
    text.extend(toml::to_string(&Limits::default())?.lines().map(|line| format!("#{line}\n")));
    Ok(text + GAMESPY_GAME)
}

fn entry(option: &Arg) -> Option<String> {
    let (key, help) = (option.get_long()?, option.get_help()?.to_string());
    let (meaning, note) = help.split_once(" [").unwrap_or((&help, ""));
    let default = note.strip_prefix("default: ").and_then(|rest| rest.strip_suffix(']'));

    let mut text = format!("\n# {}.\n", meaning.trim_end_matches("; repeatable"));
    match EXAMPLES.iter().find(|(known, _)| *known == key) {
        Some((_, example)) => {
            text.extend(default.map(|default| format!("# Default: {default}.\n")));
            text += &format!("# For example: {key} = {example}\n");
            if matches!(option.get_action(), ArgAction::Append) {
                text += &format!("#{key} = []\n");
            }
        }
        None => {
            let default = default?;
            let value = default.parse().unwrap_or_else(|_| toml::Value::from(default));
            text += &format!("#{key} = {value}\n");
        }
    }
    Some(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn options(text: &str) -> Options {
        config_file::parse(Path::new("rejoin.toml"), text).unwrap()
    }

    #[test]
    fn uncommenting_the_example_changes_nothing() {
        let example = example().unwrap();
        let uncommented: Vec<_> = example
            .lines()
            .filter(|line| !line.starts_with("# "))
            .map(|line| line.trim_start_matches('#'))
            .collect();
        assert!(uncommented.contains(&"http-port = 8080"));

        let meaning = |text: &str| {
            let it = Settings::try_from(options(text)).unwrap();
            let ports = (it.http_port, it.master_port, it.game_port, it.lan_discovery);
            let rest = (it.data, it.keep_addresses_days, it.log_format, it.public_metrics, it.tls);
            format!("{:?} {:?} {ports:?} {rest:?}", it.edge, it.host)
        };
        assert_eq!(meaning(&example), meaning(""));
        assert_eq!(meaning(&uncommented.join("\n")), meaning(""));
    }

    #[test]
    fn every_example_sets_its_key() {
        for (key, example) in EXAMPLES {
            let set = options(&format!("{key} = {example}"));
            assert_ne!(format!("{set:?}"), format!("{:?}", Options::default()), "{key}");
        }
    }
}

//! Reads the configuration again, applies what a running server can change, and names the rest.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use bv2_control::now;
use parking_lot::Mutex;
use tracing::{error, info, warn};
use web_admin::program::Reload;

use crate::config_command::read_files;
use crate::logging::Verbosity;
use crate::options::Options;
use crate::running::Running;
use crate::settings::Settings;
use crate::troubles::Topic;

/// The keys that a reload applies. Every other one needs a restart.
const RELOADABLE: [&str; 9] = [
    "community-name",
    "contact",
    "privacy-notice",
    "content",
    "backup-folder",
    "backup-every-hours",
    "backup-keep",
    "log-level",
    "stop-wait-seconds",
];
/// These can move to other files, but TLS cannot be switched on or off.
const CERTIFICATE: [&str; 2] = ["tls-cert", "tls-key"];

/// A digest of each key's value, and of the files that it names.
type Digests = BTreeMap<String, u64>;

pub struct Reloader {
    /// The flags and variables, which still beat the file.
    given: Options,
    verbosity: Verbosity,
    has_certificate_files: bool,
    /// It is held through a reload, so that two cannot interleave.
    in_force: tokio::sync::Mutex<Digests>,
    stop_wait: Mutex<Duration>,
    last: Mutex<Option<Reload>>,
}

impl Reloader {
    pub fn new(given: Options, settings: &Settings, verbosity: Verbosity) -> anyhow::Result<Self> {
        Ok(Self {
            given,
            verbosity,
            has_certificate_files: matches!(settings.tls, Some(tls::Source::Files(_))),
            in_force: digests(&settings.options)?.into(),
            stop_wait: settings.stop_wait.into(),
            last: Mutex::default(),
        })
    }

    pub fn last(&self) -> Option<Reload> {
        self.last.lock().clone()
    }

    pub fn stop_wait(&self) -> Duration {
        *self.stop_wait.lock()
    }

    /// Reloads, and tells the log how that went.
    pub async fn reload(&self, running: &Running) -> Reload {
        let mut in_force = self.in_force.lock().await;
        let reload = self.apply(running, &mut in_force).await.unwrap_or_else(|why| Reload {
            at: now(),
            error: Some(crate::explain(&why)),
            ..Reload::default()
        });
        log(&reload);
        *self.last.lock() = Some(reload.clone());
        // The cause may quote the configuration, which is not for a chat.
        let trouble = "The configuration has a mistake, so it was not reloaded. The log names it.";
        running.troubles.set(Topic::Reload, reload.error.is_some().then(|| trouble.into())).await;
        reload
    }

    async fn apply(&self, running: &Running, in_force: &mut Digests) -> anyhow::Result<Reload> {
        let given = self.given.clone();
        let (settings, (community, content), wanted) = store::off_thread(|| {
            let settings = Settings::load(given)?;
            let (files, wanted) = (read_files(&settings)?, digests(&settings.options)?);
            anyhow::Ok((settings, files, wanted))
        })
        .await?;

        running.control.check_scripts(&content, &settings.scripts)?;

        let mut reloadable = RELOADABLE.to_vec();
        if let (Some(tls), Some(tls::Source::Files(files))) = (running.tls(), &settings.tls)
            && self.has_certificate_files
        {
            tls.switch_to(files.clone())?;
            reloadable.extend(CERTIFICATE);
        }
        self.verbosity.set(settings.log_level)?;
        *self.stop_wait.lock() = settings.stop_wait;
        running.pages.set_community(community);
        running.backups.follow(&settings);
        let notes = running.control.reload_content(content).await;

        let keys: BTreeSet<_> = in_force.keys().chain(wanted.keys()).cloned().collect();
        let changed = keys.into_iter().filter(|key| in_force.get(key) != wanted.get(key));
        let is_reloadable = |key: &String| reloadable.contains(&key.as_str());
        let (applied, needs_restart) = changed.partition(is_reloadable);
        in_force.retain(|key, _| !is_reloadable(key));
        in_force.extend(wanted.into_iter().filter(|(key, _)| is_reloadable(key)));
        Ok(Reload { at: now(), error: None, applied, needs_restart, notes })
    }
}

fn digests(options: &Options) -> anyhow::Result<Digests> {
    let mut table = options.to_table()?;
    table.remove("config");
    table.remove("limits");
    let limits = toml::Table::try_from(options.limits.unwrap_or_default())?;
    table.extend(limits.into_iter().map(|(key, value)| (format!("limits.{key}"), value)));

    let digest = |(key, value): (String, toml::Value)| {
        let files = match &*key {
            "privacy-notice" => options.privacy_notice.as_slice(),
            "title" => &options.title,
            "gamespy-list" => &options.gamespy_list,
            "gamespy-key-file" => options.gamespy_key_file.as_slice(),
            "web-module" => options.web_module.as_slice(),
            _ => &[],
        };
        let mut hasher = DefaultHasher::new();
        value.to_string().hash(&mut hasher);
        // A pipe or a device can be read only once, or for ever.
        for file in files.iter().filter(|file| file.is_file()) {
            fs::read(file).ok().hash(&mut hasher);
        }
        (key, hasher.finish())
    };
    Ok(table.into_iter().map(digest).collect())
}

fn log(Reload { error, applied, needs_restart, notes, .. }: &Reload) {
    if let Some(why) = error {
        return error!("cannot reload, so nothing has changed: {why}");
    }
    for note in notes {
        info!("{note}");
    }
    if !needs_restart.is_empty() {
        warn!("these changes need a restart: {}", needs_restart.join(", "));
    }
    match applied.join(", ") {
        keys if keys.is_empty() => info!("reloaded the configuration"),
        keys => info!("reloaded the configuration, and applied {keys}"),
    }
}

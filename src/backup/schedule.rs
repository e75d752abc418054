//! Backups that the server makes by itself. The files' names are the only record of them, so a
//! server that was down catches up as soon as it starts.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use bv2_control::{files, now};
use jiff::Timestamp;
use parking_lot::Mutex;
use store::backup::SCRATCH_PREFIX;
use store::{Store, off_thread, secrets};
use tokio::sync::watch;
use tokio::time::timeout;
use tracing::{error, info, warn};
use web_admin::program::Backups;

use super::setup::{self, Setup};
use crate::options::Options;
use crate::settings::Settings;
use crate::troubles::{Topic, Troubles};

const EVERY_HOURS: u16 = 24;
const KEEP: u16 = 7;
/// Timers stand still while a machine sleeps, so a long wait looks at the calendar this often. A
/// failed backup is tried again after the same time.
const NAP: Duration = Duration::from_secs(900);
const ABANDONED_AFTER: Duration = Duration::from_secs(86_400);
/// With the data folder's path, this makes the mark in the names. Neither a second server that shares
/// the backups' folder, nor one that has lost its data, nor a restored copy can then push them out.
const SERIES_KEY: &str = "backup-series";
const NAME_ENDING: &str = "%Y-%m-%d-%H%M%S.tar.gz";

#[derive(Clone)]
pub struct Schedule {
    folder: PathBuf,
    every_hours: u16,
    keep: u16,
}

impl Schedule {
    pub fn from_options(options: &Options) -> anyhow::Result<Option<Self>> {
        let every_hours = options.backup_every_hours.map_or(EVERY_HOURS, Into::into);
        let keep = options.backup_keep.map_or(KEEP, Into::into);
        let Some(folder) = options.backup_folder.clone() else {
            // The example file shows the defaults, and setting those must change nothing.
            ensure!(every_hours == EVERY_HOURS, "--backup-every-hours needs --backup-folder");
            ensure!(keep == KEEP, "--backup-keep needs --backup-folder");
            return Ok(None);
        };
        ensure!(
            options.database.as_ref().is_none_or(|url| url.trim().is_empty()),
            "--backup-folder is for SQLite; leave it out, and back up PostgreSQL with pg_dump"
        );
        Ok(Some(Self { folder, every_hours, keep }))
    }
}

pub struct Scheduler {
    store: Store,
    data: PathBuf,
    schedule: watch::Sender<Option<Schedule>>,
    keys: Mutex<toml::Table>,
    last_at: Mutex<Option<i64>>,
}

impl Scheduler {
    pub fn new(store: Store, settings: &Settings) -> Self {
        let (schedule, keys, last_at) = Default::default();
        let scheduler = Self { store, data: settings.data.clone(), schedule, keys, last_at };
        scheduler.follow(settings);
        scheduler
    }

    /// Takes its schedule from `settings`, and has every backup from now on include them.
    pub fn follow(&self, settings: &Settings) {
        if !self.store.is_sqlite() {
            return;
        }
        let recorded = setup::keys(settings).and_then(|keys| {
            self.keys.lock().clone_from(&keys);
            Ok(setup::record(&keys, &self.data)?)
        });
        if let Err(why) = recorded {
            warn!("cannot note the settings for `rejoin backup`, which may save older ones: {why}");
        }
        self.schedule.send_replace(settings.backups.clone());
    }

    pub fn state(&self) -> Option<Backups> {
        let Schedule { folder, every_hours, keep } = self.schedule.borrow().clone()?;
        let (folder, last_at) = (folder.display().to_string(), *self.last_at.lock());
        Some(Backups { folder, every_hours, keep, last_at })
    }

    pub async fn run(self: Arc<Self>, troubles: Arc<Troubles>) {
        let mut changes = self.schedule.subscribe();
        // What the last backup lacked stays a trouble until a whole one is made.
        let mut gap = None;
        loop {
            let schedule = changes.borrow_and_update().clone();
            let (pause, trouble) = match &schedule {
                None => (NAP, None),
                Some(schedule) => match self.keep_up(schedule, &mut gap).await {
                    Ok(pause) => (pause.min(NAP), gap.clone()),
                    Err(why) => {
                        let why = crate::explain(&why);
                        error!("the scheduled backup failed, and will be tried again: {why}");
                        (NAP, Some(format!("The scheduled backup failed: {why}")))
                    }
                },
            };
            troubles.set(Topic::Backup, trouble).await;
            let _ = timeout(pause, changes.changed()).await;
        }
    }

    /// Makes a backup if one is due, and returns the time until the next.
    async fn keep_up(
        &self,
        schedule: &Schedule,
        gap: &mut Option<String>,
    ) -> anyhow::Result<Duration> {
        let series = Series { folder: schedule.folder.clone(), prefix: self.prefix().await? };
        let (series, mut times) =
            off_thread(|| series.times().map(|times| (series, times))).await?;
        *self.last_at.lock() = times.last().copied();
        let interval = i64::from(schedule.every_hours) * 3600;
        if let Some(left @ 1..) = times.last().map(|last| last + interval - now()) {
            return Ok(Duration::from_secs(left.unsigned_abs()));
        }

        let (keys, at) = (self.keys.lock().clone(), now());
        let Setup { files, gaps, .. } = off_thread(|| Setup::gather(keys)).await?;
        let archive = series.path(at)?;
        self.store.back_up(&self.data, files, &archive).await?;
        *self.last_at.lock() = Some(at);
        *gap = gaps.first().map(|gap| format!("The last backup lacks {gap}"));
        gaps.iter().for_each(|gap| warn!("the backup lacks {gap}"));

        // Old ones go only now, so that failures never eat up the good ones.
        times.truncate((times.len() + 1).saturating_sub(schedule.keep.into()));
        off_thread(move || series.prune(&times)).await?;
        info!("saved a backup to {}", archive.display());
        Ok(Duration::from_secs(interval.unsigned_abs()))
    }

    async fn prefix(&self) -> store::Result<String> {
        let mark = match self.store.value(SERIES_KEY).await? {
            Some(mark) => {
                String::from_utf8_lossy(&mark).replace(|it: char| !it.is_ascii_hexdigit(), "")
            }
            None => {
                let mark = secrets::new_id();
                self.store.put_value(SERIES_KEY, mark.as_bytes()).await?;
                mark
            }
        };
        let folder = self.data.canonicalize().unwrap_or_else(|_| self.data.clone());
        Ok(format!("rejoin-{}-", &secrets::digest(&format!("{mark} {}", folder.display()))[..12]))
    }
}

/// The scheduled backups of one database in one folder.
struct Series {
    folder: PathBuf,
    prefix: String,
}

impl Series {
    fn path(&self, at: i64) -> anyhow::Result<PathBuf> {
        let ending = Timestamp::from_second(at)?.strftime(NAME_ENDING);
        Ok(self.folder.join(format!("{}{ending}", self.prefix)))
    }

    /// When each was made, oldest first. One from the future must not put off the next.
    fn times(&self) -> anyhow::Result<Vec<i64>> {
        if !self.folder.is_dir() {
            return Ok(Vec::new());
        }
        let paths = files::list(&self.folder).with_context(|| self.folder.display().to_string())?;
        Ok(paths.iter().filter_map(|path| self.time_of(path)).filter(|at| *at <= now()).collect())
    }

    fn time_of(&self, path: &Path) -> Option<i64> {
        let ending = path.file_name()?.to_str()?.strip_prefix(&self.prefix)?;
        let made = jiff::civil::DateTime::strptime(NAME_ENDING, ending).ok()?;
        let at = jiff::tz::Offset::UTC.to_timestamp(made).ok()?.as_second();
        (self.path(at).ok()? == path && path.is_file()).then_some(at)
    }

    /// Deletes the backups made at `times`, and drafts that a crash or a stop has left.
    fn prune(&self, times: &[i64]) -> anyhow::Result<()> {
        for &at in times {
            let path = self.path(at)?;
            fs::remove_file(&path).with_context(|| format!("cannot delete {}", path.display()))?;
        }
        for entry in fs::read_dir(&self.folder)?.flatten() {
            let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
            if entry.file_name().to_string_lossy().starts_with(SCRATCH_PREFIX)
                && age().is_some_and(|age| age > ABANDONED_AFTER)
            {
                // It may be another user's.
                let _ = fs::remove_dir_all(entry.path());
            }
        }
        Ok(())
    }
}

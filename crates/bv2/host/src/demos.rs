//! Writes demos on a thread of their own, so that a slow or full disk stalls no game.

use std::fs::{self, File};
use std::io;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};

use bv2_game::demo::{Piece, Writer};
use parking_lot::Mutex;
use tokio::sync::oneshot;
use tracing::{info, warn};

use crate::session_id::SessionId;

const EXTENSION: &str = "demo";
/// A piece is two seconds of one session.
const MAX_WAITING_PIECES: usize = 1024;

type Job = Box<dyn FnOnce() + Send>;

#[derive(Debug, Default)]
pub(crate) struct Demos(Option<Archive>);

#[derive(Debug)]
struct Archive {
    folder: PathBuf,
    max_bytes: u64,
    jobs: SyncSender<Job>,
}

impl Demos {
    pub fn start(folder: Option<PathBuf>, max_megabytes: u32) -> Self {
        Self(folder.and_then(|folder| {
            let (jobs, queue) = sync_channel::<Job>(MAX_WAITING_PIECES);
            let thread = std::thread::Builder::new().name("demos".into());
            let started = thread.spawn(move || queue.iter().for_each(|job| job()));
            started.inspect_err(|error| warn!("cannot record demos: {error}")).ok()?;
            Some(Archive { folder, max_bytes: u64::from(max_megabytes) << 20, jobs })
        }))
    }

    /// Waits until all that has been handed in is written.
    pub async fn flush(&self) {
        let (done, written) = oneshot::channel::<()>();
        if self
            .0
            .as_ref()
            .is_some_and(|archive| archive.jobs.try_send(Box::new(|| drop(done))).is_ok())
        {
            let _ = written.await;
        }
    }
}

/// The demo that one session is writing, if any.
#[derive(Debug, Default)]
pub(crate) struct Recording(Option<Open>);

#[derive(Debug, Clone)]
struct Open {
    name: Arc<str>,
    /// Only the demo thread locks this. It is `None` before the file is made, and after an error.
    writer: Arc<Mutex<Option<Writer<File>>>>,
}

impl Recording {
    pub fn file_name(&self) -> Option<Arc<str>> {
        self.0.as_ref().map(|open| Arc::clone(&open.name))
    }

    pub fn add(&mut self, piece: Piece, session: &SessionId, demos: &Demos) {
        let Some(archive) = &demos.0 else { return };
        if let Piece::Begin { map } = &piece {
            let time = jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S%3f").to_string();
            let map = SessionId::like(map.as_str(), |_| false);
            let name = format!("{time}-{session}-{map}.{EXTENSION}").into();
            self.0 = Some(Open { name, writer: Arc::default() });
        }
        let Some(open) = self.0.clone() else { return };
        let is_last = piece == Piece::End;
        let (path, max_bytes) = (archive.folder.join(&*open.name), archive.max_bytes);
        let job = move || {
            let mut writer = open.writer.lock();
            if let Err(error) = write(piece, &mut writer, &path, max_bytes) {
                warn!("the demo {} ends early: {error}", path.display());
                *writer = None;
            }
        };
        let queued = archive.jobs.try_send(Box::new(job)).is_ok();
        if !queued {
            warn!(%session, "a demo ends early: the disk is not keeping up");
        }
        // A gap would make nonsense of whatever came after it.
        if is_last || !queued {
            self.0 = None;
        }
    }
}

fn write(
    piece: Piece,
    writer: &mut Option<Writer<File>>,
    path: &Path,
    max_bytes: u64,
) -> io::Result<()> {
    match (piece, writer.take()) {
        (Piece::Begin { .. }, _) => {
            let folder = path.parent().expect("a demo is in the folder");
            fs::create_dir_all(folder)?;
            prune(folder, max_bytes)?;
            *writer = Some(Writer::new(File::create_new(path)?)?);
        }
        (Piece::More(bytes), Some(open)) => writer.insert(open).append(&bytes)?,
        (Piece::End, Some(open)) => {
            open.finish()?.sync_all()?;
            info!("recorded {}", path.display());
        }
        (_, None) => {}
    }
    Ok(())
}

/// Deletes the demos that were written longest ago, until the rest fit. Those that operators keep are
/// in a folder inside this one, so they stay and do not count.
fn prune(folder: &Path, max_bytes: u64) -> io::Result<()> {
    let mut demos = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if let Ok(about) = path.metadata()
            && path.extension().is_some_and(|extension| extension == EXTENSION)
        {
            demos.push((about.modified()?, about.len(), path));
        }
    }
    demos.sort();
    let mut total: u64 = demos.iter().map(|(_, bytes, _)| bytes).sum();
    for (_, bytes, path) in demos {
        if total <= max_bytes {
            break;
        }
        fs::remove_file(&path)?;
        info!("deleted {} to stay within limits.demo-megabytes", path.display());
        total -= bytes;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, UNIX_EPOCH};

    use super::*;

    #[test]
    fn the_oldest_demos_make_room_and_other_files_are_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        for (age, name) in [(3, "c.demo"), (1, "a.demo"), (2, "b.demo"), (0, "notes.txt")] {
            let file = File::create(folder.path().join(name)).unwrap();
            file.set_len(100).unwrap();
            file.set_modified(UNIX_EPOCH + Duration::from_secs(age)).unwrap();
        }
        prune(folder.path(), 200).unwrap();
        let kept = ["a.demo", "b.demo", "c.demo", "notes.txt"]
            .map(|name| folder.path().join(name).exists());
        assert_eq!(kept, [false, true, true, true]);
    }
}

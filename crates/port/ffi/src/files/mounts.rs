//! The mounts of the process: those of the setting `mounts`, and then those that the game adds.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::{LazyLock, Mutex};

use c_boundary::lock;
use port_files::{Files, Mounts};

use crate::settings;

struct Table {
    mounts: Mounts,
    /// Whether some folder may be missing. None is made at once, since a game may still choose its
    /// assets and store.
    is_new: bool,
}

static TABLE: LazyLock<Mutex<Table>> = LazyLock::new(|| {
    let mut mounts = Mounts::default();
    for why in mounts.add_list(&settings::get("mounts").unwrap_or_default(), variable) {
        settings::start_log();
        log::error!("a part of the setting `mounts` is left out: {why}");
    }
    Mutex::new(Table { mounts, is_new: true })
});

fn variable(name: &str) -> Option<String> {
    // A guest has no environment to import.
    if cfg!(feature = "gasm") { None } else { std::env::var(name).ok() }
}

pub fn resolve(path: &str) -> Option<String> {
    #[cfg(unix)]
    if super::machine::lends(path, false) {
        return None;
    }
    lock(&TABLE).mounts.resolve(path)
}

/// Makes the folders that new mounts stand for: a game takes it that its home exists.
pub fn make_folders(files: &mut Files) {
    let mut table = lock(&TABLE);
    if std::mem::take(&mut table.is_new) {
        for folder in table.mounts.folders() {
            match files.make_folder(folder) {
                Err(why) if why.kind() != ErrorKind::AlreadyExists => {
                    settings::start_log();
                    log::warn!("cannot make {folder:?}, which is mounted: {why}");
                }
                Ok(()) if is_named_after_assets(folder) => {
                    settings::start_log();
                    log::warn!(
                        "{folder:?} is mounted, and is an empty folder inside the assets. To mount \
                         the assets themselves, leave out the = and what follows it"
                    );
                }
                _ => {}
            }
        }
    }
}

fn is_named_after_assets(folder: &str) -> bool {
    let assets = settings::get("assets").unwrap_or_default();
    Path::new(&assets).file_name() == Path::new(folder).file_name()
}

/// Makes an absolute path stand for a folder of the game's, and returns 0 or -1.
#[cfg(not(target_os = "unknown"))]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_mount(
    place: *const std::ffi::c_char,
    folder: *const std::ffi::c_char,
) -> std::ffi::c_int {
    use super::failure::{complain, invalid};

    c_boundary::guard(-1, || {
        // SAFETY: the caller upholds the crate's contract.
        let [place, folder] = [place, folder].map(|it| unsafe { c_boundary::text(it) });
        let mut table = lock(&TABLE);
        table.is_new = true;
        let added = match &place {
            Some(place) => table.mounts.add_typed(place, &folder.unwrap_or_default(), variable),
            None => Err(invalid("a pointer is null")),
        };
        added
            .inspect_err(|why| complain("mount", &place.unwrap_or_default(), why))
            .map_or(-1, |()| 0)
    })
}

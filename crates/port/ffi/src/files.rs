//! The game's files: the one [`Files`] of the process, and C's ways to it.

// Bare WebAssembly has no C library, and so none of C's ways.
#[cfg(not(target_os = "unknown"))]
mod calls;
#[cfg(any(target_os = "linux", target_os = "wasi"))]
mod cookie;
#[cfg(any(unix, windows))]
mod descriptor;
#[cfg(not(target_os = "unknown"))]
mod failure;
#[cfg(not(target_os = "unknown"))]
mod find;
#[cfg(not(target_os = "unknown"))]
mod folders;
#[cfg(not(target_os = "unknown"))]
mod listing;
#[cfg(unix)]
mod machine;
mod mounts;
#[cfg(target_os = "wasi")]
mod no_descriptors;
#[cfg(not(target_os = "unknown"))]
mod open;
#[cfg(any(target_os = "linux", windows))]
mod volatile;

use std::cell::Cell;
use std::ffi::c_int;
use std::sync::Mutex;

use c_boundary::lock;
use port_files::Files;

#[cfg(not(target_family = "wasm"))]
pub(crate) use self::find::fail as set_windows_error;

static FILES: Mutex<Option<Files>> = Mutex::new(None);

/// The game's working directory, once it has changed that. One that it reached through a mount keeps
/// the game's spelling, so that relative paths lead where absolute ones do.
static WORKING_FOLDER: Mutex<Option<String>> = Mutex::new(None);

thread_local! {
    static BUSY: Cell<bool> = const { Cell::new(false) };
}

/// Lends the game's files, which the settings describe unless some were installed.
/// `body` must not call this again.
pub fn with<R>(body: impl FnOnce(&mut Files) -> R) -> R {
    unwrapped(|| {
        let mut files = lock(&FILES);
        let files = files.get_or_insert_with(from_settings);
        mounts::make_folders(files);
        body(files)
    })
}

/// Returns a path that the game gave, as [`Files`] takes it: from the root, wherever the game has
/// gone.
pub fn resolve(path: &str) -> String {
    let path = from_working_folder(path);
    mounts::resolve(&path).unwrap_or(path)
}

fn from_working_folder(path: &str) -> String {
    match &*lock(&WORKING_FOLDER) {
        Some(folder) if !port_files::is_absolute(path) => format!("{folder}/{path}"),
        _ => path.to_owned(),
    }
}

/// Replaces the game's files, for a host that has storage of its own.
pub fn install(files: Files) {
    *lock(&FILES) = Some(files);
}

/// Runs code that means the machine's own files, even if the linker has wrapped the C library.
pub fn unwrapped<R>(body: impl FnOnce() -> R) -> R {
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            BUSY.set(self.0);
        }
    }
    let _restore = Restore(BUSY.replace(true));
    body()
}

/// Returns 1 while this thread is in [`unwrapped`]. The adapter `wrap_files.c` then leaves a call
/// alone.
#[unsafe(no_mangle)]
pub extern "C" fn rejoin_files_busy() -> c_int {
    BUSY.get().into()
}

#[cfg(any(unix, windows))]
fn from_settings() -> Files {
    use port_files::{Folder, FolderStore, Store};

    let setting = |name| crate::settings::get(name).filter(|value| !value.is_empty());
    let store: Box<dyn Store> = match setting("store").as_deref().unwrap_or("rejoin-store") {
        #[cfg(any(target_os = "linux", windows))]
        "memory" => Box::new(volatile::Volatile::default()),
        #[cfg(not(any(target_os = "linux", windows)))]
        "memory" => Box::new(port_files::Memory::default()),
        folder => Box::new(FolderStore::new(folder)),
    };
    Files::new(Box::new(Folder::new(setting("assets").as_deref().unwrap_or("."))), store)
}

#[cfg(feature = "gasm")]
use port_gasm::files as from_settings;

/// There are no folders here, so a host installs its own layers.
#[cfg(not(any(unix, windows, feature = "gasm")))]
fn from_settings() -> Files {
    Files::new(Box::new(port_files::Memory::default()), Box::new(port_files::Memory::default()))
}

//! The game's files, in the browser's `localStorage`.

use std::io::{Error, Result};

use port_files::{Store, key};

use crate::page;

mod js {
    #[link(wasm_import_module = "storage")]
    unsafe extern "C" {
        /// Returns whether the key exists, and leaves its value as the answer.
        pub fn load(key: *const u8, key_length: usize) -> bool;
        /// Stores a value. If that fails, it returns false and leaves the reason as the answer.
        pub fn store(key: *const u8, key_length: usize, value: *const u8, length: usize) -> bool;
        pub fn forget(key: *const u8, key_length: usize);
        /// Leaves every key as the answer, one on each line.
        pub safe fn list_keys();
        pub fn download(name: *const u8, name_length: usize, file: *const u8, length: usize);
    }
}

/// The browser's storage. Where the browser forbids it, it reads as empty and cannot be written.
pub struct LocalStorage;

impl Store for LocalStorage {
    fn get(&self, key: &str) -> Result<Option<Vec<u8>>> {
        Ok(unsafe { js::load(key.as_ptr(), key.len()) }.then(page::answer))
    }

    fn set(&mut self, key: &str, bytes: &[u8]) -> Result<()> {
        // A map is offered even if it cannot be stored: this is the only way for it to leave the
        // browser.
        if let Some(name) = map_name(key) {
            unsafe { js::download(name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len()) };
        }
        let stored = unsafe { js::store(key.as_ptr(), key.len(), bytes.as_ptr(), bytes.len()) };
        if stored { Ok(()) } else { Err(Error::other(page::answer_text())) }
    }

    fn delete(&mut self, key: &str) -> Result<()> {
        unsafe { js::forget(key.as_ptr(), key.len()) };
        Ok(())
    }

    fn keys(&self) -> Result<Vec<String>> {
        js::list_keys();
        Ok(page::answer_text().lines().map(str::to_owned).collect())
    }
}

fn map_name(key: &str) -> Option<String> {
    let path = key::decode(key)?;
    path.strip_prefix("maps/").filter(|name| name.ends_with(".bvm")).map(str::to_owned)
}

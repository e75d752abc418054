//! The listings that a game has open, and `opendir` on them.

use std::collections::BTreeMap;
use std::ffi::{c_char, c_int, c_void};
use std::io::{Error, ErrorKind, Result};
use std::ptr::{null_mut, without_provenance_mut};
use std::sync::Mutex;

use c_boundary::{guard, lock, store};
use port_files::{Entry, MAX_NAME_BYTES, Metadata};

use super::failure::{on_path, set_errno};
use super::folders::folder_at;
use super::with;

const MOST_OPEN: usize = 1024;
const MOST_NAME_OFFSET: usize = 512;

/// An odd number that is not given out twice, and no address: a stale one is harmless.
pub type Handle = *mut c_void;

/// Room for any system's `struct dirent`.
#[repr(align(8))]
struct Record([u8; MOST_NAME_OFFSET + 1024]);

impl Record {
    const BLANK: Self = Self([0; _]);
}

struct Listing {
    entries: std::vec::IntoIter<Entry>,
    record: Box<Record>,
    /// The folder that is listed. It is empty for a search.
    folder: String,
    /// The folder's descriptor, once the game has asked for it or handed it over.
    #[cfg(unix)]
    descriptor: Option<std::os::fd::OwnedFd>,
}

struct Listings {
    open: BTreeMap<usize, Listing>,
    issued: usize,
}

static LISTINGS: Mutex<Listings> = Mutex::new(Listings { open: BTreeMap::new(), issued: 0 });

pub fn dots() -> impl Iterator<Item = Entry> {
    [".", ".."].into_iter().map(|name| Entry { name: name.to_owned(), metadata: Metadata::FOLDER })
}

fn entries_of(folder: &str) -> Result<Vec<Entry>> {
    Ok(dots().chain(with(|files| files.list(folder))?).collect())
}

pub fn open(entries: Vec<Entry>, folder: String) -> Result<Handle> {
    let mut listings = lock(&LISTINGS);
    if listings.open.len() == MOST_OPEN {
        return Err(Error::new(ErrorKind::QuotaExceeded, format!("{MOST_OPEN} listings are open")));
    }
    listings.issued += 1;
    let handle = 2 * listings.issued + 1;
    let listing = Listing {
        entries: entries.into_iter(),
        record: Box::new(Record::BLANK),
        folder,
        #[cfg(unix)]
        descriptor: None,
    };
    listings.open.insert(handle, listing);
    Ok(without_provenance_mut(handle))
}

/// Takes a listing's next entry. The outer `None` is for a stale handle.
pub fn next(handle: Handle) -> Option<Option<Entry>> {
    lock(&LISTINGS).open.get_mut(&handle.addr()).map(|listing| listing.entries.next())
}

pub fn close(handle: Handle) -> bool {
    lock(&LISTINGS).open.remove(&handle.addr()).is_some()
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_listing_open(path: *const c_char) -> Handle {
    // SAFETY: the caller upholds the crate's contract.
    unsafe {
        on_path("list", path, null_mut(), |path| {
            let folder = with(|files| folder_at(files, path?))?;
            open(entries_of(&folder)?, folder)
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_listing_next(
    handle: Handle,
    name_offset: usize,
    is_folder: *mut c_int,
) -> *mut c_void {
    const { assert!(MOST_NAME_OFFSET + MAX_NAME_BYTES < size_of::<Record>()) };
    guard(null_mut(), || {
        let mut listings = lock(&LISTINGS);
        let Some(listing) =
            listings.open.get_mut(&handle.addr()).filter(|_| name_offset <= MOST_NAME_OFFSET)
        else {
            set_errno(libc::EBADF);
            return null_mut();
        };
        let Some(Entry { name, metadata }) = listing.entries.next() else { return null_mut() };
        *listing.record = Record::BLANK;
        listing.record.0[name_offset..][..name.len()].copy_from_slice(name.as_bytes());
        // SAFETY: the caller upholds the crate's contract.
        unsafe { store(is_folder, metadata.is_folder.into()) };
        listing.record.0.as_mut_ptr().cast()
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn rejoin_listing_close(handle: Handle) -> c_int {
    if close(handle) {
        return 0;
    }
    set_errno(libc::EBADF);
    -1
}

#[unsafe(no_mangle)]
pub extern "C" fn rejoin_listing_rewind(handle: Handle) {
    guard((), || {
        if let Some(listing) = lock(&LISTINGS).open.get_mut(&handle.addr()) {
            listing.entries = entries_of(&listing.folder).unwrap_or_default().into_iter();
        }
    });
}

#[cfg(unix)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_listing_descriptor(handle: Handle, given: c_int) -> c_int {
    use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};

    let mut listings = lock(&LISTINGS);
    let Some(Listing { folder, descriptor, .. }) = listings.open.get_mut(&handle.addr()) else {
        set_errno(libc::EBADF);
        return -1;
    };
    if descriptor.is_none() {
        *descriptor = match given {
            // SAFETY: the caller gives it up.
            0.. => Some(unsafe { OwnedFd::from_raw_fd(given) }),
            _ => super::folders::descriptor_for(folder).ok().map(Into::into),
        };
    }
    descriptor.as_ref().map_or(-1, AsRawFd::as_raw_fd)
}

//! Root restores as the data folder's owner, whose server could not open root's files.

use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

/// Gives up root for good, if the folder is there and is another user's.
#[allow(unsafe_code, reason = "only the C library changes the user of every thread")]
pub fn become_owner_of(data_folder: &Path) -> io::Result<()> {
    let Ok(folder) = data_folder.metadata() else { return Ok(()) };
    let (user, group) = (folder.uid(), folder.gid());
    if user == 0 || !rustix::process::geteuid().is_root() {
        return Ok(());
    }
    // SAFETY: the list of groups has the one entry that is claimed, and the rest are plain numbers.
    let has_changed = unsafe {
        libc::setgroups(1, &group) == 0 && libc::setgid(group) == 0 && libc::setuid(user) == 0
    };
    if has_changed { Ok(()) } else { Err(io::Error::last_os_error()) }
}

//! What a pod knows. None of these can fail or panic.

use std::ffi::c_char;
use std::ptr::null;

use c_boundary::{c_string, store, text};

use super::Pod;
use crate::pod::Mode;

/// Returns this pod's id, from 1 in the egg's order, or 0 in the lobby.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_mesh_host(pod: *const Pod) -> u32 {
    // SAFETY: the caller upholds the module's contract.
    unsafe { pod.as_ref() }.and_then(|pod| pod.inner.host()).unwrap_or(0)
}

/// Returns how many pods the egg lists, this one included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_mesh_pod_count(pod: *const Pod) -> u32 {
    // SAFETY: the caller upholds the module's contract.
    unsafe { pod.as_ref() }.and_then(|pod| pod.inner.egg()).map_or(0, |egg| egg.pods().len() as u32)
}

/// Returns whether the host can be sent to. 0 is the console.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_mesh_is_connected(pod: *const Pod, host: u32) -> bool {
    // SAFETY: the caller upholds the module's contract.
    unsafe { pod.as_ref() }.is_some_and(|Pod { inner, .. }| match host {
        0 => inner.has_console(),
        _ => inner.peers().any(|peer| peer == host),
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_mesh_is_reliable(pod: *const Pod) -> bool {
    // SAFETY: the caller upholds the module's contract.
    unsafe { pod.as_ref() }.is_some_and(|pod| pod.inner.mode() == Mode::Reliable)
}

/// Returns the egg exactly as it was written and without a NUL, or null in the lobby. It is valid
/// until the next pump or wait.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_mesh_egg(pod: *const Pod, size: *mut usize) -> *const u8 {
    // SAFETY: the caller upholds the module's contract.
    let bytes = unsafe { pod.as_ref() }.and_then(|pod| pod.inner.egg()).map(|egg| egg.bytes());
    // SAFETY: the caller upholds the module's contract.
    unsafe { store(size, bytes.map_or(0, <[u8]>::len)) };
    bytes.map_or(null(), <[u8]>::as_ptr)
}

/// Returns a key's value in UTF-8, or null. It is valid until the next call of this. `index` counts
/// repeats of the key from 0. Names match in any letter case.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_mesh_egg_value(
    pod: *mut Pod,
    section: *const c_char,
    key: *const c_char,
    index: usize,
) -> *const c_char {
    let look_up = || {
        // SAFETY: the caller upholds the module's contract.
        let (pod, section, key) = unsafe { (pod.as_mut()?, text(section)?, text(key)?) };
        let value = c_string(pod.inner.egg()?.values(&section, &key).nth(index)?);
        pod.value = value;
        Some(pod.value.as_ptr())
    };
    look_up().unwrap_or(null())
}

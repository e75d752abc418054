//! The C API. Its doc comments become `include/rejoin_mesh.h`.
//!
//! Every function has the same safety contract, which `cbindgen.toml` puts atop the header: each
//! pointer is null or valid, text ends in NUL, and one thread at a time uses a pod or a nub.

mod boundary;
mod events;
mod nub;
mod queries;

use std::ffi::{CString, c_char, c_void};

use c_boundary::{slice, text};

use self::boundary::{Failure, Status, address, guard, needed};
use crate::driver::SocketPod;
use crate::wire::{self, Message};
use crate::{Error, Ports, pod};

/// The most bytes in a message, after the frame's header.
pub const MAX_BODY: usize = 1576;
const _: () = assert!(MAX_BODY == wire::MAX_BODY);

/// A pod's network manager.
pub struct Pod {
    inner: SocketPod,
    lent: events::Lent,
    /// The last value read from the egg.
    value: CString,
}

/// Where a pod listens. Zero all of it, and then set what is needed.
#[repr(C)]
pub struct Config {
    /// The IP address by which eggs name this pod.
    pub address: *const c_char,
    /// The port for the console's call. 0 means 1501.
    pub console_port: u16,
    /// The port for other pods' calls. 0 means 1502.
    pub pod_port: u16,
    /// Master mode is refused: only the console leads.
    pub master: bool,
}

/// Starts listening for the console and for pods.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_mesh_open(config: *const Config, pod: *mut *mut Pod) -> Status {
    guard(|| {
        // SAFETY: the caller upholds the module's contract.
        let place =
            needed(unsafe { pod.cast::<std::mem::MaybeUninit<*mut Pod>>().as_mut() }, "pod")?;
        place.write(std::ptr::null_mut());
        // SAFETY: the caller upholds the module's contract.
        let config = needed(unsafe { config.as_ref() }, "config")?;
        // SAFETY: the caller upholds the module's contract.
        let address = address(&needed(unsafe { text(config.address) }, "address")?)?;
        let or = |given: u16, usual: u16| if given == 0 { usual } else { given };
        let Ports { console, pods } = Ports::default();
        let ports =
            Ports { console: or(config.console_port, console), pods: or(config.pod_port, pods) };
        let inner = SocketPod::open(pod::Config { address, ports, master: config.master })?;
        let (lent, value) = Default::default();
        place.write(Box::into_raw(Box::new(Pod { inner, lent, value })));
        Ok(())
    })
}

/// Closes every connection and frees the pod. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_mesh_close(pod: *mut Pod) {
    if !pod.is_null() {
        // SAFETY: the caller upholds the module's contract, so `rejoin_mesh_open` made it.
        drop(unsafe { Box::from_raw(pod) });
    }
}

/// Sends a message to one host. `client` is any number but 0, and `id` is the game's own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_mesh_send(
    pod: *mut Pod,
    host: u32,
    client: u32,
    id: u16,
    body: *const c_void,
    size: usize,
) -> Status {
    // SAFETY: the caller upholds the module's contract.
    unsafe { rejoin_mesh_send_multiple(pod, &host, 1, client, id, body, size) }
}

/// Sends a message to at most ten hosts. The status is the first host's that failed; the others
/// still get it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_mesh_send_multiple(
    pod: *mut Pod,
    hosts: *const u32,
    count: usize,
    client: u32,
    id: u16,
    body: *const c_void,
    size: usize,
) -> Status {
    // SAFETY: the caller upholds the module's contract.
    unsafe {
        with_pod(pod, |pod| {
            if count > wire::MAX_DESTINATIONS {
                return Err(Error::TooManyDestinations(count).into());
            }
            Ok(pod.send(needed(slice(hosts, count), "hosts")?, message(client, id, body, size)?)?)
        })
    }
}

/// Sends a message to every connected pod.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_mesh_broadcast(
    pod: *mut Pod,
    client: u32,
    id: u16,
    body: *const c_void,
    size: usize,
) -> Status {
    // SAFETY: the caller upholds the module's contract.
    unsafe { with_pod(pod, |pod| Ok(pod.broadcast(message(client, id, body, size)?)?)) }
}

/// Sends one queued request, of the next host in turn. It returns NOTHING if none could go. A game
/// that pumps calls this when it is idle; `rejoin_mesh_wait` does it itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_mesh_background(pod: *mut Pod) -> Status {
    let mut went = true;
    // SAFETY: the caller upholds the module's contract.
    let status = unsafe { act(pod, |pod| went = pod.background()) };
    if went { status } else { Status::Nothing }
}

/// Chooses whether sends are reliable. A reliable send waits until the network has accepted the
/// message, for at most 10 s. An unreliable one queues it. A pod turns unreliable at LOAD, and
/// reliable again at LOBBY.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_mesh_set_reliable(pod: *mut Pod, reliable: bool) -> Status {
    let mode = if reliable { pod::Mode::Reliable } else { pod::Mode::Unreliable };
    // SAFETY: the caller upholds the module's contract.
    unsafe { act(pod, |pod| pod.set_mode(mode)) }
}

/// Reports that the game has loaded, in answer to LOAD.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_mesh_loaded(pod: *mut Pod) -> Status {
    // SAFETY: the caller upholds the module's contract.
    unsafe { with_pod(pod, |pod| Ok(pod.loaded()?)) }
}

/// Leaves the mission before the console ends it. END and LOBBY follow.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_mesh_leave(pod: *mut Pod) -> Status {
    // SAFETY: the caller upholds the module's contract.
    unsafe { act(pod, SocketPod::leave) }
}

/// Counts a message that failed the game's own checks, for the console's report.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_mesh_note_damage(pod: *mut Pod) -> Status {
    // SAFETY: the caller upholds the module's contract.
    unsafe { act(pod, |pod| pod.note_damage()) }
}

unsafe fn with_pod(
    pod: *mut Pod,
    body: impl FnOnce(&mut SocketPod) -> Result<(), Failure>,
) -> Status {
    // SAFETY: the caller upholds the module's contract.
    guard(|| body(&mut needed(unsafe { pod.as_mut() }, "pod")?.inner))
}

unsafe fn act(pod: *mut Pod, action: impl FnOnce(&mut SocketPod)) -> Status {
    let body = |pod: &mut SocketPod| {
        action(pod);
        Ok(())
    };
    // SAFETY: the caller upholds the module's contract.
    unsafe { with_pod(pod, body) }
}

unsafe fn message<'a>(
    client: u32,
    id: u16,
    body: *const c_void,
    size: usize,
) -> Result<Message<'a>, Failure> {
    if size > MAX_BODY {
        return Err(Error::TooLarge(size.saturating_add(wire::MAX_FRAME - MAX_BODY)).into());
    }
    // SAFETY: the caller upholds the module's contract.
    Ok(Message { client, id, body: needed(unsafe { slice(body.cast(), size) }, "body")? })
}

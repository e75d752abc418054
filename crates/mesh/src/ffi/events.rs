//! Events as C sees them.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;
use std::time::Duration;

use c_boundary::c_string;

use super::Pod;
use super::boundary::{Status, guard, needed};
use crate::driver::SocketPod;
use crate::pod;

/// A mission gives EGG, LOAD, RUN, END and LOBBY. One that is called off may skip LOAD and RUN.
#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EventKind {
    Packet = 1,
    HostConnected = 2,
    /// A host has gone. This comes after every packet that arrived from it.
    HostDisconnected = 3,
    /// The egg and this pod's id can now be asked for.
    Egg = 4,
    /// Load the map, and then call `rejoin_mesh_loaded`.
    Load = 5,
    Run = 6,
    /// Nothing more can be sent to pods. What they have sent is still delivered.
    End = 7,
    /// The links to pods are closed.
    Lobby = 8,
    /// A caller or an egg was turned away.
    Refused = 9,
}

/// What a pump or a wait gives. Its pointers are valid until the next pump or wait.
#[repr(C)]
pub struct Event {
    pub kind: EventKind,
    /// The packet's client. It is 0, the network manager, for all other events.
    pub client: u32,
    pub game: u32,
    /// The sender, or the host that connected or disconnected. 0 is the console.
    pub host: u32,
    /// Milliseconds on the sender's own clock, which wrap.
    pub time_stamp: u32,
    pub id: u16,
    pub body: *const u8,
    pub size: usize,
    /// A line for the log. It is empty for a packet.
    pub text: *const c_char,
}

/// What the last event points to.
#[derive(Default)]
pub(super) struct Lent {
    body: Vec<u8>,
    text: CString,
}

impl Lent {
    fn describe(&mut self, event: pod::Event) -> Event {
        let (kind, host) = match &event {
            pod::Event::Packet(packet) => (EventKind::Packet, packet.from),
            pod::Event::HostConnected(host) => (EventKind::HostConnected, *host),
            pod::Event::HostDisconnected { host, .. } => (EventKind::HostDisconnected, *host),
            pod::Event::Egg => (EventKind::Egg, 0),
            pod::Event::Load => (EventKind::Load, 0),
            pod::Event::Run => (EventKind::Run, 0),
            pod::Event::End => (EventKind::End, 0),
            pod::Event::Lobby => (EventKind::Lobby, 0),
            pod::Event::Refused(_) => (EventKind::Refused, 0),
        };
        let (body, text) = (std::ptr::null(), c"".as_ptr());
        let plain =
            Event { kind, client: 0, game: 0, host, time_stamp: 0, id: 0, body, size: 0, text };
        let pod::Event::Packet(crate::wire::Packet { client, game, time_stamp, id, body, .. }) =
            event
        else {
            self.text = c_string(&event.to_string());
            return Event { text: self.text.as_ptr(), ..plain };
        };
        self.body = body;
        Event {
            client,
            game,
            time_stamp,
            id,
            body: self.body.as_ptr(),
            size: self.body.len(),
            ..plain
        }
    }
}

/// Gives a complete packet or an event if one waits. If none does, it moves one connection a step
/// on, reads all that has arrived, and returns NOTHING. It never waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_mesh_pump(pod: *mut Pod, event: *mut Event) -> Status {
    // SAFETY: the caller upholds the module's contract.
    unsafe { next(pod, event, SocketPod::pump) }
}

/// Pumps and drains until there is an event. It returns NOTHING once `milliseconds` have passed and
/// nothing is left to do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_mesh_wait(
    pod: *mut Pod,
    milliseconds: u32,
    event: *mut Event,
) -> Status {
    // SAFETY: the caller upholds the module's contract.
    unsafe { next(pod, event, |pod| pod.wait(Duration::from_millis(milliseconds.into()))) }
}

unsafe fn next(
    pod: *mut Pod,
    event: *mut Event,
    source: impl FnOnce(&mut SocketPod) -> Option<pod::Event>,
) -> Status {
    let mut nothing = false;
    let status = guard(|| {
        // SAFETY: the caller upholds the module's contract.
        let (pod, place) = unsafe { (pod.as_mut(), event.cast::<MaybeUninit<Event>>().as_mut()) };
        let (pod, place) = (needed(pod, "pod")?, needed(place, "event")?);
        nothing = source(&mut pod.inner).map(|next| place.write(pod.lent.describe(next))).is_none();
        Ok(())
    });
    if nothing { Status::Nothing } else { status }
}

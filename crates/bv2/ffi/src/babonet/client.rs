//! `bb_client*`: connections by number.

use std::ffi::{c_char, c_int};
use std::ptr::null;

use bv2_babonet::{Address, Client, ClientEvent};
use c_boundary::{store, text};

use super::lent::LentBuffers;
use super::{Library, direction, master, packet, with};

/// The game never frees its handles to the master, so past this the oldest dead one goes.
const MAX_HANDLES: usize = 64;

pub struct Handle {
    client: Client,
    buffers: LentBuffers,
    /// The master's address, if this connection is to the master.
    master: Option<Address>,
    ended: bool,
}

impl Library {
    pub(super) fn close_client(&mut self, id: u32) -> bool {
        // The game may still hold the last packet.
        self.clients.remove(&id).map(|handle| self.spare_desks.push(handle.buffers)).is_some()
    }

    fn connect(&mut self, host: String, port: u16) -> u32 {
        self.last_client = self.last_client % u32::MAX + 1;
        if self.clients.len() >= MAX_HANDLES {
            let dead = self.clients.iter().find(|(_, handle)| handle.ended).map(|(&id, _)| id);
            if !dead.is_some_and(|id| self.close_client(id)) {
                log::warn!("network: {MAX_HANDLES} connections are open already");
                return self.last_client;
            }
        }
        // An empty host at the hosted game's port is that game.
        let hosted = self.server.as_ref().is_some_and(|server| server.port() == port);
        let host = if hosted && host.is_empty() { host } else { master::real_address(host, port) };
        let master = master::setting()
            .filter(|master| Address::parse(&host, port).is_ok_and(|address| address == *master));
        let client = self.network().connect(&host, port);
        let mut buffers = self.spare_desks.pop().unwrap_or_default();
        buffers.clear_texts();
        self.clients.insert(self.last_client, Handle { client, buffers, master, ended: false });
        self.last_client
    }
}

impl Handle {
    fn update(&mut self, mode: c_int) -> c_int {
        self.buffers.clear_texts();
        let (code, error) = match self.client.update_only(direction(mode)) {
            None => return 0,
            Some(ClientEvent::Connected) => {
                self.buffers.say("Connected.");
                return 3;
            }
            Some(ClientEvent::Failed(error)) => (1, error),
            Some(ClientEvent::Closed(error)) => (2, error),
        };
        if !std::mem::replace(&mut self.ended, true) {
            log::info!("network: {error}");
        }
        self.buffers.error.fill(error.to_string().as_bytes());
        code
    }
}

fn with_handle<T: Copy>(id: u32, unknown: T, body: impl FnOnce(&mut Handle) -> T) -> T {
    with(unknown, |library| library.clients.get_mut(&id).map_or(unknown, body))
}

exports! {
    #[gnu("_Z16bb_clientConnectPKct", "_Z16bb_clientConnectPKct")]
    #[msvc("?bb_clientConnect@@YAKPBDG@Z", "?bb_clientConnect@@YAKPEBDG@Z")]
    fn bb_clientConnect(host: *const c_char, port: u16) -> u32 {
        // SAFETY: the caller upholds the crate's contract.
        let host = unsafe { text(host) };
        // A null host is no address, whatever is at the port.
        let port = if host.is_some() { port } else { 0 };
        with(u32::MAX, |library| library.connect(host.unwrap_or_default(), port))
    }

    #[gnu("_Z15bb_clientUpdatejfi", "_Z15bb_clientUpdatemfi")]
    #[msvc("?bb_clientUpdate@@YAHKMH@Z", "?bb_clientUpdate@@YAHKMH@Z")]
    fn bb_clientUpdate(id: u32, _elapsed: f32, mode: c_int) -> c_int {
        with_handle(id, 1, |handle| handle.update(mode))
    }

    #[gnu("_Z13bb_clientSendjPciii", "_Z13bb_clientSendmPciii")]
    #[msvc("?bb_clientSend@@YAHKPADHHH@Z", "?bb_clientSend@@YAHKPEADHHH@Z")]
    fn bb_clientSend(id: u32, data: *const c_char, size: c_int, kind: c_int, udp: c_int) -> c_int {
        with_handle(id, 1, |Handle { client, buffers, .. }| {
            // SAFETY: the caller upholds the crate's contract.
            let packet = unsafe { packet(data, size, kind, udp == 1) };
            buffers.status(packet.and_then(|packet| client.send(&packet).map_err(|e| e.to_string())))
        })
    }

    #[gnu("_Z16bb_clientReceivejPi", "_Z16bb_clientReceivemPi")]
    #[msvc("?bb_clientReceive@@YAPADKPAH@Z", "?bb_clientReceive@@YAPEADKPEAH@Z")]
    fn bb_clientReceive(id: u32, kind: *mut c_int) -> *const c_char {
        let (data, found) = with_handle(id, (null(), 0), |handle| {
            let Some(mut packet) = handle.client.receive() else { return (null(), 0) };
            if let Some(master) = &handle.master {
                master::complete_row(&mut packet, master);
            }
            (handle.buffers.packet.fill(&packet.payload), packet.kind.into())
        });
        // SAFETY: the caller upholds the crate's contract.
        unsafe { store(kind, found) };
        data
    }

    #[gnu("_Z19bb_clientDisconnectj", "_Z19bb_clientDisconnectm")]
    #[msvc("?bb_clientDisconnect@@YAHK@Z", "?bb_clientDisconnect@@YAHK@Z")]
    fn bb_clientDisconnect(id: u32) -> c_int {
        with(1, |library| (!library.close_client(id)).into())
    }

    #[gnu("_Z16bb_clientSetRateji", "_Z16bb_clientSetRatemi")]
    #[msvc("?bb_clientSetRate@@YAHKH@Z", "?bb_clientSetRate@@YAHKH@Z")]
    fn bb_clientSetRate(id: u32, bytes: c_int) -> c_int {
        with_handle(id, 1, |handle| {
            handle.client.set_rate(bytes.try_into().unwrap_or(0));
            0
        })
    }

    #[gnu("_Z21bb_clientGetLastErrorj", "_Z21bb_clientGetLastErrorm")]
    #[msvc("?bb_clientGetLastError@@YAPADK@Z", "?bb_clientGetLastError@@YAPEADK@Z")]
    fn bb_clientGetLastError(id: u32) -> *const c_char {
        let unknown = c"That connection does not exist.".as_ptr();
        with_handle(id, unknown, |handle| handle.buffers.error.pointer())
    }

    #[gnu("_Z23bb_clientGetLastMessagej", "_Z23bb_clientGetLastMessagem")]
    #[msvc("?bb_clientGetLastMessage@@YAPADK@Z", "?bb_clientGetLastMessage@@YAPEADK@Z")]
    fn bb_clientGetLastMessage(id: u32) -> *const c_char {
        with_handle(id, null(), |handle| handle.buffers.message.pointer())
    }

    #[gnu("_Z21bb_clientGetBytesSentj", "_Z21bb_clientGetBytesSentm")]
    #[msvc("?bb_clientGetBytesSent@@YAKK@Z", "?bb_clientGetBytesSent@@YAKK@Z")]
    fn bb_clientGetBytesSent(id: u32) -> u32 {
        with_handle(id, 0, |handle| handle.client.traffic().sent as u32)
    }

    #[gnu("_Z25bb_clientGetBytesReceivedj", "_Z25bb_clientGetBytesReceivedm")]
    #[msvc("?bb_clientGetBytesReceived@@YAKK@Z", "?bb_clientGetBytesReceived@@YAKK@Z")]
    fn bb_clientGetBytesReceived(id: u32) -> u32 {
        with_handle(id, 0, |handle| handle.client.traffic().received as u32)
    }
}

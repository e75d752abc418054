//! `bb_server*`: the one server.

use std::ffi::{c_char, c_int};
use std::ptr::null;

use bv2_babonet::{ClientId, Error, Server, ServerEvent};
use c_boundary::store;

use super::lent::LentBuffers;
use super::{direction, packet, store_address, with};

/// This result makes the game shut its server down.
const BBNET_ERROR: c_int = -999_999_999;

fn with_server<T: Copy>(none: T, body: impl FnOnce(&mut Server, &mut LentBuffers) -> T) -> T {
    with(none, |library| {
        let Some(server) = &mut library.server else { return none };
        server.set_accepting(!library.refusing_clients);
        body(server, &mut library.server_desk)
    })
}

exports! {
    #[gnu("_Z15bb_serverCreatebit", "_Z15bb_serverCreatebit")]
    #[msvc("?bb_serverCreate@@YAH_NHG@Z", "?bb_serverCreate@@YAH_NHG@Z")]
    fn bb_serverCreate(_udp: bool, max_clients: c_int, port: u16) -> c_int {
        with(1, |library| {
            library.server = None;
            library.server_desk.clear_texts();
            let hosted = library.network().host(port, max_clients.try_into().unwrap_or(0));
            library.server_desk.status(hosted.map(|server| library.server = Some(server)))
        })
    }

    #[gnu("_Z15bb_serverUpdatefiPc", "_Z15bb_serverUpdatefiPc")]
    #[msvc("?bb_serverUpdate@@YAJMHPAD@Z", "?bb_serverUpdate@@YAJMHPEAD@Z")]
    fn bb_serverUpdate(_elapsed: f32, mode: c_int, new_address: *mut c_char) -> c_int {
        with_server(BBNET_ERROR, |server, buffers| {
            buffers.clear_texts();
            match server.update_only(direction(mode)) {
                None => 0,
                Some(ServerEvent::Joined { client: ClientId(id), address }) => {
                    buffers.say(format_args!("Client {id} has connected from {address}."));
                    // SAFETY: the caller upholds the crate's contract.
                    unsafe { store_address(new_address, address) };
                    id as c_int
                }
                Some(ServerEvent::Left { client: ClientId(id), reason }) => {
                    buffers.say(format_args!("Client {id} has left. {reason}"));
                    -(id as c_int)
                }
            }
        })
    }

    #[gnu("_Z13bb_serverSendPciiii", "_Z13bb_serverSendPciili")]
    #[msvc("?bb_serverSend@@YAHPADHHJH@Z", "?bb_serverSend@@YAHPEADHHJH@Z")]
    fn bb_serverSend(data: *const c_char, size: c_int, kind: c_int, to: c_int, udp: c_int) -> c_int {
        with_server(1, |server, buffers| {
            // SAFETY: the caller upholds the crate's contract.
            let sent = unsafe { packet(data, size, kind, udp == 1) }.and_then(|packet| {
                let client = ClientId(to as u32);
                match if to < 1 { server.broadcast(&packet) } else { server.send(client, &packet) } {
                    Ok(()) | Err(Error::Unknown) => Ok(()),
                    Err(error) => Err(error.to_string()),
                }
            });
            buffers.status(sent)
        })
    }

    #[gnu("_Z16bb_serverReceiveRjRiPi", "_Z16bb_serverReceiveRmRiPi")]
    #[msvc("?bb_serverReceive@@YAPADAAKAAHPAH@Z", "?bb_serverReceive@@YAPEADAEAKAEAHPEAH@Z")]
    fn bb_serverReceive(from: *mut u32, kind: *mut c_int, size: *mut c_int) -> *const c_char {
        with_server(null(), |server, buffers| {
            let Some((ClientId(id), packet)) = server.receive() else { return null() };
            // SAFETY: the caller upholds the crate's contract.
            unsafe {
                store(from, id);
                store(kind, packet.kind.into());
                store(size, packet.payload.len() as c_int);
            }
            buffers.packet.fill(&packet.payload)
        })
    }

    #[gnu("_Z25bb_serverDisconnectClientj", "_Z25bb_serverDisconnectClientm")]
    #[msvc("?bb_serverDisconnectClient@@YAHK@Z", "?bb_serverDisconnectClient@@YAHK@Z")]
    fn bb_serverDisconnectClient(id: u32) -> c_int {
        with_server(1, |server, buffers| buffers.status(server.disconnect(ClientId(id))))
    }

    #[gnu("_Z17bb_serverShutdownv", "_Z17bb_serverShutdownv")]
    #[msvc("?bb_serverShutdown@@YAHXZ", "?bb_serverShutdown@@YAHXZ")]
    fn bb_serverShutdown() -> c_int {
        with(1, |library| {
            library.server_desk.clear_texts();
            library.server.take().is_none().into()
        })
    }

    #[gnu("_Z22bb_serverSetClientRateij", "_Z22bb_serverSetClientRateim")]
    #[msvc("?bb_serverSetClientRate@@YAHHK@Z", "?bb_serverSetClientRate@@YAHHK@Z")]
    fn bb_serverSetClientRate(bytes: c_int, id: u32) -> c_int {
        with_server(1, |server, buffers| {
            // Only a missing server counts as a failure.
            buffers.status(server.set_rate(ClientId(id), bytes.try_into().unwrap_or(0)));
            0
        })
    }

    #[gnu("_Z22bb_serverGetQueueCounti", "_Z22bb_serverGetQueueCounti")]
    #[msvc("?bb_serverGetQueueCount@@YAHH@Z", "?bb_serverGetQueueCount@@YAHH@Z")]
    fn bb_serverGetQueueCount(_protocol: c_int) -> c_int {
        with_server(0, |server, _| server.queued_packets().try_into().unwrap_or(c_int::MAX))
    }

    #[gnu("_Z21bb_serverGetLastErrorv", "_Z21bb_serverGetLastErrorv")]
    #[msvc("?bb_serverGetLastError@@YAPADXZ", "?bb_serverGetLastError@@YAPEADXZ")]
    fn bb_serverGetLastError() -> *const c_char {
        // The game prints this after a failed `bb_serverCreate`, so then it is not null.
        with(null(), |library| {
            let error = &mut library.server_desk.error;
            if library.server.is_none() && error.is_blank() { null() } else { error.pointer() }
        })
    }

    #[gnu("_Z23bb_serverGetLastMessagev", "_Z23bb_serverGetLastMessagev")]
    #[msvc("?bb_serverGetLastMessage@@YAPADXZ", "?bb_serverGetLastMessage@@YAPEADXZ")]
    fn bb_serverGetLastMessage() -> *const c_char {
        with_server(null(), |_, buffers| buffers.message.pointer())
    }

    #[gnu("_Z21bb_serverGetBytesSentv", "_Z21bb_serverGetBytesSentv")]
    #[msvc("?bb_serverGetBytesSent@@YAKXZ", "?bb_serverGetBytesSent@@YAKXZ")]
    fn bb_serverGetBytesSent() -> u32 {
        with_server(0, |server, _| server.traffic().sent as u32)
    }

    #[gnu("_Z25bb_serverGetBytesReceivedv", "_Z25bb_serverGetBytesReceivedv")]
    #[msvc("?bb_serverGetBytesReceived@@YAKXZ", "?bb_serverGetBytesReceived@@YAKXZ")]
    fn bb_serverGetBytesReceived() -> u32 {
        with_server(0, |server, _| server.traffic().received as u32)
    }
}

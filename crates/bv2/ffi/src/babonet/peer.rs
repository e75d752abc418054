//! `bb_peer*`: the one peer endpoint, which opens at its first use.

use std::ffi::{c_char, c_int};
use std::ptr::null;
use std::time::Duration;

use bv2_babonet::{Error, Packet, PeerEvent, PeerId, Peers, Source};
use c_boundary::{store, text};

use super::lent::LentBuffers;
use super::{Library, master, packet, store_address, with};

const LAN: c_int = -1;
const EVERY_PEER: c_int = 0;

fn with_peers<T>(failure: T, body: impl FnOnce(&mut Peers, &mut LentBuffers) -> T) -> T {
    with(failure, |library| {
        let peers = library.peers.take().unwrap_or_else(|| library.network().peers());
        let Library { peers: place, peer_desk, .. } = library;
        body(place.insert(peers), peer_desk)
    })
}

fn send(peers: &mut Peers, to: c_int, packet: &Packet) -> Result<(), Error> {
    match to {
        LAN => peers.broadcast(packet),
        EVERY_PEER => {
            // One peer's full queue must not cost the others their packet.
            let results = Vec::from_iter(peers.ids().into_iter().map(|id| peers.send(id, packet)));
            results.into_iter().collect()
        }
        _ => peers.send(PeerId(to as u32), packet),
    }
}

/// Opens a peer, and returns its handle, or 0 if it was open already.
fn open(peers: &mut Peers, host: &str, port: u16, packet: &Packet) -> Result<c_int, Error> {
    let id = match peers.open(host, port) {
        Err(Error::AlreadyOpen(_)) => return Ok(0),
        opened => opened?,
    };
    peers.send(id, packet).inspect_err(|_| peers.forget(id))?;
    Ok(id.0 as c_int)
}

exports! {
    #[gnu("_Z15bb_peerBindPortt", "_Z15bb_peerBindPortt")]
    #[msvc("?bb_peerBindPort@@YAHG@Z", "?bb_peerBindPort@@YAHG@Z")]
    fn bb_peerBindPort(port: u16) -> c_int {
        with_peers(1, |peers, buffers| buffers.status(peers.bind(port)))
    }

    #[gnu("_Z13bb_peerUpdatefRb", "_Z13bb_peerUpdatefRb")]
    #[msvc("?bb_peerUpdate@@YAHMAA_N@Z", "?bb_peerUpdate@@YAHMAEA_N@Z")]
    fn bb_peerUpdate(elapsed: f32, is_new: *mut bool) -> c_int {
        let (id, new) = with_peers((-1, false), |peers, buffers| {
            buffers.clear_texts();
            let (id, new) = match peers.update(Duration::try_from_secs_f32(elapsed).unwrap_or_default()) {
                None => return (0, false),
                Some(PeerEvent::New(PeerId(id))) => (id, true),
                Some(PeerEvent::Gone(PeerId(id))) => (id, false),
            };
            buffers.say(format_args!("Peer {id} is {}.", if new { "new" } else { "gone" }));
            (id as c_int, new)
        });
        // SAFETY: the caller upholds the crate's contract.
        unsafe { store(is_new, new) };
        id
    }

    #[gnu("_Z11bb_peerSendiPciib", "_Z11bb_peerSendlPciib")]
    #[msvc("?bb_peerSend@@YAHJPADHH_N@Z", "?bb_peerSend@@YAHJPEADHH_N@Z")]
    fn bb_peerSend(to: c_int, data: *const c_char, kind: c_int, size: c_int, reliable: bool) -> c_int {
        with_peers(1, |peers, buffers| {
            // SAFETY: the caller upholds the crate's contract.
            let packet = unsafe { packet(data, size, kind, !reliable) };
            buffers.status(packet.and_then(|packet| send(peers, to, &packet).map_err(|e| e.to_string())))
        })
    }

    #[gnu("_Z11bb_peerSendPctS_iib", "_Z11bb_peerSendPctS_iib")]
    #[msvc("?bb_peerSend@@YAHPADG0HH_N@Z", "?bb_peerSend@@YAHPEADG0HH_N@Z")]
    fn bb_peerSendTo(
        host: *const c_char,
        port: u16,
        data: *const c_char,
        kind: c_int,
        size: c_int,
        reliable: bool,
    ) -> c_int {
        with_peers(-1, |peers, buffers| {
            // SAFETY: the caller upholds the crate's contract.
            let (host, packet) = unsafe { (text(host), packet(data, size, kind, !reliable)) };
            let host = host.map(master::real_host).unwrap_or_default();
            let opened = packet
                .and_then(|packet| open(peers, &host, port, &packet).map_err(|e| e.to_string()));
            opened.map_err(|error| buffers.fail(error)).unwrap_or(-1)
        })
    }

    #[gnu("_Z14bb_peerReceivePiS_", "_Z14bb_peerReceivePlPi")]
    #[msvc("?bb_peerReceive@@YAPADPAJPAH@Z", "?bb_peerReceive@@YAPEADPEAJPEAH@Z")]
    fn bb_peerReceive(from: *mut c_int, kind: *mut c_int) -> *const c_char {
        with_peers(null(), |peers, buffers| {
            let Some((source, packet)) = peers.receive() else { return null() };
            let id = if let Source::Peer(PeerId(id)) = source { id as c_int } else { LAN };
            // SAFETY: the caller upholds the crate's contract.
            unsafe {
                store(from, id);
                store(kind, packet.kind.into());
            }
            buffers.packet.fill(&packet.payload)
        })
    }

    #[gnu("_Z13bb_peerDeletejb", "_Z13bb_peerDeletemb")]
    #[msvc("?bb_peerDelete@@YAHK_N@Z", "?bb_peerDelete@@YAHK_N@Z")]
    fn bb_peerDelete(id: u32, instant: bool) -> c_int {
        with_peers(1, |peers, _| {
            if instant { peers.forget(PeerId(id)) } else { peers.close(PeerId(id)) }
            0
        })
    }

    #[gnu("_Z16bb_peerGetIPportjPcPt", "_Z16bb_peerGetIPportmPcPt")]
    #[msvc("?bb_peerGetIPport@@YAHKPADPAG@Z", "?bb_peerGetIPport@@YAHKPEADPEAG@Z")]
    fn bb_peerGetIPport(id: u32, ip: *mut c_char, port: *mut u16) -> c_int {
        with_peers(1, |peers, buffers| {
            let address = peers.address(PeerId(id)).ok_or(Error::Unknown);
            // SAFETY: the caller upholds the crate's contract.
            buffers.status(address.map(|address| unsafe {
                store_address(ip, *address.ip());
                store(port, address.port());
            }))
        })
    }

    #[gnu("_Z15bb_peerShutdownv", "_Z15bb_peerShutdownv")]
    #[msvc("?bb_peerShutdown@@YAHXZ", "?bb_peerShutdown@@YAHXZ")]
    fn bb_peerShutdown() -> c_int {
        with(1, |library| {
            library.peers = None;
            0
        })
    }

    #[gnu("_Z19bb_peerGetLastErrorv", "_Z19bb_peerGetLastErrorv")]
    #[msvc("?bb_peerGetLastError@@YAPADXZ", "?bb_peerGetLastError@@YAPEADXZ")]
    fn bb_peerGetLastError() -> *const c_char {
        with(c"".as_ptr(), |library| library.peer_desk.error.pointer())
    }

    #[gnu("_Z21bb_peerGetLastMessagev", "_Z21bb_peerGetLastMessagev")]
    #[msvc("?bb_peerGetLastMessage@@YAPADXZ", "?bb_peerGetLastMessage@@YAPEADXZ")]
    fn bb_peerGetLastMessage() -> *const c_char {
        with(c"".as_ptr(), |library| library.peer_desk.message.pointer())
    }

    #[gnu("_Z19bb_peerGetBytesSentv", "_Z19bb_peerGetBytesSentv")]
    #[msvc("?bb_peerGetBytesSent@@YAKXZ", "?bb_peerGetBytesSent@@YAKXZ")]
    fn bb_peerGetBytesSent() -> u32 {
        with(0, |library| library.peers.as_ref().map_or(0, |peers| peers.traffic().sent as u32))
    }

    #[gnu("_Z23bb_peerGetBytesReceivedv", "_Z23bb_peerGetBytesReceivedv")]
    #[msvc("?bb_peerGetBytesReceived@@YAKXZ", "?bb_peerGetBytesReceived@@YAKXZ")]
    fn bb_peerGetBytesReceived() -> u32 {
        with(0, |library| library.peers.as_ref().map_or(0, |peers| peers.traffic().received as u32))
    }
}

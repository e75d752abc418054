//! baboNet's 41 functions on `bv2-babonet`, with the global state that they imply.

#[macro_use]
mod names;

mod client;
mod lent;
pub(crate) mod master;
mod peer;
mod server;

use std::collections::BTreeMap;
use std::ffi::{c_char, c_int};
use std::hash::{BuildHasher, RandomState};
use std::sync::{LazyLock, Mutex};

use bv2_babonet::{Direction, MAX_PAYLOAD_BYTES, Mac, Network, Packet, Peers, Server};
use c_boundary::{guard, lock, store};
use rejoin_port::files;

use self::client::Handle;
use self::lent::{Lent, LentBuffers};

const MAC_FILE: &str = "babonet-mac.txt";
const ACCEPT_CLIENTS: u8 = 1;

/// The library's global state. It is never dropped, so no pointer that the game was given can
/// dangle.
#[derive(Default)]
struct Library {
    network: Option<Network>,
    refusing_clients: bool,
    my_address: Lent,
    server: Option<Server>,
    server_desk: LentBuffers,
    clients: BTreeMap<u32, Handle>,
    last_client: u32,
    spare_desks: Vec<LentBuffers>,
    peers: Option<Peers>,
    peer_desk: LentBuffers,
}

static LIBRARY: LazyLock<Mutex<Library>> = LazyLock::new(Mutex::default);

fn with<T>(failure: T, body: impl FnOnce(&mut Library) -> T) -> T {
    rejoin_port::settings::start_log();
    guard(failure, || body(&mut lock(&LIBRARY)))
}

impl Library {
    fn network(&mut self) -> &mut Network {
        self.network.get_or_insert_with(network)
    }

    fn set_flags(&mut self, flags: u8, on: bool) {
        if flags & ACCEPT_CLIENTS != 0 {
            self.refusing_clients = !on;
        }
    }
}

#[cfg(not(target_family = "wasm"))]
fn network() -> Network {
    use bv2_babonet::{Framing, Native};
    use rejoin_port::settings::get;

    /// Reads a setting. One that makes no sense is logged, and `instead` is used.
    fn parsed<T: std::str::FromStr>(name: &str, default: T, instead: T) -> T {
        let Some(value) = get(name) else { return default };
        value.parse().unwrap_or_else(|_| {
            log::warn!("the setting `{name}` cannot be {value:?}");
            instead
        })
    }

    let mut native = Native::default();
    match get("transport").as_deref() {
        None | Some("ws") => {}
        Some("tcp") => native.framing = Framing::BaboNet,
        Some("none") => return Network::new(bv2_babonet::Offline),
        Some(other) => {
            log::warn!("the setting `transport` is `ws`, `tcp` or `none`, not {other:?}")
        }
    }
    // A slip of the pen must not open the game to the whole network.
    native.bind = parsed("bind", native.bind, std::net::Ipv4Addr::LOCALHOST);
    native.lan_port = parsed("lan_port", native.lan_port, native.lan_port);
    Network::new(native)
}

#[cfg(all(target_family = "wasm", feature = "gasm"))]
fn network() -> Network {
    Network::new(bv2_babonet::Gasm)
}

#[cfg(all(target_family = "wasm", not(feature = "gasm")))]
fn network() -> Network {
    Network::new(bv2_babonet::Offline)
}

fn direction(mode: c_int) -> Direction {
    match mode {
        1 => Direction::Send,
        2 => Direction::Receive,
        _ => Direction::Both,
    }
}

/// # Safety
/// `data` is null or valid for `size` bytes.
unsafe fn packet(
    data: *const c_char,
    size: c_int,
    kind: c_int,
    unreliable: bool,
) -> Result<Packet, String> {
    let kind = u16::try_from(kind).map_err(|_| format!("A packet cannot have the type {kind}."))?;
    let payload = match usize::try_from(size) {
        Ok(0) => Vec::new(),
        Ok(size @ ..=MAX_PAYLOAD_BYTES) if !data.is_null() => {
            // SAFETY: the caller upholds the contract above.
            unsafe { std::slice::from_raw_parts(data.cast(), size) }.to_vec()
        }
        _ => {
            return Err(format!("A packet's data is null, or its size of {size} is out of range."));
        }
    };
    Ok(Packet { kind, payload, unreliable })
}

/// # Safety
/// `out` is null or valid for 16 bytes.
unsafe fn store_address(out: *mut c_char, address: std::net::Ipv4Addr) {
    let (text, mut bytes) = (address.to_string(), [0; 16]);
    bytes[..text.len()].copy_from_slice(text.as_bytes());
    // SAFETY: the caller upholds the contract above.
    unsafe { store(out.cast(), bytes) };
}

fn mac() -> Mac {
    static MAC: LazyLock<Mac> = LazyLock::new(|| {
        let stored = files::with(|files| files.read(MAC_FILE)).unwrap_or_default();
        Mac::parse(&String::from_utf8_lossy(&stored)).unwrap_or_else(|| {
            let mac = Mac::made_up(RandomState::new().hash_one(MAC_FILE));
            let line = format!("{mac}\n");
            if let Err(error) = files::with(|files| files.write(MAC_FILE, line.as_bytes())) {
                log::warn!("the made-up MAC will not last, as {MAC_FILE} cannot be saved: {error}");
            }
            mac
        })
    });
    *MAC
}

exports! {
    #[gnu("_Z7bb_initv", "_Z7bb_initv")]
    #[msvc("?bb_init@@YAHXZ", "?bb_init@@YAHXZ")]
    fn bb_init() -> c_int {
        with(1, |library| {
            library.network();
            0
        })
    }

    #[gnu("_Z11bb_shutdownv", "_Z11bb_shutdownv")]
    #[msvc("?bb_shutdown@@YAXXZ", "?bb_shutdown@@YAXXZ")]
    fn bb_shutdown() {
        with((), |library| {
            while let Some(&id) = library.clients.keys().next() {
                library.close_client(id);
            }
            (library.server, library.peers, library.network) = (None, None, None);
            library.refusing_clients = false;
        })
    }

    #[gnu("_Z13bb_getVersionv", "_Z13bb_getVersionv")]
    #[msvc("?bb_getVersion@@YAPADXZ", "?bb_getVersion@@YAPEADXZ")]
    fn bb_getVersion() -> *const c_char {
        c"4.0".as_ptr()
    }

    #[gnu("_Z10bb_getMyIPv", "_Z10bb_getMyIPv")]
    #[msvc("?bb_getMyIP@@YAPADXZ", "?bb_getMyIP@@YAPEADXZ")]
    fn bb_getMyIP() -> *const c_char {
        with(c"127.0.0.1".as_ptr(), |library| {
            let address = library.network().local_address().to_string();
            library.my_address.fill(address.as_bytes())
        })
    }

    #[gnu("_Z11bb_getMyMACPh", "_Z11bb_getMyMACPh")]
    #[msvc("?bb_getMyMAC@@YAXPAE@Z", "?bb_getMyMAC@@YAXPEAE@Z")]
    fn bb_getMyMAC(out: *mut [u8; 6]) {
        // SAFETY: the caller upholds the crate's contract.
        guard((), || unsafe { store(out, mac().0) })
    }

    #[gnu("_Z9bb_enableh", "_Z9bb_enableh")]
    #[msvc("?bb_enable@@YAXE@Z", "?bb_enable@@YAXE@Z")]
    fn bb_enable(flags: u8) {
        with((), |library| library.set_flags(flags, true))
    }

    #[gnu("_Z10bb_disableh", "_Z10bb_disableh")]
    #[msvc("?bb_disable@@YAXE@Z", "?bb_disable@@YAXE@Z")]
    fn bb_disable(flags: u8) {
        with((), |library| library.set_flags(flags, false))
    }
}

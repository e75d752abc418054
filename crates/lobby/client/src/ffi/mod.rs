//! The C API. Its doc comments become `include/rejoin_lobby.h`.
//!
//! Every function has the same safety contract, which `cbindgen.toml` puts atop the header: each
//! pointer is null or valid, text ends in NUL, and one thread at a time uses a client.

use std::cell::RefCell;
use std::ffi::{c_char, c_void};

use self::boundary::{Status, borrow, catch_panic, optional_text, slice, with_client};
use self::events::{Arena, Event};
use self::records::Address;

mod boundary;
mod events;
mod records;
mod requests;
#[cfg(test)]
mod tests;
mod text;

/// One player's link to the service.
pub struct Client(RefCell<crate::Client>);

/// Sends a datagram from the game's socket without blocking. If it calls this client, it gets `BUSY`.
pub type OnSend = Option<
    unsafe extern "C" fn(context: *mut c_void, to: *const Address, data: *const u8, size: usize),
>;

/// Takes one event, which is valid until it returns. `ticket` is that of the request that has
/// finished, or 0. It may call any function of this library.
pub type OnEvent =
    Option<unsafe extern "C" fn(context: *mut c_void, ticket: u64, event: *const Event)>;

struct Context(*mut c_void);

// SAFETY: the pointer is only handed back to the game, on whichever thread the game calls from.
unsafe impl Send for Context {}

impl Context {
    fn pointer(&self) -> *mut c_void {
        self.0
    }
}

/// Makes a client, without touching the network. A null or empty `url` means the built-in one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_open(url: *const c_char, client: *mut *mut Client) -> Status {
    catch_panic(|| {
        if client.is_null() {
            return Err(Status::NullPointer);
        }
        // SAFETY: the caller upholds the module's contract.
        unsafe {
            client.write(std::ptr::null_mut());
            let opened = crate::Client::new(optional_text(url)?.as_deref())?;
            client.write(Box::into_raw(Box::new(Client(RefCell::new(opened)))));
        }
        Ok(())
    })
}

/// Frees the client at once. Its workers sign out and end in the background, so do not unload
/// the library afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_close(client: *mut Client) -> Status {
    // SAFETY: the caller upholds the module's contract, and `with_client` shows that no call is
    // using the client.
    unsafe {
        match with_client(client, |_| Ok(())) {
            Status::Ok => catch_panic(|| {
                drop(Box::from_raw(client));
                Ok(())
            }),
            status => status,
        }
    }
}

/// Does what is due, and calls `on_event` for all that has happened. Call it once a frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_pump(
    client: *mut Client,
    on_event: OnEvent,
    context: *mut c_void,
) -> Status {
    catch_panic(|| {
        let on_event = on_event.ok_or(Status::NullPointer)?;
        // SAFETY: the caller upholds the module's contract. The borrow ends before the game can use
        // or close the client.
        let events = unsafe { borrow(client) }?.0.try_borrow_mut()?.pump();
        for event in events {
            let mut arena = Arena::default();
            let (ticket, event) = arena.event(event);
            // SAFETY: the arena outlives the call.
            unsafe { on_event(context, ticket, &event) };
        }
        Ok(())
    })
}

/// Writes to `out` what the service knows this device by, with a NUL. It needs up to 128 bytes, and is
/// empty until `login` has signed in here. Save it with the player's settings, and other people's
/// wrong passwords will not lock the player out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_get_device_key(
    client: *mut Client,
    login: *const c_char,
    out: *mut c_char,
    capacity: usize,
) -> Status {
    // SAFETY: the caller upholds the module's contract.
    unsafe {
        with_client(client, |client| {
            let key = client.device_key(&boundary::text(login)?).unwrap_or_default();
            text::write(key.as_bytes(), out, capacity)
        })
    }
}

/// Takes back a saved device key, for the next sign-in of `login`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_set_device_key(
    client: *mut Client,
    login: *const c_char,
    key: *const c_char,
) -> Status {
    // SAFETY: the caller upholds the module's contract.
    unsafe {
        with_client(client, |client| {
            client.set_device_key(&boundary::text(login)?, &boundary::text(key)?);
            Ok(())
        })
    }
}

/// Turns the watching of games on or off. While it is on, the lobby's games are fetched every 3 s,
/// and `GAMES` comes when they have changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_watch_games(client: *mut Client, watching: bool) -> Status {
    // SAFETY: the caller upholds the module's contract.
    unsafe {
        with_client(client, |client| {
            client.watch_games(watching);
            Ok(())
        })
    }
}

/// Lends the game's UDP socket, which is bound to `local_port`. `send` and `context` are kept
/// until the socket is detached, and used only within `pump` and `receive`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_attach_socket(
    client: *mut Client,
    local_port: u16,
    send: OnSend,
    context: *mut c_void,
) -> Status {
    let context = Context(context);
    // SAFETY: the caller upholds the module's contract, and the address and the data outlive each
    // call of `send`.
    unsafe {
        with_client(client, |client| {
            let send = send.ok_or(Status::NullPointer)?;
            Ok(client.attach_socket(local_port, move |to, data| {
                send(context.pointer(), &to.into(), data.as_ptr(), data.len());
            })?)
        })
    }
}

/// Forgets the socket, and abandons a join that is under way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_detach_socket(client: *mut Client) -> Status {
    // SAFETY: the caller upholds the module's contract.
    unsafe {
        with_client(client, |client| {
            client.detach_socket();
            Ok(())
        })
    }
}

/// Takes a datagram of at most 65,535 bytes from the game's socket. Returns `NOT_OURS` unless it
/// has the library's format.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_receive(
    client: *mut Client,
    from: *const Address,
    data: *const u8,
    size: usize,
) -> Status {
    // SAFETY: the caller upholds the module's contract.
    unsafe {
        with_client(client, |client| {
            let is_ours = client.receive(borrow(from)?.into(), slice(data, size, u16::MAX.into())?);
            if is_ours { Ok(()) } else { Err(Status::NotOurs) }
        })
    }
}

//! baboNet on the browser's WebSockets.

use bv2_babonet::{Address, Error, Socket, State, Transport};

use crate::page;

mod js {
    #[link(wasm_import_module = "sockets")]
    unsafe extern "C" {
        /// Opens a WebSocket, and returns a handle, or 0 with the reason as the answer.
        pub fn open_socket(url: *const u8, length: usize) -> u32;
        pub safe fn socket_state(handle: u32) -> u32;
        pub fn send_message(handle: u32, message: *const u8, length: usize);
        /// Returns whether a message waits, and leaves it as the answer.
        pub safe fn receive_message(handle: u32) -> bool;
        pub safe fn queued_bytes(handle: u32) -> usize;
        pub safe fn close_socket(handle: u32);
    }
}

const CONNECTING: u32 = 0;
const OPEN: u32 = 1;
const FAILED: u32 = 2;
const TIMED_OUT: u32 = 3;
const FLOODED: u32 = 4;

#[derive(Debug)]
pub struct WebSockets;

impl Transport for WebSockets {
    fn open(&self, address: &Address) -> Result<Box<dyn Socket>, Error> {
        let url = address.url();
        match unsafe { js::open_socket(url.as_ptr(), url.len()) } {
            0 => Err(Error::Network(page::answer_text())),
            handle => Ok(Box::new(WebSocket(handle))),
        }
    }
}

#[derive(Debug)]
struct WebSocket(u32);

impl Socket for WebSocket {
    fn state(&mut self) -> State {
        match js::socket_state(self.0) {
            CONNECTING => State::Connecting,
            OPEN => State::Open,
            status @ 400..600 => State::Failed(Error::for_status(status as u16)),
            // A browser does not tell a page why.
            FAILED => State::Failed(Error::Refused),
            TIMED_OUT => State::Failed(Error::TimedOut),
            FLOODED => State::Closed(Error::TooSlow),
            _ => State::Closed(Error::Closed),
        }
    }

    fn send(&mut self, message: &[u8]) {
        unsafe { js::send_message(self.0, message.as_ptr(), message.len()) }
    }

    fn receive(&mut self) -> Option<Vec<u8>> {
        js::receive_message(self.0).then(page::answer)
    }

    fn queued_bytes(&self) -> usize {
        js::queued_bytes(self.0)
    }
}

impl Drop for WebSocket {
    fn drop(&mut self) {
        js::close_socket(self.0);
    }
}

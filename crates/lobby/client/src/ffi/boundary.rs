//! Where raw pointers become Rust values, and errors and panics become numbers.

use std::cell::BorrowMutError;
use std::ffi::{CStr, c_char, c_int};

use super::Client;
use crate::Error;

const MAX_TEXT_BYTES: usize = 4096;

/// What a function returns, and why a request failed.
#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::FromRepr)]
pub enum Status {
    Ok = 0,
    NullPointer = 1,
    /// Text was not UTF-8. See `rejoin_lobby_from_cp1252`.
    BadUtf8 = 2,
    /// An argument broke one of the library's limits.
    Invalid = 3,
    BufferTooSmall = 4,
    /// 64 requests are waiting.
    QueueFull = 5,
    /// The call came from within the send callback.
    Busy = 6,
    /// The datagram is not the library's.
    NotOurs = 7,
    SignedOut = 8,
    AlreadySignedIn = 9,
    /// The service said no, and the failure's `code` says why.
    Refused = 10,
    Unreachable = 11,
    /// What answered is not a lobby service.
    BadReply = 12,
    NoSocket = 13,
    /// The service does not answer the game's socket.
    UdpBlocked = 14,
    /// The host did not answer, directly or through the relay.
    NoPath = 15,
    Cancelled = 16,
    NoThread = 17,
    /// The library has a bug. Close the client.
    Panic = 18,
    /// The request has a password, and the URL is `http://` to a public address. Nothing was sent.
    PlainPassword = 19,
}

impl Status {
    fn text(self) -> &'static CStr {
        match self {
            Self::Ok => c"success",
            Self::NullPointer => c"a pointer is null",
            Self::BadUtf8 => c"the text is not UTF-8",
            Self::Invalid => c"an argument breaks one of the library's limits",
            Self::BufferTooSmall => c"the buffer is too small",
            Self::QueueFull => c"too many requests are waiting",
            Self::Busy => c"the call came from within the send callback",
            Self::NotOurs => c"the datagram is not the library's",
            Self::SignedOut => c"the player is not signed in",
            Self::AlreadySignedIn => c"the player is signed in already",
            Self::Refused => c"the service refused the request",
            Self::Unreachable => c"the service cannot be reached",
            Self::BadReply => c"what answered is not a lobby service",
            Self::NoSocket => c"the game has not shared its socket",
            Self::UdpBlocked => c"the service does not answer the game's socket",
            Self::NoPath => c"the host did not answer, directly or through the relay",
            Self::Cancelled => c"the request was cancelled",
            Self::NoThread => c"a worker thread could not be started",
            Self::Panic => c"the library has a bug",
            Self::PlainPassword => c"a password is not sent to a public address without HTTPS",
        }
    }
}

/// Returns what a status means, in English. The text is never null and is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn rejoin_lobby_status_text(status: c_int) -> *const c_char {
    Status::from_repr(status as usize).map_or(c"an unknown status", Status::text).as_ptr()
}

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        match error {
            Error::Invalid(_) => Self::Invalid,
            Error::QueueFull => Self::QueueFull,
            Error::SignedOut => Self::SignedOut,
            Error::AlreadySignedIn => Self::AlreadySignedIn,
            Error::Refused { .. } => Self::Refused,
            Error::Unreachable { .. } => Self::Unreachable,
            Error::BadReply(_) => Self::BadReply,
            Error::NoSocket => Self::NoSocket,
            Error::UdpBlocked => Self::UdpBlocked,
            Error::NoPath => Self::NoPath,
            Error::Cancelled => Self::Cancelled,
            Error::NoThread(_) => Self::NoThread,
            Error::PlainPassword => Self::PlainPassword,
        }
    }
}

impl From<BorrowMutError> for Status {
    fn from(_: BorrowMutError) -> Self {
        Self::Busy
    }
}

pub fn catch_panic(body: impl FnOnce() -> Result<(), Status>) -> Status {
    c_boundary::guard(Err(Status::Panic), body).err().unwrap_or(Status::Ok)
}

/// # Safety
/// `client` is null, or open and used by no other thread.
pub unsafe fn with_client(
    client: *mut Client,
    body: impl FnOnce(&mut crate::Client) -> Result<(), Status>,
) -> Status {
    // SAFETY: the caller upholds the contract above.
    catch_panic(|| body(&mut *unsafe { borrow(client) }?.0.try_borrow_mut()?))
}

/// # Safety
/// `pointer` is null or valid for `'a`.
pub unsafe fn borrow<'a, T>(pointer: *const T) -> Result<&'a T, Status> {
    // SAFETY: the caller upholds the contract above.
    unsafe { pointer.as_ref() }.ok_or(Status::NullPointer)
}

/// # Safety
/// `items` is null, or holds `count` items for `'a`.
pub unsafe fn slice<'a, T>(items: *const T, count: usize, limit: usize) -> Result<&'a [T], Status> {
    if count > limit {
        return Err(Status::Invalid);
    }
    // SAFETY: the caller upholds the contract above.
    unsafe { c_boundary::slice(items, count) }.ok_or(Status::NullPointer)
}

/// # Safety
/// `text` is null, or ends in NUL and is valid for `'a`.
pub unsafe fn bytes<'a>(text: *const c_char) -> Result<&'a [u8], Status> {
    // SAFETY: the caller upholds the contract above.
    let bytes = unsafe { c_boundary::bytes(text) }.ok_or(Status::NullPointer)?;
    if bytes.len() > MAX_TEXT_BYTES { Err(Status::Invalid) } else { Ok(bytes) }
}

/// # Safety
/// `text` is null or ends in NUL.
pub unsafe fn text(text: *const c_char) -> Result<String, Status> {
    // SAFETY: the caller upholds the contract above.
    str::from_utf8(unsafe { bytes(text) }?).map(str::to_owned).map_err(|_| Status::BadUtf8)
}

/// # Safety
/// `pointer` is null or ends in NUL.
pub unsafe fn optional_text(pointer: *const c_char) -> Result<Option<String>, Status> {
    // SAFETY: the caller upholds the contract above.
    (!pointer.is_null()).then(|| unsafe { text(pointer) }).transpose()
}

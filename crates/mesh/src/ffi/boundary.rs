//! Where raw pointers become Rust values, and errors and panics become numbers.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::Error;

#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Ok = 0,
    /// No event waits.
    Nothing = 1,
    NullPointer = 2,
    /// A bad address, client 0, or more than ten destinations.
    Invalid = 3,
    MasterMode = 4,
    /// The system refused a socket.
    NoSocket = 5,
    TooLarge = 6,
    NotConnected = 7,
    /// The host's queue is full, and the message was not sent to it.
    DataDumped = 8,
    WrongPhase = 9,
    /// A bug in the library. Close the pod.
    Panic = 10,
}

pub(super) struct Failure(pub Status, pub String);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::MasterMode => Status::MasterMode,
            Error::NotOneHost(_) | Error::TooManyDestinations(_) | Error::ManagersClient => {
                Status::Invalid
            }
            Error::Listen(..) | Error::Poll(_) => Status::NoSocket,
            Error::TooLarge(_) => Status::TooLarge,
            Error::NotConnected(_) => Status::NotConnected,
            Error::QueueFull(_) => Status::DataDumped,
            Error::WrongPhase(_) => Status::WrongPhase,
        };
        Self(status, error.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Why this thread's last failed call failed. It is valid until another one does.
#[unsafe(no_mangle)]
pub extern "C" fn rejoin_mesh_error() -> *const c_char {
    LAST_ERROR.try_with(|text| text.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

pub(super) fn guard(body: impl FnOnce() -> Result<(), Failure>) -> Status {
    let panicked = |_| Err(Failure(Status::Panic, "a bug in the library".to_owned()));
    let Err(Failure(status, why)) = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(panicked)
    else {
        return Status::Ok;
    };
    // The thread may be ending.
    let _ = LAST_ERROR.try_with(|text| text.replace(c_string(&why)));
    status
}

pub(super) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "?")).unwrap_or_default()
}

pub(super) fn needed<T>(pointee: Option<T>, name: &str) -> Result<T, Failure> {
    pointee.ok_or_else(|| Failure(Status::NullPointer, format!("`{name}` is null")))
}

/// # Safety
/// `items` is null, or holds `count` items for `'a`.
pub(super) unsafe fn slice<'a, T>(
    items: *const T,
    count: usize,
    name: &str,
) -> Result<&'a [T], Failure> {
    if count == 0 {
        return Ok(&[]);
    }
    // SAFETY: as above.
    needed((!items.is_null()).then(|| unsafe { std::slice::from_raw_parts(items, count) }), name)
}

/// # Safety
/// `text` is null, or ends in NUL.
pub(super) unsafe fn text(text: *const c_char) -> Option<String> {
    // SAFETY: as above.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned())
}

pub(super) fn address<T: std::str::FromStr>(text: &str) -> Result<T, Failure> {
    text.parse().map_err(|_| Failure(Status::Invalid, format!("{text:?} is not an IP address")))
}

//! Where raw pointers become Rust values, and errors and panics become numbers.

use std::ffi::{CStr, c_char, c_int};

use c_boundary::LastError;

use crate::Error;

#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::FromRepr)]
pub enum Status {
    Ok = 0,
    /// No event waits.
    Nothing = 1,
    NullPointer = 2,
    /// There is a bad address, client 0, or more than ten destinations.
    Invalid = 3,
    MasterMode = 4,
    /// The system refused a socket.
    NoSocket = 5,
    TooLarge = 6,
    NotConnected = 7,
    /// The host's queue is full, and the message was not sent to it.
    DataDumped = 8,
    WrongPhase = 9,
    /// The library has a bug. Close the pod.
    Panic = 10,
}

impl Status {
    fn text(self) -> &'static CStr {
        match self {
            Self::Ok => c"success",
            Self::Nothing => c"no event is waiting",
            Self::NullPointer => c"a pointer is null",
            Self::Invalid => c"an address, a client or a list of destinations is not valid",
            Self::MasterMode => c"a pod cannot be the master: only the console leads",
            Self::NoSocket => c"the system refused a socket",
            Self::TooLarge => c"the message is too large",
            Self::NotConnected => c"the host is not connected",
            Self::DataDumped => c"the host's queue is full, so the message was not sent to it",
            Self::WrongPhase => c"the call does not fit this phase of the mission",
            Self::Panic => c"the library has a bug",
        }
    }
}

/// Returns what a status means, in English. The text is never null and is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn rejoin_mesh_status_text(status: c_int) -> *const c_char {
    Status::from_repr(status as usize).map_or(c"an unknown status", Status::text).as_ptr()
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
    static LAST_ERROR: LastError = LastError::default();
}

/// Returns why this thread's last failed call failed. It is valid until another one does.
#[unsafe(no_mangle)]
pub extern "C" fn rejoin_mesh_error() -> *const c_char {
    LastError::get(&LAST_ERROR)
}

pub(super) fn guard(body: impl FnOnce() -> Result<(), Failure>) -> Status {
    let panicked = Err(Failure(Status::Panic, "a bug in the library".to_owned()));
    let Err(Failure(status, why)) = c_boundary::guard(panicked, body) else { return Status::Ok };
    LastError::set(&LAST_ERROR, &why);
    status
}

pub(super) fn needed<T>(pointee: Option<T>, name: &str) -> Result<T, Failure> {
    pointee.ok_or_else(|| Failure(Status::NullPointer, format!("`{name}` is null")))
}

pub(super) fn address<T: std::str::FromStr>(text: &str) -> Result<T, Failure> {
    text.parse().map_err(|_| Failure(Status::Invalid, format!("{text:?} is not an IP address")))
}

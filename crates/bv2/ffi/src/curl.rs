//! libcurl on a machine from which no host can be reached: the game's account server is gone.

use std::collections::BTreeMap;
use std::ffi::{c_char, c_int, c_void};
use std::ptr;
use std::sync::Mutex;

use c_boundary::{bytes, guard, lock, slice, text};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

const OK: c_int = 0;
const URL_MALFORMAT: c_int = 3;
const COULDNT_CONNECT: c_int = 7;
const BAD_FUNCTION_ARGUMENT: c_int = 43;
const OPTION_URL: c_int = 10002;

const MAX_REQUESTS: usize = 1024;
const MAX_ESCAPE_BYTES: usize = 8_000_000;
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// The open requests. Handles are numbers that are not reused, so a stale one is noticed.
struct Requests {
    last_handle: usize,
    urls: BTreeMap<usize, Option<String>>,
}

static REQUESTS: Mutex<Requests> = Mutex::new(Requests { last_handle: 0, urls: BTreeMap::new() });

/// The escaped strings that the game has yet to free, by address.
static ESCAPED: Mutex<BTreeMap<usize, Vec<u8>>> = Mutex::new(BTreeMap::new());

fn unknown_request() -> c_int {
    log::warn!("curl: the handle is not one from curl_easy_init, or has been cleaned up");
    BAD_FUNCTION_ARGUMENT
}

#[unsafe(no_mangle)]
pub extern "C" fn curl_easy_init() -> *mut c_void {
    guard(ptr::null_mut(), || {
        let requests = &mut *lock(&REQUESTS);
        if requests.urls.len() >= MAX_REQUESTS {
            log::warn!("curl: {MAX_REQUESTS} handles are open already");
            return ptr::null_mut();
        }
        requests.last_handle += 1;
        requests.urls.insert(requests.last_handle, None);
        ptr::without_provenance_mut(requests.last_handle)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_bv2_curl_set(
    request: *mut c_void,
    option: c_int,
    value: *const c_char,
) -> c_int {
    guard(BAD_FUNCTION_ARGUMENT, || {
        let mut requests = lock(&REQUESTS);
        let Some(url) = requests.urls.get_mut(&request.addr()) else { return unknown_request() };
        if option == OPTION_URL {
            // SAFETY: the caller upholds the crate's contract.
            *url = unsafe { text(value) };
        }
        OK
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn curl_easy_perform(request: *mut c_void) -> c_int {
    guard(BAD_FUNCTION_ARGUMENT, || match lock(&REQUESTS).urls.get(&request.addr()) {
        None => unknown_request(),
        Some(Some(url)) if !url.is_empty() => {
            log::info!("curl: a request to {url:?} was not sent");
            COULDNT_CONNECT
        }
        Some(_) => {
            log::info!("curl: the request has no URL");
            URL_MALFORMAT
        }
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn curl_easy_cleanup(request: *mut c_void) {
    guard((), || drop(lock(&REQUESTS).urls.remove(&request.addr())));
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn curl_easy_escape(
    _request: *mut c_void,
    plain: *const c_char,
    length: c_int,
) -> *mut c_char {
    // SAFETY: the caller upholds the crate's contract.
    unsafe { curl_escape(plain, length) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn curl_escape(plain: *const c_char, length: c_int) -> *mut c_char {
    guard(ptr::null_mut(), || {
        let plain = match usize::try_from(length) {
            // SAFETY: the caller upholds the crate's contract. Without a length, the text ends in
            // NUL.
            Ok(0) => unsafe { bytes(plain) },
            // SAFETY: the caller upholds the crate's contract.
            Ok(length) => unsafe { slice(plain.cast(), length) },
            _ => None,
        };
        let Some(plain) = plain.filter(|plain| plain.len() <= MAX_ESCAPE_BYTES) else {
            log::warn!(
                "curl: the text to escape is null, or its length is not 0 to {MAX_ESCAPE_BYTES}"
            );
            return ptr::null_mut();
        };
        let mut escaped = format!("{}\0", percent_encode(plain, RESERVED)).into_bytes();
        let start = escaped.as_mut_ptr();
        lock(&ESCAPED).insert(start.addr(), escaped);
        start.cast()
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn curl_free(escaped: *mut c_void) {
    guard((), || drop(lock(&ESCAPED).remove(&escaped.addr())));
}

//! The C API's guards, called as C would call them.

use std::ffi::CStr;
use std::ptr::{null, null_mut};

use super::requests::*;
use super::text::*;
use super::*;

/// Nothing here signs in, so nothing is sent.
fn open() -> *mut Client {
    let mut client = null_mut();
    assert_eq!(
        unsafe { rejoin_lobby_open(c"http://127.0.0.1:1".as_ptr(), &mut client) },
        Status::Ok
    );
    client
}

#[test]
fn every_status_has_a_text_of_its_own() {
    let text = |status| unsafe { CStr::from_ptr(boundary::rejoin_lobby_status_text(status)) };
    let last = Status::PlainPassword as i32;
    let texts: std::collections::BTreeSet<_> = (-1..=last).map(text).collect();
    assert_eq!(texts.len(), last as usize + 2);
    assert_eq!(text(Status::Unreachable as i32), c"the service cannot be reached");
    assert_eq!([text(-1), text(last + 1)], [c"an unknown status"; 2]);
}

#[test]
fn bad_arguments_give_status_codes() {
    let (client, none) = (open(), null_mut());
    let long = [vec![b'a'; 4097], vec![0]].concat();
    let (id, from) = (c"id".as_ptr(), &Address::default());
    unsafe {
        assert_eq!(rejoin_lobby_open(null(), null_mut()), Status::NullPointer);
        assert_eq!(rejoin_lobby_open(c"ftp://a".as_ptr(), &mut null_mut()), Status::Invalid);
        assert_eq!(rejoin_lobby_say(null_mut(), c"hi".as_ptr(), none), Status::NullPointer);
        assert_eq!(rejoin_lobby_say(client, null(), none), Status::NullPointer);
        assert_eq!(rejoin_lobby_say(client, c"C\x9cur".as_ptr(), none), Status::BadUtf8);
        assert_eq!(rejoin_lobby_say(client, long.as_ptr().cast(), none), Status::Invalid);
        assert_eq!(rejoin_lobby_host(client, null(), none), Status::NullPointer);
        assert_eq!(
            rejoin_lobby_report_results(client, id, false, null(), 2, none),
            Status::NullPointer
        );
        assert_eq!(
            rejoin_lobby_report_results(client, id, false, null(), 257, none),
            Status::Invalid
        );
        assert_eq!(rejoin_lobby_attach_socket(client, 5150, None, null_mut()), Status::NullPointer);
        assert_eq!(rejoin_lobby_receive(client, from, b"RJN1".as_ptr(), 4), Status::NotOurs);
        assert_eq!(rejoin_lobby_pump(client, None, null_mut()), Status::NullPointer);
        assert_eq!(rejoin_lobby_close(null_mut()), Status::NullPointer);
        assert_eq!(rejoin_lobby_close(client), Status::Ok);
    }
}

#[test]
fn a_panic_stops_at_the_boundary() {
    assert_eq!(catch_panic(|| panic!("a bug")), Status::Panic);
}

#[test]
fn a_client_in_the_middle_of_a_call_cannot_be_closed() {
    let client = open();
    unsafe {
        assert_eq!(with_client(client, |_| Err(rejoin_lobby_close(client))), Status::Busy);
        assert_eq!(rejoin_lobby_close(client), Status::Ok);
    }
}

#[test]
fn the_event_callback_may_close_the_client() {
    type Seen = (*mut Client, Vec<(u64, Status, Status)>);
    unsafe extern "C" fn on_event(context: *mut c_void, ticket: u64, event: *const Event) {
        let (client, seen) = unsafe { &mut *context.cast::<Seen>() };
        if let Event::Failed(failure) = unsafe { &*event } {
            seen.push((ticket, failure.status, unsafe { rejoin_lobby_close(*client) }));
        }
    }
    let (mut seen, mut ticket): (Seen, _) = ((open(), vec![]), 0);
    unsafe {
        assert_eq!(rejoin_lobby_get_stats(seen.0, &mut ticket), Status::Ok);
        assert_eq!(rejoin_lobby_pump(seen.0, Some(on_event), (&raw mut seen).cast()), Status::Ok);
    }
    assert_eq!(seen.1, [(ticket, Status::SignedOut, Status::Ok)]);
}

#[test]
fn text_converts_both_ways_within_its_buffer() {
    let mut buffer: [c_char; 6] = [1; 6];
    let out = buffer.as_mut_ptr();
    unsafe {
        assert_eq!(rejoin_lobby_from_cp1252(c"C\x9cur".as_ptr(), out, 5), Status::BufferTooSmall);
        assert_eq!(CStr::from_ptr(out), c"");
        assert_eq!(rejoin_lobby_from_cp1252(c"C\x9cur".as_ptr(), out, 6), Status::Ok);
        assert_eq!(CStr::from_ptr(out), c"Cœur");
        assert_eq!(rejoin_lobby_to_cp1252(out, out, 6), Status::Ok);
        assert_eq!(CStr::from_ptr(out), c"C\x9cur");
    }
}

#[test]
fn a_device_key_belongs_to_its_login() {
    let (client, mut out) = (open(), [1; 8]);
    unsafe {
        let mut key_of = |login: &CStr, capacity| {
            let status =
                rejoin_lobby_get_device_key(client, login.as_ptr(), out.as_mut_ptr(), capacity);
            (status, CStr::from_ptr(out.as_ptr()).to_owned())
        };
        assert_eq!(
            rejoin_lobby_set_device_key(client, c"Ada".as_ptr(), c"key".as_ptr()),
            Status::Ok
        );
        assert_eq!(key_of(c"ada", 8), (Status::Ok, c"key".into()));
        assert_eq!(key_of(c"bob", 8), (Status::Ok, c"".into()));
        assert_eq!(key_of(c"ada", 3), (Status::BufferTooSmall, c"".into()));
        assert_eq!(rejoin_lobby_close(client), Status::Ok);
    }
}

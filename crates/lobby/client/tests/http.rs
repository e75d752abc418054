//! The workers, against servers on loopback that are not what they should be.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use rejoin_lobby::{Client, Error, Event, Reply, Request, api};

fn start(scheme: &str) -> (Client, TcpListener) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("{scheme}://{}/", listener.local_addr().unwrap());
    let mut client = Client::new(Some(&url)).unwrap();
    let credentials = api::Credentials { login: "ada".into(), password: "secret".into() };
    client.request(Request::CreateProfile(credentials)).unwrap();
    assert_eq!(client.pump(), []);
    (client, listener)
}

fn result(mut client: Client) -> Result<Reply, Error> {
    for _ in 0..3000 {
        if let Some(Event::Finished(_, result)) = client.pump().pop() {
            return result;
        }
        thread::sleep(Duration::from_millis(10));
    }
    panic!("the request never finished");
}

fn answered_with(status: &str, body: &str) -> Result<Reply, Error> {
    let (client, listener) = start("http");
    let (mut stream, _) = listener.accept().unwrap();
    BufReader::new(&stream).skip_until(b'}').unwrap();
    // The client hangs up on a body that is too long.
    let _ = write!(stream, "HTTP/1.1 {status}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
    result(client)
}

#[test]
fn each_kind_of_answer_has_its_own_result() {
    assert_eq!(answered_with("200 OK", r#"{"profile_id":7}"#), Ok(Reply::ProfileCreated(7)));
    assert_eq!(
        answered_with("409 Conflict", r#"{"error":"taken","message":"Taken."}"#),
        Err(Error::Refused { status: 409, code: "taken".into(), message: "Taken.".into() })
    );
    assert!(matches!(answered_with("502 Bad Gateway", "<html>"), Err(Error::Unreachable { .. })));
    assert!(matches!(answered_with("200 OK", "<html>"), Err(Error::BadReply(_))));
    assert_eq!(
        answered_with("302 Found\r\nLocation: /elsewhere", ""),
        Err(Error::BadReply("HTTP status 302".into()))
    );
    assert_eq!(
        answered_with("200 OK", &" ".repeat(2 << 20)),
        Err(Error::BadReply("it is over 1 MiB".into()))
    );
}

#[test]
fn closing_does_not_wait_for_a_request_in_flight() {
    let (client, listener) = start("http");
    let (mut stream, _) = listener.accept().unwrap();
    BufReader::new(&stream).skip_until(b'}').unwrap();

    drop(client);

    // A worker that had been waited for would have hung up.
    stream.set_nonblocking(true).unwrap();
    assert_eq!(stream.read(&mut [0]).unwrap_err().kind(), std::io::ErrorKind::WouldBlock);
}

#[test]
#[allow(deprecated, reason = "ring is the provider that the library uses")]
fn a_certificate_that_the_system_does_not_trust_is_refused() {
    let identity = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    let key = identity.signing_key.serialize_der().try_into().unwrap();
    let config = rustls::ServerConfig::builder_with_provider(Arc::new(
        rustls::crypto::ring::default_provider(),
    ))
    .with_safe_default_protocol_versions()
    .unwrap()
    .with_no_client_auth()
    .with_single_cert(vec![identity.cert.der().clone()], key)
    .unwrap();
    let (client, listener) = start("https");
    let (mut stream, _) = listener.accept().unwrap();

    let handshake =
        rustls::ServerConnection::new(Arc::new(config)).unwrap().complete_io(&mut stream);

    assert!(handshake.is_err());
    let error = result(client).unwrap_err().to_string();
    assert!(error.contains("certificate"), "{error}");
}

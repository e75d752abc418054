//! Just enough of an HTTP/1.1 client. It is cheap, because it shares the machine with the servers.

use std::io::{ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};

use anyhow::{Context, Result, bail, ensure};

use crate::PATIENCE;

/// Opens a blocking connection, to loopback and nowhere else.
pub fn connect(to: SocketAddr) -> Result<TcpStream> {
    ensure!(to.ip().is_loopback(), "{to} is not a loopback address");
    let stream = TcpStream::connect_timeout(&to, PATIENCE)?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    Ok(stream)
}

/// Writes a `GET`. Each of `headers` ends in CRLF.
pub fn get(path: &str, headers: &str) -> String {
    format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n")
}

/// Writes a request with a body. Each of `headers` ends in CRLF.
pub fn post(path: &str, headers: &str, json: &str) -> String {
    format!(
        "POST {path} HTTP/1.1\r\nHost: localhost\r\n{headers}\
         Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{json}",
        json.len()
    )
}

/// Sends a request on a blocking stream, and waits for the answer's body.
pub fn call(stream: &mut TcpStream, request: &str) -> Result<String> {
    stream.write_all(request.as_bytes())?;
    let (mut received, mut chunk) = (Vec::new(), [0; 8192]);
    loop {
        let count = stream.read(&mut chunk)?;
        ensure!(count > 0, "the server closed the connection");
        received.extend_from_slice(&chunk[..count]);
        if let Some(response) = Response::parse(&received)? {
            return Ok(response.body.to_owned());
        }
    }
}

/// Appends what has arrived on a non-blocking stream, reading through `chunk`.
pub fn receive(stream: &mut impl Read, chunk: &mut [u8], received: &mut Vec<u8>) -> Result<()> {
    loop {
        match stream.read(chunk) {
            Ok(0) => bail!("the server closed a connection"),
            Ok(count) => {
                received.extend_from_slice(&chunk[..count]);
                // A short read has emptied the socket, which saves asking again.
                if count < chunk.len() {
                    return Ok(());
                }
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(()),
            Err(error) => return Err(error.into()),
        }
    }
}

/// A whole, successful response.
#[derive(Debug)]
pub struct Response<'a> {
    head: &'a str,
    /// The whole body.
    pub body: &'a str,
}

impl<'a> Response<'a> {
    /// Reads a response, or gives `None` while there is more to come. The traffic is all ASCII.
    pub fn parse(received: &'a [u8]) -> Result<Option<Self>> {
        let Some((head, body)) = str::from_utf8(received)?.split_once("\r\n\r\n") else {
            return Ok(None);
        };
        ensure!(head.starts_with("HTTP/1.1 2"), "the server refused a request:\n{head}\n\n{body}");
        let response = Self { head, body };
        let length = response.header("content-length").context("a response has no length")?;
        let length: usize = length.parse()?;
        ensure!(body.len() <= length, "a response is longer than it says");
        Ok((body.len() == length).then_some(response))
    }

    /// Returns the first header of this name, in any letter case.
    pub fn header(&self, name: &str) -> Option<&'a str> {
        let mut headers = self.head.lines().filter_map(|line| line.split_once(':'));
        headers.find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_response_counts_only_once_it_is_whole() {
        let whole = b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\nEtag: 17:0\r\n\r\n{}";
        for cut in 0..whole.len() {
            assert!(Response::parse(&whole[..cut]).unwrap().is_none());
        }
        let response = Response::parse(whole).unwrap().unwrap();
        assert_eq!((response.body, response.header("etag")), ("{}", Some("17:0")));
    }

    #[test]
    fn a_refusal_is_an_error() {
        assert!(Response::parse(b"HTTP/1.1 429 Slow\r\nContent-Length: 0\r\n\r\n").is_err());
    }
}

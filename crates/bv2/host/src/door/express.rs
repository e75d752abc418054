//! A short way through for long polls. hyper's buffers and the router's layers were most of what a
//! parked poll cost, in both memory and time.
//!
//! It knows one shape of exchange: a bare GET that arrives whole, answered 200 with JSON. At the first
//! sign of anything else, hyper gets the connection for good, with every byte not yet answered.

use std::fmt::Debug;
use std::pin::Pin;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use axum::Router;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::timeout;

use super::Rejection;
use super::deadline::TimedWrites;

const HEAD_BYTES: usize = 512;
const MAX_HEADERS: usize = 16;

pub type Answer<'a> = Pin<Box<dyn Future<Output = Option<String>> + Send + 'a>>;

pub trait Express: Debug + Send + Sync {
    /// The JSON for a GET, or `None` to have the router answer it. It may be dropped unfinished,
    /// and the request then goes to the router too.
    fn get<'a>(&'a self, target: &'a str, authorization: &'a str) -> Answer<'a>;
}

/// What the program serves on the HTTP port.
#[derive(Debug)]
pub struct Site {
    pub router: Router,
    pub express: Option<Arc<dyn Express>>,
}

impl From<Router> for Site {
    fn from(router: Router) -> Self {
        Self { router, express: None }
    }
}

/// Returns once the next request is not for `express`, and leaves that to be read again.
pub(super) async fn serve(
    socket: &mut TimedWrites,
    express: &dyn Express,
    idle_time: Duration,
) -> Result<(), Rejection> {
    let (mut head, mut more) = (Vec::with_capacity(HEAD_BYTES), [0]);
    loop {
        head.clear();
        let Ok(Ok(1..)) = timeout(idle_time, socket.read_buf(&mut head)).await else {
            return Err(Rejection::Left);
        };
        let Some((target, authorization)) = bare_get(&head) else { break };
        let answer = tokio::select! {
            biased;
            answer = express.get(target, authorization) => Ok(answer),
            interruption = socket.read(&mut more) => Err(interruption),
        };
        match answer {
            Ok(Some(json)) => {
                socket.write_all(response(&json).as_bytes()).await?;
                socket.flush().await?;
            }
            Ok(None) => break,
            Err(Ok(1)) => {
                head.extend(more);
                break;
            }
            Err(_) => return Err(Rejection::Left),
        }
    }
    socket.unread = head.into();
    Ok(())
}

/// The target and the authorization, if `bytes` are exactly one GET that asks nothing more of HTTP.
fn bare_get(bytes: &[u8]) -> Option<(&str, &str)> {
    let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    let is_whole = request.parse(bytes) == Ok(httparse::Status::Complete(bytes.len()));
    let value = |name: &str| {
        let header = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
        header.map(|header| header.value)
    };
    let is_bare = is_whole
        && (request.method, request.version) == (Some("GET"), Some(1))
        && value("connection").is_none_or(|value| value.eq_ignore_ascii_case(b"keep-alive"))
        && ["content-length", "transfer-encoding", "expect"]
            .iter()
            .all(|name| value(name).is_none());
    is_bare.then_some((request.path?, str::from_utf8(value("authorization")?).ok()?))
}

fn response(json: &str) -> String {
    format!(
        "HTTP/1.1 200 OK\r\ncontent-type: application/json\r\ncache-control: no-store\r\n\
         content-length: {}\r\ndate: {}\r\n\r\n{json}",
        json.len(),
        httpdate::HttpDate::from(SystemTime::now()),
    )
}

//! A short way through for long polls. hyper's buffers and the router's layers were most of what a
//! parked poll cost, in both memory and time.
//!
//! It knows one shape of exchange: a bare GET that arrives whole, answered 200 with JSON. At the first
//! sign of anything else, hyper gets the connection for good, with every byte not yet answered.

use std::fmt::Debug;
use std::pin::pin;
use std::time::{Duration, SystemTime};

use httparse::Header;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::{Instant, sleep};

use crate::BoxFuture;
use crate::deadline::TimedWrites;
use crate::rejection::Rejection;

const HEAD_BYTES: usize = 512;
const MAX_HEADERS: usize = 16;

/// Answers the GETs that need none of the router's layers. It sees only those with an `Authorization`.
pub trait FastPath: Debug + Send + Sync {
    /// The JSON for a GET, or `None` to have the router answer it. It may be dropped unfinished,
    /// and the request then goes to the router too.
    fn get<'a>(&'a self, target: &'a str, authorization: &'a str) -> BoxFuture<'a, Option<String>>;
}

/// Returns once the next request is not for `fast_path`, and leaves that to be read again. `admits`
/// is shown each request's headers, and may send it to the router too. The two times are how long
/// to wait for the first request, and for each later one.
pub(crate) async fn serve(
    socket: &mut TimedWrites,
    fast_path: &dyn FastPath,
    [patience, idle_time]: [Duration; 2],
    admits: impl Fn(&[Header]) -> bool,
) -> Result<(), Rejection> {
    let (mut head, mut more) = (Vec::with_capacity(HEAD_BYTES), [0]);
    // Putting one timer off costs less than a new one for each request.
    let mut silence = pin!(sleep(patience));
    loop {
        head.clear();
        tokio::select! {
            biased;
            read = socket.read_buf(&mut head) => if !matches!(read, Ok(1..)) { return Err(Rejection::Left) },
            () = &mut silence => return Err(Rejection::Left),
        }
        let Some(Get { target, authorization, is_last }) = Get::parse(&head, &admits) else {
            break;
        };
        let answer = tokio::select! {
            biased;
            answer = fast_path.get(target, authorization) => Ok(answer),
            interruption = socket.read(&mut more) => Err(interruption),
        };
        match answer {
            Ok(Some(json)) => {
                socket.write_all(response(&json, is_last).as_bytes()).await?;
                socket.flush().await?;
                if is_last {
                    socket.shutdown().await?;
                    return Err(Rejection::Left);
                }
                silence.as_mut().reset(Instant::now() + idle_time);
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

struct Get<'a> {
    target: &'a str,
    authorization: &'a str,
    /// Whether the connection closes afterwards. Many proxies use a connection once.
    is_last: bool,
}

impl<'a> Get<'a> {
    /// Returns the request if `bytes` are exactly one GET that asks nothing more of HTTP.
    fn parse(bytes: &'a [u8], admits: impl Fn(&[Header]) -> bool) -> Option<Self> {
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut request = httparse::Request::new(&mut headers);
        let is_whole = request.parse(bytes) == Ok(httparse::Status::Complete(bytes.len()));
        let value = |name: &str| {
            let header = request.headers.iter().find(|it| it.name.eq_ignore_ascii_case(name));
            header.map(|header| header.value)
        };
        let connection = value("connection").unwrap_or(b"keep-alive");
        let is_last = connection.eq_ignore_ascii_case(b"close");
        let is_bare = is_whole
            && (request.method, request.version) == (Some("GET"), Some(1))
            && (is_last || connection.eq_ignore_ascii_case(b"keep-alive"))
            && ["content-length", "transfer-encoding", "expect"]
                .iter()
                .all(|name| value(name).is_none());
        let authorization = str::from_utf8(value("authorization")?).ok()?;
        let get = Self { target: request.path?, authorization, is_last };
        (is_bare && admits(request.headers)).then_some(get)
    }
}

fn response(json: &str, is_last: bool) -> String {
    format!(
        "HTTP/1.1 200 OK\r\ncontent-type: application/json\r\ncache-control: no-store\r\n\
         content-length: {}\r\ndate: {}\r\n{}\r\n{json}",
        json.len(),
        httpdate::HttpDate::from(SystemTime::now()),
        if is_last { "connection: close\r\n" } else { "" },
    )
}

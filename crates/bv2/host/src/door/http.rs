//! HTTP/1.1 on one connection, until it ends or becomes a WebSocket.
//!
//! axum's own upgrade would keep the socket on tokio. Driving hyper ourselves gives it back bare,
//! so that it can move to a worker.

use std::convert::Infallible;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::body::Body;
use axum::response::{IntoResponse, Response};
use bv2_wire::framing::Framing;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper::upgrade::{OnUpgrade, Parts};
use hyper::{Request, StatusCode, header};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::sync::Notify;
use tokio::time::timeout;
use tracing::info;
use tungstenite::handshake::server::create_response_with_body;

use super::deadline::{TimedBody, TimedWrites};
use super::proxy::tells_of_plain_internet;
use super::routes::{Route, Routes};
use super::{Client, Destination, Door, FromNode, Peer, Rejection, express};
use crate::list::is_local;
use crate::socket::Socket;
use crate::stream::Arrival;

/// Bounds a request's line and headers.
const MAX_HEAD_BYTES: usize = 32 * 1024;

/// A client that takes none of a response for this many handshake times is given up on.
const WRITE_PATIENCE: u32 = 3;
/// A proxy must be the one to close an idle connection, or a request may meet our close halfway.
/// Caddy waits the longest, for two minutes.
const PROXY_IDLE_TIME: Duration = Duration::from_secs(130);

/// What the requests on one connection share.
struct Visit<'a> {
    door: &'a Door,
    routes: &'a Routes,
    /// The far end of the socket, which may be a proxy.
    direct: Client,
    /// Whom another node is asking for.
    passed_on: Option<Client>,
    peer: Mutex<Peer>,
    /// Notified of each request.
    asked: Notify,
    /// Where a request that was answered with 101 leaves its claim on the socket.
    promised: Mutex<Option<(OnUpgrade, Destination)>>,
}

/// Returns the connection if it has become a WebSocket. The door's handshake time is allowed for
/// each request's head, the idle time before it included. Whatever may be a proxy gets longer, once
/// it has made a request.
pub(super) async fn serve(
    door: &Door,
    socket: Socket,
    peer: Peer,
    routes: &Routes,
    passed_on: Option<Client>,
) -> Result<Option<(Arrival<Socket>, Destination)>, Rejection> {
    let secure = matches!(socket, Socket::Tls(_));
    let direct =
        Client { address: peer.address.ip(), reached: peer.reached, secure, confidential: false };
    let (peer, asked, promised) = (peer.into(), Notify::new(), None.into());
    let visit = Visit { door, routes, direct, passed_on, peer, asked, promised };
    let may_be_proxy = is_local(direct.address) || door.admission.proxies.trusts(direct.address);
    let idle_time = door.handshake_time.max(PROXY_IDLE_TIME * u32::from(may_be_proxy));
    let mut socket = TimedWrites::new(socket, door.handshake_time * WRITE_PATIENCE);
    if let Some(express) = routes.express() {
        let admits = |headers: &[httparse::Header]| visit.admits(headers);
        express::serve(&mut socket, express, [door.handshake_time, idle_time], admits).await?;
    }
    // Boxed, so that a connection which outlives its HTTP does not keep hyper's state.
    let connection = Box::pin(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(idle_time)
            .max_buf_size(MAX_HEAD_BYTES)
            .serve_connection(TokioIo::new(socket), service_fn(|request| visit.answer(request)))
            .with_upgrades(),
    );
    let ended = tokio::select! {
        ended = connection => ended,
        Err(_) = timeout(door.handshake_time, visit.asked.notified()) => return Err(Rejection::Left),
    };
    match ended {
        // Browsers leave idle connections for the server to close, and streams of events unfinished.
        Err(error) if error.is_timeout() || error.is_incomplete_message() => {
            return Err(Rejection::Left);
        }
        ended => ended?,
    }

    let Some((upgrade, destination)) = lock(&visit.promised).take() else { return Ok(None) };
    let Parts { io, read_buf, .. } =
        upgrade.await?.downcast::<TokioIo<TimedWrites>>().expect("hyper returns what it was given");
    let TimedWrites { socket: stream, unread, .. } = io.into_inner();
    let early_bytes = [read_buf, unread].concat();
    let peer = visit.peer.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok(Some((Arrival { stream, peer, framing: Framing::WebSocket, early_bytes }, destination)))
}

impl Visit<'_> {
    /// Each of a proxy's requests may be another client's, with limits of their own.
    fn admits(&self, headers: &[httparse::Header]) -> bool {
        let proxies = &self.door.admission.proxies;
        if !proxies.trusts(self.direct.address) {
            return true;
        }
        let hops = headers.iter().filter(|it| it.name.eq_ignore_ascii_case("x-forwarded-for"));
        let client = proxies.address_behind(self.direct.address, hops.map(|it| it.value));
        lock(&self.peer).speak_for(client).is_ok()
    }

    async fn answer(&self, mut request: Request<Incoming>) -> Result<Response, Infallible> {
        self.asked.notify_one();
        let proxies = &self.door.admission.proxies;
        if !proxies.trusts(self.direct.address) {
            request.headers_mut().remove("x-forwarded-prefix");
        }
        let client =
            self.passed_on.unwrap_or_else(|| proxies.client(self.direct, request.headers()));
        if self.passed_on.is_some() {
            request.extensions_mut().insert(FromNode);
        } else if proxies.trusts(self.direct.address)
            && let Err(refusal) = lock(&self.peer).speak_for(client.address)
        {
            let from = client.address;
            self.door.complain(|held_back| info!(%from, held_back, "refused a request: {refusal}"));
            return Ok(too_many_connections());
        }
        let route = self.routes.find(request.uri().path()).await;
        Ok(match route {
            Route::WebSocket(destination) => self.upgrade(request, destination),
            Route::NoSuchSession => (StatusCode::NOT_FOUND, "No such session.\n").into_response(),
            Route::Unavailable(why) => (StatusCode::SERVICE_UNAVAILABLE, why).into_response(),
            Route::Health => "ok\n".into_response(),
            Route::Program(router) => {
                let is_nearby = (is_local(client.address) || client.address == client.reached)
                    && !tells_of_plain_internet(request.headers());
                let confidential = client.secure || is_nearby || self.door.allow_plain_passwords;
                request.extensions_mut().insert(Client { confidential, ..client });
                let request = request.map(|body| TimedBody::new(body, self.door.handshake_time));
                TowerToHyperService::new(router.clone()).call(request).await?
            }
        })
    }

    fn upgrade(&self, request: Request<Incoming>, destination: Destination) -> Response {
        let Ok(switching) = create_response_with_body(&request, Body::empty) else {
            return websocket_required();
        };
        *lock(&self.promised) = Some((hyper::upgrade::on(request), destination));
        switching
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// In the shape of the APIs' own refusals, which is what their clients can read.
fn too_many_connections() -> Response {
    let headers = [
        (header::CONNECTION, "close"),
        (header::CONTENT_TYPE, "application/json"),
        (header::RETRY_AFTER, "5"),
    ];
    let json = r#"{"error":"too_many_connections","message":"your address has too many connections open"}"#;
    (StatusCode::TOO_MANY_REQUESTS, headers, json).into_response()
}

fn websocket_required() -> Response {
    let headers = [
        (header::UPGRADE, "websocket"),
        (header::SEC_WEBSOCKET_VERSION, "13"),
        (header::CONNECTION, "close"),
    ];
    let text = "This address is for Babo Violent 2 clients, which open it as a WebSocket.\n";
    (StatusCode::UPGRADE_REQUIRED, headers, text).into_response()
}

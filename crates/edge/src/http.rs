//! HTTP/1.1 on one connection, until it ends or becomes a WebSocket.
//!
//! axum's own upgrade would keep the socket on tokio. Driving hyper ourselves gives it back bare,
//! so that it can move to a thread of its protocol.

use std::convert::Infallible;
use std::time::Duration;

use axum::body::Body;
use axum::response::{IntoResponse, Response};
use parking_lot::Mutex;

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

use crate::address::is_local;
use crate::admission::{Admission, Peer};
use crate::deadline::{TimedBody, TimedWrites};
use crate::fast_path;
use crate::proxy::{Client, tells_of_plain_internet};
use crate::rejection::Rejection;
use crate::site::{Arrival, Protocol, Route, Site};
use crate::socket::Socket;

/// Bounds a request's line and headers.
const MAX_HEAD_BYTES: usize = 32 * 1024;

/// A client that takes none of a response for this many handshake times is given up on.
const WRITE_PATIENCE: u32 = 3;
/// A proxy must be the one to close an idle connection, or a request may meet our close halfway.
/// Caddy waits the longest, for two minutes.
const PROXY_IDLE_TIME: Duration = Duration::from_secs(130);

/// A connection that has become a WebSocket, and the protocol that it asked for.
pub(crate) struct Upgraded {
    pub arrival: Arrival,
    pub protocol: Box<dyn Protocol>,
}

/// What the requests on one connection share.
struct Conversation<'a> {
    admission: &'a Admission,
    site: &'a Site,
    /// The far end of the socket, which may be a proxy.
    direct: Client,
    /// The client that another node is asking for.
    passed_on: Option<Client>,
    peer: Mutex<Peer>,
    /// It is notified of each request.
    asked: Notify,
    /// A request that was answered with 101 leaves its claim on the socket here.
    promised: Mutex<Option<(OnUpgrade, Box<dyn Protocol>)>>,
}

/// Returns the connection if it has become a WebSocket. The handshake time is allowed for each
/// request's head, the idle time before it included. Whatever may be a proxy gets longer, once it
/// has made a request.
pub(crate) async fn serve(
    admission: &Admission,
    socket: Socket,
    peer: Peer,
    site: &Site,
    passed_on: Option<Client>,
) -> Result<Option<Upgraded>, Rejection> {
    let (secure, handshake_time) =
        (matches!(socket, Socket::Tls(_)), admission.config.handshake_time);
    let direct =
        Client { address: peer.address.ip(), reached: peer.reached, secure, confidential: false };
    let (peer, asked, promised) = (peer.into(), Notify::new(), None.into());
    let talk = Conversation { admission, site, direct, passed_on, peer, asked, promised };
    let may_be_proxy = is_local(direct.address) || admission.config.trusts(direct.address);
    let idle_time = handshake_time.max(PROXY_IDLE_TIME * u32::from(may_be_proxy));
    let mut socket = TimedWrites::new(socket, handshake_time * WRITE_PATIENCE);
    if let Some(polls) = site.fast_path.as_deref() {
        let admits = |headers: &[httparse::Header]| talk.admits(headers);
        fast_path::serve(&mut socket, polls, [handshake_time, idle_time], admits).await?;
    }
    // This is boxed, so that a connection which outlives its HTTP does not keep hyper's state.
    let connection = Box::pin(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(idle_time)
            .max_buf_size(MAX_HEAD_BYTES)
            .title_case_headers(site.title_case_headers)
            .serve_connection(TokioIo::new(socket), service_fn(|request| talk.answer(request)))
            .with_upgrades(),
    );
    let ended = tokio::select! {
        ended = connection => ended,
        Err(_) = timeout(handshake_time, talk.asked.notified()) => return Err(Rejection::Left),
    };
    match ended {
        // Browsers leave idle connections for the server to close, and streams of events unfinished.
        Err(error) if error.is_timeout() || error.is_incomplete_message() => {
            return Err(Rejection::Left);
        }
        ended => ended?,
    }

    let Some((upgrade, protocol)) = talk.promised.lock().take() else { return Ok(None) };
    let Parts { io, read_buf, .. } =
        upgrade.await?.downcast::<TokioIo<TimedWrites>>().expect("hyper returns what it was given");
    let TimedWrites { socket, unread, .. } = io.into_inner();
    let early_bytes = [read_buf, unread].concat();
    let peer = talk.peer.into_inner();
    Ok(Some(Upgraded { arrival: Arrival { socket, peer, early_bytes }, protocol }))
}

impl Conversation<'_> {
    /// Whether there is room for a request. Each of a proxy's may be another client's.
    fn admits(&self, headers: &[httparse::Header]) -> bool {
        let config = &self.admission.config;
        if !config.trusts(self.direct.address) {
            return true;
        }
        let hops = headers.iter().filter(|it| it.name.eq_ignore_ascii_case("x-forwarded-for"));
        let client = config.address_behind(self.direct.address, hops.map(|it| it.value));
        self.peer.lock().speak_for(client).is_ok()
    }

    async fn answer(&self, mut request: Request<Incoming>) -> Result<Response, Infallible> {
        self.asked.notify_one();
        let Admission { config, log, .. } = self.admission;
        let client =
            self.passed_on.unwrap_or_else(|| config.client(self.direct, request.headers()));
        if !config.trusts(self.direct.address) {
            request.headers_mut().remove("x-forwarded-prefix");
        } else if self.passed_on.is_none()
            && let Err(refusal) = self.peer.lock().speak_for(client.address)
        {
            let from = client.address;
            log.pass(|held_back| info!(%from, held_back, "refused a request: {refusal}"));
            return Ok(too_many_connections());
        }
        Ok(match self.site.route(request.uri().path()).await {
            Some(Route::To(protocol)) => self.upgrade(request, protocol),
            Some(Route::NotFound(why)) => (StatusCode::NOT_FOUND, why).into_response(),
            Some(Route::Unavailable(why)) => (StatusCode::SERVICE_UNAVAILABLE, why).into_response(),
            None => {
                let is_nearby = (is_local(client.address) || client.address == client.reached)
                    && !tells_of_plain_internet(request.headers());
                let confidential = client.secure || is_nearby || config.allow_plain_passwords;
                request.extensions_mut().insert(Client { confidential, ..client });
                let request = request.map(|body| TimedBody::new(body, config.handshake_time));
                TowerToHyperService::new(self.site.router.clone()).call(request).await?
            }
        })
    }

    fn upgrade(&self, request: Request<Incoming>, protocol: Box<dyn Protocol>) -> Response {
        let Ok(switching) = create_response_with_body(&request, Body::empty) else {
            return websocket_required(protocol.clients());
        };
        *self.promised.lock() = Some((hyper::upgrade::on(request), protocol));
        switching
    }
}

/// The refusal has the shape of the APIs' own, which is what their clients can read.
fn too_many_connections() -> Response {
    let headers = [
        (header::CONNECTION, "close"),
        (header::CONTENT_TYPE, "application/json"),
        (header::RETRY_AFTER, "5"),
    ];
    let json = r#"{"error":"too_many_connections","message":"your address has too many connections open"}"#;
    (StatusCode::TOO_MANY_REQUESTS, headers, json).into_response()
}

fn websocket_required(clients: &str) -> Response {
    let headers = [
        (header::UPGRADE, "websocket"),
        (header::SEC_WEBSOCKET_VERSION, "13"),
        (header::CONNECTION, "close"),
    ];
    let text = format!("This address is for {clients}, which open it as a WebSocket.\n");
    (StatusCode::UPGRADE_REQUIRED, headers, text).into_response()
}

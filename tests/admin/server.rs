//! A running rejoin, and callers of its API.

use std::net::{SocketAddr, TcpStream};
use std::time::{Duration, Instant};

use bv2_wire::{ClientMessage, Message, ServerMessage, Slot};
pub use serde_json::{Value, json};
use tungstenite::{ClientRequestBuilder, WebSocket};
use ureq::http::{HeaderMap, Request};

use crate::program::{Folder, Program};

pub const TOKEN: &str = "a-token-for-the-tests";
pub const PASSWORD: &str = "correct horse";

pub struct Server {
    pub program: Program,
    pub http: SocketAddr,
}

impl Server {
    pub fn start() -> Self {
        Self::start_in(Folder::new(), "")
    }

    pub fn start_in(folder: Folder, flags: &str) -> Self {
        let mut program = folder.serve_with(flags, &[("REJOIN_ADMIN_TOKEN", TOKEN)]);
        Self { http: program.address_of("HTTP"), program }
    }

    /// Believes what a request says of its address.
    pub fn behind_a_proxy(flags: &str) -> Self {
        Self::start_in(Folder::new(), &format!("--trusted-proxy 127.0.0.1 {flags}"))
    }

    /// Kills the server, and starts another on its data. Keep both until the end.
    pub fn restarted(&mut self, flags: &str) -> Self {
        self.program.child.kill().unwrap();
        self.program.exit();
        Self::start_in(
            Folder::new(),
            &format!("{flags} --data {}", self.program.path("rejoin-data").display()),
        )
    }

    pub fn nobody(&self) -> Caller {
        Caller { http: self.http, headers: Vec::new() }
    }

    pub fn bearer(&self, token: &str) -> Caller {
        self.nobody().with("authorization", &format!("Bearer {token}"))
    }

    pub fn root(&self) -> Caller {
        self.bearer(TOKEN)
    }

    /// The browser that `answer` has signed in.
    pub fn browser(&self, answer: &Answer) -> Caller {
        let browser = self.nobody().with("cookie", answer.cookie());
        let me = browser.ok("GET", "/me", Value::Null);
        browser.with("x-csrf-token", me["csrf_token"].as_str().unwrap())
    }

    pub fn redeem(&self, link: &str, name: &str) -> Answer {
        let secret = link.trim().rsplit('/').next();
        self.nobody().api(
            "POST",
            "/links",
            json!({"secret": secret, "name": name, "password": PASSWORD}),
        )
    }

    /// A new account, signed in. The first must be an owner.
    pub fn person(&self, name: &str, role: &str) -> Caller {
        let account = self.root().ok("POST", "/accounts", json!({"name": name, "role": role}));
        self.browser(&self.redeem(account["link"].as_str().unwrap(), ""))
    }

    /// Joins a session under `name`, and says `line`.
    pub fn player(&self, session: &str, name: &str, line: &str) -> WebSocket<TcpStream> {
        self.player_from("127.0.0.1", session, name, line)
    }

    /// It takes `--trusted-proxy` to be from elsewhere.
    pub fn socket_from(&self, address: &str, session: &str) -> WebSocket<TcpStream> {
        let url = format!("ws://{}/bv2/{session}", self.http).parse().unwrap();
        let url = ClientRequestBuilder::new(url).with_header("x-forwarded-for", address);
        let stream = TcpStream::connect(self.http).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
        tungstenite::client(url, stream).unwrap().0
    }

    /// A connection that has a slot, and has said nothing.
    pub fn connection_from(&self, address: &str, session: &str) -> (WebSocket<TcpStream>, Slot) {
        let mut socket = self.socket_from(address, session);
        let Ok(Some(ServerMessage::NewPlayer { slot, .. })) =
            ServerMessage::decode(101, &socket.read().unwrap().into_data()[4..])
        else {
            panic!("no slot");
        };
        (socket, slot)
    }

    pub fn player_from(
        &self,
        address: &str,
        session: &str,
        name: &str,
        line: &str,
    ) -> WebSocket<TcpStream> {
        let (mut socket, slot) = self.connection_from(address, session);
        for message in [
            ClientMessage::Introduce { slot, name: name.into(), mac: "02-00-5e-10-00-01".into() },
            ClientMessage::Ready { slot, password: "".into() },
            ClientMessage::HashReply { words: [0; 4] },
            ClientMessage::ChooseTeam { slot, team: Some(bv2_wire::TeamChoice::Red) },
            ClientMessage::Chat { audience: bv2_wire::Audience::Everyone, text: line.into() },
        ] {
            let mut packet = [&message.kind().to_le_bytes()[..], &[0, 0]].concat();
            message.encode(&mut packet);
            socket.send(packet.into()).unwrap();
        }
        // Its own line comes back once all of that has been acted on.
        while socket.read().unwrap().into_data()[..2] != 202u16.to_le_bytes() {}
        socket
    }
}

#[derive(Clone)]
pub struct Caller {
    http: SocketAddr,
    headers: Vec<(&'static str, String)>,
}

pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Caller {
    pub fn with(mut self, name: &'static str, value: &str) -> Self {
        self.headers.retain(|(other, _)| *other != name);
        self.headers.push((name, value.into()));
        self
    }

    pub fn open(&self, method: &str, path: &str, body: &[u8]) -> ureq::http::Response<ureq::Body> {
        let config =
            ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0).proxy(None);
        let agent = config.timeout_global(Some(Duration::from_secs(30))).build().new_agent();
        let request = Request::builder().method(method).uri(format!("http://{}{path}", self.http));
        let request = self
            .headers
            .iter()
            .fold(request, |request, (name, value)| request.header(*name, value));
        match method {
            "GET" | "DELETE" => agent.run(request.body(()).unwrap()),
            _ => agent.run(request.header("content-type", "application/json").body(body).unwrap()),
        }
        .unwrap()
    }

    pub fn send(&self, method: &str, path: &str, body: &[u8]) -> Answer {
        let (head, mut body) = self.open(method, path, body).into_parts();
        Answer {
            status: head.status.as_u16(),
            headers: head.headers,
            body: body.read_to_vec().unwrap(),
        }
    }

    pub fn page(&self, path: &str) -> Answer {
        self.send("GET", path, &[])
    }

    pub fn api(&self, method: &str, path: &str, body: Value) -> Answer {
        self.send(method, &format!("/admin/api{path}"), body.to_string().as_bytes())
    }

    #[track_caller]
    pub fn ok(&self, method: &str, path: &str, body: Value) -> Value {
        let answer = self.api(method, path, body);
        assert!(answer.status < 300, "{method} {path}: {}", answer.text());
        answer.json()
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        self.ok("GET", path, Value::Null)
    }

    /// Returns a session's next live frame, which has all its recent lines.
    pub fn frame(&self, session: &str) -> Value {
        let events = self.page(&format!("/admin/api/sessions/{session}/live?once=true")).text();
        let data = events.lines().find_map(|line| line.strip_prefix("data: "));
        serde_json::from_str(data.unwrap()).unwrap()
    }

    #[track_caller]
    pub fn console(&self, session: &str, line: &str) -> Value {
        self.ok("POST", &format!("/sessions/{session}/console"), json!({"line": line}))["lines"]
            .clone()
    }
}

impl Answer {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into()
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_default()
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub fn cookie(&self) -> &str {
        self.header("set-cookie").split(';').next().unwrap()
    }

    #[track_caller]
    pub fn is_refused(&self, status: u16, because: &str) {
        let message = self.json()["message"].as_str().unwrap_or_default().to_owned();
        assert!(
            self.status == status && message.contains(because),
            "{} {}",
            self.status,
            self.text()
        );
    }
}

#[track_caller]
pub fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(30);
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "it never came true");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// All that a player is sent until the server hangs up, which it must do soon.
#[track_caller]
pub fn last_words(mut player: WebSocket<TcpStream>) -> String {
    let (deadline, mut heard) = (Instant::now() + Duration::from_secs(8), Vec::new());
    // Silence would have it dropped too, but only after ten seconds.
    while Instant::now() < deadline {
        match player.read().unwrap() {
            tungstenite::Message::Close(_) => return String::from_utf8_lossy(&heard).into(),
            message => heard.extend(message.into_data()),
        }
    }
    panic!("the player is still connected");
}

pub fn map_file() -> Vec<u8> {
    bv2_map::MapLibrary::built_in().get("DM-Kiln").unwrap().bvm().into()
}

/// The URL of an empty database on the server that `scripts/test` starts.
#[tokio::main(flavor = "current_thread")]
pub async fn new_postgres_database() -> String {
    let server = std::env::var("REJOIN_TEST_POSTGRES").expect("REJOIN_TEST_POSTGRES is a URL");
    let name = format!("test_{}", store::secrets::new_id());
    let create = sqlx::raw_sql(sqlx::AssertSqlSafe(format!("CREATE DATABASE {name}")));
    create.execute(&sqlx::PgPool::connect(&server).await.unwrap()).await.unwrap();
    format!("{}/{name}", server.rsplit_once('/').unwrap().0)
}

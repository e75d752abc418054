//! HTTP requests, to a node or to a proxy. Whatever is not as expected panics, as in a test.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use serde_json::Value;
use ureq::http::{HeaderMap, Request, Response};

use crate::PATIENCE;

/// Names the node that answered, in an answer that a test's proxy has passed on.
pub const NODE_HEADER: &str = "x-node";

/// Makes each request on a connection of its own.
#[derive(Clone, Debug)]
pub struct Caller {
    to: SocketAddr,
    prefix: &'static str,
    headers: Vec<(&'static str, String)>,
    /// The node that answered last, if no node may answer twice running. Clones share it.
    last_node: Option<Arc<Mutex<String>>>,
}

/// A whole response.
#[derive(Debug)]
pub struct Answer {
    /// The status. Any status counts as an answer.
    pub status: u16,
    /// Its body.
    pub text: String,
    headers: HeaderMap,
    request: String,
}

impl Caller {
    /// Makes a caller with no credentials.
    pub fn new(to: SocketAddr) -> Self {
        Self { to, prefix: "", headers: Vec::new(), last_node: None }
    }

    /// Returns the same caller, calling one node directly.
    pub fn at(&self, to: SocketAddr) -> Self {
        Self { to, last_node: None, ..self.clone() }
    }

    /// Returns the same caller, for paths below `prefix`.
    pub fn under(&self, prefix: &'static str) -> Self {
        Self { prefix, ..self.clone() }
    }

    /// Adds a header to every request.
    pub fn with(mut self, name: &'static str, value: String) -> Self {
        self.headers.push((name, value));
        self
    }

    /// Adds a bearer token.
    pub fn bearing(self, token: &str) -> Self {
        self.with("authorization", format!("Bearer {token}"))
    }

    /// Asserts that each request is answered by another node than the one before.
    pub fn never_twice_at_a_node(self) -> Self {
        Self { last_node: Some(Arc::default()), ..self }
    }

    /// Returns once the head has come, for a body that is streamed.
    pub fn open(
        &self,
        method: &str,
        path: &str,
        body: &[u8],
    ) -> Result<Response<ureq::Body>, ureq::Error> {
        let config = ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0);
        let agent = config.proxy(None).timeout_global(Some(PATIENCE)).build().new_agent();
        let url = format!("http://{}{}{path}", self.to, self.prefix);
        let mut request = Request::builder().method(method).uri(url);
        for (name, value) in &self.headers {
            request = request.header(*name, value);
        }
        match method {
            "GET" | "DELETE" => agent.run(request.body(())?),
            _ => agent.run(request.header("content-type", "application/json").body(body)?),
        }
    }

    /// Returns the answer, or `None` if the connection was cut. A request that hangs fails the test.
    #[track_caller]
    pub fn attempt(&self, method: &str, path: &str, body: &Value) -> Option<Answer> {
        let request = format!("{method} {}{}{path}", self.to, self.prefix);
        let answer = self.open(method, path, body.to_string().as_bytes()).and_then(|response| {
            let (head, mut body) = response.into_parts();
            let (status, text) = (head.status.as_u16(), body.read_to_string()?);
            Ok(Answer { status, text, headers: head.headers, request: request.clone() })
        });
        let answer = match answer {
            Ok(answer) => answer,
            Err(ureq::Error::Io(_)) => return None,
            Err(error) => panic!("{request}: {error}"),
        };
        if let Some(last_node) = &self.last_node {
            let node = answer.header(NODE_HEADER);
            assert_ne!(node, std::mem::replace(&mut *last_node.lock().unwrap(), node.into()));
        }
        Some(answer)
    }

    /// Returns the answer, whatever its status.
    #[track_caller]
    pub fn send(&self, method: &str, path: &str, body: Value) -> Answer {
        let Some(answer) = self.attempt(method, path, &body) else {
            panic!("{method} {}{}{path} got no answer", self.to, self.prefix)
        };
        answer
    }

    /// Returns the JSON of a request that must succeed.
    #[track_caller]
    pub fn ok(&self, method: &str, path: &str, body: Value) -> Value {
        self.send(method, path, body).success()
    }

    /// Returns the JSON of a `POST` that must succeed.
    #[track_caller]
    pub fn post(&self, path: &str, body: Value) -> Value {
        self.ok("POST", path, body)
    }

    /// Returns the JSON of a `GET` that must succeed.
    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        self.ok("GET", path, Value::Null)
    }

    /// Returns the status of a `GET`.
    #[track_caller]
    pub fn status(&self, path: &str) -> u16 {
        self.send("GET", path, Value::Null).status
    }

    /// Returns the text of a `GET` that must succeed.
    #[track_caller]
    pub fn page(&self, path: &str) -> String {
        let answer = self.send("GET", path, Value::Null);
        assert_eq!(answer.status, 200, "{answer}");
        answer.text
    }
}

impl Answer {
    /// Returns a header's value, which is empty if there is none.
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    /// Returns its JSON, which must be that of a success.
    #[track_caller]
    pub fn success(&self) -> Value {
        assert!(self.status < 300, "{self}");
        self.json()
    }

    /// Asserts the status, and that the message names the cause.
    #[track_caller]
    pub fn is_refused(&self, status: u16, because: &str) {
        let says_why = self.json()["message"].as_str().is_some_and(|why| why.contains(because));
        assert!(self.status == status && says_why, "not {status} for {because:?}: {self}");
    }

    /// Returns the body as JSON, or null if it is not JSON.
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap_or_default()
    }
}

impl std::fmt::Display for Answer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { request, status, text, .. } = self;
        write!(f, "{request} {} answered {status} {text}", self.header(NODE_HEADER))
    }
}

/// Returns the items of a JSON array.
#[track_caller]
pub fn items(list: &Value) -> &[Value] {
    list.as_array().expect("a list")
}

/// Returns one field of each item.
#[track_caller]
pub fn column(list: &Value, field: &str) -> Value {
    items(list).iter().map(|item| item[field].clone()).collect()
}

//! A receiver of webhooks, on loopback.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use crate::server::{Caller, Value, json};

pub const TOKEN: &str = "the-channels-token";

pub struct Receiver {
    pub url: String,
    posts: mpsc::Receiver<Post>,
}

pub struct Post {
    pub headers: HashMap<String, String>,
    pub body: String,
    pub at: Instant,
}

impl Receiver {
    pub fn start() -> Self {
        Self::answering(&[])
    }

    /// Gives these statuses first, each with any headers after it, and then takes everything.
    pub fn answering(first: &'static [&str]) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/{TOKEN}", listener.local_addr().unwrap());
        let (received, posts) = mpsc::channel();
        std::thread::spawn(move || {
            let mut answers = first.iter();
            for mut stream in listener.incoming().flatten() {
                let Some(post) = Post::read(&stream) else { continue };
                let _ = received.send(post);
                let status = answers.next().unwrap_or(&"204 No Content");
                let _ = write!(stream, "HTTP/1.1 {status}\r\ncontent-length: 0\r\n\r\n");
            }
        });
        Self { url, posts }
    }

    /// Creates its webhook.
    pub fn subscribe(&self, owner: &Caller, format: &str, events: &[&str]) -> Value {
        owner.ok("POST", "/webhooks", json!({"url": self.url, "format": format, "events": events}))
    }

    #[track_caller]
    pub fn next(&self) -> Post {
        self.posts.recv_timeout(Duration::from_secs(30)).expect("a post")
    }
}

impl Post {
    fn read(stream: &TcpStream) -> Option<Self> {
        let mut stream = BufReader::new(stream);
        let lines = stream.by_ref().lines().map_while(Result::ok).take_while(|it| !it.is_empty());
        let header = |line: String| line.split_once(": ").map(|(a, b)| (a.into(), b.into()));
        let headers: HashMap<String, String> = lines.filter_map(header).collect();
        let mut body = vec![0; headers.get("content-length")?.parse().ok()?];
        stream.read_exact(&mut body).ok()?;
        Some(Self { headers, body: String::from_utf8(body).ok()?, at: Instant::now() })
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }
}

//! nginx with Nchan, where a lobby is a channel. It has no sessions, and passes bytes on unread.

use std::fs;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use bench_rig::http::{self, Response};
use bench_rig::{Audience, LOBBY_SIZE, Process, Signal, Usage};
use serde_json::json;
use tempfile::TempDir;

use crate::server::{Seat, Server};

#[derive(Debug)]
pub struct Nchan {
    process: Process,
    address: SocketAddr,
    _folder: TempDir,
}

impl Nchan {
    pub fn start(nginx: &Path, module: &Path, workers: u16, audience: Audience) -> Result<Self> {
        // nginx cannot pick a port itself.
        let address = SocketAddr::from((Ipv4Addr::LOCALHOST, spare_port::reserve()));
        // nginx closes idle connections once fewer than a sixteenth of its slots are free.
        let connections = audience.connections() * 9 / 8 + 256;
        let configuration = include_str!("nginx.conf")
            .replace("@module@", &std::path::absolute(module)?.to_string_lossy())
            .replace("@workers@", &workers.to_string())
            .replace("@connections@", &connections.to_string())
            .replace("@port@", &address.port().to_string());
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("nginx.conf"), configuration)?;
        let mut command = Command::new(nginx);
        command.current_dir(&folder).env_clear().args([
            "-p",
            ".",
            "-c",
            "nginx.conf",
            "-e",
            "stderr",
        ]);
        let mut process = Process::spawn("nginx", &mut command)?;
        process.last_signal = Signal::SIGTERM;
        let ready = http::get("/ready", "");
        process.wait_until(|_| http::call(&mut http::connect(address).ok()?, &ready).ok())?;
        Ok(Self { process, address, _folder: folder })
    }
}

impl Server for Nchan {
    fn usage(&self) -> Usage {
        self.process.usage()
    }

    fn address(&self) -> SocketAddr {
        self.address
    }

    fn seat(&self, audience: Audience) -> Result<Vec<Seat>> {
        let seat = |lobby| Seat { lobby, token: String::new(), cursor: String::new() };
        Ok((0..audience.players).map(|player| seat(player / LOBBY_SIZE)).collect())
    }

    fn poll_request(&self, seat: &Seat) -> String {
        let after = match seat.cursor.as_str() {
            "" => String::new(),
            cursor => format!("If-None-Match: {cursor}\r\n"),
        };
        http::get(&format!("/events?lobby={}", seat.lobby), &after)
    }

    fn chat_request(&self, seat: &Seat, text: &str) -> String {
        // This is the event that rejoin would make of it, so that both deliver as much.
        let event =
            json!({ "type": "chat", "player_id": 1000, "name": "Guest01000", "text": text });
        http::post(&format!("/chat?lobby={}", seat.lobby), "", &event.to_string())
    }

    fn cursor<'a>(&self, answer: &Response<'a>) -> Option<&'a str> {
        answer.header("etag")
    }
}

//! Asking a master for its games.

use bv2_babonet::{Address, Client, ClientEvent, Error, Network, Packet};
use bv2_wire::Message;
use bv2_wire::master::{FromMaster, Row, RowHost, ToMaster, VERSION};

use crate::screen::Context;

const MASTER_PORT: u16 = 10207;
/// As many as our own master sends.
const MOST_GAMES: usize = 1000;
const PATIENCE_SECONDS: f32 = 8.0;

#[derive(Debug)]
pub(super) struct Listed {
    pub row: Row,
    pub host: String,
    /// What it is joined by.
    pub address: String,
    /// That address is the origin's, on a guess that the game is the master's own.
    pub is_presumed_own: bool,
    pub ping_ms: Option<u16>,
}

#[derive(Debug, Default)]
pub(super) enum Progress {
    #[default]
    NoMaster,
    Asking(Box<Request>),
    Done,
    Failed(String),
}

#[derive(Debug)]
pub(super) struct Request {
    client: Client,
    master: Address,
    origin: Option<String>,
    /// How many of the announced rows are still to come.
    awaited: Option<usize>,
    seconds: f32,
}

#[derive(Debug, Default)]
pub(super) struct Listing {
    pub games: Vec<Listed>,
    pub progress: Progress,
}

impl Listing {
    pub fn ask(context: &Context) -> Self {
        let (own, launch) = (context.settings.master.trim(), &context.launch);
        let Some(master) = Some(own).filter(|own| !own.is_empty()).or(launch.master.as_deref())
        else {
            return Self::default();
        };
        // The origin leads only to the games of the master that it came with.
        let origin = launch.origin.clone().filter(|_| launch.master.as_deref() == Some(master));
        let progress = match Request::start(&context.network, master, origin) {
            Ok(request) => Progress::Asking(request.into()),
            Err(error) => Progress::Failed(error.to_string()),
        };
        Self { games: Vec::new(), progress }
    }

    pub fn update(&mut self, seconds: f32) {
        if let Progress::Asking(request) = &mut self.progress
            && let Some(outcome) = request.update(seconds, &mut self.games)
        {
            self.progress = outcome.map_or_else(Progress::Failed, |()| Progress::Done);
        }
    }
}

impl Request {
    fn start(network: &Network, text: &str, origin: Option<String>) -> Result<Self, Error> {
        let master = Address::parse(text, MASTER_PORT)?;
        let (question, mut payload) = (ToMaster::List { version: VERSION.into() }, Vec::new());
        question.encode(&mut payload);
        let mut client = network.connect(text, MASTER_PORT);
        client.send(&Packet::new(question.kind(), payload))?;
        Ok(Self { client, master, origin, awaited: None, seconds: 0.0 })
    }

    /// Gives the outcome once there is one.
    fn update(&mut self, seconds: f32, games: &mut Vec<Listed>) -> Option<Result<(), String>> {
        self.seconds += seconds;
        let event = self.client.update();
        while let Some(packet) = self.client.receive() {
            match (FromMaster::decode(packet.kind, &packet.payload), self.awaited) {
                (Ok(Some(FromMaster::Count { rows: ..0 })), _) => {
                    return Some(Err(format!(
                        "That list is not for version {VERSION} of the game."
                    )));
                }
                (Ok(Some(FromMaster::Count { rows })), _) => {
                    games.clear();
                    self.awaited = Some(MOST_GAMES.min(rows as usize));
                }
                (Ok(Some(FromMaster::Game { row })), Some(awaited @ 1..)) => {
                    games.push(self.locate(row, games.first()));
                    self.awaited = Some(awaited - 1);
                }
                // A row that makes no sense is left out, and is not waited for.
                (Err(_), Some(awaited @ 1..)) => self.awaited = Some(awaited - 1),
                _ => {}
            }
        }
        let failure = match event {
            _ if self.awaited == Some(0) => return Some(Ok(())),
            Some(ClientEvent::Failed(error) | ClientEvent::Closed(error)) => error,
            _ if self.seconds > PATIENCE_SECONDS => Error::TimedOut,
            _ => return None,
        };
        Some(Err(failure.to_string()))
    }

    fn locate(&self, row: Row, first: Option<&Listed>) -> Listed {
        let host = match row.host {
            RowHost::At(address) => address.to_string(),
            RowHost::Unstated => self.master.host().to_owned(),
        };
        // An HTTPS page may open a plain WebSocket only to loopback, so the origin is the only way to
        // any other game. It leads to the master's own, which are listed first, and to its cluster's.
        // Outside games look the same, so the guess is checked on arrival.
        let is_loopback = matches!(row.host, RowHost::At(address) if address.is_loopback());
        let is_own = host == self.master.host();
        let is_presumed_own = !is_own
            && self.origin.as_ref().is_some_and(|origin| origin.starts_with("wss:"))
            && (!is_loopback || first.is_none_or(|first| first.host == host));
        let address = match self.origin.as_ref().filter(|_| is_own || is_presumed_own) {
            Some(origin) => format!("{}/bv2/port/{}", origin.trim_end_matches('/'), row.port),
            None if host.contains(':') => format!("[{host}]:{}", row.port),
            None => format!("{host}:{}", row.port),
        };
        Listed { row, host, address, is_presumed_own, ping_ms: None }
    }
}

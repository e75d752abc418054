//! Asking a master for its games.

use std::net::SocketAddr;

use bv2_babonet::{Address, Client, ClientEvent, Error, Network, Packet};
use bv2_wire::Message;
use bv2_wire::master::{FromMaster, Row, RowHost, ToMaster, VERSION};

use crate::screen::Context;

const MASTER_PORT: u16 = 10207;
/// This is as many as our own master sends.
const MOST_GAMES: usize = 1000;
const PATIENCE_SECONDS: f32 = 8.0;

#[derive(Debug)]
pub(super) struct Listed {
    pub row: Row,
    pub host: String,
    /// The address at which it is joined.
    pub address: String,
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
    /// How many of the announced rows are still to come.
    awaited: Option<usize>,
    seconds: f32,
}

#[derive(Debug, Default)]
pub(super) struct Listing {
    pub games: Vec<Listed>,
    pub progress: Progress,
}

/// Adds a game, unless it is there already: a master may list one that is on the local network.
pub(super) fn add(games: &mut Vec<Listed>, game: Listed) {
    if games.len() < MOST_GAMES && games.iter().all(|other| other.address != game.address) {
        games.push(game);
    }
}

impl Listing {
    pub fn ask(context: &Context) -> Self {
        let (own, launch) = (context.settings.master.trim(), &context.launch);
        let Some(master) = Some(own).filter(|own| !own.is_empty()).or(launch.master.as_deref())
        else {
            return Self::default();
        };
        let progress = match Request::start(&context.network, master) {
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
    fn start(network: &Network, text: &str) -> Result<Self, Error> {
        let master = Address::parse(text, MASTER_PORT)?;
        let (question, mut payload) = (ToMaster::List { version: VERSION.into() }, Vec::new());
        question.encode(&mut payload);
        let mut client = network.connect(text, MASTER_PORT);
        client.send(&Packet::new(question.kind(), payload))?;
        Ok(Self { client, master, awaited: None, seconds: 0.0 })
    }

    /// Reads the master's rows, and returns the outcome once there is one.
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
                    self.awaited = Some(MOST_GAMES.min(rows as usize));
                }
                (Ok(Some(FromMaster::Game { row })), Some(awaited @ 1..)) => {
                    add(games, self.locate(row));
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

    /// Works out where a row's game is joined. A row that names a host is joined there and nowhere
    /// else, since a password may follow.
    fn locate(&self, row: Row) -> Listed {
        let (host, address) = match row.host {
            RowHost::At(host) => (host.to_string(), SocketAddr::from((host, row.port)).to_string()),
            RowHost::Unstated => (self.master.host().to_owned(), self.master.own_game(row.port)),
        };
        Listed { row, host, address, ping_ms: None }
    }
}

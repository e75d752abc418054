//! A connection to the list on port 28910.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use edge::{Peer, Rejection};
use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;
use tokio::sync::mpsc::Receiver;
use tokio::task::coop::consume_budget;
use tokio::time::{Instant, sleep_until, timeout};

use super::{GameSpy, tcp};
use crate::addresses::Vantage;
use crate::browser::{Browser, Change};
use crate::games::GameId;
use crate::listing::{Listing, readable};
use crate::wire::list::{self, ListRequest, Reply, Request, Salt, Subject};

const KEEP_ALIVE_INTERVAL: Duration = Duration::from_secs(60);
const LONGEST_SILENCE: Duration = Duration::from_secs(180);
/// A client that falls this far behind loses its connection.
const MAX_UNSENT_PUSHES: usize = 4096;
/// A long list is written in pieces of about this size, so that it takes little memory.
const PIECE_BYTES: usize = 64 << 10;
/// A filter looks at this many hosts at a time, and other tasks may get a turn in between.
pub(super) const HOSTS_PER_BATCH: usize = 32;

struct Connection {
    server: Arc<GameSpy>,
    stream: TcpStream,
    vantage: Vantage,
    unread: Vec<u8>,
    /// The SDK may send a message and close at once, so reading goes on when writing has failed.
    is_writable: bool,
}

/// A request for a list that has been accepted.
struct Accepted {
    game: GameId,
    browser: Browser,
    hosts: Option<Vec<Arc<Listing>>>,
    pushes: Option<Receiver<Change>>,
}

impl GameSpy {
    pub(super) async fn serve_list(
        self: Arc<Self>,
        stream: TcpStream,
        peer: Peer,
    ) -> Result<(), Rejection> {
        let vantage = self.vantage_of(&peer)?;
        tcp::limit_send_buffer(&stream);
        let mut connection =
            Connection { server: self, stream, vantage, unread: Vec::new(), is_writable: true };
        let request =
            timeout(connection.server.handshake_time, connection.read_request()).await??;
        let Request::List(request) = list::decode(&request).map_err(Rejection::because)? else {
            return Err(Rejection::because("its first request was not for a list"));
        };
        let accepted = connection.server.accept(&request, vantage, &peer);
        let banned = connection.server.until_banned([vantage.player]);
        match accepted {
            Ok(accepted) => tokio::select! {
                ending = connection.converse(accepted) => ending,
                () = banned => Ok(()),
            },
            Err(refusal) => connection.write(&refusal).await,
        }
    }

    /// The error is all that the client is to be sent.
    fn accept(
        &self,
        request: &ListRequest<'_>,
        vantage: Vantage,
        peer: &Peer,
    ) -> Result<Accepted, Vec<u8>> {
        if let Some(reason) = self.ban_reason(vantage.player) {
            return Err(list::refusal_in_clear(
                format!("Your address is banned. {reason}").trim_end(),
            ));
        }
        let [asking, listed] = self
            .admit_list(vantage, [request.asking_game, request.listed_game])
            .ok_or_else(|| list::refusal_in_clear("Too many requests from your address"))?;
        let unknown = |name| format!("This server does not know the game {}", readable(name));
        let Some(key) = asking.and_then(|game| self.games[game].keys.first()) else {
            let why = asking.map_or_else(
                || unknown(request.asking_game),
                |_| "This server has no key for this game".into(),
            );
            return Err(list::refusal_in_clear(&why));
        };
        let demands_token = listed.is_some_and(|game| self.games[game].query_token);
        let salt = Salt(rand::random(), rand::random());
        let mut reply = Reply::new(key.as_bytes(), request, salt, demands_token, vantage.player);
        let Some(game) = listed else {
            reply.refuse(&unknown(request.listed_game));
            return Err(reply.take());
        };

        let mut browser =
            Browser::new(reply, request, self.read_filter(request.filter, peer.address), vantage);
        let (mut hosts, mut pushes) = (None, None);
        match request.subject {
            Subject::Nothing => {}
            Subject::Groups => {
                self.groups(game).iter().for_each(|group| browser.list_group(group));
                hosts = Some(Vec::new());
            }
            Subject::Hosts => self.with_state(|state, _| {
                hosts = Some(state.master.hosts(game).cloned().collect());
                pushes = request
                    .wants_pushes
                    .then(|| state.browsers.entry(game).or_default().join(MAX_UNSENT_PUSHES));
            }),
        }
        Ok(Accepted { game, browser, hosts, pushes })
    }

    /// Counts a request for a list, and finds the games that it names, unless its address asks too often.
    pub(super) fn admit_list(
        &self,
        vantage: Vantage,
        names: [&[u8]; 2],
    ) -> Option<[Option<GameId>; 2]> {
        self.with_state(|state, now| {
            state.master.admits_list(vantage.player, now).then_some(())?;
            state.lists_served += 1;
            let first = state.master.game_named(names[0], now);
            Some([
                first,
                if names[0] == names[1] { first } else { state.master.game_named(names[1], now) },
            ])
        })
    }
}

impl Connection {
    async fn converse(
        &mut self,
        Accepted { game, mut browser, hosts, mut pushes }: Accepted,
    ) -> Result<(), Rejection> {
        if let Some(hosts) = hosts {
            self.send_hosts(&mut browser, hosts).await?;
        }
        let (mut heard_at, mut prodded_at) = (Instant::now(), Instant::now());
        loop {
            self.write(&browser.reply.take()).await?;
            let next_push = async {
                if let Some(pushes) = &mut pushes { pushes.recv().await } else { pending().await }
            };
            tokio::select! {
                read = self.read_request() => {
                    match read {
                        Ok(request) => self.answer(&request, game, &mut browser)?,
                        // Closing is the client's part, and most do not wait for what is on its way.
                        Err(Rejection::Left | Rejection::Io(_)) => return Ok(()),
                        Err(other) => return Err(other),
                    }
                    (heard_at, prodded_at) = (Instant::now(), Instant::now());
                }
                change = next_push => {
                    browser.push(&change.ok_or_else(|| Rejection::because("it fell behind the list's changes"))?);
                }
                () = sleep_until(prodded_at + KEEP_ALIVE_INTERVAL) => {
                    if heard_at.elapsed() >= LONGEST_SILENCE {
                        return Ok(());
                    }
                    browser.reply.add(&list::KEEP_ALIVE);
                    prodded_at = Instant::now();
                }
            }
        }
    }

    async fn send_hosts(
        &mut self,
        browser: &mut Browser,
        hosts: Vec<Arc<Listing>>,
    ) -> Result<(), Rejection> {
        for batch in hosts.chunks(HOSTS_PER_BATCH) {
            browser.list_hosts(batch);
            if browser.reply.unsent_bytes() >= PIECE_BYTES {
                self.write(&browser.reply.take()).await?;
            }
            consume_budget().await;
        }
        browser.reply.add(&list::END_OF_LIST);
        Ok(())
    }

    /// Acts on a request. Only the registry is asked, never an address that a
    /// client names.
    fn answer(&self, request: &[u8], game: GameId, browser: &mut Browser) -> Result<(), Rejection> {
        match list::decode(request).map_err(Rejection::because)? {
            Request::Details(address) => {
                let host = self
                    .server
                    .with_master(|master, _| master.host(game, address, self.vantage).cloned());
                browser.give_details(address, host.as_deref());
            }
            Request::Message(address, payload) => {
                self.server.with_master(|master, now| {
                    master.send_message(game, address, self.vantage, payload, now)
                });
            }
            // The SDK asks for one list on each connection.
            Request::List(_) | Request::Other => {}
        }
        Ok(())
    }

    /// Reads until a whole request is there. Nothing is lost if the future is dropped.
    async fn read_request(&mut self) -> Result<Vec<u8>, Rejection> {
        loop {
            if let Some(request) =
                list::take_request(&mut self.unread).map_err(Rejection::because)?
            {
                return Ok(request);
            }
            self.unread.reserve(list::MAX_REQUEST_BYTES / 4);
            if self.stream.read_buf(&mut self.unread).await? == 0 {
                return Err(Rejection::Left);
            }
        }
    }

    async fn write(&mut self, bytes: &[u8]) -> Result<(), Rejection> {
        if self.is_writable && !bytes.is_empty() {
            self.is_writable = tcp::write(&mut self.stream, bytes).await?.is_ok();
        }
        Ok(())
    }
}

//! A connection to the stats service on port 29920.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use edge::Rejection;
use lobby_core::Kind;
use lobby_core::api::ProfileId;
use lobby_core::nat::Key;
use lobby_service::{Directory, Error, GameLogin, Proven, ProvenScore, RecordKey, unix_time};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep, timeout};

use super::GameSpy;
use super::duplex::{DEAR, Duplex, Parting, TIME_TO_SIGN_IN};
use crate::master::random_letters;
use crate::stats::{Claim, Snapshot, merge, record_of, select};
use crate::venues::Venue;
use crate::wire::is_same_digest;
use crate::wire::stats::{self, Address, Request, frame, take_message};

/// The answers to a game's row of requests are held this long for the next of them.
const TIME_FOR_NEXT_IN_ROW: Duration = Duration::from_millis(500);
/// A host's connection forgets the player that it proved first beyond this.
const MAX_PROVEN: usize = 256;
/// A report has no answer, so its game would never repeat one that the database was not there for.
const REPORT_TRIES: usize = 24;
const REPORT_RETRY_INTERVAL: Duration = Duration::from_secs(5);

/// A game that has answered the challenge.
struct Reporter<'a> {
    server: &'a GameSpy,
    socket: &'a mut Duplex,
    game: String,
    venue: Venue,
    /// Players prove their passwords for this number.
    id: u32,
    /// With a match's own number, this names the match in the store.
    secret: u128,
    proven: Vec<Proven>,
}

impl GameSpy {
    pub(super) async fn serve_stats(
        self: Arc<Self>,
        stream: TcpStream,
        peer: edge::Peer,
    ) -> Result<(), Rejection> {
        let mut socket = Duplex::new(&self, stream, peer)?;
        let Err(parting) = self.converse_with_reporter(&mut socket).await;
        match parting {
            Parting::Broken(rejection) => return Err(rejection),
            Parting::Refused(why) => {
                socket.unsent.extend(frame(format!(r"\error\\err\0\errmsg\{why}").as_bytes()))
            }
            Parting::Done => {}
        }
        Box::pin(socket.close()).await
    }

    async fn converse_with_reporter(&self, socket: &mut Duplex) -> Result<Infallible, Parting> {
        let mut reporter = Box::pin(Reporter::greet(self, socket)).await?;
        loop {
            reporter.socket.finish_request(DEAR, self).await?;
            let message = reporter.socket.receive(take_message).await?;
            Box::pin(reporter.answer_row(message)).await?;
        }
    }
}

impl<'a> Reporter<'a> {
    async fn greet(server: &'a GameSpy, socket: &'a mut Duplex) -> Result<Self, Parting> {
        let challenge = random_letters(&mut rand::rng());
        socket.unsent.extend(stats::greeting(challenge));
        socket.flush().await?;
        let message = socket.receive_by(Instant::now() + TIME_TO_SIGN_IN, take_message).await?;
        let Request::Open { game, response } = stats::decode(&message) else {
            return Kind::Invalid.refuse("unreadable", "name the game first");
        };
        let Some(game) = server.with_master(|master, now| master.game_named(game, now)) else {
            return Kind::NotFound.refuse("no_such_title", "this server does not know that game");
        };
        let is_right = |key: &String| {
            is_same_digest(&stats::game_response(&challenge, key.as_bytes()), response)
        };
        if !server.games[game].keys.iter().any(is_right) {
            return Kind::Forbidden.refuse("wrong_key", "wrong key for this game");
        }
        let id = rand::random_range(1..=i32::MAX as u32);
        socket.unsent.extend(frame(format!(r"\lc\2\sesskey\{id}\proof\0\id\1").as_bytes()));
        let (venue, game) =
            (server.venues.of_game(game), server.games[game].name.to_ascii_lowercase());
        Ok(Self { server, socket, game, venue, id, secret: rand::random(), proven: Vec::new() })
    }

    /// Answers a request, and those that its game sends right after it and must get answered at once.
    async fn answer_row(&mut self, mut message: Vec<u8>) -> Result<(), Parting> {
        let row = self.venue.dialect.statistics_in_a_row();
        for _ in 0..row {
            let is_in_row =
                |at: Address| !at.is_writable && (0..row as i32 - 1).contains(&at.index);
            if !matches!(stats::decode(&message), Request::Read { at, .. } if is_in_row(at)) {
                break;
            }
            self.answer(&message).await;
            match timeout(TIME_FOR_NEXT_IN_ROW, self.socket.receive(take_message)).await {
                Ok(next) => message = next?,
                Err(_) => return Ok(()),
            }
        }
        self.answer(&message).await;
        Ok(())
    }

    async fn answer(&mut self, message: &[u8]) {
        let answer = match stats::decode(message) {
            Request::Prove { label, profile, response } => {
                match self.prove(profile, response).await {
                    Ok(proven) => {
                        self.proven.insert(0, proven);
                        self.proven.truncate(MAX_PROVEN);
                        frame(format!(r"\pauthr\{profile}\lid\{label}").as_bytes())
                    }
                    Err(why) => {
                        let why = why.to_string().replace('\\', "/");
                        frame(format!(r"\pauthr\-1\lid\{label}\errmsg\{why}").as_bytes())
                    }
                }
            }
            Request::FindByKey { label } => frame(format!(r"\getpidr\-1\lid\{label}").as_bytes()),
            Request::Read { at, keys, since } => match self.read(at, &keys).await {
                Ok((changed_at, _)) if (1..=since).contains(&changed_at) && at.is_writable => {
                    stats::read_answer(at, 2, changed_at, b"")
                }
                Ok((changed_at, data)) => stats::read_answer(at, 1, changed_at, &data),
                Err(_) => stats::read_answer(at, 0, 0, b""),
            },
            Request::Write { at, is_merge, data } => {
                let written = self.write(at, is_merge, data).await;
                stats::write_answer(
                    at,
                    written.inspect_err(|why| self.note("did not store a record", why)).ok(),
                )
            }
            Request::Report { number, snapshot } => return self.report(number, snapshot).await,
            Request::Open { .. } | Request::Other => return,
        };
        self.socket.unsent.extend(answer);
    }

    async fn prove(&self, profile: ProfileId, response: &[u8]) -> Result<Proven, Error> {
        let is_right =
            |password: &[u8]| is_same_digest(&stats::player_response(self.id, password), response);
        self.server
            .accounts
            .prove(self.socket.peer(), Directory::default(), GameLogin::Id(profile), is_right)
            .await
    }

    /// Returns when the record was changed, and its data.
    async fn read(&self, at: Address, keys: &[&[u8]]) -> Result<(i64, Vec<u8>), Error> {
        if !at.is_public {
            self.check_proven(at).await?;
        }
        if at.is_writable {
            let record = self.server.accounts.record(&self.key(at)).await?;
            return Ok((record.changed_at, select(record.data, keys, b"")));
        }
        let title = self.server.lobby.title(&self.venue.title.id)?;
        if at.index == 0 {
            title.freshen().await;
        }
        let stats = title.hub().ratings.stats(Some(at.profile));
        // An empty value would crash a game that expects a number.
        Ok(match self.venue.dialect.statistics(&stats, at.index.cast_unsigned()) {
            Some(numbers) => (unix_time(), select(record_of(&numbers), keys, b"0")),
            None => (0, select(Vec::new(), keys, b"")),
        })
    }

    async fn write(&self, at: Address, is_merge: bool, data: &[u8]) -> Result<i64, Error> {
        self.check_proven(at).await?;
        if !at.is_writable {
            return Kind::Forbidden.refuse("read_only", "only the service writes that record");
        }
        let change = |before: Vec<u8>| if is_merge { merge(&before, data) } else { data.into() };
        self.server.accounts.change_record(&self.key(at), change).await
    }

    async fn report(&self, number: i32, snapshot: &[u8]) {
        if self.venue.title.ranking.levels.is_empty() {
            return;
        }
        let id = Key((self.secret ^ u128::from(number.cast_unsigned())).to_be_bytes());
        let snapshot = Snapshot::read(snapshot, &self.venue);
        for _ in 0..REPORT_TRIES {
            match self.rate(id, &snapshot).await {
                Err(Error(why)) if why.code == "database" => sleep(REPORT_RETRY_INTERVAL).await,
                Err(why) => return self.note("did not rank a match", &why),
                Ok(reason) => {
                    return reason
                        .into_iter()
                        .for_each(|why| self.note("did not rank a match", &why));
                }
            }
        }
        self.note("may have lost a match", &"the database was away for too long");
    }

    /// Returns why the match does not count, if it does not.
    async fn rate(
        &self,
        id: Key,
        Snapshot { start, cheats, players }: &Snapshot,
    ) -> Result<Option<String>, Error> {
        let mut scores = Vec::new();
        for Claim { profile, response, name, points } in players {
            match self.prove(*profile, response).await {
                Ok(proven) => {
                    scores.push(ProvenScore { proven, name: name.clone(), points: points.clone() })
                }
                Err(why) if why.0.code == "database" => return Err(why),
                Err(why) => self.note(&format!("left profile {profile} out of a match"), &why),
            }
        }
        let title = &self.venue.title.id;
        Ok(self
            .server
            .accounts
            .report_match(title, id, (start.clone(), *cheats), scores)
            .await?
            .reason)
    }

    async fn check_proven(&self, at: Address) -> Result<(), Error> {
        match self.proven.iter().find(|it| it.profile.id == at.profile) {
            Some(proven) => self.server.accounts.check_still_proven(proven).await,
            None => Kind::Forbidden
                .refuse("not_proven", "that player has not proved their password here"),
        }
    }

    fn key(&self, at: Address) -> RecordKey {
        RecordKey {
            profile: at.profile,
            game: self.game.clone(),
            is_public: at.is_public,
            slot: at.index,
        }
    }

    /// The protocol has no room for a reason, so the log has it.
    fn note(&self, what: &str, why: &dyn std::fmt::Display) {
        self.server.note(self.socket.address, format_args!("{what} of {}: {why}", self.game));
    }
}

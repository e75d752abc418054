//! Signing on to chat: the cipher, a login, and a nick.

use lobby_core::Kind;
use lobby_core::api::ProfileId;
use lobby_core::hub::Chatter;
use lobby_core::room::Act;
use lobby_service::{Connection, Directory, Error, GameLogin, Proven};
use tokio::time::Instant;

use super::Client;
use crate::chat::{Login, Nick, Request};
use crate::master::random_letters;
use crate::presence::split_login;
use crate::server::duplex::{DEAR, Parting, TIME_TO_SIGN_IN};
use crate::wire::chat::{Cipher, take_line};
use crate::wire::{is_same_digest, md5};

const NICKS_TRIED: usize = 5;

/// What a client has said about itself.
#[derive(Default)]
pub(super) struct Arrival {
    proven: Option<Proven>,
    /// The profile in its user name, or 0, once it has given one.
    claimed: Option<ProfileId>,
    nick: Option<String>,
    has_named_game: bool,
}

impl Client {
    /// Also returns the arrival of a client that has named no game.
    pub(super) async fn sign_on(&mut self) -> Result<(Connection, Option<Box<Arrival>>), Parting> {
        let (mut arrival, deadline) = (Box::<Arrival>::default(), Instant::now() + TIME_TO_SIGN_IN);
        loop {
            let line = self.socket.receive_by(deadline, take_line).await?;
            let line = self.venue.title.text.decode(&line);
            self.note(Request::read(&line, &self.venue), &mut arrival).await?;
            if arrival.claimed.is_some()
                && let Some(wanted) = arrival.nick.take()
                && let Some(connection) = self.take_nick(&arrival, &wanted).await?
            {
                return Ok((connection, (!arrival.has_named_game).then_some(arrival)));
            }
            self.socket.finish_request(DEAR, &self.server).await?;
        }
    }

    /// Signs in under the `nick` or one like it, for a client that cannot be asked for another.
    pub(super) async fn sign_in_anyhow(
        &self,
        arrival: &Arrival,
        nick: Nick,
    ) -> Result<Connection, Error> {
        let mut outcome = self.sign_in(arrival, &nick).await;
        for _ in 0..NICKS_TRIED {
            if outcome.as_ref().is_err_and(is_nick_taken) {
                outcome = self.sign_in(arrival, &nick.numbered(rand::random(), &self.venue)).await;
            }
        }
        outcome
    }

    async fn note(&mut self, request: Request<'_>, arrival: &mut Arrival) -> Result<(), Parting> {
        match request {
            Request::Encrypt { game } if !arrival.has_named_game => {
                self.encrypt(game)?;
                arrival.has_named_game = true;
            }
            // An IRC client may send a password out of habit.
            Request::Choose { game } if !arrival.has_named_game => {
                if let Some(venue) = self.server.venues.named(game) {
                    (self.venue, arrival.has_named_game) = (venue, true);
                }
            }
            Request::LogIn { namespace, login, digest } => {
                arrival.proven = match self.log_in(namespace, login, digest).await {
                    Ok(proven) => {
                        self.lines().answer(
                            707,
                            format_args!("{} {}", proven.profile.account, proven.profile.id),
                        );
                        Some(proven)
                    }
                    Err(why) => {
                        self.lines().answer(708, format_args!(":{why}"));
                        None
                    }
                };
            }
            Request::Introduce { claimed } => {
                self.listener.is_person &= claimed.is_none();
                arrival.claimed = Some(claimed.unwrap_or(0));
            }
            Request::Nick(nick) => arrival.nick = Some(nick.into()),
            Request::Act(acts) if matches!(acts[..], [Act::Quit { .. }]) => {
                return Err(Parting::Done);
            }
            Request::Act(_) | Request::Ask(_) | Request::Join(_) => {
                self.lines().answer(451, ":sign on first")
            }
            other => {
                let address = self.socket.address;
                self.lines().answer_anybody(&other, address);
            }
        }
        Ok(())
    }

    fn encrypt(&mut self, name: &str) -> Result<(), Parting> {
        let server = &self.server;
        let game = server.with_master(|master, now| master.game_named(name.as_bytes(), now));
        let Some((game, key)) =
            game.and_then(|game| Some((game, server.games[game].keys.first()?)))
        else {
            return Kind::NotFound.refuse("no_such_title", "this server has no key for that game");
        };
        let challenges = [(); 2].map(|()| random_letters::<16>(&mut rand::rng()));
        let ciphers = challenges.map(|challenge| Cipher::new(&challenge, key.as_bytes()));
        self.venue = server.venues.of_game(game);
        let [incoming, outgoing] = challenges.each_ref().map(|it| it.escape_ascii());
        self.lines().answer(705, format_args!("{incoming} {outgoing}"));
        self.socket.start_ciphers(ciphers);
        self.listener.is_person = false;
        Ok(())
    }

    async fn log_in(
        &self,
        namespace: i32,
        login: Option<Login<'_>>,
        digest: &str,
    ) -> Result<Proven, Error> {
        let login = match login {
            Some(Login::UniqueNick(nick)) => GameLogin::UniqueNick(nick),
            Some(Login::Nick(login)) => {
                let (nick, email) = split_login(login);
                GameLogin::Nick(nick, email)
            }
            None => {
                return Kind::Invalid
                    .refuse("partner_token", "this server takes no partner's token");
            }
        };
        let is_right = |password: &[u8]| is_same_digest(&md5(&[password]), digest.as_bytes());
        self.server
            .accounts
            .prove(self.socket.peer(), Directory { partner: 0, namespace }, login, is_right)
            .await
    }

    /// Returns `None` if the client has been asked for another nick.
    async fn take_nick(
        &mut self,
        arrival: &Arrival,
        wanted: &str,
    ) -> Result<Option<Connection>, Parting> {
        if let (Some(Proven { profile, .. }), "*") = (&arrival.proven, wanted) {
            let own =
                if profile.unique_nick.is_empty() { &profile.nick } else { &profile.unique_nick };
            return Ok(Some(self.sign_in_anyhow(arrival, Nick::mended(own, &self.venue)).await?));
        }
        let Some(nick) = Nick::new(wanted, &self.venue) else {
            self.lines().refuse_nick(wanted);
            return Ok(None);
        };
        match self.sign_in(arrival, &nick).await {
            Err(refusal) if is_nick_taken(&refusal) => {
                self.lines().answer(433, format_args!("{} :{refusal}", nick.nick));
                Ok(None)
            }
            signed_in => Ok(Some(signed_in?)),
        }
    }

    /// Signs in under the nick, with another name in it if that is somebody else's.
    async fn sign_in(&self, arrival: &Arrival, nick: &Nick) -> Result<Connection, Error> {
        let mut outcome = self.sign_in_as(arrival, nick).await;
        for _ in 0..NICKS_TRIED {
            let name = match outcome.as_ref().map_err(|refusal| refusal.0.code) {
                Err("name_taken") => "Guest",
                Err("name_in_use") => &nick.name,
                _ => break,
            };
            let name = self.venue.title.text.numbered_name(name, rand::random_range(10..1000));
            outcome = self.sign_in_as(arrival, &nick.renamed(&name, &self.venue)).await;
        }
        outcome
    }

    async fn sign_in_as(
        &self,
        arrival: &Arrival,
        Nick { nick, name }: &Nick,
    ) -> Result<Connection, Error> {
        let chatter =
            Chatter { scope: self.venue.scope.clone(), nick: nick.clone(), ..Chatter::default() };
        let (peer, title, claimed) =
            (self.socket.peer(), &self.venue.title.id, arrival.claimed.unwrap_or(0));
        self.server
            .accounts
            .sign_in_chatter(peer, title, (name, chatter), arrival.proven.as_ref(), claimed)
            .await
    }
}

fn is_nick_taken(error: &Error) -> bool {
    error.0.code == "nick_taken"
}

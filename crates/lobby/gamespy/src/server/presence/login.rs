//! Registering and logging in.

use lobby_core::Kind;
use lobby_core::hub::Activity;
use lobby_service::{Directory, GameLogin, Registered};
use tokio::time::Instant;

use super::Buddy;
use crate::master::random_letters;
use crate::presence::{
    BuddyList, Client, Login, Name, Registration, Request, Sight, error_code, split_login, status,
};
use crate::server::GameSpy;
use crate::server::duplex::{DEAR, Duplex, Parting, TIME_TO_SIGN_IN};
use crate::wire::is_same_digest;
use crate::wire::presence::{Fields, Reply};

/// All that belongs to a login has this id.
const LOGIN_ID: i32 = 1;

impl<'a> Buddy<'a> {
    /// Answers a refusal itself, since a game hears of one only if it has the login's id.
    pub(super) async fn log_in(
        server: &'a GameSpy,
        socket: &'a mut Duplex,
    ) -> Result<Self, Parting> {
        let (challenge, deadline) =
            (random_letters::<10>(&mut rand::rng()), Instant::now() + TIME_TO_SIGN_IN);
        Reply::new("lc", 1)
            .with("challenge", challenge.escape_ascii())
            .with("id", LOGIN_ID)
            .send(&mut socket.unsent);
        loop {
            socket.finish_request(DEAR, server).await?;
            let fields = socket.receive_by(deadline, Fields::take).await;
            let fields = fields.map_err(|parting| refuse(b"login", parting, socket))?;
            let outcome = match Request::read(&fields) {
                Ok(Request::LogIn(login)) => {
                    return Self::enter(server, socket, &login, &challenge).await;
                }
                Ok(Request::Register(registration)) => register(server, socket, registration).await,
                // The SDK may send its keep-alive before it has read our greeting.
                Ok(Request::Nothing) => Ok(()),
                Ok(_) => Kind::SignedOut.refuse("not_logged_in", "log in first"),
                Err(refusal) => Err(refusal.into()),
            };
            outcome.map_err(|parting| refuse(fields.command(), parting, socket))?;
        }
    }

    async fn enter(
        server: &'a GameSpy,
        socket: &'a mut Duplex,
        login: &Login,
        challenge: &[u8],
    ) -> Result<Self, Parting> {
        let (peer, client, mut proof) = (socket.peer(), &login.client, String::new());
        let venue = server.venues.of_login(client.product, &client.game);
        let sign_in = async {
            let name = match &login.name {
                Name::UniqueNick(nick) => GameLogin::UniqueNick(nick),
                Name::User(user) => {
                    let (nick, email) = split_login(user);
                    GameLogin::Nick(nick, email)
                }
            };
            let is_right = |password: &[u8]| {
                let response;
                [response, proof] = login.digests(password, challenge);
                is_same_digest(&response, &login.response)
            };
            let proven = server.accounts.prove(peer, directory(client), name, is_right).await?;
            let activity = Activity {
                scope: venue.scope.clone(),
                code: status::ONLINE,
                ..Activity::default()
            };
            let connection =
                server.accounts.sign_in_buddy(peer, &venue.title.id, &proven, activity).await?;
            Ok((connection.player.blocked().await?, proven, connection))
        };
        let (blocked, proven, mut connection) =
            sign_in.await.map_err(|parting| refuse(b"login", parting, socket))?;
        server.note_product(client);

        let (me, profile, unsent) = (connection.player.id(), &proven.profile, &mut socket.unsent);
        let list = connection.read(None, |mail, hub| {
            let key = hub.player(me).map_or(0, |me| me.session_key());
            let reply =
                Reply::new("lc", 2).with("id", LOGIN_ID).with("sesskey", key).with("proof", proof);
            let reply = reply.with("userid", profile.account).with("profileid", profile.id);
            let unique_nick = Some(&profile.unique_nick).filter(|it| !it.is_empty());
            unique_nick
                .into_iter()
                .fold(reply, |reply, nick| reply.with("uniquenick", nick))
                .send(unsent);
            let sight = Sight { hub, me, venue: &venue, shows_addresses: server.shows_addresses };
            let mut list = BuddyList::open(login.revision, login.quiet, &blocked, sight, unsent);
            mail.iter().for_each(|letter| list.hear(&letter.event, sight, unsent));
            list
        });
        let list = list.map_err(|error| refuse(b"login", error.into(), socket))?;
        Ok(Self { server, socket, venue, proven, connection, list })
    }
}

impl GameSpy {
    /// Shows the operator a product that no game is known by, since an old game names nothing else.
    fn note_product(&self, Client { product, game, .. }: &Client) {
        if self.games.of_product(*product).is_none() {
            let label = if game.is_empty() {
                format!("product {product}")
            } else {
                format!("product {product} ({game})")
            };
            self.with_master(|master, now| master.note_unknown(label.as_bytes(), now));
        }
    }
}

pub(in crate::server) fn directory(client: &Client) -> Directory {
    Directory { partner: client.partner, namespace: client.namespace }
}

async fn register(
    server: &GameSpy,
    socket: &mut Duplex,
    registration: Registration,
) -> Result<(), Parting> {
    match server.register(socket.peer(), &registration).await? {
        Registered::New(profile) => {
            let reply =
                Reply::new("nur", "").with("userid", profile.account).with("profileid", profile.id);
            reply.with("id", LOGIN_ID).send(&mut socket.unsent);
            Ok(())
        }
        Registered::Before(profile) => {
            let (code, why) = (error_code(b"newuser", "nick_taken"), "this profile exists already");
            Reply::error(code, true, Some(LOGIN_ID), why)
                .with("pid", profile.id)
                .send(&mut socket.unsent);
            Err(Parting::Done)
        }
    }
}

fn refuse(command: &[u8], parting: Parting, socket: &mut Duplex) -> Parting {
    let Parting::Refused(why) = parting else { return parting };
    Reply::error(error_code(command, why.code), true, Some(LOGIN_ID), &why.message)
        .send(&mut socket.unsent);
    Parting::Done
}

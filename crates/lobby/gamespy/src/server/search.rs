//! A connection to search on port 29901, which carries one question. A game reads these answers in
//! order, so none may have a field more than it expects.

use std::sync::Arc;

use edge::Rejection;
use lobby_core::Kind;
use lobby_core::api::ProfileId;
use lobby_service::{Directory, Error, GameLogin, GameLookup, GameProfile, Peer, Registered};
use tokio::net::TcpStream;
use tokio::time::Instant;

use super::GameSpy;
use super::duplex::{Duplex, Parting, TIME_TO_SIGN_IN};
use super::presence::directory;
use crate::presence::{Registration, Search, error_code};
use crate::wire::presence::{Fields, MAX_NICK_BYTES, Reply, cut};

impl GameSpy {
    pub(super) async fn serve_search(
        self: Arc<Self>,
        stream: TcpStream,
        peer: edge::Peer,
    ) -> Result<(), Rejection> {
        let mut socket = Duplex::new(&self, stream, peer)?;
        let answer = async {
            let fields = socket.receive_by(Instant::now() + TIME_TO_SIGN_IN, Fields::take).await?;
            let Some((client, search)) = Search::read(&fields) else {
                return Kind::Invalid.refuse("unreadable", "this server does not know that search");
            };
            Ok(self.search(socket.peer(), directory(&client), search).await?)
        };
        match answer.await {
            Ok(reply) => reply.send(&mut socket.unsent),
            Err(Parting::Refused(why)) => {
                Reply::error(error_code(b"", why.code), true, None, &why.message)
                    .send(&mut socket.unsent)
            }
            Err(Parting::Broken(rejection)) => return Err(rejection),
            Err(Parting::Done) => {}
        }
        socket.close().await
    }

    pub(super) async fn register(
        &self,
        peer: Peer,
        it: &Registration,
    ) -> Result<Registered, Error> {
        let names = [&*it.email, &it.nick, &it.unique_nick];
        self.accounts.register(peer, directory(&it.client), names, &it.password).await
    }

    async fn search(
        &self,
        peer: Peer,
        directory: Directory,
        search: Search,
    ) -> Result<Reply, Error> {
        let accounts = &self.accounts;
        let outcome = |name, command, code| Reply::new(name, error_code(command, code));
        Ok(match search {
            Search::IsRegistered { email } => {
                Reply::new("vr", u8::from(accounts.is_registered(peer, directory, &email).await?))
            }
            Search::Nicks { email, password, knows_namespaces } => {
                let profiles = match accounts
                    .prove(peer, directory, GameLogin::Email(&email), |it| it == password)
                    .await
                {
                    Ok(proven) => accounts.siblings(&proven).await?,
                    Err(Error(why)) if matches!(why.code, "wrong_password" | "no_such_email") => {
                        Vec::new()
                    }
                    Err(other) => return Err(other),
                };
                let add = |reply: Reply, it: GameProfile| match reply.with("nick", it.nick) {
                    reply if knows_namespaces => reply.with("uniquenick", it.unique_nick),
                    reply => reply,
                };
                profiles.into_iter().fold(Reply::new("nr", 0), add).with("ndone", "")
            }
            Search::Check { nick, email, password } => {
                match accounts
                    .prove(peer, directory, GameLogin::Nick(&nick, &email), |it| it == password)
                    .await
                {
                    Ok(proven) => Reply::new("cur", 0).with("pid", proven.profile.id),
                    Err(Error(why)) => outcome("cur", &b"check"[..], why.code),
                }
            }
            Search::Register(registration) => match self.register(peer, &registration).await {
                Ok(Registered::New(profile)) => Reply::new("nur", 0).with("pid", profile.id),
                Ok(Registered::Before(profile)) => {
                    outcome("nur", b"newuser", "nick_taken").with("pid", profile.id)
                }
                Err(Error(why)) => outcome("nur", b"newuser", why.code),
            },
            Search::Profiles { nick, unique_nick, namespaces } => {
                let mut reply = Reply::default();
                for namespace in namespaces {
                    let lookup = if unique_nick.is_empty() {
                        GameLookup::Nick(&nick)
                    } else {
                        GameLookup::UniqueNick(&unique_nick)
                    };
                    let found =
                        accounts.search(peer, Directory { namespace, ..directory }, lookup).await?;
                    for it in found
                        .into_iter()
                        .filter(|it| nick.is_empty() || it.nick.eq_ignore_ascii_case(&nick))
                    {
                        reply = reply
                            .with("bsr", it.id)
                            .with("nick", it.nick)
                            .with("uniquenick", it.unique_nick)
                            .with("namespaceid", namespace);
                    }
                }
                reply.with("bsrdone", "").with("more", 0)
            }
            Search::Followers { profile, session_key, among } => {
                self.list_followers(peer, directory, (profile, session_key), among).await?
            }
            Search::Suggestions(wanted) => {
                let nicks = accounts.suggest_unique_nicks(peer, directory, &wanted).await?;
                nicks
                    .iter()
                    .fold(Reply::new("us", nicks.len()), |reply, it| reply.with("nick", it))
                    .with("usdone", "")
            }
            Search::Players => Reply::new("psrdone", ""),
        })
    }

    async fn list_followers(
        &self,
        peer: Peer,
        directory: Directory,
        (profile, session_key): (ProfileId, u32),
        among: Option<Vec<ProfileId>>,
    ) -> Result<Reply, Error> {
        let (title, followers) = self.accounts.followers(peer, profile, session_key).await?;
        let (first, last) =
            if among.is_some() { ("otherslist", "oldone") } else { ("others", "odone") };
        let mut reply = Reply::new(first, "");
        for id in followers.into_iter().filter(|id| among.as_ref().is_none_or(|it| it.contains(id)))
        {
            let [nick, unique_nick] = self.accounts.nicks_of(directory, title, id).await?;
            reply = reply.with("o", id);
            if among.is_none() {
                reply = reply.with("nick", cut(&nick, MAX_NICK_BYTES));
            }
            reply = reply.with("uniquenick", unique_nick);
        }
        Ok(reply.with(last, ""))
    }
}

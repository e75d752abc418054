//! Lays events and replies out for C.

use std::any::Any;
use std::ffi::c_char;
use std::ptr;

use serde_json::Value;

use super::records::*;
use crate::{Error, Reply, api};

/// `tag` says which member is set: `signed_in` for `SIGNED_IN`, and so on. Ignore a tag that you do
/// not know.
#[repr(C)]
#[allow(dead_code, reason = "C reads the fields")]
pub enum Event {
    /// A request with nothing to say has succeeded.
    Done,
    Failed(Failure),
    /// The profile's id.
    ProfileCreated(u32),
    /// All that the service stores about the profile, as JSON for the player to keep.
    ProfileExported(*const c_char),
    SignedIn(SignInDetails),
    Lobbies(List<Room>),
    /// Replaces the lobby's players: on joining, and after events were lost.
    Players(List<Player>),
    Games(List<Game>),
    /// The hosted game's id.
    Hosting(u32),
    /// The join has found a path to the host.
    Connected(Path),
    /// Replaces the homies: on request, and after events were lost.
    Homies(List<Homie>),
    /// The match's id, of at most 32 bytes.
    MatchStarted(*const c_char),
    Verdict(Verdict),
    Stats(Stats),
    /// Somebody is in the lobby. They may be listed already.
    PlayerJoined(Player),
    PlayerLeft(Who),
    /// Somebody has spoken. The player's own lines come back too.
    Chat(Chat),
    HomieStatus(Homie),
    /// Somebody is joining the hosted game. Their first game datagram shows the path they chose.
    Visitor(Who),
    /// The service refused the repeated report, so the hosted game is no longer listed.
    Unlisted(Failure),
    /// The player was signed out without asking to be. This comes once, and the game may sign in
    /// again.
    Lost(Failure),
    /// Replaces the followers and requests: on request, and after events were lost.
    Followers(Followers),
    /// Somebody would like the player as a homie. It comes again at each sign-in until it is answered.
    HomieRequest(Contact),
    /// Somebody has the player as a homie, without the player having answered a request.
    NewFollower(Contact),
    /// The profile id of a homie who has left the list without the player removing them.
    HomieRemoved(u32),
}

/// Owns the text and the arrays that one event points to.
#[derive(Default)]
pub struct Arena(Vec<Box<dyn Any>>);

impl Arena {
    /// Returns the event with its ticket, or 0.
    pub fn event(&mut self, event: crate::Event) -> (u64, Event) {
        use crate::Event as E;
        let news = match event {
            E::Finished(ticket, Ok(reply)) => return (ticket.0, self.reply(reply)),
            E::Finished(ticket, Err(error)) => {
                return (ticket.0, Event::Failed(self.failure(error)));
            }
            E::PlayerJoined(player) => Event::PlayerJoined(self.player(player)),
            E::PlayerLeft { id, name } => Event::PlayerLeft(self.who(id, &name)),
            E::Chat { player_id, name, text } => {
                Event::Chat(Chat { player_id, name: self.text(&name), text: self.text(&text) })
            }
            E::HomieStatus(homie) => Event::HomieStatus(self.homie(homie)),
            E::HomieRemoved(profile_id) => Event::HomieRemoved(profile_id),
            E::HomieRequest(contact) => Event::HomieRequest(self.contact(contact)),
            E::NewFollower(contact) => Event::NewFollower(self.contact(contact)),
            E::Players(players) => self.reply(Reply::Players(players)),
            E::Homies(homies) => self.reply(Reply::Homies(homies)),
            E::Followers(lists) => self.reply(Reply::Followers(lists)),
            E::Games(games) => self.reply(Reply::Games(games)),
            E::Visitor { player_id, name } => Event::Visitor(self.who(player_id, &name)),
            E::Unlisted(error) => Event::Unlisted(self.failure(error)),
            E::Lost(error) => Event::Lost(self.failure(error)),
        };
        (0, news)
    }

    fn reply(&mut self, reply: Reply) -> Event {
        match reply {
            Reply::Done => Event::Done,
            Reply::ProfileCreated(id) => Event::ProfileCreated(id),
            Reply::ProfileExported(json) => Event::ProfileExported(self.text(&json)),
            Reply::SignedIn { player_id, profile_id, motd } => Event::SignedIn(SignInDetails {
                player_id,
                profile_id: profile_id.unwrap_or(0),
                motd: self.text(&motd),
            }),
            Reply::Lobbies(lobbies) => Event::Lobbies(self.list(lobbies, Self::room)),
            Reply::Players(players) => Event::Players(self.list(players, Self::player)),
            Reply::Games(games) => Event::Games(self.list(games, Self::game)),
            Reply::Homies(homies) => Event::Homies(self.list(homies, Self::homie)),
            Reply::Followers(lists) => Event::Followers(Followers {
                followers: self.list(lists.followers, Self::contact),
                requests: self.list(lists.requests, Self::contact),
                asked: self.list(lists.asked, Self::contact),
                blocked: self.list(lists.blocked, Self::contact),
            }),
            Reply::Hosting(game) => Event::Hosting(game),
            Reply::Connected(crate::Path { address, relayed }) => {
                Event::Connected(Path { address: address.into(), relayed })
            }
            Reply::MatchStarted(id) => Event::MatchStarted(self.text(&id)),
            Reply::Verdict(api::Verdict { ranked, reason }) => {
                Event::Verdict(Verdict { ranked, reason: self.text(&reason.unwrap_or_default()) })
            }
            Reply::Stats(api::Stats { rating, rank, games, levels }) => {
                Event::Stats(Stats { rating, rank, games, levels: self.list(levels, Self::level) })
            }
        }
    }

    fn who(&mut self, player_id: u32, name: &str) -> Who {
        Who { player_id, name: self.text(name) }
    }

    fn contact(&mut self, api::Contact { profile_id, name }: api::Contact) -> Contact {
        Contact { profile_id, name: self.text(&name) }
    }

    fn level(&mut self, api::LevelStats { level, points }: api::LevelStats) -> LevelStats {
        let [score, combo] = lobby_thug::MEASURES.map(|id| points.get(id).copied().unwrap_or(0));
        LevelStats { level: self.text(&level), score, combo }
    }

    fn failure(&mut self, error: Error) -> Failure {
        let code = self.text(if let Error::Refused { code, .. } = &error { code } else { "" });
        Failure { code, message: self.text(&error.to_string()), status: error.into() }
    }

    fn room(&mut self, lobby: api::Lobby) -> Room {
        Room {
            id: lobby.id,
            name: self.text(&lobby.name),
            players: lobby.players,
            games: lobby.games,
            max_players: lobby.max_players,
            max_games: lobby.max_games,
            min_rating: lobby.min_rating,
            max_rating: lobby.max_rating,
            official: lobby.official,
        }
    }

    fn player(&mut self, api::Player { id, name, rating, profile_id }: api::Player) -> Player {
        Player { id, profile_id: profile_id.unwrap_or(0), name: self.text(&name), rating }
    }

    fn game(&mut self, game: api::Game) -> Game {
        Game {
            id: game.id,
            name: self.text(&game.name),
            mode: self.text(&game.mode),
            level: self.text(&game.level),
            max_players: game.max_players,
            ranked: game.ranked,
            players: self.list(game.players, |arena, player| GamePlayer {
                name: arena.text(&player.name),
                rating: player.rating,
            }),
            keys: self.list(game.keys, Self::key),
        }
    }

    fn key(&mut self, (name, value): (String, Value)) -> Key {
        let (text, number) = match (value.as_i64(), value.as_str()) {
            (Some(number), _) => (ptr::null(), number),
            (None, Some(text)) => (self.text(text), 0),
            (None, None) => (self.text(&value.to_string()), 0),
        };
        Key { name: self.text(&name), text, number }
    }

    fn homie(&mut self, homie: api::Homie) -> Homie {
        Homie {
            profile_id: homie.profile_id,
            name: self.text(&homie.name),
            presence: match homie.status {
                api::Status::Offline => Presence::Offline,
                api::Status::Online => Presence::Online,
                api::Status::Chatting => Presence::Chatting,
                api::Status::Hosting => Presence::Hosting,
                api::Status::Playing => Presence::Playing,
                api::Status::Observing => Presence::Observing,
            },
            game: homie.game.unwrap_or(0),
            game_name: self.text(&homie.game_name.unwrap_or_default()),
            lobby: homie.lobby.unwrap_or(0),
            lobby_name: self.text(&homie.lobby_name.unwrap_or_default()),
        }
    }

    fn text(&mut self, text: &str) -> *const c_char {
        self.keep(text.bytes().chain([0]).collect()).cast()
    }

    fn list<T, C: 'static>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        convert: impl Fn(&mut Self, T) -> C,
    ) -> List<C> {
        let items: Vec<C> = items.into_iter().map(|item| convert(self, item)).collect();
        List { count: items.len(), items: self.keep(items) }
    }

    fn keep<T: 'static>(&mut self, items: Vec<T>) -> *const T {
        let pointer = items.as_ptr();
        self.0.push(Box::new(items));
        pointer
    }
}

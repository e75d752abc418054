//! A game's lobbies as its list of groups shows them.

use std::collections::HashMap;
use std::sync::Arc;

use lobby_core::api::{self, LobbyId};

use crate::games::Lobby;
use crate::keys::Keys;
use crate::listing::{Listing, parse};

/// Games show a lobby as full when it has this many people, so a game's own lobbies name a high number.
pub(crate) const ROOM_FOR: u32 = 200;

/// One lobby.
#[derive(Debug)]
pub struct Group {
    /// The number that hosts report as their `groupid`.
    pub id: LobbyId,
    /// Its fields.
    pub keys: Keys,
}

/// How many hosts each lobby has, and how many players those have.
#[derive(Debug)]
pub struct Census(HashMap<LobbyId, [u32; 2]>);

impl Census {
    /// Counts the hosts of one game.
    pub fn of(hosts: &[Arc<Listing>]) -> Self {
        let mut counts = HashMap::<_, [u32; 2]>::new();
        for host in hosts {
            let [hosts, players] =
                counts.entry(parse(host.keys.value("groupid")).unwrap_or(0)).or_default();
            (*hosts, *players) = (*hosts + 1, *players + host.players());
        }
        Self(counts)
    }

    /// Describes one of the game's own lobbies, in whose room so many are `waiting`.
    pub fn own_group(&self, Lobby { id, name, keys }: &Lobby, waiting: u32) -> Group {
        let usual = [("numwaiting", waiting), ("maxwaiting", ROOM_FOR), ("maxplayers", ROOM_FOR)];
        self.group(*id, name, keys.iter().map(|(name, value)| (&**name, value.clone())), &usual)
    }

    /// Describes a lobby of one of the lobby service's titles, in the fields that Tony Hawk's games
    /// read. They take `maxwaiting` for the limit on games.
    pub fn title_group(&self, lobby: &api::Lobby) -> Group {
        let numbers = [
            ("numwaiting", lobby.players),
            ("maxwaiting", lobby.max_games),
            ("maxplayers", lobby.max_players),
            ("minrating", lobby.min_rating),
            ("maxrating", lobby.max_rating),
            ("neversoft", lobby.official.into()),
        ];
        self.group(lobby.id, &lobby.name, [], &numbers)
    }

    fn group<'a>(
        &self,
        id: LobbyId,
        name: &str,
        chosen: impl IntoIterator<Item = (&'a str, String)>,
        numbers: &[(&'a str, u32)],
    ) -> Group {
        let [hosts, players] = self.0.get(&id).copied().unwrap_or_default();
        let as_text = |(name, number): (&'a str, u32)| (name, number.to_string());
        let counted =
            [("groupid", id), ("numservers", hosts), ("numplayers", players)].map(as_text);
        let fields = counted.into_iter().chain([("hostname", name.to_owned())]).chain(chosen);
        let fields = fields.chain(numbers.iter().copied().chain([("password", 0)]).map(as_text));
        // Games of that time show text in the code page of Windows.
        let fields: Vec<_> = fields
            .map(|(name, value)| (name, encoding_rs::WINDOWS_1252.encode(&value).0.into_owned()))
            .collect();
        Group {
            id,
            keys: Keys::without_rows(
                fields.iter().map(|(name, value)| (name.as_bytes(), &**value)),
            ),
        }
    }
}

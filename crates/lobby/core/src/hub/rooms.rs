//! What chatters do to rooms: entering, leaving, and an operator's changes.

use std::time::Duration;

use super::chatters::no_such_player;
use super::state::{Hub, Lobby, ScopedName};
use crate::api::{LobbyId, PlayerId};
use crate::event::Event;
use crate::room::{Act, Change, Charter, Handle, Keys, Owner, Place, Room, Seat};
use crate::title::{LobbyRules, MAX_NUMBER};
use crate::{Kind, Result};

const MAX_ROOMS_PER_PLAYER: usize = 10;
const MAX_BANS: usize = 64;
/// A room forgets its oldest invitation beyond this.
const MAX_INVITATIONS: usize = 64;

impl Hub {
    /// Finds a room as the players of one `scope` name it.
    pub fn room(&self, scope: &str, place: &Place) -> Option<&Lobby> {
        match place {
            Place::Lobby(id) => self.title_lobby(*id).ok(),
            Place::Room(name) => {
                self.lobbies.get(self.index.rooms.get(&ScopedName::new(scope, name))?)
            }
        }
    }

    /// Lists the rooms that a player is in.
    pub fn rooms_of(&self, id: PlayerId) -> impl Iterator<Item = &Lobby> {
        self.players
            .get(&id)
            .into_iter()
            .flat_map(|it| &it.lobbies)
            .filter_map(|it| self.lobbies.get(it))
    }

    /// Returns a room that the chatter is in, and their standing there.
    pub fn seat(&self, id: PlayerId, place: &Place) -> Result<(&Lobby, &Seat)> {
        let lobby = self.room(self.player(id)?.scope(), place);
        let seat = lobby.and_then(|lobby| Some((lobby, lobby.room.seats.get(&id)?)));
        seat.ok_or_else(|| Kind::Conflict.because("not_in_lobby", "you are not in that room"))
    }

    pub(super) fn enter_room(
        &mut self,
        id: PlayerId,
        place: Place,
        password: &str,
        charter: Charter,
        rating: u32,
    ) -> Result<()> {
        let player = self.player(id)?;
        let (lobby, scope) = (self.room(player.scope(), &place), player.scope().to_owned());
        if lobby.is_some_and(|lobby| lobby.members.contains(&id)) {
            return Ok(());
        }
        if player.lobbies.len() >= MAX_ROOMS_PER_PLAYER {
            let why = format!("you are in {MAX_ROOMS_PER_PLAYER} rooms, which is the limit");
            return Kind::Conflict.refuse("too_many_lobbies", why);
        }
        let lobby = match (lobby, place) {
            (None, Place::Lobby(missing)) => self.title_lobby(missing)?.rules.id,
            (None, Place::Room(name)) => {
                self.open_room(Room { name, scope, charter, ..Room::default() })
            }
            (Some(lobby), _) => {
                check_door(&lobby.room, &self.handle(id)?, password)?;
                self.check_entry(id, lobby, rating)?;
                lobby.rules.id
            }
        };
        self.room_mut(lobby).invited.retain(|&guest| guest != id);
        self.step_in(id, lobby, rating)
    }

    pub(super) fn leave_room(&mut self, id: PlayerId, place: &Place, why: String) -> Result<()> {
        self.walk_out(id, self.seat(id, place)?.0.rules.id, why);
        self.announce(id);
        Ok(())
    }

    pub(super) fn set_topic(
        &mut self,
        id: PlayerId,
        place: &Place,
        text: &str,
        now: Duration,
    ) -> Result<()> {
        let ((lobby, place), text) = (self.ruled_by(id, place)?, self.remark(id, text, now));
        self.room_mut(lobby).topic.clone_from(&text);
        self.tell_room(lobby, self.handle(id)?, Act::SetTopic { place, text });
        Ok(())
    }

    pub(super) fn change_room(
        &mut self,
        id: PlayerId,
        place: &Place,
        mut change: Change,
    ) -> Result<()> {
        let (lobby, place) = self.ruled_by(id, place)?;
        match &mut change {
            Change::Operator(nick, is_on) => self.seat_of(nick, id, lobby)?.is_operator = *is_on,
            Change::Voice(nick, is_on) => self.seat_of(nick, id, lobby)?.has_voice = *is_on,
            Change::Flag(flag, true) => _ = self.room_mut(lobby).flags.insert(*flag),
            Change::Flag(flag, false) => _ = self.room_mut(lobby).flags.remove(flag),
            Change::Limit(limit) => self.room_mut(lobby).limit = *limit,
            Change::Password(password) => self.room_mut(lobby).password.clone_from(password),
            Change::Ban(pattern, is_on) => {
                let bans = &mut self.room_mut(lobby).bans;
                bans.retain(|other| !other.eq_ignore_ascii_case(pattern));
                if *is_on && bans.len() >= MAX_BANS {
                    let why = format!("this room has {MAX_BANS} bans, which is the limit");
                    return Kind::Conflict.refuse("too_many_bans", why);
                }
                bans.extend(is_on.then(|| pattern.clone()));
            }
        }
        self.tell_room(lobby, self.handle(id)?, Act::Change { place, change });
        Ok(())
    }

    pub(super) fn kick(
        &mut self,
        id: PlayerId,
        place: &Place,
        nick: &str,
        why: String,
    ) -> Result<()> {
        let (lobby, place) = self.ruled_by(id, place)?;
        let Handle { id: member, nick, .. } = self.find_member(nick, id, lobby)?;
        self.tell_room(lobby, self.handle(id)?, Act::Kick { place, nick, why });
        self.unseat(member, lobby);
        Ok(())
    }

    /// An invitation shows on the guest's screen, so it counts as a line of chat.
    pub(super) fn invite(
        &mut self,
        id: PlayerId,
        place: &Place,
        nick: &str,
        now: Duration,
    ) -> Result<()> {
        let Handle { id: guest, nick, .. } = self.find_chatter(id, nick)?;
        let (lobby, seat) = self.seat(id, place)?;
        let (lobby, place, opens_door) = (lobby.rules.id, lobby.place(), seat.is_operator);
        self.allow_line(id, now)?;
        if opens_door {
            let invited = &mut self.room_mut(lobby).invited;
            invited.insert(0, guest);
            invited.truncate(MAX_INVITATIONS);
        }
        self.tell(guest, Event::Acted { by: self.handle(id)?, act: Act::Invite { place, nick } });
        Ok(())
    }

    pub(super) fn set_keys(
        &mut self,
        id: PlayerId,
        owner: Owner,
        mut pairs: Vec<(String, String)>,
    ) -> Result<()> {
        let by = self.handle(id)?;
        let (lobby, owner) = match owner {
            Owner::Me => return self.chatter_mut(id)?.keys.set(&pairs),
            Owner::Room(place) => {
                let (lobby, place) = self.ruled_by(id, &place)?;
                self.room_mut(lobby).keys.set(&pairs)?;
                (lobby, Owner::Room(place))
            }
            Owner::Member(place, mut nick) => {
                if !nick.eq_ignore_ascii_case(&by.nick) {
                    self.ruled_by(id, &place)?;
                }
                let (lobby, place) =
                    self.seat(id, &place).map(|(it, _)| (it.rules.id, it.place()))?;
                self.seat_of(&mut nick, id, lobby)?.keys.set(&pairs)?;
                (lobby, Owner::Member(place, nick))
            }
        };
        pairs.retain(|(name, _)| Keys::is_broadcast(name));
        if !pairs.is_empty() {
            self.tell_room(lobby, by, Act::SetKeys { owner, pairs });
        }
        Ok(())
    }

    /// A room's id is above those that a title may have, so the title's lobbies sort first.
    fn open_room(&mut self, room: Room) -> LobbyId {
        let mut id = MAX_NUMBER + self.new_id();
        while self.lobbies.contains_key(&id) {
            id = MAX_NUMBER + self.new_id();
        }
        let label = match room.charter.is_secret {
            true => format!("{} staging room {}", room.scope, id - MAX_NUMBER),
            false => format!("{} {}", room.scope, room.name),
        };
        let rules = LobbyRules {
            id,
            name: label.trim_start().to_owned(),
            max_players: room.charter.max_players,
            max_games: 0,
            min_rating: 0,
            max_rating: MAX_NUMBER,
            hosts: None,
        };
        self.insert_lobby(Lobby {
            rules,
            members: Default::default(),
            games: Default::default(),
            room,
            talk: Default::default(),
        });
        id
    }

    /// Returns the room's id and its own spelling of its name, if the chatter is an operator there.
    fn ruled_by(&self, id: PlayerId, place: &Place) -> Result<(LobbyId, Place)> {
        match self.seat(id, place)? {
            (lobby, seat) if seat.is_operator => Ok((lobby.rules.id, lobby.place())),
            _ => Kind::Forbidden.refuse("not_operator", "only the room's operator may do that"),
        }
    }

    fn find_member(&self, nick: &str, seeker: PlayerId, lobby: LobbyId) -> Result<Handle> {
        let found = self.find_nick(seeker, nick)?;
        self.lobby(lobby)?
            .room
            .seats
            .contains_key(&found.id)
            .then_some(found)
            .ok_or_else(no_such_player)
    }

    /// Also respells the `nick` as its holder does, since games compare their own with letter case.
    fn seat_of(
        &mut self,
        nick: &mut String,
        seeker: PlayerId,
        lobby: LobbyId,
    ) -> Result<&mut Seat> {
        let member = self.find_member(nick, seeker, lobby)?;
        *nick = member.nick;
        self.room_mut(lobby).seats.get_mut(&member.id).ok_or_else(no_such_player)
    }

    fn room_mut(&mut self, lobby: LobbyId) -> &mut Room {
        &mut self.lobbies.get_mut(&lobby).expect("the caller has just found it").room
    }
}

fn check_door(room: &Room, comer: &Handle, password: &str) -> Result<()> {
    if room.has_banned(comer) {
        Kind::Forbidden.refuse("banned_from_room", "the room's operator has banned you")
    } else if room.flags.contains(&Room::BY_INVITATION) && !room.invited.contains(&comer.id) {
        Kind::Forbidden.refuse("not_invited", "that room is for those who are invited")
    } else if room.password.as_ref().is_some_and(|right| right != password) {
        Kind::Forbidden.refuse("wrong_room_password", "that is not the room's password")
    } else {
        Ok(())
    }
}

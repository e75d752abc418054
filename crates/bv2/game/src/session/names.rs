//! Who goes by which name. No two players share one, and one that a profile owns is kept for it.

use bv2_wire::{NetId, Slot, SlotSet, Text};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::player::{Player, UNNAMED};
use super::speakers::is_misleading;
use super::{CommandError, Dismissal, Event, Session};
use crate::command::Target;

/// The longest name that a client can send or show.
const NAME_BYTES: usize = 31;

/// A lobby profile, as the driver has made sure of it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// The profile's id.
    pub profile: u32,
    /// The name that it owns.
    pub name: Text,
    /// What it may command, if it is an operator's.
    pub rank: Option<Rank>,
    /// Whether the profile is muted.
    pub is_muted: bool,
    /// It changes with the password, so that the driver can sign the player out. Demos lack it.
    #[serde(skip)]
    pub password_stamp: String,
}

/// What a signed-in operator may do in a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rank {
    /// They act on players, maps and matches.
    Moderator,
    /// They may do all that the admin login allows.
    Owner,
}

/// Returns a name as the games would show it, or why no profile can own it.
pub fn ownable_name(typed: &str) -> Result<String, String> {
    let name = Text::literal(typed).map_err(|it| format!("the game's font lacks {it:?}"))?;
    let words = name.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
    let (letters, lower) =
        (outline(words.trim_end_matches(|c: char| !c.is_alphabetic())), words.to_lowercase());
    if !(1..=NAME_BYTES).contains(&words.chars().count()) {
        Err(format!("a name has 1 to {NAME_BYTES} characters"))
    } else if let Some(found) = words.chars().find(|c| "%^:\"".contains(*c)) {
        Err(format!("a name cannot have {found:?}, which means something else in the game"))
    } else if is_misleading(&name)
        || ["Guest", UNNAMED].iter().any(|it| outline(it) == letters)
        || lower.starts_with("[bot]")
    {
        Err(format!("{words:?} could pass for the server, a guest or a bot; choose another name"))
    } else {
        Ok(words)
    }
}

impl Session {
    /// Lists those who have signed in.
    pub fn identities(&self) -> Vec<(NetId, Identity)> {
        let players = self.players.admitted().iter().map(|slot| &self.players[slot]);
        players.filter_map(|player| Some((player.net_id, player.identity.clone()?))).collect()
    }

    /// Lists the guests from whom no name is withheld, each with the one that they have asked for.
    pub fn guests(&self) -> Vec<(Slot, Text)> {
        let guests = self
            .players
            .matching(|it| !it.is_bot && it.identity.is_none() && !it.is_name_withheld());
        guests.iter().map(|slot| (slot, self.players[slot].asked_name.clone())).collect()
    }

    pub(super) fn rename(&mut self, slot: Slot, name: Text) {
        if name.is_empty() {
            return;
        }
        self.players[slot].asked_name = name;
        self.settle_name(slot);
        self.players[slot].name_changed = true;
        self.announce_changes(slot);
        self.explain_name(slot);
    }

    /// Keeps a guest from going by `name`, now or when they next ask for it.
    pub(super) fn withhold(&mut self, slot: Slot, name: Text) {
        if !self.players.seated().contains(slot) {
            return;
        }
        let Player { withheld_names, asked_name, .. } = &mut self.players[slot];
        withheld_names.retain(|other| other == asked_name && *other != name);
        withheld_names.push(name);
        if self.players.admitted().contains(slot) && self.review_name(slot) {
            self.explain_name(slot);
        }
    }

    /// Signs a player in or out, or takes in a change to their profile.
    pub(super) fn identify(
        &mut self,
        player: NetId,
        identity: Option<Identity>,
    ) -> Result<(), CommandError> {
        let slot = self.find_one(&Target::Connections(vec![player]))?;
        let Player { identity: before, has_been_on_team, .. } = &self.players[slot];
        // Were they to play on as a guest, their result and their place would become a guest's too.
        if identity.is_none() && before.is_some() && *has_been_on_team {
            self.expel(slot, Dismissal::Kicked, "you are no longer signed in, but may join again");
            return Ok(());
        }
        let mut numbered = SlotSet::EMPTY;
        if let Some(Identity { profile, name, .. }) = &identity {
            // Whoever reconnects is here before their old connection has timed out.
            for twin in self.players.matching(|it| it.profile() == Some(*profile)) - slot {
                self.expel(twin, Dismissal::Kicked, "you have signed in on another connection");
            }
            for guest in self.bearers_of(name) - slot {
                let asked = self.players[guest].asked_name.clone();
                if outline(&asked.to_string()) == outline(&name.to_string()) {
                    self.withhold(guest, asked);
                } else {
                    numbered.insert(guest);
                }
            }
        }
        let player = &mut self.players[slot];
        let before = std::mem::replace(&mut player.identity, identity.clone());
        // The name may be somebody else's by now.
        player.withheld_names = vec![player.asked_name.clone()];
        self.review_name(slot);
        for guest in numbered {
            self.review_name(guest);
            self.explain_name(guest);
        }
        match (before, identity) {
            (None, Some(Identity { name, .. })) => self.welcome_signed_in(slot, name),
            (Some(_), None) => self.tell(slot, b"You are no longer signed in."),
            _ => {}
        }
        Ok(())
    }

    fn welcome_signed_in(&mut self, slot: Slot, name: Text) {
        self.notify(slot, &format!("You are signed in as {name}."));
        self.report(Event::SignedIn { slot, name });
        self.leave_strangers_place(slot);
        self.join_own_team(slot);
    }

    /// Gives guests the names that they asked for, if those have become free.
    pub(super) fn pass_name_on(&mut self) {
        for slot in self.players.matching(|it| it.identity.is_none() && !it.is_name_withheld()) {
            let Player { name, asked_name, .. } = &self.players[slot];
            if name != asked_name && (self.bearers_of(asked_name) - slot).is_empty() {
                self.review_name(slot);
            }
        }
    }

    /// Settles a player's name again, and returns whether it has changed.
    fn review_name(&mut self, slot: Slot) -> bool {
        let before = self.players[slot].name.clone();
        self.settle_name(slot);
        let has_changed = self.players[slot].name != before;
        self.players[slot].name_changed |= has_changed;
        self.announce_changes(slot);
        has_changed
    }

    /// Gives a player the name that they have asked for, or else the nearest that they may have.
    pub(super) fn settle_name(&mut self, slot: Slot) {
        let player = &self.players[slot];
        let asked = player.asked_name.clone();
        let numbered = |number: usize| {
            let suffix = format!(" ({number})");
            Text::concat(&[
                asked.clone().cut(NAME_BYTES - suffix.len()).as_bytes(),
                suffix.as_bytes(),
            ])
        };
        let others = (self.players.admitted() - slot).iter();
        let taken =
            Vec::from_iter(others.map(|other| outline(&self.players[other].name.to_string())));
        let is_free = |name: &Text| !taken.contains(&outline(&name.to_string()));
        self.players[slot].name = match &player.identity {
            // The colours are the player's own.
            Some(Identity { name, .. }) if name.to_string() != asked.to_string() => name.clone(),
            None if player.is_name_withheld() => {
                let guests = (1..).map(|number| format!("Guest {number}").as_str().into());
                guests.into_iter().find(is_free).expect("there are more numbers than players")
            }
            None if !self.is_first_edition() && !is_free(&asked) => {
                (2..).map(numbered).find(is_free).expect("there are more numbers than players")
            }
            _ => asked,
        };
    }

    /// Tells a player why they do not have the name that they asked for, if they do not.
    pub(super) fn explain_name(&mut self, slot: Slot) {
        let player = &self.players[slot];
        let (asked, name) = (&player.asked_name, &player.name);
        let words = match &player.identity {
            _ if asked == name || !player.greeted => return,
            Some(_) if asked.looks_like(name) => return,
            Some(_) => format!("You are signed in, so you play as {name}."),
            None if player.is_name_withheld() => format!(
                "The name {asked} has an owner, so you are {name}. If it is yours, sign in: say !login"
            ),
            None => format!("Somebody here has a name like {asked}, so you are {name}."),
        };
        self.notify(slot, &words);
    }

    fn bearers_of(&self, name: &Text) -> SlotSet {
        let name = outline(&name.to_string());
        self.players.matching(|other| outline(&other.name.to_string()) == name)
    }
}

/// Returns a name's letters and digits, with those that look alike made the same.
pub(super) fn outline(name: &str) -> String {
    let letters = name.nfd().filter(|c| c.is_alphanumeric() || *c == '|');
    let alike = |letter| match letter {
        '0' => 'o',
        '1' | 'i' | '|' => 'l',
        other => other,
    };
    letters.flat_map(char::to_lowercase).map(alike).collect()
}

//! The in-game admin login, and the console behind it.

use std::collections::BTreeMap;

use bv2_wire::{NetId, Secret, ServerMessage, Slot, Text};
use ipnet::IpNet;
use md5::{Digest, Md5};

use super::player::Player;
use super::throttle::Throttle;
use super::{Event, Issuer, Rank, Session, Violation};
use crate::Command;
use crate::bans::household;
use crate::time::seconds;

/// Beyond this many addresses, the one that owes the shortest wait is forgotten.
const MOST_GUESSERS: usize = 1024;

/// Failed logins by address, so that reconnecting buys no more tries.
#[derive(Debug, Default)]
pub(super) struct Logins(BTreeMap<Option<IpNet>, Failures>);

#[derive(Debug)]
struct Failures {
    /// An address gets five tries, and then one a minute.
    tries: Throttle<5, { seconds(60) as u64 }>,
    /// The session's newest connection when the first failure came.
    began_after: NetId,
}

impl Logins {
    /// Returns whether a player may try to log in. Somebody who was here before a neighbour began
    /// to guess keeps one try of their own.
    fn may_try(&mut self, player: &Player, now: u64) -> bool {
        self.0.retain(|_, failures| !failures.tries.is_rested(now));
        self.0.get(&player.address.map(household)).is_none_or(|failures| {
            failures.tries.has_room(now)
                || (player.net_id <= failures.began_after && !player.has_failed_login)
        })
    }

    fn note_failure(&mut self, player: &mut Player, now: u64, newest: NetId) {
        player.has_failed_login = true;
        if self.0.len() >= MOST_GUESSERS
            && let Some((&least, _)) = self.0.iter().min_by_key(|(_, failures)| failures.tries)
        {
            self.0.remove(&least);
        }
        let first = Failures { tries: Throttle::default(), began_after: newest };
        self.0.entry(player.address.map(household)).or_insert(first).tries.spend(now);
    }
}

/// Returns whether `given` is the hash of `own`. Clients differ in whether they make a colour code
/// of `^2` before they hash it.
fn is_hash_of(given: &Secret, own: &Text) -> bool {
    let forms = [own.spelt_out(), Text::from_markup(&own.to_markup())];
    !own.is_empty() && forms.iter().any(|form| given.matches(digest(form).as_bytes()))
}

/// Returns what a client sends in place of an admin's name or password.
pub fn digest(text: &Text) -> String {
    format!("{:x}", Md5::digest(text.as_bytes()))
}

impl Session {
    pub(super) fn log_in(
        &mut self,
        slot: Slot,
        user: &Secret,
        password: &Secret,
    ) -> Result<(), Violation> {
        let player = &mut self.players[slot];
        if user.is_empty() || password.is_empty() {
            player.is_admin = false;
            return Ok(());
        }
        let now = self.house.frame;
        if !self.logins.may_try(player, now) {
            return Err(Violation::TooOften("a wrong admin login"));
        }
        let vars = &self.vars;
        if !(is_hash_of(user, &vars.admin_user) & is_hash_of(password, &vars.admin_password)) {
            self.logins.note_failure(player, now, self.house.last_net_id);
            return Err(Violation::WrongLogin);
        }
        player.has_failed_login = false;
        player.throttles.commands.take(now, "an admin login")?;
        player.is_admin = true;
        let name = player.name.clone();
        self.send(slot, ServerMessage::AdminAccepted);
        self.report(Event::AdminLoggedIn { slot, name });
        Ok(())
    }

    /// Lets the client of a signed-in operator send commands.
    pub(super) fn grant_console(&mut self, slot: Slot) {
        let player = &mut self.players[slot];
        if player.rank().is_some() && player.is_listening() && !player.knows_rank {
            player.knows_rank = true;
            self.send(slot, ServerMessage::AdminAccepted);
        }
    }

    pub(super) fn log_out_all_but(&mut self, issuer: Issuer) {
        for slot in self.players.matching(|player| player.is_admin) {
            let admin = self.players[slot].net_id;
            if issuer != Issuer::Admin(admin) {
                self.tell_admin(admin, "the admin login has changed; log in again");
                self.players[slot].is_admin = false;
            }
        }
    }

    pub(super) fn admin_command(&mut self, slot: Slot, line: &Text) -> Result<(), Violation> {
        let player = &mut self.players[slot];
        if !player.has_console() {
            return Err(Violation::NotAdmin);
        }
        player.throttles.commands.take(self.house.frame, "a console command")?;
        let (name, admin) = (player.name.clone(), player.net_id);
        let may_do_all = player.is_admin || player.rank() == Some(Rank::Owner);
        let answer = match Command::parse(line) {
            Ok(command) if !may_do_all && !command.suits_moderators() => {
                vec!["that command is for owners".into()]
            }
            Ok(command) => {
                let summary = self.with_names(&command.summary(line), &command);
                self.report(Event::AdminCommand { name, command: summary });
                self.execute(Issuer::Admin(admin), command)
                    .unwrap_or_else(|error| vec![error.to_string()])
            }
            Err(error) => vec![error.to_string()],
        };
        for line in answer {
            self.tell_admin(admin, &line);
        }
        Ok(())
    }

    /// Prints a line on the console of an in-game admin, if they are still there.
    pub fn tell_admin(&mut self, admin: NetId, line: &str) {
        let to = self.players.matching(|player| player.net_id == admin && player.has_console());
        self.send(to, ServerMessage::Console { line: format!(">> {line}").as_str().into() });
    }
}

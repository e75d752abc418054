//! The in-game admin login, and the console behind it.

use std::collections::BTreeMap;

use bv2_wire::{NetId, Secret, ServerMessage, Slot, Text};
use ipnet::IpNet;
use md5::{Digest, Md5};

use super::throttle::Throttle;
use super::{Event, Issuer, Session, Violation};
use crate::Command;
use crate::bans::household;
use crate::time::seconds;

/// With this many addresses guessing at once, nobody else may try either.
const MOST_GUESSERS: usize = 1024;

/// Failed logins by address, so that reconnecting buys no more tries: five, then one a minute.
#[derive(Debug, Default)]
pub(super) struct Logins(BTreeMap<Option<IpNet>, Throttle<5, { seconds(60) as u64 }>>);

/// What a client sends in place of an admin's name or password.
pub(crate) fn digest(text: &Text) -> String {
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
        let (now, failures) = (self.house.frame, &mut self.logins.0);
        let guesser = player.address.map(household);
        failures.retain(|_, throttle| !throttle.is_rested(now));
        let may_try =
            failures.get(&guesser).map_or(failures.len() < MOST_GUESSERS, |t| t.has_room(now));
        if !may_try {
            return Err(Violation::TooOften("a wrong admin login"));
        }
        let right =
            |given: &Secret, own: &Text| !own.is_empty() && given.matches(digest(own).as_bytes());
        if !(right(user, &self.vars.admin_user) & right(password, &self.vars.admin_password)) {
            failures.entry(guesser).or_default().take(now, "a wrong admin login")?;
            return Err(Violation::WrongLogin);
        }
        player.throttles.commands.take(now, "an admin login")?;
        player.is_admin = true;
        let name = player.name.clone();
        self.send(slot, ServerMessage::AdminAccepted);
        self.report(Event::AdminLoggedIn { slot, name });
        Ok(())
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
        if !player.is_admin {
            return Err(Violation::NotAdmin);
        }
        player.throttles.commands.take(self.house.frame, "a console command")?;
        let (name, admin) = (player.name.clone(), player.net_id);
        let answer = match Command::parse(line) {
            Ok(command) => {
                let summary = self.with_names(&command.summary(line), &command);
                self.report(Event::AdminCommand { name, command: summary });
                self.obey(Issuer::Admin(admin), command)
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
        let to = self.players.matching(|player| player.net_id == admin && player.is_admin);
        self.send(to, ServerMessage::Console { line: format!(">> {line}").as_str().into() });
    }
}

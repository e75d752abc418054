//! Votes on console commands.

use std::net::IpAddr;

use bv2_wire::{NetId, ServerMessage, Slot, Text};
use serde::{Deserialize, Serialize};

use super::households::Home;
use super::player::Player;
use super::{CommandError, Event, Issuer, Session, Violation};
use crate::Command;
use crate::command::Target;
use crate::time::seconds;

const DURATION: u64 = seconds(30) as u64;
const WAIT_AFTER_FAILURE: u64 = seconds(30) as u64;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Vote {
    text: Text,
    command: Command,
    caller: NetId,
    /// The people on a team when it began, less those who have voted.
    undecided: Vec<NetId>,
    voters: u8,
    yes: u8,
    no: u8,
    ends_at: u64,
    #[serde(default)]
    fugitives: Vec<Fugitive>,
}

/// Somebody who left during a vote to ban or mute them.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Fugitive {
    net_id: NetId,
    name: Text,
    home: Home,
    #[serde(skip)]
    address: Option<IpAddr>,
}

fn refusal(why: impl ToString) -> Violation {
    Violation::VoteRefused(why.to_string())
}

impl Session {
    pub(super) fn call_vote(&mut self, slot: Slot, text: Text) -> Result<(), Violation> {
        let caller = &self.players[slot];
        if !self.vars.enable_vote || caller.is_bot || caller.is_muted {
            return Err(refusal("voting is off for this player"));
        }
        if self.house.vote.is_some() || self.house.frame < caller.next_vote {
            return Err(refusal("another is running, or the caller's last one has just failed"));
        }
        if !self.house.votable.contains(&Command::vote_key(&text)) {
            return Err(refusal("its command is not on the voteon list"));
        }
        let caller = caller.net_id;
        let mut command = Command::parse(&text).map_err(refusal)?;
        if !command.suits_votes() {
            return Err(refusal("players may not vote on that command"));
        }
        self.check(&command).map_err(refusal)?;
        if let Some(target) = command.target_mut().filter(|target| **target != Target::Everyone) {
            let slots = self.find(target).map_err(refusal)?;
            *target =
                Target::Connections(slots.iter().map(|slot| self.players[slot].net_id).collect());
        }

        let people = self.players.matching(|player| player.team.plays() && !player.is_bot);
        self.house.vote = Some(Vote {
            text: text.clone(),
            command,
            caller,
            undecided: people.iter().map(|slot| self.players[slot].net_id).collect(),
            voters: people.len() as u8,
            yes: 0,
            no: 0,
            ends_at: self.house.frame + DURATION,
            fugitives: Vec::new(),
        });
        self.broadcast(ServerMessage::VoteCalled { command: text, slot });
        Ok(())
    }

    pub(super) fn cast_ballot(&mut self, slot: Slot, in_favour: bool) {
        let Some(vote) = &mut self.house.vote else { return };
        let net_id = self.players[slot].net_id;
        if vote.undecided.extract_if(.., |voter| *voter == net_id).count() == 0 {
            return;
        }
        let count = if in_favour { &mut vote.yes } else { &mut vote.no };
        *count = count.saturating_add(1);
        let Vote { yes, no, .. } = *vote;
        self.broadcast(ServerMessage::VoteCount { yes, no });
    }

    /// Ends the vote once it is decided or out of time. Those who did not vote count as no.
    pub(super) fn run_vote(&mut self) {
        let Some(Vote { voters, yes, no, ends_at, .. }) = self.house.vote else { return };
        if yes.max(no) > voters / 2
            || yes.saturating_add(no) >= voters
            || self.house.frame > ends_at
        {
            self.end_vote(yes > voters / 2);
        }
    }

    /// Ends a vote about somebody who leaves, unless leaving would dodge a ban or a mute.
    pub(super) fn settle_vote_against(&mut self, leaver: &Player) {
        let may_pursue = !self.is_first_edition() && !leaver.is_bot;
        let Some(vote) = &mut self.house.vote else { return };
        let Player { net_id, home, address, .. } = *leaver;
        let target = vote.command.target_mut();
        if !matches!(target, Some(Target::Connections(targets)) if targets.contains(&net_id)) {
            return;
        }
        match vote.command {
            Command::Ban { .. } | Command::Mute { muted: true, .. } if may_pursue => {
                vote.fugitives.push(Fugitive { net_id, name: leaver.name.clone(), home, address });
            }
            _ => self.end_vote(false),
        }
    }

    /// Bans or mutes somebody who has left, and may have come back.
    fn pursue(&mut self, fugitive: &Fugitive, command: &Command) {
        if let Command::Ban { terms, .. } = command {
            if let Some(address) = fugitive.address {
                self.ask_for_ban(Issuer::Vote, address, fugitive.name.to_string(), terms);
            }
            return;
        }
        if let Some(address) = fugitive.address {
            self.mutes.set(address, true);
        }
        for slot in self.players.seated() {
            let player = &mut self.players[slot];
            player.is_muted |= player.home == fugitive.home && player.net_id > fugitive.net_id;
        }
    }

    fn end_vote(&mut self, passed: bool) {
        let Some(vote) = self.house.vote.take() else { return };
        self.broadcast(ServerMessage::VoteResult { passed });
        let command = self.with_names(&vote.text.to_string(), &vote.command).as_str().into();
        self.report(Event::VoteEnded { command, passed });
        if !passed {
            for slot in self.players.matching(|player| player.net_id == vote.caller) {
                self.players[slot].next_vote = self.house.frame + WAIT_AFTER_FAILURE;
            }
            return;
        }
        for fugitive in &vote.fugitives {
            self.pursue(fugitive, &vote.command);
        }
        match self.obey(Issuer::Vote, vote.command) {
            Err(CommandError::NoSuchPlayer) if !vote.fugitives.is_empty() => {}
            Err(error) => self.report(Event::CommandFailed(error)),
            Ok(_) => {}
        }
    }
}

//! Votes on console commands.

use bv2_wire::{NetId, ServerMessage, Slot, Text};
use serde::{Deserialize, Serialize};

use super::{Event, Issuer, Session, Violation};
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
}

impl Session {
    pub(super) fn call_vote(&mut self, slot: Slot, text: Text) -> Result<(), Violation> {
        let refuse = |why: &str| Err(Violation::VoteRefused(why.into()));
        let caller = &self.players[slot];
        if !self.vars.enable_vote || caller.is_bot || caller.is_muted {
            return refuse("voting is off for this player");
        }
        if self.house.vote.is_some() || self.house.frame < caller.next_vote {
            return refuse("another is running, or the caller's last one has just failed");
        }
        if !self.house.votable.contains(&Command::vote_key(&text)) {
            return refuse("its command is not on the voteon list");
        }
        let caller = caller.net_id;
        let mut command = Command::parse(&text)?;
        if !command.suits_votes() {
            return refuse("players may not vote on that command");
        }
        self.check(&command).map_err(|error| Violation::VoteRefused(error.to_string()))?;
        if let Some(target) = command.target_mut().filter(|target| **target != Target::Everyone) {
            let slots =
                self.find(target).map_err(|error| Violation::VoteRefused(error.to_string()))?;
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

    /// Silence counts against.
    pub(super) fn run_vote(&mut self) {
        let Some(Vote { voters, yes, no, ends_at, .. }) = self.house.vote else { return };
        if yes.max(no) > voters / 2
            || yes.saturating_add(no) >= voters
            || self.house.frame > ends_at
        {
            self.end_vote(yes > voters / 2);
        }
    }

    /// A vote about somebody ends when they leave.
    pub(super) fn end_vote_against(&mut self, net_id: NetId) {
        let target = self.house.vote.as_mut().and_then(|vote| vote.command.target_mut());
        if matches!(target, Some(Target::Connections(targets)) if targets.contains(&net_id)) {
            self.end_vote(false);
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
        } else if let Err(error) = self.obey(Issuer::Vote, vote.command) {
            self.report(Event::CommandFailed(error));
        }
    }
}

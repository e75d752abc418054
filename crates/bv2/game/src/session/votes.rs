//! Votes on console commands.

use std::net::IpAddr;

use bv2_wire::{NetId, ServerMessage, Slot, SlotSet, Text, Votable};
use serde::{Deserialize, Serialize};

use super::chat::notice;
use super::households::Home;
use super::player::Player;
use super::{CommandError, Event, Issuer, Session, Violation};
use crate::command::Target;
use crate::time::seconds;
use crate::{Command, TICKS_PER_SECOND};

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

impl Session {
    /// Tells those who have rejoin's client which votes its menu may offer.
    pub(super) fn list_votes(&mut self, to: SlotSet) {
        let allows = |key: &str| self.house.votable.iter().any(|it| it == key);
        let [map, game_type, kick_by_slot, kick_by_name] =
            ["changemap", "sv_gametype", "kickid", "kick"].map(allows);
        let motions = Votable { map, game_type, kick_by_slot, kick_by_name };
        let to = to.filter(|slot| self.players[slot].has_our_client);
        self.send(to, ServerMessage::Votable { motions });
    }

    /// Says in chat why a vote came to nothing. The original says nothing, and in a scripted game
    /// its clients hear no more than they would from it.
    fn explain_vote(&mut self, to: SlotSet, words: &str) {
        let tells_all = !self.house.scripted && !self.is_first_edition();
        let to = to.filter(|slot| tells_all || self.players[slot].has_our_client);
        notice(words).into_iter().for_each(|line| self.send(to, line));
    }

    pub(super) fn call_vote(&mut self, slot: Slot, text: Text) -> Result<(), Violation> {
        let command = self.motion(slot, &text).map_err(|why| {
            // What follows a semicolon is advice for the operator.
            let cause = why.split("; ").next().unwrap_or_default();
            self.explain_vote(slot.into(), &format!("No vote: {cause}"));
            Violation::VoteRefused(why)
        })?;
        let caller = self.players[slot].net_id;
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

    /// Returns the command that a call is for, or why there will be no vote on it.
    fn motion(&mut self, slot: Slot, text: &Text) -> Result<Command, String> {
        let (caller, house) = (&self.players[slot], &self.house);
        if !self.vars.enable_vote || caller.is_bot || house.votable.is_empty() {
            return Err("this game has no votes".into());
        } else if house.fixture.is_some() {
            return Err("a match is on".into());
        } else if caller.is_silenced() {
            return Err("you are muted".into());
        } else if house.vote.is_some() {
            return Err("another vote is running".into());
        } else if house.frame < caller.next_vote {
            let seconds = (caller.next_vote - house.frame).div_ceil(TICKS_PER_SECOND.into());
            return Err(format!("your last vote failed, so wait {seconds} s"));
        } else if !house.votable.contains(&Command::vote_key(text)) {
            return Err(format!("this game allows votes only on {}", house.votable.join(", ")));
        }
        let mut command = Command::parse(text).map_err(|why| why.to_string())?;
        if !command.suits_votes() {
            return Err("players may not vote on that command".into());
        }
        self.check(&command).map_err(|why| why.to_string())?;
        if let Some(target) = command.target_mut().filter(|target| **target != Target::Everyone) {
            let slots = self.find(target).map_err(|why| why.to_string())?;
            *target =
                Target::Connections(slots.iter().map(|slot| self.players[slot].net_id).collect());
        }
        Ok(command)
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
        let (needed, is_late) = (voters / 2 + 1, self.house.frame > ends_at);
        if yes >= needed {
            self.end_vote(Ok(()));
        } else if voters == 0 {
            self.end_vote(Err("only those on a team can vote, and nobody is"));
        } else if no >= needed || yes.saturating_add(no) >= voters || is_late {
            let late = if is_late { "time ran out at " } else { "" };
            self.end_vote(Err(&format!(
                "{late}{yes} for and {no} against, and it needed {needed} for"
            )));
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
            _ => self.end_vote(Err("the player has left")),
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

    /// Ends the vote, which has passed unless there is a reason why not.
    fn end_vote(&mut self, outcome: Result<(), &str>) {
        let Some(vote) = self.house.vote.take() else { return };
        let passed = outcome.is_ok();
        self.broadcast(ServerMessage::VoteResult { passed });
        let command = self.with_names(&vote.text.to_string(), &vote.command).as_str().into();
        self.report(Event::VoteEnded { command, passed });
        if let Err(why) = outcome {
            self.explain_vote(self.players.admitted(), &format!("The vote failed: {why}"));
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
            Err(error) => {
                let words = format!("The vote passed, but cannot be carried out: {error}");
                self.explain_vote(self.players.admitted(), &words);
                self.report(Event::CommandFailed(error));
            }
            Ok(_) => {}
        }
    }
}

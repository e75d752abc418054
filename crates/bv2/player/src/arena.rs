//! A session together with its bots.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::net::IpAddr;

use bv2_game::{Dice, Event, Output, PlayerView, Refusal, Session, Violation};
use bv2_wire::{ClientMessage, FlagState, Slot, SlotSet, Team};

use crate::{Bot, bot_name};

/// A [`Session`] that fills itself with bots as [`Session::bot_fill`] asks. A driver uses it in the
/// session's place, and never sees a bot's connection.
#[derive(Debug)]
pub struct Arena {
    session: Session,
    bots: [Option<Box<Bot>>; Slot::COUNT],
    bot_slots: SlotSet,
    /// Those who have given the password. A bare connection neither wakes a bot nor replaces one.
    people: SlotSet,
    watched: bool,
    /// Output that had to be taken from the session early, before a slot changed hands.
    outputs: VecDeque<Output>,
    last_bot_violation: Option<Violation>,
    dice: Dice,
}

impl Arena {
    /// Wraps a session. `seed` gives the bots their looks and habits. Whoever has joined already
    /// counts as a person.
    pub fn new(session: Session, seed: u64) -> Self {
        Self {
            people: session.scoreboard().players.iter().map(|player| player.slot).collect(),
            session,
            bots: Default::default(),
            bot_slots: SlotSet::EMPTY,
            watched: false,
            outputs: VecDeque::new(),
            last_bot_violation: None,
            dice: Dice::new(seed),
        }
    }

    /// Returns the session, in which the bots appear as players.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// Returns the session, for commands and the like. Connections, ticks and output must go
    /// through the arena.
    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    /// Returns the bots, in slot order.
    pub fn bots(&self) -> impl Iterator<Item = &Bot> {
        self.bots.iter().flatten().map(Box::as_ref)
    }

    /// Returns why the rules last dropped a bot's message. Bots are honest, so this points to a
    /// bug.
    pub fn last_bot_violation(&self) -> Option<&Violation> {
        self.last_bot_violation.as_ref()
    }

    /// Keeps the bots playing with no person in the session, for somebody who looks on from outside.
    pub fn set_watched(&mut self, watched: bool) {
        self.watched = watched;
        self.follow_fill();
    }

    /// Does what [`Session::connect`] does, but a bot gives up its slot if there is no other.
    pub fn connect(&mut self, address: IpAddr) -> Result<Slot, Refusal> {
        self.catch_up();
        self.session.connect(address).or_else(|refusal @ Refusal::Full(slots)| {
            let usable = self.bot_slots.filter(|slot| slot.index() < slots.into());
            self.send_home(self.least_missed(usable).ok_or(refusal)?);
            self.session.connect(address)
        })
    }

    /// Does what [`Session::receive`] does, but a bot's slot counts as empty.
    pub fn receive(&mut self, from: Slot, message: ClientMessage) -> Result<(), Violation> {
        if self.bot_slots.contains(from) {
            return Err(Violation::NotSeated);
        }
        if let ClientMessage::ChooseTeam { .. } = message {
            // A newcomer's place must be free even if no tick has passed since they arrived.
            self.follow_fill();
        }
        self.session.receive(from, message)
    }

    /// Does what [`Session::disconnect`] does, and a bot may take the place. A bot's own slot is
    /// ignored.
    pub fn disconnect(&mut self, slot: Slot) {
        if !self.bot_slots.contains(slot) {
            self.session.disconnect(slot);
            self.follow_fill();
        }
    }

    /// Lets each bot play, and advances the world by one thirtieth of a second.
    pub fn tick(&mut self) {
        self.follow_fill();
        for slot in self.bot_slots {
            let Some(bot) = &mut self.bots[slot.index()] else { continue };
            bot.tick();
            while let Some(message) = bot.poll_message() {
                if let Err(violation) = self.session.receive(slot, message) {
                    self.last_bot_violation = Some(violation);
                }
            }
        }
        self.session.tick();
    }

    /// Takes the next output. Drain it after every other call, since this is also how bots get
    /// their messages.
    pub fn poll_output(&mut self) -> Option<Output> {
        self.outputs.pop_front().or_else(|| self.next_for_driver())
    }

    fn next_for_driver(&mut self) -> Option<Output> {
        loop {
            let mut output = self.session.poll_output()?;
            match &mut output {
                Output::Send { to, message } => {
                    for slot in *to & self.bot_slots {
                        self.bots[slot.index()].iter_mut().for_each(|bot| bot.receive(message));
                    }
                    *to = *to - self.bot_slots;
                    if to.is_empty() {
                        continue;
                    }
                }
                Output::Close { slot, .. } if self.bot_slots.contains(*slot) => {
                    self.forget(*slot);
                    continue;
                }
                Output::Event(Event::Joined { slot, .. }) if !self.bot_slots.contains(*slot) => {
                    self.people.insert(*slot);
                }
                Output::Event(Event::Left { slot, .. }) => self.people.remove(*slot),
                _ => {}
            }
            return Some(output);
        }
    }

    /// Sorts out what the session has said so far, while its slots still mean the same players.
    fn catch_up(&mut self) {
        while let Some(output) = self.next_for_driver() {
            self.outputs.push_back(output);
        }
    }

    /// Returns how many bots there should be. Spectators count as players, so that there is a place
    /// for each of them.
    fn bots_wanted(&self) -> usize {
        if self.people.is_empty() && !self.watched {
            return 0;
        }
        let places = self.session.variables().places_in_game();
        usize::from(self.session.bot_fill().players.min(places)).saturating_sub(self.people.len())
    }

    fn follow_fill(&mut self) {
        let fill = self.session.bot_fill();
        if fill.players == 0 && self.bot_slots.is_empty() {
            return;
        }
        self.catch_up();
        let wanted = self.bots_wanted();
        while self.bot_slots.len() > wanted
            && let Some(slot) = self.least_missed(self.bot_slots)
        {
            self.send_home(slot);
        }
        while self.bot_slots.len() < wanted
            && let Ok(slot) = self.session.connect_bot()
        {
            let name = (0..).map(bot_name).find(|name| self.bots().all(|bot| bot.name() != name));
            let bot = Bot::new(name.unwrap_or_default(), fill.skill, self.dice.seed());
            self.bots[slot.index()] = Some(Box::new(bot));
            self.bot_slots.insert(slot);
        }
        self.bots.iter_mut().flatten().for_each(|bot| bot.skill = fill.skill);
    }

    /// Picks the bot to remove. It prefers a spectator, then one of the larger team, then a dead
    /// one, and spares a flag carrier if it can.
    fn least_missed(&self, among: SlotSet) -> Option<Slot> {
        let view = self.session.view();
        let players = &view.scoreboard.players;
        let size = |team: Team| players.iter().filter(|player| player.team == team).count();
        let part_in_play = |PlayerView { slot, team, alive, .. }: &PlayerView| {
            let mut flags = view.flags.iter().flatten();
            let carries = flags.any(|(state, _)| *state == FlagState::Carried(*slot));
            (carries, team.plays(), Reverse(size(*team)), alive.is_some())
        };
        among.iter().min_by_key(|&slot| {
            (players.iter().find(|player| player.slot == slot).map(part_in_play), Reverse(slot))
        })
    }

    fn send_home(&mut self, slot: Slot) {
        self.session.disconnect(slot);
        self.catch_up();
        self.forget(slot);
    }

    fn forget(&mut self, slot: Slot) {
        self.bots[slot.index()] = None;
        self.bot_slots.remove(slot);
    }
}

//! Something other than a person at a client's controls.
//!
//! A few times a second a bot looks at its screen ([`senses`]) and decides where to go ([`plans`],
//! with [`duty`] for the flags) and what to attack with ([`combat`]). On every tick it works the
//! keys ([`legs`]) and the mouse ([`aim`]).

mod aim;
mod combat;
mod duty;
mod legs;
mod names;
mod plans;
mod route;
mod senses;
mod talent;

use bv2_game::{Dice, Skill, seconds};
use bv2_wire::{ClientMessage, Look, ServerMessage, TeamChoice, Text};

use self::aim::Hand;
use self::combat::{Combat, Taste};
use self::legs::Legs;
pub use self::names::{bot_name, visitor_name};
use self::plans::Plans;
use self::senses::Senses;
use self::talent::Talent;
use crate::{Client, Controls, Loadout, Profile};

const THINKING_INTERVAL: u32 = 5;
/// This is longer than a bad link takes to answer, since asking twice could change the team.
const TEAM_REQUEST_INTERVAL: u32 = seconds(5);

/// A computer player. It knows only what its [`Client`] would show a person, and acts only through
/// [`Controls`].
#[derive(Debug)]
pub struct Bot {
    client: Client,
    /// How well it plays. A change counts from the next tick on, in the middle of a life too.
    pub skill: Skill,
    taste: Taste,
    fixed_loadout: Option<Loadout>,
    /// What it is doing while alive. Nothing in it outlasts a life, and so nothing outlasts a map.
    mind: Option<Mind>,
    ticks: u32,
    ticks_until_team_request: u32,
    dice: Dice,
}

#[derive(Debug, Default)]
struct Mind {
    plans: Plans,
    combat: Combat,
    legs: Legs,
    hand: Hand,
}

impl Bot {
    /// Makes a bot. `seed` decides its colours, its taste in weapons and all of its later chance.
    pub fn new(name: Text, skill: Skill, seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let decals = [(); 3].map(|()| [(); 3].map(|()| dice.below(256) as u8));
        let profile = Profile { look: Look::new(b"skin10", decals), ..Profile::named(name) };
        Self {
            client: Client::new(profile, dice.seed()),
            skill,
            taste: Taste::new(&mut dice),
            fixed_loadout: None,
            mind: None,
            // Bots that join together should not all think on the same tick.
            ticks: dice.below(THINKING_INTERVAL as usize) as u32,
            ticks_until_team_request: 0,
            dice,
        }
    }

    /// Gives the game's password, for a bot that joins as a person would.
    pub fn with_password(mut self, password: Text) -> Self {
        self.client.profile.password = password.into();
        self
    }

    /// Makes the bot always spawn with these weapons, instead of choosing anew for each life.
    pub fn with_loadout(self, loadout: Loadout) -> Self {
        Self { fixed_loadout: Some(loadout), ..self }
    }

    /// Returns the name that it introduces itself by.
    pub fn name(&self) -> &Text {
        &self.client.profile.name
    }

    /// Returns its client, which holds all that it knows of the game.
    pub fn client(&self) -> &Client {
        &self.client
    }

    /// Takes a message as [`Client::receive`] does. Its own spawn also clears its plans.
    pub fn receive(&mut self, message: &ServerMessage) {
        self.client.receive(message);
        if let ServerMessage::Spawned { slot, .. } = *message
            && self.client.slot() == Some(slot)
        {
            self.mind = None;
        }
    }

    /// Returns the next message for the server. Drain after every `receive` or `tick`.
    pub fn poll_message(&mut self) -> Option<ClientMessage> {
        self.client.poll_message()
    }

    /// Plays one thirtieth of a second.
    pub fn tick(&mut self) {
        self.ticks = self.ticks.wrapping_add(1);
        let controls = self.play().unwrap_or_else(|| self.get_into_play());
        self.client.tick(&controls);
    }

    /// Decides this tick's controls, or returns `None` unless it is alive in a running game.
    fn play(&mut self) -> Option<Controls> {
        let senses = Senses::of(&self.client)?;
        let (talent, dice) = (Talent::of(self.skill), &mut self.dice);
        let Mind { plans, combat, legs, hand } = self.mind.get_or_insert_default();
        if self.ticks.is_multiple_of(THINKING_INTERVAL) {
            combat.think(&senses, talent, dice);
            let plan = plans.think(&senses, combat.target(&senses), &self.taste, talent, dice);
            if !legs.set_out(plan, &senses, dice) {
                plans.give_up();
            }
        }
        let target = combat.target(&senses);
        let movement = legs.keys(&senses, target, talent, dice);
        let aim = hand.point(&senses, target, legs.heading, talent, dice);
        let buttons = combat.buttons(&senses, hand.is_on_target);
        Some(Controls { movement, aim, pick_up: plans.grabs(&senses, &self.taste), ..buttons })
    }

    /// Joins a team, chooses weapons, and clicks until it spawns.
    fn get_into_play(&mut self) -> Controls {
        self.mind = None;
        self.ticks_until_team_request = self.ticks_until_team_request.saturating_sub(1);
        let benched = self.client.me().is_some_and(|me| !me.team.plays());
        if benched && self.client.is_in_game() && self.ticks_until_team_request == 0 {
            self.ticks_until_team_request = TEAM_REQUEST_INTERVAL;
            self.client.choose_team(TeamChoice::Automatic);
        }
        let fire = self.ticks.is_multiple_of(THINKING_INTERVAL);
        if fire {
            let variables = &self.client.world().variables;
            let chosen = self.taste.choose(variables, &mut self.dice);
            self.client.choose_weapons(self.fixed_loadout.unwrap_or(chosen));
        }
        Controls { fire, ..Controls::default() }
    }
}

/// Returns true with the given odds.
fn chance(dice: &mut Dice, odds: f32) -> bool {
    dice.between(0.0, 1.0) < odds
}

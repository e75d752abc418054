//! What has just happened, worked out from the server's messages and kept while it is worth showing.

use std::collections::VecDeque;

use bv2_game::DT;
use bv2_game::scoring::{ROUND_OVER, is_fatal};
use bv2_player::{Client, Player};
use bv2_wire::{Flag, FlagState, GameType, ServerMessage, Slot, Team, Weapon};
use glam::Vec2;

use super::console::Console;
use super::names;
use crate::ui::Ui;
use crate::ui::palette::*;

/// The latest few of something, newest first, each with its age in seconds.
#[derive(Debug)]
pub struct Recent<T, const MOST: usize>(VecDeque<(T, f32)>);

impl<T, const MOST: usize> Default for Recent<T, MOST> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T, const MOST: usize> Recent<T, MOST> {
    fn add(&mut self, item: T) {
        self.0.push_front((item, 0.0));
        self.0.truncate(MOST);
    }

    fn tick(&mut self) {
        self.0.iter_mut().for_each(|(_, age)| *age += DT);
    }

    /// Returns those younger than `seconds`, each with the seconds that it has left.
    pub fn within(&self, seconds: f32) -> impl Iterator<Item = (&T, f32)> {
        self.0.iter().map(move |(item, age)| (item, seconds - age)).filter(|&(_, left)| left > 0.0)
    }
}

#[derive(Debug)]
pub struct Kill {
    /// The killer's name, which is empty for a death by one's own hand.
    pub killer: String,
    pub means: &'static str,
    pub victim: String,
    pub involves_me: bool,
}

#[derive(Debug, Default)]
pub struct News {
    pub lines: Recent<String, 12>,
    pub kills: Recent<Kill, 6>,
    pub headline: Recent<(String, Colour), 1>,
    /// The player's latest kill.
    pub triumph: Recent<String, 1>,
    /// The player's latest hit, and whether it killed.
    pub hit: Recent<bool, 1>,
    /// The direction of each attacker, or zero.
    pub wounds: Recent<Vec2, 4>,
    /// How the player last died, until the next life.
    pub epitaph: Option<String>,
    streak: u32,
}

impl News {
    pub fn tick(&mut self) {
        self.lines.tick();
        self.kills.tick();
        self.headline.tick();
        self.triumph.tick();
        self.hit.tick();
        self.wounds.tick();
    }

    pub fn announce(&mut self, text: impl Into<String>, colour: Colour) {
        self.headline.add((text.into(), colour));
    }

    pub fn tell(&mut self, line: String, console: &mut Console) {
        console.print(line.clone());
        self.lines.add(line);
    }

    /// Notes a message. Call it before the client gets the message.
    pub fn observe(&mut self, message: &ServerMessage, client: &Client, console: &mut Console) {
        use ServerMessage::*;

        let world = client.world();
        let other = |slot| world.player(slot).filter(|_| client.slot() != Some(slot));
        match *message {
            Chat { ref text, .. } => {
                // The original's font draws these two as the teams' marks.
                let line = Ui::coloured(text);
                let marks = [("{\x01 ", "\x01"), ("}\x04 ", "\x04")];
                let marked = marks.into_iter().find_map(|(mark, colour)| {
                    let colour = if world.game_type.has_teams() { colour } else { "\x09" };
                    Some(format!("{colour}{}", line.strip_prefix(mark)?))
                });
                self.tell(marked.unwrap_or(line), console);
            }
            Console { ref line } => console.print(Ui::coloured(line)),
            _ if !client.is_in_game() => {}

            Introduced { slot, ref name } if other(slot).is_some() => {
                self.tell(format!("\x07{name} joined"), console);
            }
            PlayerLeft { slot } => {
                if let Some(player) = other(slot) {
                    self.tell(format!("\x07{} left", names::plain(player)), console);
                }
            }
            Renamed { slot, ref name } => {
                if let Some(player) = other(slot) {
                    self.tell(format!("\x07{} is now {name}", names::plain(player)), console);
                }
            }
            TeamChanged { slot, team } if client.slot() == Some(slot) => {
                self.epitaph = None;
                if team.plays() && world.game_type.has_teams() {
                    let text = format!("You play for {}", names::team(team));
                    self.announce(text, names::team_colour(team));
                }
            }
            Spawned { slot, .. } if client.slot() == Some(slot) => {
                (self.epitaph, self.streak) = (None, 0);
            }
            Reset { .. } => self.epitaph = None,
            Hit { life_left: ROUND_OVER, .. } if world.game_type == GameType::Champion => {
                self.announce("The round is over", ACCENT);
            }
            Hit { victim, attacker, weapon, life_left, .. } => {
                if let (Some(victim), Some(attacker)) =
                    (world.player(victim), world.player(attacker))
                {
                    self.hit(client, victim, attacker, weapon, is_fatal(life_left));
                }
            }
            FlagChanged { flag, state, by } => self.flag(client, flag, state, by),
            FlagDropped { flag, .. } => {
                let text = format!("The {} was dropped", flag_name(flag));
                self.announce(text, names::team_colour(flag.team()));
            }
            AutoBalance => self.announce("The teams are about to be balanced", ACCENT),
            _ => {}
        }
    }

    fn hit(
        &mut self,
        client: &Client,
        victim: &Player,
        attacker: &Player,
        weapon: Weapon,
        kills: bool,
    ) {
        let world = client.world();
        let is_blunder = world.are_teammates(victim.slot, attacker.slot);
        if !victim.is_alive() || is_blunder && !world.variables.friendly_fire {
            return;
        }
        let [is_hurt, has_hurt] = [victim, attacker].map(|it| client.slot() == Some(it.slot));
        if is_hurt {
            let way = victim.pose.zip(attacker.pose).map(|(to, from)| from.position - to.position);
            self.wounds.add(way.unwrap_or_default().truncate().normalize_or_zero());
        } else if has_hurt {
            self.hit.add(kills);
        }
        if !kills {
            return;
        }

        let is_suicide = victim.slot == attacker.slot;
        let [victim, killer] = [victim, attacker].map(|it| names::player(it, world));
        // A death that the server orders is credited to the victim's own SMG.
        let means =
            if is_suicide && weapon == Weapon::Smg { "Died" } else { names::weapon(weapon) };
        if is_hurt && is_suicide {
            self.epitaph = Some("You did that yourself".into());
        } else if is_hurt {
            self.epitaph = Some(format!("Killed by {killer}\x07  ·  {means}"));
        } else if has_hurt && is_blunder {
            self.triumph.add(format!("\x06You killed your teammate {victim}"));
        } else if has_hurt {
            self.streak = self.streak.saturating_add(1);
            self.triumph.add(match self.streak {
                ..3 => format!("You killed {victim}"),
                streak => format!("You killed {victim}\x09  ·  {streak} in a row"),
            });
        }
        let killer = if is_suicide { String::new() } else { killer };
        self.kills.add(Kill { killer, means, victim, involves_me: is_hurt || has_hurt });
    }

    fn flag(&mut self, client: &Client, flag: Flag, state: FlagState, by: Slot) {
        use FlagState::{Awarded, Carried, Dropped, Home};

        let (deed, side): (_, Team) = match (client.world().flags[flag.index()].state, state) {
            (Dropped, Home) => ("returned", flag.team()),
            (Dropped | Home, Carried(_)) => ("took", flag.other().team()),
            (Carried(_) | Awarded, Home) => ("captured", flag.other().team()),
            _ => return,
        };
        let who = match client.world().player(by) {
            _ if client.slot() == Some(by) => "You".to_owned(),
            player => player.map_or(names::team(side).to_owned(), names::plain),
        };
        self.announce(format!("{who} {deed} the {}", flag_name(flag)), names::team_colour(side));
    }
}

fn flag_name(flag: Flag) -> &'static str {
    ["blue flag", "red flag"][flag.index()]
}

//! The console commands that only print.

use bv2_map::MapName;
use bv2_wire::{Slot, Team};

use super::player::Player;
use super::{CommandError, Session};
use crate::command::{SYNTAX, Topic};
use crate::variables::VARIABLES;

const REMEMBERED_VISITORS: usize = 50;
const MAPS_PER_LINE: usize = 6;

fn describe(Player { name, address, mac, .. }: &Player) -> String {
    let address = address.map_or("bot".into(), |address| format!("IP:{address}"));
    format!("{name} - {address}{}", mac.map_or(String::new(), |mac| format!(" MAC:{mac}")))
}

fn in_columns(names: &[MapName]) -> Vec<String> {
    let line = |names: &[MapName]| names.iter().map(MapName::as_str).collect::<Vec<_>>().join("  ");
    names.chunks(MAPS_PER_LINE).map(line).collect()
}

impl Session {
    /// Remembers somebody who has joined, so that they can be banned after they have left.
    pub(super) fn note_visitor(&mut self, slot: Slot) {
        let player = &self.players[slot];
        if player.address.is_some() {
            self.visitors.truncate(REMEMBERED_VISITORS - 1);
            self.visitors.push_front(describe(player));
        }
    }

    pub(super) fn show(&self, topic: &Topic) -> Result<Vec<String>, CommandError> {
        let (map, vars) = (self.map(), &self.vars);
        let lines: Vec<String> = match topic {
            Topic::Help => SYNTAX
                .iter()
                .map(|s| format!("{}: {}", [s.word, s.arguments].join(" ").trim(), s.help))
                .collect(),
            Topic::Game => {
                vec![format!(
                    "{} - {} on port {}",
                    vars.game_name,
                    self.game.game_type.label(),
                    vars.port
                )]
            }
            Topic::Variables { filter } => VARIABLES
                .iter()
                .filter(|variable| variable.name.to_ascii_lowercase().contains(filter))
                .map(|variable| match variable.is_secret() {
                    true => format!("{} = (hidden)", variable.name),
                    false => format!("{} = {}", variable.name, variable.value(vars)),
                })
                .collect(),
            Topic::Rotation => in_columns(&self.house.rotation.names()),
            Topic::AllMaps => in_columns(&self.map_names),
            Topic::Map => {
                let (name, spawns) = (self.game.file.name(), map.spawns().len());
                vec![format!(
                    "{name}: {} x {} cells, {spawns} spawn points",
                    map.width(),
                    map.height()
                )]
            }
            Topic::TeamSpawns(side) => map.places().team_spawns[side.index()]
                .iter()
                .map(|point| format!("{} {}", point.x, point.y))
                .collect(),
            Topic::Players => {
                self.players.admitted().iter().map(|slot| self.list_entry(slot)).collect()
            }
            Topic::PlayerDetails(target) => {
                self.find(target)?.iter().map(|slot| self.details(slot)).collect()
            }
            Topic::RecentPlayers { filter } => {
                let matches = |line: &&String| line.to_lowercase().contains(filter);
                self.visitors.iter().filter(matches).cloned().collect()
            }
            Topic::Teams => {
                let state =
                    |team| if self.house.closed_teams.contains(&team) { "closed" } else { "open" };
                vec![format!("blue is {}, red is {}", state(Team::Blue), state(Team::Red))]
            }
        };
        Ok(if lines.is_empty() { vec!["(none)".into()] } else { lines })
    }

    fn list_entry(&self, slot: Slot) -> String {
        format!("[{slot:02}] {}", describe(&self.players[slot]))
    }

    fn details(&self, slot: Slot) -> String {
        let player = &self.players[slot];
        let (body, who) =
            (&player.body, format!("[{slot:02}] {} - {:?}", player.name, player.team));
        if !self.is_alive(slot) {
            return format!("{who}, not in play");
        }
        let (at, primary) = (body.position(), body.firearm.weapon);
        format!(
            "{who}, {primary:?} and {:?}, life {:.2}, at {:.2} {:.2}",
            body.secondary, body.life, at.x, at.y
        )
    }
}

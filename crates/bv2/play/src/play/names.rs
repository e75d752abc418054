//! What things are called on the screen, and their colours.

use bv2_player::{Player, World};
use bv2_wire::{GameType, Team, Weapon};

use crate::ui::palette::*;
use crate::ui::{Ui, capitalised};

/// Returns the text with a capital and a full stop.
pub fn sentence(text: &str) -> String {
    format!("{}.", capitalised(text.trim_end_matches('.')))
}

pub fn weapon(weapon: impl Into<Weapon>) -> &'static str {
    name_and_use(weapon.into()).0
}

pub fn advice(weapon: Weapon) -> &'static str {
    name_and_use(weapon).1
}

fn name_and_use(weapon: Weapon) -> (&'static str, &'static str) {
    match weapon {
        Weapon::Smg => ("SMG", "Quick and steady. Short bursts stay on target."),
        Weapon::Shotgun => ("Shotgun", "Five pellets at once, deadly up close."),
        Weapon::Sniper => ("Sniper rifle", "Aim far away to zoom out and hit harder."),
        Weapon::DualMachineGun => ("Dual guns", "Harder hits than the SMG, in a wider spray."),
        Weapon::ChainGun => ("Chain gun", "The heaviest hail of all, until it overheats."),
        Weapon::Bazooka => ("Bazooka", "A rocket that gathers speed. Mind the blast."),
        Weapon::PhotonRifle => ("Photon rifle", "Hold to charge a beam that goes through babos."),
        Weapon::FlameThrower => ("Flame thrower", "Its reach shrinks the longer you fire."),
        Weapon::Grenade => ("Grenade", "It bounces, and then goes off."),
        Weapon::Molotov => ("Molotov", "It sets the floor on fire."),
        Weapon::Knives => ("Knives", "Blades spring out all round you."),
        Weapon::Nuke => ("Nuke bot", "Drop it and run. It blows up all that it can see."),
        Weapon::Shield => ("Shield", "Halves the damage for a moment, but you cannot fire."),
        Weapon::Minibot => ("Minibot", "A little turret that fights for five seconds."),
    }
}

pub fn team(team: Team) -> &'static str {
    match team {
        Team::Blue => "Blue",
        Team::Red => "Red",
        Team::Spectator => "Spectators",
    }
}

pub fn team_colour(team: Team) -> Colour {
    match team {
        Team::Blue => BLUE,
        Team::Red => RED,
        Team::Spectator => MUTED,
    }
}

pub fn plain(player: &Player) -> String {
    if player.name.is_empty() { "Unnamed Babo".to_owned() } else { player.name.to_string() }
}

/// Returns a player's name, in the team's colour where there are teams, and otherwise in the
/// player's own.
pub fn player(player: &Player, world: &World) -> String {
    match player.team {
        Team::Blue if world.game_type.has_teams() => format!("\x01{}", plain(player)),
        Team::Red if world.game_type.has_teams() => format!("\x04{}", plain(player)),
        _ if player.name.is_empty() => plain(player),
        _ => Ui::coloured(&player.name),
    }
}

pub fn clock(seconds: f32) -> String {
    let seconds = (seconds.ceil() as u32).min(999 * 60 + 59);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Returns the kills or captures that end the game.
pub fn limit(world: &World) -> Option<i32> {
    match world.game_type {
        GameType::Deathmatch | GameType::TeamDeathmatch => Some(world.variables.score_limit),
        GameType::CaptureTheFlag => Some(world.variables.win_limit),
        GameType::Champion => None,
    }
    .filter(|&limit| limit > 0)
}

/// Returns the game type, the map and whatever else a newcomer should know.
pub fn rules(world: &World, map: &str) -> String {
    let variables = &world.variables;
    let twists = [
        (variables.is_instagib(), "Instagib"),
        (variables.has_random_weapons(), "Random weapons"),
        (variables.friendly_fire && world.game_type.has_teams(), "Friendly fire"),
    ];
    let mut parts = vec![format!("{} on {map}", capitalised(world.game_type.label()))];
    parts.extend(limit(world).map(|limit| format!("First to {limit}")));
    parts.extend(twists.into_iter().filter(|&(holds, _)| holds).map(|(_, it)| it.to_owned()));
    parts.join("  ·  ")
}

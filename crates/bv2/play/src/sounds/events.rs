//! Which sounds a message calls for. The world is as it was before the message.

use bv2_game::arsenal::NUKE_RADIUS;
use bv2_game::scoring::is_fatal;
use bv2_player::{Client, Player};
use bv2_wire::{
    ClientMessage, Flag, FlagState, Gun, Item, Primary, ProjectileKind, RoundState, Secondary,
    ServerMessage, Slot, Sound, Team,
};
use glam::Vec3;

use super::effects::Effects;
use super::recipes::Effect;

pub fn hear_own(effects: &mut Effects, message: &ClientMessage, client: &Client) {
    let has_rocket_out = client.babo().is_some_and(|babo| babo.weapons.rocket.is_some());
    let effect = match *message {
        ClientMessage::Shoot { weapon, .. } => Some(of_gun(weapon)),
        // That is the remote trigger.
        ClientMessage::Launch { kind: ProjectileKind::Rocket, .. } if has_rocket_out => None,
        ClientMessage::Launch { kind, .. } => of_launch(kind),
        ClientMessage::Sound { cue } => Some(of_cue(cue.sound)),
        _ => None,
    };
    effect.into_iter().for_each(|effect| effects.play(effect));
}

pub fn hear(effects: &mut Effects, message: &ServerMessage, client: &Client) {
    use ServerMessage::*;

    let (world, is_me) = (client.world(), |slot| client.slot() == Some(slot));
    match *message {
        Shot { shooter, victim, gun, from, to, .. } => {
            match gun {
                Gun::Minibot => effects.play_at(Effect::Minibot, from.get()),
                Gun::Held(_) if is_me(shooter) => {}
                Gun::Held(primary) => effects.play_at(of_gun(primary), from.get()),
            }
            let is_bullet = !matches!(gun, Gun::Held(Primary::FlameThrower | Primary::PhotonRifle));
            if is_bullet && victim.is_none() {
                effects.play_at(Effect::Ricochet, to.get());
            }
        }
        Projectile { owner, kind, position, .. } if !is_me(owner) => {
            of_launch(kind).into_iter().for_each(|effect| effects.play_at(effect, position.get()));
        }
        Explosion { position, radius, .. } => {
            let effect = if radius >= NUKE_RADIUS { Effect::Nuke } else { Effect::Explosion };
            effects.play_at(effect, position);
        }
        Sound { cue } => {
            effects.play_at(of_cue(cue.sound), Vec3::from_array(cue.cell.map(f32::from)) + 0.5);
        }
        UsedSecondary { slot } => match world.player(slot).and_then(|player| player.secondary) {
            Some(Secondary::Knives) => play_on(effects, Effect::Knives, slot, client),
            Some(Secondary::Shield) => play_on(effects, Effect::Shield, slot, client),
            _ => {}
        },
        TurretPlaced { position, .. } => effects.play_at(Effect::Deploy, position.get()),
        Hit { victim, attacker, life_left, .. } => {
            hit(effects, victim, attacker, life_left, client)
        }
        Spawned { slot, .. } if is_me(slot) => effects.play(Effect::Spawn),
        Spawned { position, .. } => effects.play_at(Effect::Spawn, position.get()),
        PickedUp { slot, item } => play_on(effects, of_item(item), slot, client),

        FlagChanged { flag, state, .. } => {
            of_flag(flag, state, client).into_iter().for_each(|effect| effects.play(effect));
        }
        FlagDropped { .. } => effects.play(Effect::FlagDropped),
        Round { state, .. } if world.is_playing() && state != RoundState::Playing => {
            effects.play(of_result(state, client));
        }
        Chat { .. } => effects.play(Effect::Chat),
        VoteCalled { .. } => effects.play(Effect::Vote),
        VoteResult { passed: true } => effects.play(Effect::VotePassed),
        VoteResult { passed: false } => effects.play(Effect::VoteFailed),
        _ => {}
    }
}

fn play_on(effects: &mut Effects, effect: Effect, slot: Slot, client: &Client) {
    if client.slot() == Some(slot) {
        effects.play(effect);
    } else if let Some(pose) = client.world().player(slot).and_then(|player| player.pose) {
        effects.play_at(effect, pose.position);
    }
}

fn hit(effects: &mut Effects, victim: Slot, attacker: Slot, life_left: f32, client: &Client) {
    let (world, me) = (client.world(), client.slot());
    let is_friendly = world.are_teammates(victim, attacker);
    let is_spared = is_friendly && !world.variables.friendly_fire;
    if is_spared || !world.player(victim).is_some_and(Player::is_alive) {
        return;
    }
    let dies = is_fatal(life_left);
    if dies {
        play_on(effects, Effect::Death, victim, client);
    }
    if me == Some(victim) {
        effects.play(if dies { Effect::OwnDeath } else { Effect::Hurt });
        return;
    }
    play_on(effects, Effect::Thud, victim, client);
    if me == Some(attacker) && !is_friendly {
        effects.play(if dies { Effect::Kill } else { Effect::Hit });
    }
}

fn team(client: &Client) -> Team {
    client.me().map_or(Team::Spectator, |me| me.team)
}

fn of_flag(flag: Flag, state: FlagState, client: &Client) -> Option<Effect> {
    use FlagState::{Awarded, Carried, Dropped, Home};

    let is_ours = team(client) == flag.team();
    Some(match (client.world().flags[flag.index()].state, state) {
        (Dropped, Home) => Effect::FlagReturned,
        (Dropped | Home, Carried(_)) if is_ours => Effect::TheyTookFlag,
        (Dropped | Home, Carried(_)) => Effect::WeTookFlag,
        (Carried(_) | Awarded, Home) if is_ours => Effect::TheyCaptured,
        (Carried(_) | Awarded, Home) => Effect::WeCaptured,
        _ => return None,
    })
}

fn of_result(state: RoundState, client: &Client) -> Effect {
    let world = client.world();
    let leads = |me: &Player| {
        world.players().all(|other| other.slot == me.slot || other.tally.score < me.tally.score)
    };
    match (state, team(client)) {
        (_, Team::Spectator) | (RoundState::ChangingMap, _) => Effect::RoundOver,
        _ if !world.game_type.has_teams() && client.me().is_some_and(leads) => Effect::Victory,
        _ if !world.game_type.has_teams() => Effect::RoundOver,
        (RoundState::BlueWins, Team::Blue) | (RoundState::RedWins, Team::Red) => Effect::Victory,
        (RoundState::BlueWins | RoundState::RedWins, _) => Effect::Defeat,
        _ => Effect::RoundOver,
    }
}

fn of_gun(primary: Primary) -> Effect {
    match primary {
        Primary::Smg => Effect::Smg,
        Primary::Shotgun => Effect::Shotgun,
        Primary::Sniper => Effect::Sniper,
        Primary::DualMachineGun => Effect::DualMachineGun,
        Primary::ChainGun => Effect::ChainGun,
        Primary::Bazooka => Effect::Bazooka,
        Primary::PhotonRifle => Effect::PhotonRifle,
        Primary::FlameThrower => Effect::FlameThrower,
    }
}

fn of_launch(kind: ProjectileKind) -> Option<Effect> {
    match kind {
        ProjectileKind::Rocket => Some(Effect::Bazooka),
        ProjectileKind::Grenade | ProjectileKind::Molotov => Some(Effect::Throw),
        _ => None,
    }
}

fn of_cue(sound: Sound) -> Effect {
    match sound {
        Sound::GrenadeBounce => Effect::Bounce,
        Sound::Molotov => Effect::Molotov,
        Sound::Overheat => Effect::Overheat,
        Sound::PhotonCharge => Effect::PhotonCharge,
    }
}

fn of_item(item: Item) -> Effect {
    match item {
        Item::LifePack => Effect::LifePack,
        Item::Weapon(_) => Effect::TakeWeapon,
        Item::Grenade => Effect::TakeGrenade,
    }
}

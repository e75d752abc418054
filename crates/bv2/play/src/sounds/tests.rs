use std::net::Ipv4Addr;
use std::sync::Arc;

use bv2_game::{Output, Session, Setup, Skill, Variables};
use bv2_map::MapLibrary;
use bv2_player::{Arena, Bot};
use bv2_wire::{Flag, FlagState, Gun, Primary, Slot, Text};
use glam::{Vec2, Vec3, vec3};

use super::synth::peak;
use super::*;

const VIEW: View = View { centre: Vec2::ZERO, height: 7.0, tilt: 0.0, screen: crate::SCREEN };

fn rms(values: &[f32]) -> f32 {
    (values.iter().map(|value| value * value).sum::<f32>() / values.len() as f32).sqrt()
}

/// At 60 frames a second.
fn listen(sounds: &mut Sounds, settings: &Settings, frames: usize) -> Vec<f32> {
    let mut heard = vec![0.0; frames * 2 * 735];
    heard.chunks_mut(2 * 735).for_each(|frame| sounds.mixer(settings).mix(frame));
    heard
}

fn loudest() -> Settings {
    Settings { volume: 1.0, music_volume: 1.0, ..Settings::default() }
}

/// A deathmatch, heard by one of its players.
struct Fight {
    arena: Arena,
    slot: Slot,
    me: Bot,
    sounds: Sounds,
}

impl Fight {
    fn of(players: u8) -> Self {
        let maps = Arc::new(MapLibrary::built_in());
        let mut setup = Setup::standard(Variables::pro(), &maps);
        (setup.bots.players, setup.rotation) = (players, vec!["DM-Kiln".parse().unwrap()]);
        let mut arena = Arena::new(Session::new(&setup, maps, 3).unwrap(), 3);
        let slot = arena.connect(Ipv4Addr::LOCALHOST.into()).unwrap();
        let me = Bot::new(Text::from_markup("Ada"), Skill::Normal, 3);
        Self { arena, slot, me, sounds: Sounds::default() }
    }

    fn joined() -> Self {
        let mut fight = Self::of(0);
        (0..60).for_each(|_| fight.tick());
        assert!(fight.me.client().is_in_game());
        fight.sounds.effects = Effects::default();
        fight
    }

    fn tick(&mut self) {
        self.arena.tick();
        while let Some(output) = self.arena.poll_output() {
            if let Output::Send { to, message } = output
                && to.contains(self.slot)
            {
                self.sounds.observe(&message, self.me.client());
                self.me.receive(&message);
            }
        }
        self.me.tick();
        while let Some(message) = self.me.poll_message() {
            self.sounds.observe_sent(&message, self.me.client());
            self.arena.receive(self.slot, message).ok();
        }
        let client = self.me.client();
        self.sounds.tick(client, &View { centre: client.camera().centre(), ..VIEW });
    }

    fn hear(&mut self, message: &ServerMessage) {
        self.sounds.observe(message, self.me.client());
        self.me.receive(message);
    }
}

#[test]
fn every_effect_has_body_and_neither_offset_nor_clicks() {
    for &effect in Effect::ALL {
        let values = effect.render();
        let offset = values.iter().sum::<f32>() / values.len() as f32;
        assert_eq!(peak(&values), 1.0, "{effect:?}");
        assert!((0.06..0.5).contains(&rms(&values)), "{effect:?}: RMS {}", rms(&values));
        assert!(offset.abs() < 0.005, "{effect:?}: offset {offset}");
        assert_eq!(values[0], 0.0, "{effect:?}");
        assert!(peak(&values[values.len() - 16..]) < 0.01, "{effect:?} ends in a click");
    }
}

#[test]
fn the_tune_loops_without_a_seam() {
    let tune = music::render();
    for side in 0..2 {
        assert!((tune[side] - tune[tune.len() - 2 + side]).abs() < 0.03);
    }
    assert!((0.1..0.35).contains(&rms(&tune)), "RMS {}", rms(&tune));
}

#[test]
fn music_plays_in_the_menus_and_follows_the_volumes() {
    let mut sounds = Sounds::default();
    assert!((0.1..0.31).contains(&peak(&listen(&mut sounds, &loudest(), 120))));
    for silent in
        [Settings { volume: 0.0, ..loudest() }, Settings { music_volume: 0.0, ..loudest() }]
    {
        listen(&mut sounds, &silent, 1);
        assert_eq!(peak(&listen(&mut sounds, &silent, 5)), 0.0);
    }

    sounds.tick(Fight::of(0).me.client(), &VIEW);
    listen(&mut sounds, &loudest(), 40);
    assert_eq!(peak(&listen(&mut sounds, &loudest(), 5)), 0.0);

    sounds.leave_game();
    assert!(peak(&listen(&mut sounds, &loudest(), 90)) > 0.05);
}

#[test]
fn a_shot_is_heard_on_its_side_and_fainter_from_afar() {
    let sides = |place: Vec3| {
        let mut sounds = Sounds::default();
        sounds.effects.tick(&VIEW);
        sounds.effects.play_at(Effect::Sniper, place);
        let heard = listen(&mut sounds, &loudest(), 10);
        [0, 1].map(|side| rms(&heard[side..].iter().step_by(2).copied().collect::<Vec<_>>()))
    };
    let [left, right] = sides(vec3(4.0, 0.0, 0.0));
    assert!(right > 2.0 * left && left > 0.0);
    assert!(sides(vec3(20.0, 0.0, 0.0))[1] < right / 3.0);
    assert_eq!(sides(Vec3::NAN), [0.0; 2]);
    assert_eq!(sides(Vec3::MAX), [0.0; 2]);
}

#[test]
fn a_shotgun_sounds_once_whoever_fires_it() {
    let mut fight = Fight::joined();
    let (slot, weapon, here) = (fight.slot, Primary::Shotgun, Vec3::X.into());
    let pellet = |shooter| ServerMessage::Shot {
        shooter,
        victim: Some(slot),
        muzzle: 0,
        gun: Gun::Held(weapon),
        from: here,
        to: here,
        normal: Vec3::Z.into(),
    };
    let shot = ClientMessage::Shoot { slot, weapon, muzzle: 0, origin: here, direction: here };
    fight.sounds.observe_sent(&shot, fight.me.client());
    (0..5).for_each(|_| fight.hear(&pellet(slot)));
    assert_eq!(fight.sounds.effects.playing(), [Effect::Shotgun]);

    (0..5).for_each(|_| fight.hear(&pellet(Slot::new(9).unwrap())));
    assert_eq!(fight.sounds.effects.playing(), [Effect::Shotgun; 2]);
}

#[test]
fn a_flags_journey_is_told_from_the_players_side() {
    let mut fight = Fight::joined();
    let (by, ours) = (fight.slot, fight.me.client().me().unwrap().team.flag().unwrap());
    let change = |flag: Flag, state| ServerMessage::FlagChanged { flag, state, by };
    for message in [
        change(ours, FlagState::Carried(by)),
        ServerMessage::FlagDropped { flag: ours, position: Vec3::ONE },
        change(ours, FlagState::Home),
        change(ours.other(), FlagState::Carried(by)),
        change(ours.other(), FlagState::Home),
    ] {
        fight.hear(&message);
    }
    use Effect::*;
    let story = [TheyTookFlag, FlagDropped, FlagReturned, WeTookFlag, WeCaptured];
    assert_eq!(fight.sounds.effects.playing(), story);
}

#[test]
fn sixteen_players_are_loud_and_never_clip() {
    let (mut fight, mut heard) = (Fight::of(16), Vec::new());
    for _ in 0..900 {
        fight.tick();
        heard.extend(listen(&mut fight.sounds, &loudest(), 2));
    }
    println!("peak {}, RMS {}", peak(&heard), rms(&heard));
    assert!(peak(&heard) < 1.0 && rms(&heard) > 0.04);
}

#[test]
fn a_ring_of_nukes_does_not_clip() {
    let mut sounds = Sounds::default();
    sounds.effects.tick(&VIEW);
    (0..200).for_each(|at| sounds.effects.play_at(Effect::Nuke, Vec3::Y * (at % 20) as f32));
    assert!((0.3..1.0).contains(&peak(&listen(&mut sounds, &loudest(), 60))));
}

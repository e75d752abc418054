//! How bots behave.

use std::collections::HashSet;

use bv2_game::{Output, Session, Setup, Skill, Variables};
use bv2_player::{Bot, bot_name, visitor_name};
use bv2_wire::{ClientMessage, GameType, Item, ServerMessage, Slot, Team, Weapon};

use crate::field::{SECOND, run, session};

/// Bots of any skills in a session without limits, and all that passed between them.
struct Brawl {
    session: Session,
    bots: Vec<(Slot, Bot)>,
    said: Vec<ClientMessage>,
    heard: Vec<ServerMessage>,
}

impl Brawl {
    fn new(map: &str, game_type: GameType, skills: &[Skill]) -> Self {
        let variables = Variables { game_type, score_limit: 0, win_limit: 0, ..Variables::pro() };
        let mut session = session(map, Setup { variables, ..Setup::default() }, 1);
        let seat = |(index, &skill)| {
            (session.connect_bot().unwrap(), Bot::new(bot_name(index), skill, index as u64))
        };
        let bots = skills.iter().enumerate().map(seat).collect();
        Self { session, bots, said: Vec::new(), heard: Vec::new() }
    }

    fn play(&mut self, seconds: u32) {
        for _ in 0..seconds * SECOND {
            for (slot, bot) in &mut self.bots {
                bot.tick();
                while let Some(message) = bot.poll_message() {
                    self.said.push(message.clone());
                    self.session.receive(*slot, message).unwrap();
                }
            }
            self.session.tick();
            while let Some(output) = self.session.poll_output() {
                let Output::Send { to, message } = output else { continue };
                let hearers = self.bots.iter_mut().filter(|(slot, _)| to.contains(*slot));
                hearers.for_each(|(_, bot)| bot.receive(&message));
                self.heard.push(message);
            }
        }
    }

    /// The attacker, victim and weapon of each death.
    fn deaths(&self) -> impl Iterator<Item = (Slot, Slot, Weapon)> {
        self.heard.iter().filter_map(|message| match *message {
            ServerMessage::Hit { attacker, victim, weapon, life_left, .. } => {
                bv2_game::scoring::is_fatal(life_left).then_some((attacker, victim, weapon))
            }
            _ => None,
        })
    }

    fn team(&self, slot: Slot) -> Team {
        self.session.scoreboard().players.iter().find(|player| player.slot == slot).unwrap().team
    }
}

#[test]
fn each_skill_beats_the_one_below() {
    let skills = [Skill::ALL, Skill::ALL].concat();
    let mut brawl = Brawl::new("DM-Cloister", GameType::Deathmatch, &skills);
    brawl.play(900);
    let mut scores = [0; 3];
    for player in brawl.session.scoreboard().players {
        scores[skills[player.slot.index()] as usize] += player.tally.score;
    }
    let [easy, normal, hard] = scores;
    println!("easy {easy}, normal {normal}, hard {hard}");
    assert!(hard > normal && normal > easy && hard > 2 * easy);
}

#[test]
fn bots_use_every_weapon_and_pickup_and_never_talk_or_vote() {
    let mut brawl = Brawl::new("DM-Kiln", GameType::Deathmatch, &[Skill::Normal; 8]);
    brawl.play(900);

    let deadly: HashSet<_> = brawl.deaths().filter(|(by, of, _)| by != of).map(|d| d.2).collect();
    assert_eq!(
        Vec::from_iter(Weapon::ALL.iter().filter(|w| !deadly.contains(w))),
        [&Weapon::Shield]
    );
    let took = |wanted: fn(Item) -> bool| {
        brawl
            .heard
            .iter()
            .any(|m| matches!(*m, ServerMessage::PickedUp { item, .. } if wanted(item)))
    };
    assert!(took(|item| item == Item::LifePack) && took(|item| item == Item::Grenade));
    assert!(took(|item| matches!(item, Item::Weapon(_))));
    use ClientMessage::{Ballot, CallVote, Chat};
    assert!(!brawl.said.iter().any(|m| matches!(m, Chat { .. } | CallVote { .. } | Ballot { .. })));
}

#[test]
fn few_deaths_are_blunders_even_with_friendly_fire() {
    let mut brawl = Brawl::new("TDM-Freight", GameType::TeamDeathmatch, &[Skill::Normal; 8]);
    run(&mut brawl.session, "set sv_friendlyFire true");
    brawl.play(900);
    let blunders = Vec::from_iter(brawl.deaths().filter(|d| brawl.team(d.0) == brawl.team(d.1)));
    println!("{} of {}: {blunders:?}", blunders.len(), brawl.deaths().count());
    assert!(blunders.len() * 10 < brawl.deaths().count());
}

#[test]
fn both_teams_take_return_and_capture_flags() {
    let mut brawl = Brawl::new("CTF-Orchard", GameType::CaptureTheFlag, &[Skill::Normal; 6]);
    brawl.play(900);
    let board = brawl.session.scoreboard();
    println!("{board}");
    for team in [Team::Blue, Team::Red] {
        let tallies = || board.players.iter().filter(|p| p.team == team).map(|p| p.tally);
        assert!(tallies().any(|tally| tally.returns > 0) && tallies().any(|tally| tally.score > 0));
    }
}

#[test]
fn a_lone_bot_finds_its_way_between_the_pods_of_every_map() {
    for map in bv2_map::MapLibrary::built_in_names() {
        let mut brawl = Brawl::new(map.as_str(), GameType::CaptureTheFlag, &[Skill::Easy]);
        brawl.play(120);
        assert!(brawl.session.scoreboard().players[0].tally.score >= 3, "{map}");
    }
}

#[test]
fn a_benched_bot_joins_a_team_again() {
    let mut brawl = Brawl::new("DM-Kiln", GameType::TeamDeathmatch, &[Skill::Easy]);
    let slot = brawl.bots[0].0;
    brawl.play(1);
    let bench = bv2_game::Command::Move {
        target: bv2_game::command::Target::Slot(slot),
        team: Team::Spectator,
    };
    brawl.session.execute(bv2_game::Issuer::Operator, bench).unwrap();
    assert_eq!(brawl.team(slot), Team::Spectator);
    brawl.play(6);
    assert!(brawl.team(slot).plays());
}

#[test]
fn names_differ_and_fit_the_wire() {
    let names: HashSet<_> = (0..100).map(|index| bot_name(index).to_string()).collect();
    assert_eq!(names.len(), 100);
    assert!(names.iter().all(|name| name.starts_with("[bot] ") && name.len() < 32));
}

#[test]
fn a_full_game_of_visitors_and_its_own_bots_repeats_no_name() {
    let names = (0..12).map(bot_name).chain((0..20).map(visitor_name));
    assert_eq!(names.map(|name| name.to_string()).collect::<HashSet<_>>().len(), 32);
}

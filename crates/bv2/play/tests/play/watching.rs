//! Watching demos.

use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use bv2_game::demo::{Piece, Writer};
use bv2_game::{BotFill, Event as Happening, Output, Scoreboard, Session, Setup};
use bv2_map::MapLibrary;
use bv2_play::play::{ViewerState, Viewing};
use bv2_play::web::{Answer, Exchange, Request, Web};
use bv2_play::{DemoSource, Exit, Launch, Screening};
use bv2_player::Arena;
use bv2_wire::GameType;
use glam::{Vec2, vec2};
use port_host::{Button, Event};

use crate::player::*;
use crate::wires::Wires;

const RELEASED: &[u8] = include_bytes!(
    "../../../../../tests/released/0.1.0/data/demos/20261225-200052467-caf-mine.demo"
);

/// A demo in its pieces, and the result that the server reported.
struct Match {
    pieces: Vec<Vec<u8>>,
    result: Scoreboard,
}

impl Match {
    fn of_bots(players: u8, mut setup: Setup) -> Self {
        (setup.record, setup.variables.max_players) = (true, 32);
        setup.bots = BotFill { players, ..BotFill::default() };
        let session = Session::new(&setup, Arc::new(MapLibrary::built_in()), 3).unwrap();
        let (mut arena, mut pieces, mut result) = (Arena::new(session, 3), Vec::new(), None);
        arena.set_watched(true);
        loop {
            arena.tick();
            while let Some(output) = arena.poll_output() {
                match output {
                    Output::Event(Happening::GameOver(board)) => result = Some(*board),
                    Output::Demo(Piece::More(bytes)) => pieces.push(bytes),
                    Output::Demo(Piece::End) => return Self { pieces, result: result.unwrap() },
                    _ => {}
                }
            }
        }
    }
}

fn file(pieces: &[Vec<u8>]) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new()).unwrap();
    pieces.iter().for_each(|piece| writer.append(piece).unwrap());
    writer.finish().unwrap()
}

static FLAGS: LazyLock<Match> = LazyLock::new(|| {
    let mut setup = setup(GameType::CaptureTheFlag);
    (setup.variables.win_limit, setup.variables.time_to_spawn) = (2, 5.0);
    Match::of_bots(4, setup)
});

fn open(source: DemoSource, start_seconds: u32, launch: Launch) -> Player {
    let screening = Some(Screening { source, start_seconds });
    let launch = Launch { screening, exit: Some(Exit::PublicPage), ..launch };
    let mut ada = Player::launched(launch, Wires::default());
    while viewing(&ada).state == ViewerState::Loading {
        ada.frame();
    }
    ada.frame();
    ada
}

/// Ada has the demo open and paused, and all of it has been read.
fn paused(file: Vec<u8>, start_seconds: u32) -> Player {
    let mut ada = open(DemoSource::File(file), start_seconds, Launch::default());
    ada.press(Button::SPACE);
    while viewing(&ada).end_seconds.is_none() {
        ada.frame();
    }
    ada
}

fn viewing(ada: &Player) -> Viewing {
    ada.game.viewing().unwrap()
}

fn frames(ada: &mut Player, count: u32) {
    (0..count).for_each(|_| ada.frame());
}

fn touch(ada: &mut Player, at: Vec2, is_down: bool) {
    ada.send(Event::Touch { finger: 1, at: at.as_ivec2().into(), is_down });
    frames(ada, 2);
}

#[test]
fn a_demo_of_the_released_version_plays_to_its_result() {
    let mut ada = paused(RELEASED.into(), 0);
    (0..4).for_each(|_| ada.click("Faster"));
    ada.click("Play");
    frames(&mut ada, 125);
    let Viewing { state, seconds, speed, scores, problem, .. } = viewing(&ada);
    assert_eq!((state, seconds as u32, speed), (ViewerState::Ended, 30, 8.0));
    assert_eq!((scores, problem), ([5, 0], None));
    assert!(ada.sees("Blue   5") && ada.sees("on Mine"), "{:?}", ada.screen());

    ada.click("Replay");
    assert!(viewing(&ada).seconds < 2.0 && !ada.sees("Deaths"));
    ada.send(Event::Down(Button::ESCAPE));
    assert!((0..3).any(|_| !ada.game.frame()));
}

#[test]
fn each_capture_is_a_jump_away_and_shows_who_makes_it() {
    let mut ada = paused(file(&FLAGS.pieces), 0);
    let captures = viewing(&ada).captures;
    assert_eq!(captures.len() as i16, FLAGS.result.teams.wins.iter().sum::<i16>());
    for (before, seconds) in (0..).zip(captures) {
        ada.click("Next capture");
        let there = viewing(&ada);
        assert!((seconds - there.seconds - 5.0).abs() < 0.1);
        assert_eq!(there.scores.iter().sum::<i16>(), before);
        ada.press(Button::ARROW_RIGHT);
        assert_eq!(viewing(&ada).scores.iter().sum::<i16>(), before + 1);
        let headline = format!("{} captured the", there.following.unwrap());
        assert!(ada.sees(&headline) || viewing(&ada).state == ViewerState::Ended);
    }
    ada.press(Button::END);
    let end = viewing(&ada);
    assert_eq!(
        (end.scores, end.seconds as u32),
        (FLAGS.result.teams.wins, FLAGS.result.seconds_played)
    );
    assert!(ada.sees("wins!"));
}

#[test]
fn a_moment_looks_the_same_whether_it_is_played_to_or_sought() {
    let mut ada = paused(file(&FLAGS.pieces), 25);
    assert_eq!(viewing(&ada).seconds as u32, 25);
    ada.click("Scores");
    ada.press(Button::ARROW_UP);
    ada.press(Button::SPACE);
    frames(&mut ada, 120);
    ada.press(Button::PERIOD);
    let played = (viewing(&ada), ada.screen());
    assert!((33.0..34.0).contains(&played.0.seconds) && played.0.state == ViewerState::Paused);

    for key in [Button::ARROW_LEFT, Button::COMMA, Button::PERIOD, Button::ARROW_RIGHT] {
        ada.press(key);
    }
    assert_eq!((viewing(&ada), ada.screen()), played);
}

#[test]
fn a_game_with_every_slot_taken_shows_all_its_players_and_their_figures() {
    let mut setup = setup(GameType::Deathmatch);
    setup.variables.game_time_limit = 15.0;
    let Match { pieces, result } = Match::of_bots(32, setup);
    assert_eq!(result.players.len(), 32);

    let ada = open(DemoSource::File(file(&pieces)), u32::MAX, Launch::default());
    assert_eq!(viewing(&ada).problem, None);
    for player in result.players {
        let row = format!("{} {} {}", player.tally.deaths, player.tally.score, player.name);
        assert!(ada.sees(&row), "no {row:?} in {:?}", ada.screen());
    }
}

#[test]
fn a_finger_drags_the_timeline_and_takes_the_camera_from_a_player() {
    let mut ada = paused(file(&FLAGS.pieces[..15]), 0);
    let end = viewing(&ada).end_seconds.unwrap();
    ada.desk.borrow_mut().is_phone = true;
    frames(&mut ada, 2);
    let level = ada.place_of("0:00").y;
    touch(&mut ada, vec2(800.0, level), true);
    assert!(viewing(&ada).seconds > 0.9 * end);
    for is_down in [true, false] {
        touch(&mut ada, vec2(454.0, level), is_down);
    }
    assert!((viewing(&ada).seconds - end / 2.0).abs() < 0.5);

    let mut followed = Vec::new();
    for arrow in ["›", "›", "‹"] {
        let at = ada.place_of(arrow);
        [true, false].into_iter().for_each(|is_down| touch(&mut ada, at, is_down));
        followed.push(viewing(&ada).following.unwrap());
    }
    assert!(followed[0] == followed[2] && followed[0] != followed[1], "{followed:?}");
    touch(&mut ada, vec2(400.0, 200.0), true);
    assert!(viewing(&ada).following.is_some());
    touch(&mut ada, vec2(300.0, 200.0), true);
    assert!(ada.sees("Free camera"));
}

#[test]
fn a_flawed_demo_plays_as_far_as_it_is_sound_and_says_why_it_stops() {
    let pieces = &FLAGS.pieces[..12];
    let whole = file(pieces);
    let (mut misrecorded, mut damaged) = (pieces.to_vec(), pieces.to_vec());
    *misrecorded[6].last_mut().unwrap() ^= 1;
    damaged[6][0] = 9;
    for (file, why) in [
        (whole[..whole.len() * 2 / 3].to_vec(), "the file is cut off"),
        (file(&misrecorded), "its replay differs from what was recorded"),
        (file(&damaged), "it is damaged"),
    ] {
        let mut ada = paused(file, 0);
        ada.frame();
        assert!((5.0..20.0).contains(&viewing(&ada).end_seconds.unwrap()), "{why}");
        assert!(ada.sees("This demo stops early") && ada.sees(why), "{:?}", ada.screen());
    }
}

#[test]
fn a_demo_whose_file_is_still_open_in_the_intermission_is_whole() {
    let whole = file(&FLAGS.pieces);
    let mut ada = paused(whole[..whole.len() - 8].to_vec(), 0);
    ada.frame();

    let end = viewing(&ada).end_seconds.unwrap();
    assert_eq!(end as u32, FLAGS.result.seconds_played);
    assert!(!ada.sees("This demo stops early"));
}

#[derive(Debug)]
struct Gone;

impl Web for Gone {
    fn send(&self, _: Request) -> Box<dyn Exchange> {
        Box::new(Self)
    }
}

impl Exchange for Gone {
    fn poll(&mut self) -> Option<Result<Answer, String>> {
        Some(Ok(Answer {
            status: 404,
            body: br#"{"message": "its demo has been deleted"}"#.into(),
        }))
    }
}

#[test]
fn a_demo_that_cannot_be_played_says_why() {
    for (source, why) in [
        (DemoSource::Url("matches/7/demo".into()), "Its demo has been deleted."),
        (DemoSource::File(b"<html>".into()), "It is not a rejoin demo"),
        (DemoSource::File(b"rejoin demo\n\x02\0".into()), "use a newer rejoin"),
        (DemoSource::File(RELEASED[..200].into()), "It is damaged"),
    ] {
        let ada = open(source, 0, Launch { web: Some(Rc::new(Gone)), ..Launch::default() });
        assert_eq!(viewing(&ada).state, ViewerState::Failed);
        assert!(ada.sees(why) && ada.sees("Match page"), "{:?}", ada.screen());
    }
}

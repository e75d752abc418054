//! Whole bot matches on a pretend clock, with every bot's mirror held against the server.

use std::sync::Arc;

use bv2_game::{BotFill, Event, Output, Scoreboard, Session, Setup, Skill, Variables, View};
use bv2_map::{MapLibrary, MapName};
use bv2_player::{Arena, Client};
use bv2_wire::{FlagState, GameType, Message, RoundState, ServerMessage, Slot, SlotSet, Text};

pub const SECOND: u32 = bv2_game::TICKS_PER_SECOND;

/// `REJOIN_SEED` plays other matches than the usual ones.
pub fn seed() -> u64 {
    std::env::var("REJOIN_SEED").map_or(1, |seed| seed.parse().expect("REJOIN_SEED is a number"))
}

/// Pro rules with limits that end a match in a few minutes.
pub fn short(game_type: GameType) -> Variables {
    Variables {
        game_type,
        score_limit: 10,
        win_limit: 2,
        round_time_limit: 40.0,
        game_time_limit: if game_type == GameType::CaptureTheFlag { 900.0 } else { 120.0 },
        ..Variables::pro()
    }
}

/// Plays bots through a match on `map`, the intermission, and ten seconds of the next match.
/// Returns the result of the first.
pub fn play_match(
    maps: &MapLibrary,
    map: &MapName,
    variables: Variables,
    players: u8,
) -> Scoreboard {
    let (seed, limit) = (seed(), variables.game_time_limit as u32 + 30);
    // The harness shows this if the test fails.
    println!("{} on {map}, REJOIN_SEED={seed}", variables.game_type.label());
    let setup = Setup {
        variables,
        rotation: vec![map.clone(), "DM-Kiln".parse().unwrap()],
        bots: BotFill { players, skill: Skill::Normal },
        ..Setup::default()
    };
    let mut arena = Arena::new(Session::new(&setup, Arc::new(maps.clone()), seed).unwrap(), seed);
    arena.set_watched(true);

    let (mut result, mut next_match_began) = (None, None);
    let mut spawned_again = SlotSet::EMPTY;
    for tick in 0..limit * SECOND {
        arena.tick();
        while let Some(output) = arena.poll_output() {
            match output {
                Output::Event(Event::GameOver(board)) => result = Some(*board),
                Output::Event(Event::GameStarted { .. }) => next_match_began = Some(tick),
                Output::Event(Event::Joined { .. }) => {}
                other => panic!("tick {tick}: {other:?}"),
            }
        }
        assert_eq!(arena.last_bot_violation(), None, "tick {tick}");
        if tick % 7 == 0 {
            let view = arena.session().view();
            let mirrors = arena.bots().map(|bot| bot.client()).filter(|client| client.is_in_game());
            mirrors.for_each(|client| assert_mirrors(client, &view));
        }
        if next_match_began.is_some() {
            let alive = arena.bots().map(|bot| bot.client()).filter(|c| c.babo().is_some());
            spawned_again = spawned_again | alive.filter_map(Client::slot).collect::<SlotSet>();
        }
        if next_match_began.is_some_and(|began| tick == began + 10 * SECOND) {
            let view = arena.session().view();
            assert_eq!(view.scoreboard.state, RoundState::Playing);
            assert_eq!(spawned_again.len(), players.into());
            for bot in arena.bots() {
                let client = bot.client();
                assert!(client.is_in_game());
                assert_eq!(client.map(), Some(view.map.map()));
            }
            let result = result.unwrap();
            println!("{result}");
            return result;
        }
    }
    panic!("the match did not end");
}

pub fn assert_mirrors(client: &Client, view: &View) {
    let (world, board) = (client.world(), &view.scoreboard);
    assert_eq!((world.game_type, world.state), (board.game_type, board.state));
    assert_eq!(world.teams, board.teams);
    assert_eq!(world.players().count(), board.players.len());
    for real in &board.players {
        let mirrored = world.player(real.slot).unwrap();
        assert_eq!((&mirrored.name, mirrored.team), (&as_sent(&real.name), real.team));
        assert!(mirrored.name.looks_like(&real.name), "{:?} cannot be kicked by name", real.name);
        assert_eq!(mirrored.tally, real.tally, "{}", real.name);
        let life = mirrored.is_alive().then_some(mirrored.life);
        assert_eq!(life, real.alive.map(|(life, _)| life), "{}", real.name);
    }
    for (mirrored, &(state, position)) in world.flags.iter().zip(view.flags.iter().flatten()) {
        assert_eq!(mirrored.state, state);
        assert!(state != FlagState::Dropped || mirrored.fell_at == position);
    }
    let kinds = world.projectiles.iter().map(|projectile| projectile.flight.kind);
    assert!(kinds.eq(view.projectiles.iter().map(|&(kind, _)| kind)));
}

/// Text is made harmless on its way to a client.
fn as_sent(name: &Text) -> Text {
    let mut payload = Vec::new();
    ServerMessage::Renamed { slot: Slot::new(0).unwrap(), name: name.clone() }.encode(&mut payload);
    Text::from_bytes(&payload[1..])
}

pub fn assert_bots_scored(result: &Scoreboard) {
    assert!(result.players.iter().any(|player| player.tally.kills > 0), "nobody scored");
}

pub fn assert_bots_captured(result: &Scoreboard) {
    assert_ne!(result.teams.wins, [0, 0], "nobody captured a flag");
}

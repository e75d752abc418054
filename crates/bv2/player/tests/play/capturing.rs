//! Capture the flag never settles into a stalemate, from a duel to a crowd.

use bv2_game::{BotFill, Setup, Skill, Variables};
use bv2_map::MapLibrary;
use bv2_player::Arena;
use bv2_wire::GameType;

use crate::common;
use crate::field::{SECOND, session};

/// One capture can be luck, before the teams have met.
const CAPTURES: i16 = 2;

fn assert_captures_in_ten_minutes(map: &str, bots: BotFill, seed: u64) {
    let variables =
        Variables { game_type: GameType::CaptureTheFlag, max_players: 32, ..Variables::pro() };
    let setup = Setup { variables, bots, ..Setup::default() };
    let mut arena = Arena::new(session(map, setup, seed), seed);
    arena.set_watched(true);
    for _ in 0..600 {
        for _ in 0..SECOND {
            arena.tick();
            while arena.poll_output().is_some() {}
        }
        if arena.session().scoreboard().teams.wins.iter().sum::<i16>() >= CAPTURES {
            return;
        }
    }
    panic!("{bots:?} on {map}, REJOIN_SEED={seed}\n{}", arena.session().scoreboard());
}

#[test]
fn any_number_of_bots_capture_flags_on_every_ctf_map() {
    let (counts, seeds): (&[u8], u64) = match std::env::var_os("REJOIN_FULL") {
        Some(_) => (&[2, 3, 4, 6, 8, 12, 16, 32], 12),
        None => (&[2, 4, 8, 16], 3),
    };
    let maps = MapLibrary::built_in_names().filter(|map| map.as_str().starts_with("CTF-"));
    let maps = Vec::from_iter(maps);
    assert!(!maps.is_empty());
    for seed in (0..seeds).map(|run| common::seed().wrapping_add(run)) {
        let skill = Skill::ALL[seed as usize % Skill::ALL.len()];
        for map in &maps {
            for &players in counts {
                assert_captures_in_ten_minutes(map.as_str(), BotFill { players, skill }, seed);
            }
        }
    }
}

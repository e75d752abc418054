//! Bots come and go as people do.

use std::net::Ipv4Addr;

use bv2_game::{Event, Output, Refusal, Scoreboard, Setup, Skill, Variables};
use bv2_player::Arena;
use bv2_wire::{
    ClientMessage, FlagState, GameType, ServerMessage, Slot, SlotSet, Team, TeamChoice,
};

use crate::field::{SECOND, run, session};

fn arena(lines: &[&str]) -> Arena {
    let variables = Variables { game_type: GameType::CaptureTheFlag, ..Variables::pro() };
    let mut session = session("CTF-Orchard", Setup { variables, ..Setup::default() }, 1);
    lines.iter().for_each(|line| run(&mut session, line));
    Arena::new(session, 1)
}

fn bot_slots(arena: &Arena) -> SlotSet {
    let players = arena.session().scoreboard().players;
    players.iter().filter(|player| player.is_bot).map(|player| player.slot).collect()
}

/// Returns the output, of which none may be for a bot.
fn wait(arena: &mut Arena, ticks: u32) -> Vec<Output> {
    let mut outputs = Vec::new();
    for _ in 0..ticks {
        arena.tick();
        outputs.extend(std::iter::from_fn(|| arena.poll_output()));
    }
    let bots = bot_slots(arena);
    assert!(
        !outputs.iter().any(|o| matches!(o, Output::Send { to, .. } if !(*to & bots).is_empty()))
    );
    outputs
}

fn connect(arena: &mut Arena) -> Result<Slot, Refusal> {
    arena.connect(Ipv4Addr::LOCALHOST.into())
}

/// Gives the password and picks a team before a single tick has passed.
fn join(arena: &mut Arena) -> Slot {
    let slot = connect(arena).unwrap();
    arena.receive(slot, ClientMessage::Ready { slot, password: "".into() }).unwrap();
    let team = Some(TeamChoice::Automatic);
    arena.receive(slot, ClientMessage::ChooseTeam { slot, team }).unwrap();
    wait(arena, SECOND);
    slot
}

fn team_sizes(arena: &Arena) -> [usize; 2] {
    let players = arena.session().scoreboard().players;
    [Team::Blue, Team::Red].map(|team| players.iter().filter(|p| p.team == team).count())
}

#[test]
fn bots_sleep_until_somebody_joins_or_watches() {
    let mut arena = arena(&["bots 4"]);
    wait(&mut arena, SECOND);
    assert!(arena.session().is_empty());

    let ada = join(&mut arena);
    assert_eq!((arena.bots().count(), arena.session().listing().players), (3, 1));
    arena.disconnect(ada);
    assert!(arena.session().is_empty());

    arena.set_watched(true);
    assert_eq!(arena.bots().count(), 4);
    arena.set_watched(false);
    assert!(arena.session().is_empty());
}

#[test]
fn a_connection_without_the_password_wakes_nobody() {
    let mut arena = arena(&["bots 4"]);
    connect(&mut arena).unwrap();
    wait(&mut arena, SECOND);
    assert_eq!(arena.bots().count(), 0);
}

#[test]
fn bots_leave_as_people_join_and_return_as_they_go() {
    let mut arena = arena(&["bots 6"]);
    let people = [(); 4].map(|()| join(&mut arena));
    assert_eq!((arena.bots().count(), team_sizes(&arena)), (2, [3, 3]));

    arena.disconnect(people[0]);
    wait(&mut arena, SECOND);
    assert_eq!((arena.bots().count(), team_sizes(&arena)), (3, [3, 3]));
}

#[test]
fn the_command_changes_their_number_and_skill() {
    let mut arena = arena(&["bots 8 easy"]);
    join(&mut arena);
    run(arena.session_mut(), "bots 4 hard");
    wait(&mut arena, 1);
    assert_eq!(Vec::from_iter(arena.bots().map(|bot| bot.skill)), [Skill::Hard; 3]);
    assert_eq!(team_sizes(&arena), [2, 2]);

    run(arena.session_mut(), "bots 0");
    wait(&mut arena, 1);
    assert_eq!(arena.bots().count(), 0);
}

#[test]
fn a_newcomer_gets_a_bots_slot_and_none_of_its_messages() {
    let mut arena = arena(&["set sv_maxPlayer 2", "bots 2"]);
    arena.set_watched(true);
    wait(&mut arena, SECOND);
    // These are left undrained.
    (0..4).for_each(|_| arena.tick());

    let ada = connect(&mut arena).unwrap();
    let first = std::iter::from_fn(|| arena.poll_output()).find_map(|output| match output {
        Output::Send { to, message } if to.contains(ada) => Some(message),
        Output::Close { .. } => panic!("{output:?}"),
        _ => None,
    });
    assert!(matches!(first, Some(ServerMessage::NewPlayer { slot, .. }) if slot == ada));

    connect(&mut arena).unwrap();
    assert_eq!(connect(&mut arena), Err(Refusal::Full(2)));
}

#[test]
fn a_bot_gives_up_its_place_on_a_team() {
    let mut arena = arena(&["set sv_maxPlayerInGame 2", "bots 6"]);
    arena.set_watched(true);
    wait(&mut arena, SECOND);
    let ada = join(&mut arena);
    let players = arena.session().scoreboard().players;
    assert!(players.iter().any(|player| player.slot == ada && player.team.plays()));
    assert_eq!(arena.bots().count(), 1);
}

#[test]
fn the_flag_carrier_is_the_last_to_leave() {
    let mut arena = arena(&["bots 6"]);
    arena.set_watched(true);
    let carriers = |arena: &Arena| -> SlotSet {
        let flags = arena.session().view().flags.unwrap();
        bot_slots(arena).filter(|slot| flags.iter().any(|flag| flag.0 == FlagState::Carried(slot)))
    };
    while carriers(&arena).len() != 1 {
        wait(&mut arena, 1);
    }
    let carrier = carriers(&arena);
    run(arena.session_mut(), "bots 1");
    wait(&mut arena, 1);
    assert_eq!(bot_slots(&arena), carrier);
}

#[test]
fn a_kicked_bot_is_replaced_and_the_driver_has_nothing_to_close() {
    let mut arena = arena(&["bots 2"]);
    arena.set_watched(true);
    wait(&mut arena, SECOND);
    run(arena.session_mut(), "kickid 1");
    let outputs = wait(&mut arena, SECOND);
    assert!(!outputs.iter().any(|output| matches!(output, Output::Close { .. })));
    assert_eq!(bot_slots(&arena).len(), 2);
}

fn results(outputs: Vec<Output>) -> Vec<Scoreboard> {
    let boards = outputs.into_iter().filter_map(|output| match output {
        Output::Event(Event::GameOver(board)) => Some(*board),
        _ => None,
    });
    boards.collect()
}

#[test]
fn bots_that_nobody_watches_any_more_leave_their_scores_behind() {
    let mut arena = arena(&["bots 4"]);
    arena.set_watched(true);
    wait(&mut arena, SECOND);
    arena.set_watched(false);
    assert_eq!(results(wait(&mut arena, SECOND)), []);

    arena.set_watched(true);
    wait(&mut arena, SECOND);
    run(arena.session_mut(), "blueTeamScore 0");
    arena.set_watched(false);
    let [result] = &results(wait(&mut arena, 7 * SECOND))[..] else { panic!("no one result") };
    assert!(result.interrupted);
    assert_eq!((result.departed.len(), result.departed[0].tally.score), (4, 1));
    assert_eq!(arena.session().scoreboard().teams.scores, [0, 0]);
}

#[test]
fn only_the_first_person_ends_the_game_that_bots_have_begun() {
    let mut arena = arena(&["bots 4"]);
    arena.set_watched(true);
    wait(&mut arena, SECOND);
    for score in [0, 1] {
        run(arena.session_mut(), "blueTeamScore 0");
        join(&mut arena);
        assert_eq!(arena.session().scoreboard().teams.scores, [score, 0]);
    }
}

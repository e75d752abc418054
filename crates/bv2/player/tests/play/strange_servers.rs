//! A client meets servers that it cannot trust.

use bv2_game::Dice;
use bv2_player::{Bot, Client, JoinError, Profile};
use bv2_wire::{MapChunk, Message, Primary, ServerMessage, Slot};

use crate::field::*;

fn downloading() -> Client {
    let mut field = Field::new(Primary::Smg);
    let game_type = field.client.world().game_type;
    field.client.receive(&ServerMessage::MapChange { map: "next".into(), game_type });
    field.client
}

fn chunk(bytes: &[u8]) -> ServerMessage {
    ServerMessage::MapChunk { chunk: MapChunk::first_of(bytes) }
}

#[test]
fn another_version_gets_no_answer() {
    let mut client = Client::new(Profile::named("Ada".into()), 1);
    client.receive(&ServerMessage::NewPlayer { slot: Slot::new(0).unwrap(), net_id: 1 });
    client.receive(&ServerMessage::Version { version: 21000 });
    assert!(matches!(client.error(), Some(JoinError::WrongVersion(21000))));
    assert_eq!(client.poll_message(), None);
}

#[test]
fn an_endless_map_is_cut_off() {
    let mut client = downloading();
    (0..5000).for_each(|_| client.receive(&chunk(&[0; 250])));
    assert!(matches!(client.error(), Some(JoinError::MapTooLarge)));
}

#[test]
fn a_damaged_map_is_an_error() {
    let mut client = downloading();
    client.receive(&chunk(b"not a map"));
    client.receive(&chunk(b""));
    assert!(matches!(client.error(), Some(JoinError::BadMap(_))));
}

#[test]
fn a_server_sets_only_its_own_variables() {
    let mut client = Field::new(Primary::Smg).client;
    for line in ["set zsv_adminUser eve", "quit", "set sv_timeToSpawn -4", "set sv_winLimit 3"] {
        client.receive(&ServerMessage::Variable { line: line.into() });
    }
    let variables = &client.world().variables;
    assert!(variables.admin_user.is_empty());
    assert_eq!((variables.time_to_spawn, variables.win_limit), (0.0, 3));
}

#[test]
fn a_bot_plays_on_through_random_messages() {
    let mut session = session("CTF-Orchard", Default::default(), 1);
    let slot = session.connect_bot().unwrap();
    let mut bot = Bot::new("Ada".into(), Default::default(), 1);
    while bot.client().babo().is_none() {
        bot.tick();
        while let Some(message) = bot.poll_message() {
            session.receive(slot, message).unwrap();
        }
        session.tick();
        while let Some(output) = session.poll_output() {
            if let bv2_game::Output::Send { message, .. } = output {
                bot.receive(&message);
            }
        }
    }

    // Mostly small numbers, so that slots and codes are often valid. A map change would end play.
    let kinds: Vec<u16> = (101..=133).chain(201..=212).chain([1001, 1002]).collect();
    let (mut dice, mut ticks_alive) = (Dice::new(1), 0);
    for _ in 0..200_000 {
        let bytes = [0, 0, 0, 1, 1, 2, 3, 5, 10, 11, 13, 127, 128, 254, 255, 255];
        let payload = [(); 252].map(|()| *dice.pick(&bytes).unwrap());
        match ServerMessage::decode(*dice.pick(&kinds).unwrap(), &payload).ok().flatten() {
            Some(ServerMessage::MapChange { .. } | ServerMessage::Version { .. }) | None => {}
            Some(message) => bot.receive(&message),
        }
        bot.tick();
        while bot.poll_message().is_some() {}
        ticks_alive += u32::from(bot.client().babo().is_some());
    }
    assert!(bot.client().is_in_game() && ticks_alive > 1000, "{ticks_alive}");
}

//! Every family of messages. The first byte is a game type, and each part is a number of ticks to
//! wait, a kind and a payload. What decodes goes to the session or to a client.
#![no_main]

use bv2_wire::master::{FromMaster, ToMaster};
use bv2_wire::{ClientMessage, Message, ServerMessage, Text};
use rejoin_fuzz::{Duel, joined, parts, sow};

libfuzzer_sys::fuzz_target!(init: sow(seeds()), |input: &[u8]| {
    let Some((&game_type, input)) = input.split_first() else { return };
    let mut duel = Duel::new(game_type, false);
    for part in parts(input).take(24) {
        let &[ticks, low, high, ref payload @ ..] = part else { continue };
        let kind = u16::from_le_bytes([low, high]);
        duel.play((ticks % 16).into());

        decode::<ToMaster>(kind, payload);
        decode::<FromMaster>(kind, payload);
        if let Some(message) = decode::<ClientMessage>(kind, payload) {
            let _ = duel.session.receive(duel.bots[0].0, message);
        }
        if let Some(message) = decode::<ServerMessage>(kind, payload) {
            duel.bots[1].1.receive(&message);
        }
        let text = Text::from_bytes(payload);
        Text::from_markup(&text.to_markup()).looks_like(&text);
    }
    duel.play(2);
    duel.session.scoreboard();
});

/// Encoding makes text harmless, so only the second trip must change nothing.
fn decode<M: Message>(kind: u16, payload: &[u8]) -> Option<M> {
    let message = M::decode(kind, payload).ok()??;
    let clean = part(&message);
    assert_eq!(message.kind(), kind);
    assert_eq!(part(&M::decode(kind, &clean[3..]).unwrap().unwrap()), clean);
    Some(message)
}

fn part(message: &impl Message) -> Vec<u8> {
    let mut part = [&[8][..], &message.kind().to_le_bytes()].concat();
    message.encode(&mut part);
    part
}

/// Stretches of real games, and a blank message of each kind.
fn seeds() -> Vec<Vec<u8>> {
    fn blanks<M: Message>() -> impl Iterator<Item = Vec<u8>> {
        (0..1100).filter_map(|kind| M::decode(kind, &[0; 600]).ok()?).map(|blank| part(&blank))
    }
    let blanks = blanks::<ClientMessage>().chain(blanks::<ServerMessage>());
    let mut seeds: Vec<_> = blanks.map(|part| [vec![0], part].concat()).collect();
    seeds.extend(
        [997, 999, 1002].map(|kind: u16| [&[0, 0][..], &kind.to_le_bytes(), &[0; 134]].concat()),
    );
    for game_type in 0..4 {
        let mut duel = Duel::new(game_type, false);
        duel.play(600);
        let parts: Vec<_> = duel.said.iter().map(part).chain(duel.heard.iter().map(part)).collect();
        seeds.extend(parts.chunks(8).map(|stretch| [vec![game_type], joined(stretch)].concat()));
    }
    seeds
}

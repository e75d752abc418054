//! A demo, replayed. Each part is a record's tag and body: the target adds lengths and compression.
#![no_main]

use bv2_game::demo::{Writer, replay};
use bv2_game::{Command, Issuer};
use bv2_wire::framing::Frames;
use ciborium::Value;
use rejoin_fuzz::{Duel, MAPS, joined, parts, sow};

libfuzzer_sys::fuzz_target!(init: sow((0..4).flat_map(seeds)), |input: &[u8]| {
    let mut records = Vec::new();
    for part in parts(input) {
        match *part {
            // Long runs of ticks would leave no time for anything else.
            [1, ticks, ..] => records.extend([1, 4, 0, 0, 0, ticks % 64, 0, 0, 0]),
            [tag @ 0..=3, ref body @ ..] => {
                let body = if tag == 0 { widened(body) } else { body.into() };
                records.extend([&[tag][..], &(body.len() as u32).to_le_bytes(), &body].concat());
            }
            // An unknown tag ends the replay, so it may bring a length of its own.
            [_, ..] => records.extend(part),
            [] => {}
        }
    }
    let mut writer = Writer::new(Vec::new()).unwrap();
    writer.append(&records).unwrap();
    let file = writer.finish().unwrap();

    // The input's last byte decides whether, and where, the file is cut off.
    let cut = input.last().map_or(0, |&byte| byte.saturating_sub(192).into());
    let mut frames = Frames::default();
    let _ = replay(&file[..file.len().saturating_sub(cut)], |_, message| _ = frames.of(message));
});

/// Turns three of CBOR's one-byte numbers into the largest of a type, which chance would not reach.
fn widened(cbor: &[u8]) -> Vec<u8> {
    let Ok(mut value) = ciborium::from_reader(cbor) else { return cbor.into() };
    widen(&mut value);
    let mut cbor = Vec::new();
    ciborium::into_writer(&value, &mut cbor).unwrap();
    cbor
}

fn widen(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(widen),
        Value::Map(fields) => fields.iter_mut().for_each(|(_, field)| widen(field)),
        Value::Integer(number) => match i128::from(*number) {
            -22 => *number = u8::MAX.into(),
            -23 => *number = u32::MAX.into(),
            -24 => *number = u64::MAX.into(),
            _ => {}
        },
        _ => {}
    }
}

/// A game's demo, and the next one's, which starts with players in it.
fn seeds(game_type: u8) -> [Vec<u8>; 2] {
    let mut duel = Duel::new(game_type, true);
    duel.play(60);
    duel.session.set_maps(MAPS.clone());
    for line in ["set sv_gravity 2", "sayall hello", "nuke Ann", "changemap Yard"] {
        if let Ok(command) = Command::parse(&line.into()) {
            let _ = duel.session.execute(Issuer::Operator, command);
        }
    }
    duel.play(480);

    let (mut rest, mut records) = (&duel.demo[..], Vec::new());
    while let Some((&[tag, a, b, c, d], after)) = rest.split_first_chunk() {
        let body;
        (body, rest) = after.split_at(u32::from_le_bytes([a, b, c, d]) as usize);
        records.push([&[tag], body].concat());
    }
    let second = records.iter().rposition(|record| record.starts_with(b"\0\xa1\x65Start")).unwrap();
    [0, second].map(|start| joined(records[start..].iter().take(120)))
}

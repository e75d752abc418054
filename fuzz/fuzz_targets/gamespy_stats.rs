//! A message to the stats service, a stored record, and a question about a CD key.
#![no_main]

use std::sync::LazyLock;

use gamespy_client::rehearsal::Rehearsal;
use lobby_gamespy::stats::{Snapshot, merge, select};
use lobby_gamespy::venues::Venue;
use lobby_gamespy::wire::cd_key;
use lobby_gamespy::wire::stats::{Request, decode, frame, read_answer, take_message};
use rejoin_fuzz::{joined, parts, sow};

static UNDERGROUND: LazyLock<Venue> = LazyLock::new(|| Rehearsal::of("thug").venue);

libfuzzer_sys::fuzz_target!(init: sow(seeds()), |input: &[u8]| {
    let mut parts = parts(input);
    let [message, record, question] = [(); 3].map(|()| parts.next().unwrap_or_default());
    assert!(cd_key::answer(&cd_key::mask(question)).is_none_or(|answer| answer.len() < question.len()));
    let Ok(Some(message)) = take_message(&mut frame(message)) else { return };
    let (at, data) = match decode(&message) {
        Request::Read { at, keys, .. } => (at, select(record.into(), &keys, b"")),
        Request::Write { at, data, .. } => (at, merge(record, data)),
        Request::Report { snapshot, .. } => return drop(Snapshot::read(snapshot, &UNDERGROUND)),
        _ => return,
    };
    let answer = read_answer(at, 1, 1, &data);
    assert_eq!(answer.windows(7).position(|it| it == br"\final\"), Some(answer.len() - 7));
});

fn seeds() -> Vec<Vec<u8>> {
    let question = format!(r"\auth\\pid\1\resp\{}\skey\7", "0a".repeat(36));
    let messages = [
        "\\getpd\\\\pid\\7\\ptype\\3\\dindex\\0\\keys\\\x01a\x01b\\lid\\0\\mod\\5",
        "\\setpd\\\\pid\\7\\ptype\\1\\dindex\\0\\kv\\1\\lid\\0\\length\\5\\data\\\\b\\3\0",
        "\\updgame\\\\sesskey\\1\\done\\1\\gamedata\\\x01mapcrc\x01-154656044\x01pid_0\x017\x01auth_0\x01a\x01score_0\x019",
    ];
    messages.map(|message| joined([message, r"\a\1\b\2", &question])).into()
}

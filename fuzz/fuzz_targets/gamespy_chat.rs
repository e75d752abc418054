//! A nick, and then two chatters' lines in turn. The SDK must be able to take all that a third is sent.
#![no_main]

use gamespy_client::rehearsal::Rehearsal;
use lobby_gamespy::wire::presence::decode;
use rejoin_fuzz::{joined, parts, sow};

libfuzzer_sys::fuzz_target!(init: sow(seeds()), |input: &[u8]| {
    let mut parts = parts(input);
    let nick = decode(parts.next().unwrap_or_default());
    let mut room = Rehearsal::of(if nick.contains('_') { "thug" } else { "gmtest" });
    let all = Vec::from_iter(["Watcher", "Ada", &nick].into_iter().zip(0..).filter_map(|(nick, profile)| room.chatter(nick, profile)));
    all.iter().rev().for_each(|&chatter| drop(room.chat(chatter, "JOIN #r,#GPG!1")));
    for (lines, &sender) in parts.zip(all[1..].iter().cycle()) {
        room.chat_unchecked(sender, lines);
        room.chat(all[0], "");
    }
    room.chat(all[0], "NAMES #r\nWHO #r\nLIST\nMODE #r\nMODE #r +b\nGETCKEY #r * 001 0 :\\b_*\nGETCHANKEY #r 002 0 :*");
    let snapshot = room.hub.snapshot();
    room.hub.restore(&snapshot).unwrap();
    assert_eq!(room.hub.snapshot(), snapshot);
});

fn seeds() -> Vec<Vec<u8>> {
    let guest = "PRIVMSG #r,Watcher :\x01ACTION waves\x01\nSETCKEY #r Ada :\\b_rating\\1\\c\\2\nNICK :Eve\nWHOIS Eve\nMODE Eve +q";
    let host = "MODE #r +kbl-t+o door *!*@x 8 Eve\nTOPIC #r :Race\nSETCHANKEY #r :\\b_map\\a\nUTM #r :GML go\n\
        GETKEY #r 001 0 :\\username\nKICK #r Eve :bye\nINVITE Eve #r\nPART #GPG!1 :gone\nQUIT :bye";
    ["Bob", "a2_Bob"].map(|nick| joined([nick, guest, host])).into()
}

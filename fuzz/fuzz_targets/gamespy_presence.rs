//! Messages to presence and to search. The SDK must be able to take all that the sender's buddy is sent.
#![no_main]

use gamespy_client::Account;
use gamespy_client::rehearsal::Rehearsal;
use lobby_gamespy::presence::{Request, Search};
use lobby_gamespy::wire::presence::Fields;
use rejoin_fuzz::sow;

libfuzzer_sys::fuzz_target!(init: sow(seeds()), |input: &[u8]| {
    let fields = Fields(input.into());
    Search::read(&fields);
    if let Ok(Request::LogIn(login)) = Request::read(&fields) {
        login.digests(b"password", b"challenge");
    }
    let mut lobby = Rehearsal::of(if input.len().is_multiple_of(2) { "thug" } else { "gmtest" });
    let (sender, buddy) = (lobby.buddy(2, &[]), lobby.buddy(1, &[2]));
    lobby.shows_addresses = true;
    lobby.presence(sender, input);
    lobby.presence(buddy, "");
});

fn seeds() -> Vec<Vec<u8>> {
    let messages = [
        &format!(r"\newuser\{}\id\1", Account::of("Ada").credentials()),
        r"\login\\challenge\abc\user\Ada@ada@example.org\partnerid\11\response\0\productid\0\id\1",
        r"\status\2\statstring\Hosting\locstring\1:2:3:Park\final\\bm\5\t\1\msg\final\final\\quiet\-1",
        r"\addbuddy\\newprofileid\1\reason\hi\final\\bm\1\t\1\msg\hi\final\\pinvite\\profileid\1\productid\7\location\a",
        r"\updatepro\\nick\Eve\birthday\16844732\publicmask\1",
        r"\otherslist\\sesskey\1\profileid\2\opids\1|2",
        r"\searchunique\\uniquenick\Ada\namespaces\1,2",
    ];
    messages.map(Vec::from).into()
}

//! What players are told about votes that come to nothing.

use crate::demos::assert_replays;
use crate::table::*;

fn voters(table: &mut Table) -> [Slot; 3] {
    ["Ann", "Bob", "Cid"].map(|name| {
        let slot = table.join(name);
        table.send(slot, C::ChooseTeam { slot, team: Some(TeamChoice::Blue) });
        slot
    })
}

fn call(table: &mut Table, slot: Slot, command: &str) -> Vec<String> {
    table.forget();
    let _ = table.try_send(slot, C::CallVote { command: command.into(), slot });
    table.chat(slot)
}

#[test]
fn a_caller_is_told_why_there_is_no_vote_and_everybody_why_one_failed() {
    let mut table = Table::new(&["record true", "voteon changemap", "voteon kickid"]);
    let [ann, bob, cid] = voters(&mut table);
    assert_eq!(
        call(&mut table, ann, "ban Bob"),
        ["Server: No vote: this game allows votes only on changemap, kickid"]
    );
    assert_eq!(call(&mut table, ann, "changemap no"), ["Server: No vote: there is no map no"]);
    assert!(table.chat(bob).is_empty() && call(&mut table, ann, "changemap").is_empty());
    assert_eq!(call(&mut table, bob, "changemap"), ["Server: No vote: another vote is running"]);

    table.send(ann, C::Ballot { slot: ann, yes: true });
    table.wait(901);
    assert_eq!(
        table.chat(cid),
        ["Server: The vote failed: time ran out at 1 for and 0 against, and it needed 2 for"]
    );
    assert_eq!(
        call(&mut table, ann, "changemap"),
        ["Server: No vote: your last vote failed, so wait 30 s"]
    );

    call(&mut table, bob, "kickid 2");
    table.session.disconnect(cid);
    table.drain();
    assert_eq!(table.chat(ann), ["Server: The vote failed: the player has left"]);
    assert_replays(table);
}

#[test]
fn a_scripted_game_tells_only_our_client_since_the_original_says_nothing() {
    let mut table = Table::scripted(&["voteon changemap"]);
    let [ann, bob, cid] = voters(&mut table);
    table.send(bob, C::Hello);
    assert_eq!([ann, bob].map(|slot| call(&mut table, slot, "quit").len()), [0, 1]);

    call(&mut table, ann, "changemap");
    [bob, cid].into_iter().for_each(|slot| table.send(slot, C::Ballot { slot, yes: false }));
    table.wait(1);
    assert_eq!([ann, bob].map(|slot| table.chat(slot).len()), [0, 1]);
}

//! Hosts files and DNS.

use hickory_proto::op::{Message, Query, ResponseCode};
use hickory_proto::rr::RecordType;
use lobby_gamespy::games::Games;
use lobby_gamespy::names::Addresses;
use lobby_gamespy::wire::dns;

fn addresses() -> Addresses {
    Addresses::new([203, 0, 113, 7].into(), Some([203, 0, 113, 8].into()))
}

pub fn query(name: &str, kind: RecordType) -> Vec<u8> {
    Message::query()
        .add_query(Query::query(hickory_proto::rr::Name::from_ascii(name).unwrap(), kind))
        .to_vec()
        .unwrap()
}

fn ask(name: &str, kind: RecordType) -> (ResponseCode, Vec<String>) {
    let query = query(name, kind);
    let answer =
        Message::from_vec(&dns::answer(&query, &Games::built_in(), addresses()).unwrap()).unwrap();
    assert!(answer.metadata.id.to_be_bytes() == query[..2] && !answer.metadata.recursion_available);
    (
        answer.metadata.response_code,
        answer.answers.iter().map(|record| record.data.to_string()).collect(),
    )
}

#[test]
fn a_hosts_file_has_every_name_of_a_game_and_natneg2_on_the_second_address() {
    let games = Games::built_in();
    let expected = "\
        # Battlefield 2\n\
        203.0.113.7  battlefield2.available.gamespy.com battlefield2.master.gamespy.com battlefield2.ms14.gamespy.com\n\
        203.0.113.7  battlefield2.natneg1.gamespy.com battlefield2.natneg3.gamespy.com natneg1.gamespy.com\n\
        203.0.113.7  natneg3.gamespy.com master.gamespy.com master0.gamespy.com\n\
        203.0.113.7  battlefield2.gamestats.gamespy.com gamestats.gamespy.com gpcm.gamespy.com\n\
        203.0.113.7  gpsp.gamespy.com peerchat.gamespy.com key.gamespy.com\n\
        203.0.113.7  motd.gamespy.com\n\
        203.0.113.8  battlefield2.natneg2.gamespy.com natneg2.gamespy.com\n";
    assert_eq!(
        addresses().hosts_file(&games, games.search("battlefield2").unwrap().game),
        expected
    );
}

#[test]
fn a_games_automatch_gets_lines_of_its_own() {
    let mut games = Games::built_in();
    games.configure(vec![toml::from_str("name = 'gmtestam'\nkey = 'a'").unwrap()]).unwrap();
    let lines = addresses().hosts_file(&games, games.search("gmtest").unwrap().game);
    assert!(lines.contains("gmtest.ms8.") && lines.contains("gmtestam.master."), "{lines}");
}

#[test]
fn only_the_game_that_needs_its_publishers_host_gets_a_line_for_it() {
    let games = Games::built_in();
    let has_it = |name| {
        addresses()
            .hosts_file(&games, games.search(name).unwrap().game)
            .contains("www.thugonline.com")
    };
    assert_eq!(["thps5ps2", "thps5pc"].map(has_it), [true, false]);
}

#[test]
fn dns_answers_for_gamespys_names_and_refuses_all_others() {
    let answer = |address: &str| (ResponseCode::NoError, vec![address.to_owned()]);
    assert_eq!(ask("Thps5PS2.ms1.GameSpy.com.", RecordType::A), answer("203.0.113.7"));
    assert_eq!(ask("gmtest.natneg2.gamespy.com.", RecordType::A), answer("203.0.113.8"));
    assert_eq!(ask("WWW.thugonline.com.", RecordType::A), answer("203.0.113.7"));
    assert_eq!(ask("master.gamespy.com.", RecordType::AAAA), (ResponseCode::NoError, vec![]));
    for name in ["example.org.", "notgamespy.com.", "gamespy.com.example.org.", "."] {
        assert_eq!(ask(name, RecordType::A), (ResponseCode::Refused, vec![]), "{name}");
    }
    let response =
        dns::answer(&query("master.gamespy.com.", RecordType::A), &Games::built_in(), addresses())
            .unwrap();
    assert_eq!(dns::answer(&response, &Games::built_in(), addresses()), None);
}

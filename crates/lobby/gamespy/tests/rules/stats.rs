//! The stats service's messages, stored pairs and snapshots.

use gamespy_client::rehearsal::Rehearsal;
use lobby_gamespy::stats::{Snapshot, merge, select};
use lobby_gamespy::wire::stats::{Address, Request, decode, frame, read_answer, take_message};
use proptest::collection::vec;
use proptest::prelude::*;

const RECORD: Address =
    Address { label: -3, profile: 7, is_public: true, is_writable: true, index: 2 };

/// Data that is masked to an end mark, if it stands at this offset from the mask's start.
fn turning_into_an_end(offset: usize) -> Vec<u8> {
    frame(&[&vec![0; offset][..], br"\final\"].concat())[offset..][..7].into()
}

fn snapshot(game: &str, pairs: &str) -> Snapshot {
    Snapshot::read(pairs.replace('\\', "\x01").as_bytes(), &Rehearsal::of(game).venue)
}

#[test]
fn pairs_are_merged_and_read_in_the_order_asked() {
    let record = merge(br"\a\1\b\2", b"\\b\\3\\c\\4\0");
    assert_eq!(record, br"\a\1\b\3\c\4");
    assert_eq!(select(record, &[b"c", b"unset", b"a"], b""), br"\c\4\unset\\a\1");
}

#[test]
fn data_that_forms_an_end_mark_at_every_shift_is_refused_and_not_cut() {
    let data: Vec<_> =
        (0..9).flat_map(|shift| [turning_into_an_end(shift), vec![0; 2]].concat()).collect();
    let answer = take_message(&mut read_answer(RECORD, 1, 5, &data)).unwrap().unwrap();
    assert_eq!(answer, br"\getpdr\0\lid\-3\pid\7\mod\0\length\0\data\");
}

#[test]
fn only_the_final_report_of_a_match_that_was_played_online_counts() {
    let is_report =
        |message: &str| matches!(decode(message.as_bytes()), Request::Report { number: -5, .. });
    assert!(is_report(r"\updgame\\sesskey\-5\done\1\gamedata\x"));
    assert!(!is_report(r"\updgame\\sesskey\-5\done\0\gamedata\x"));
    assert!(!is_report(r"\updgame\\sesskey\-5\done\1\gamedata\x\dl\1"));
}

#[test]
fn an_underground_snapshot_gives_its_level_and_those_with_a_profile_a_proof_and_a_result() {
    let played = snapshot(
        "thug",
        r"\mapcrc\-680391191\gametype\Trick Attack\highscore\0\pid_3\8\auth_3\cc\score_3\-4\player_0\Tony\pid_0\7\auth_0\aa\score_0\900\combo_0\50\pid_1\0\score_1\1\pid_2\9\auth_2\left\pid_4\7\auth_4\aa\score_4\1\pid_5\10\score_5\1",
    );
    assert_eq!(
        (&*played.start.level, &*played.start.mode, played.cheats),
        ("load_fl", "Trick Attack", false)
    );
    let players = played.players.iter().map(|it| {
        format!("{} {} {} {}", it.profile, it.name, it.points["score"], it.points["combo"])
    });
    assert_eq!(Vec::from_iter(players), ["7 Tony 900 50", "8  -4 0", "7  1 0"]);

    let park = snapshot("thug", r"\mapcrc\1\mapname\load_nj\highscore\1");
    assert_eq!((&*park.start.level, park.cheats), ("", true));
}

proptest! {
    #[test]
    fn any_data_comes_in_and_goes_out_whole_however_it_is_cut(
        before in vec(any::<u8>(), 0..40), after in vec(any::<u8>(), 0..40), shift in 0..9usize, piece in 1..80usize,
    ) {
        let data = [before, turning_into_an_end(shift), br"\data\\length\1".into(), after].concat();
        let head = format!(r"\setpd\\pid\7\ptype\3\dindex\2\kv\0\lid\-3\length\{}\data\", data.len());
        let (mut unread, mut taken) = (Vec::new(), Vec::new());
        for piece in frame(&[head.as_bytes(), &data].concat()).repeat(2).chunks(piece) {
            unread.extend(piece);
            taken.extend(std::iter::from_fn(|| take_message(&mut unread).unwrap()));
        }
        prop_assert_eq!(taken.len(), 2);
        prop_assert_eq!(decode(&taken[1]), Request::Write { at: RECORD, is_merge: false, data: &data });

        let answer = read_answer(RECORD, 1, 5, &data);
        prop_assert_eq!(answer.windows(7).position(|it| it == br"\final\"), Some(answer.len() - 7));
        prop_assert!(take_message(&mut answer.clone()).unwrap().unwrap().ends_with(&data));
    }

    #[test]
    fn a_merged_value_is_read_back_whatever_the_record_held(record in vec(any::<u8>(), 0..60), name in "[a-c]{1,2}", value in "[^\\\\\0]{0,9}") {
        let pair = format!(r"\{name}\{value}");
        prop_assert_eq!(select(merge(&record, pair.as_bytes()), &[name.as_bytes()], b""), pair.as_bytes());
    }
}

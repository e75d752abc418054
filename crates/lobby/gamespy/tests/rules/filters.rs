//! Filters, as games send them.

use lobby_gamespy::filter::{Filter, MAX_BYTES, MAX_DEPTH};
use lobby_gamespy::keys::Keys;

const HOST: &str = "hostname=GameSpy's Park,numplayers=6,maxplayers=11,gametype=gpm_cq,password=0,origin=US,\
    island=1,mskdif=1,mskstg=6,id=9007199254740993,ver=1.28,appnamever=PS3POKER1.28,2v2=1,ev=-5,zero=0.0,zvar=102";

fn matches(filter: &str) -> bool {
    let pairs = HOST.split(',').map(|pair| pair.split_once('=').unwrap());
    let keys = Keys::without_rows(pairs.map(|(name, value)| (name.as_bytes(), value.as_bytes())));
    Filter::parse(filter.as_bytes()).unwrap().matches(&keys)
}

/// Each filter must hold, and its negation must not.
#[track_caller]
fn all_hold(filters: &[&str]) {
    for filter in filters {
        assert!(matches(filter) && !matches(&format!("not ({filter})")), "{filter}");
    }
}

#[test]
fn the_filters_of_real_games_are_understood() {
    all_hold(&[
        "groupid is null",
        "(country = 'US' and numplayers > 5) or hostname like '%GameSpy%'",
        "appnamever='PS3POKER1.28' and (password=0 or password=1) and hostname<>'splitnum'",
        "dwc_pid != 43 and maxplayers = 11 and numplayers < 11 and (origin = 'us' and ev >= -4250)",
        "dwc_mresv != id and (((6=numplayers)AND((1&mskdif)=mskdif)AND((14&mskstg)=mskstg)))",
        "(zvar LIKE '102') AND (origin LIKE 'US') AND island='1'",
        "numplayers > 0gametype like '%gpm_cq%'",
        "not (numplayers > 0gametype like '%gpm_coop%')",
        "not ((groupid=12) AND (numplayers > 0))",
    ]);
    assert!(matches("") && matches(" \t"));
}

#[test]
fn a_keyword_is_a_whole_word_and_case_does_not_matter() {
    all_hold(&[
        "ORIGIN='us' AnD Island",
        "notes is null",
        "likes = 0 Or android",
        "2v2=1and 2v2",
        "hostname Is Not Null",
        "origin not like 'eu'",
    ]);
}

#[test]
fn values_compare_as_numbers_if_both_are_and_else_as_text() {
    all_hold(&[
        "maxplayers > '9'",
        "ver = 1.280",
        "ver > .5",
        "id = 9007199254740993",
        "id != 9007199254740992",
        "ev < 0",
        "ev = -5",
        "-ev = 5",
        "origin > 'eu'",
        "origin != 0",
        "numplayers < 'a'",
        "missing = 0",
        "missing = ''",
        "missing < 1",
        "missing != 'a'",
        "zero is null",
        "password is null",
        "!password",
        "origin",
        "numplayers == 6 && ver <= 2 || 0",
        "\"a\" = 'A'",
        "hostname = 'gamespy''s park'",
        "'inf' != 'infinity'",
    ]);
}

#[test]
fn arithmetic_has_the_usual_order_and_never_fails() {
    all_hold(&[
        "1 + 2 * 3 = 7",
        "10 - 3 - 2 = 5",
        "10-3=7",
        "7 / 2 = 3",
        "7.0 / 2 = 3.5",
        "7 % 4 = 3",
        "1 | 2 + 4 = 7",
        "6 & 3 = 2",
        "7 / 0 = 0",
        "7 % zero = 0",
        "origin + 1 = 1",
        "-9223372036854775808 / -1 < 0",
        "9223372036854775807 + 1 != 0",
        "1 or 0 and 0",
        "not 1 = 2",
    ]);
}

#[test]
fn like_takes_any_run_for_a_percent_sign_and_one_byte_for_an_underscore() {
    all_hold(&[
        "hostname like 'game%park'",
        "hostname like '%%s%s%'",
        "origin like '__'",
        "missing like '%'",
        "numplayers + 1 like '7'",
    ]);
    for pattern in ["game", "%park_", "_", "us%s", "%park%game%", ""] {
        assert!(
            !matches(&format!("hostname like '{pattern}' or origin like '{pattern}'")),
            "{pattern}"
        );
    }
    let worst = format!("'{}' like '{}b'", "a".repeat(500), "%a".repeat(200));
    assert!(!matches(&worst));
}

#[test]
fn a_broken_or_boundless_filter_is_not_read() {
    let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    assert!(matches(&nested(MAX_DEPTH)) && matches(&["1"; 512].join("+")));
    for filter in [
        "hostname like 'flyin' high'",
        "hostname like '%rock 'n' roll%'",
        "(groupid=12) AND (numpl",
        "a =",
        "a and",
        "a is 1",
        "a ^ b",
        ")",
        &nested(MAX_DEPTH + 1),
        &"!".repeat(1000),
        &"-".repeat(1000),
        &format!("a='{}'", "x".repeat(MAX_BYTES)),
    ] {
        assert!(Filter::parse(filter.as_bytes()).is_err(), "{filter}");
    }
    assert!(Filter::parse(b"\n'").unwrap_err().to_string().contains(r#""\n\'""#));
}

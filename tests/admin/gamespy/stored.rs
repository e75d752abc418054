//! Stored data and CD keys, and what lasts through a kill, a backup and the loss of a key.

use std::fs;

use lobby_gamespy::wire::cd_key;

use super::*;

const PRIVATE: u32 = 1;
const PUBLIC: u32 = 3;

fn is_saved(answer: anyhow::Result<String>) -> bool {
    answer.unwrap().starts_with(r"\setpdr\1\")
}

fn start_on(data: &std::path::Path, flags: &str) -> (Server, Ipv4Addr) {
    start(&format!("--data {} {flags}", data.display()))
}

#[test]
fn a_record_is_written_by_its_player_and_read_by_those_whom_its_type_allows() {
    let (_server, address) = start("");
    let ada = register(address, "Ada").profile;
    let [mut own, mut other] = [(); 2].map(|()| Stats::open(address, GMTEST).unwrap());
    assert!(!is_saved(own.write([ada, PUBLIC, 0], false, "early")));
    assert!(own.prove(ada, "wrong").unwrap().starts_with(r"\pauthr\-1\lid\0"));
    assert_eq!(own.prove(ada, "Ada-900").unwrap(), format!(r"\pauthr\{ada}\lid\0"));

    let saved = [0, 1, 2, 3].map(|kind| is_saved(own.write([ada, kind, 0], false, "\0ÿ\\final\\")));
    let seen = [0, 1, 2, 3].map(|kind| other.read([ada, kind, 0], &[]).unwrap());
    assert_eq!(
        (saved, seen),
        ([false, true, false, true], [None, None, Some("".into()), Some("\0ÿ\\final\\".into())])
    );
    assert_eq!(
        Stats::open(address, THUG).unwrap().read([ada, PUBLIC, 0], &[]).unwrap().unwrap(),
        ""
    );

    own.write([ada, PRIVATE, 1], true, "\\a\\1\\b\\2\0").unwrap();
    let changed_at = value(&own.write([ada, PRIVATE, 1], true, "\\a\\3\0").unwrap(), '\\', "mod")
        .unwrap()
        .parse::<i64>()
        .unwrap();
    assert_eq!(
        own.read([ada, PRIVATE, 1], &["b", "unset", "a"]).unwrap().unwrap(),
        r"\b\2\unset\\a\3"
    );
    let mut since = |time| {
        own.ask(&format!(r"\getpd\\pid\{ada}\ptype\1\dindex\1\keys\\lid\4\mod\{time}")).unwrap()
    };
    assert!(
        since(changed_at).starts_with(r"\getpdr\2\lid\4\")
            && since(changed_at - 1).starts_with(r"\getpdr\1\")
    );
}

#[test]
fn records_have_limits_and_a_game_needs_its_key() {
    let (_server, address) = start("");
    let (ada, mut stats) =
        (register(address, "Ada").profile, Stats::open(address, GMTEST).unwrap());
    stats.prove(ada, "Ada-900").unwrap();

    assert_eq!(
        [16_384, 16_385].map(|size| is_saved(stats.write(
            [ada, PUBLIC, 0],
            false,
            &"x".repeat(size)
        ))),
        [true, false]
    );
    assert_eq!(
        (0..70).filter(|&index| is_saved(stats.write([ada, PUBLIC, index], false, "x"))).count(),
        64
    );
    assert!(
        stats
            .write([ada, PUBLIC, 0], false, &"x".repeat(70_000))
            .unwrap()
            .contains("longer than 65536 bytes")
    );

    for (game, why) in
        [(("gmtest", "wrong"), "wrong key"), (("riddle", KEY), "does not know that game")]
    {
        assert!(Stats::open(address, game).unwrap_err().to_string().contains(why));
    }
}

#[test]
fn a_cd_key_is_agreed_to_from_the_port_that_was_asked() {
    let (_server, address) = start("");
    let (host, service) = (socket(HOSTS_HOME).unwrap(), SocketAddrV4::new(address, 29910));
    let question = format!(r"\auth\\pid\1\ch\a\resp\{}\ip\1\skey\7\reqproof\1\", "0a".repeat(36));
    host.send_to(&cd_key::mask(question.as_bytes()), service).unwrap();
    let answer = cd_key::mask(format!(r"\uok\\cd\{}\skey\7", "0a".repeat(16)).as_bytes());
    assert_eq!(receive(&host).unwrap(), (answer, service));
}

fn what_was_acknowledged_outlasts_a_kill(flags: &str) {
    let data = tempfile::tempdir().unwrap();
    let (server, address) = start_on(data.path(), flags);
    let [mut ada, mut bob, mut eve] = ["Ada", "Bob", "Eve"].map(|name| register(address, name));
    befriend(&mut ada, &mut bob);
    ada.exchange(r"\quiet\1").unwrap();
    bob.exchange(r"\bm\1\t\1\msg\later").unwrap();
    eve.exchange(r"\addbuddy\\newprofileid\1\reason\me too").unwrap();
    let mut stats = Stats::open(address, GMTEST).unwrap();
    stats.prove(ada.profile, "Ada-900").unwrap();
    assert!(is_saved(stats.write([ada.profile, PUBLIC, 0], false, "saved")));
    drop(server);

    let (_server, address) = start_on(data.path(), flags);
    let told =
        Presence::log_in(address, &Account::of("Ada")).unwrap().exchange(r"\ka\").unwrap().concat();
    assert!(
        [r"\bdy\1\list\2", r"\msg\me too|signed|", r"\msg\later"]
            .iter()
            .all(|it| told.contains(it)),
        "{told}"
    );
    assert_eq!(
        Stats::open(address, GMTEST).unwrap().read([ada.profile, PUBLIC, 0], &[]).unwrap().unwrap(),
        "saved"
    );
}

#[test]
fn profiles_buddies_and_records_outlast_a_kill() {
    what_was_acknowledged_outlasts_a_kill("");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn profiles_buddies_and_records_outlast_a_kill_on_postgres() {
    what_was_acknowledged_outlasts_a_kill(&format!("--database {}", new_postgres_database()));
}

#[test]
fn a_password_is_in_no_file_and_no_log_and_a_backup_brings_its_key_along() {
    let [data, restored] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (server, address) = start_on(data.path(), "");
    register(address, "Ada");
    let mut everything = server.program.log().into_bytes();
    for file in fs::read_dir(data.path()).unwrap() {
        everything.extend(fs::read(file.unwrap().path()).unwrap_or_default());
    }
    let holds = |text: &str| everything.windows(text.len()).any(|it| it == text.as_bytes());
    assert!(
        holds("ada@example.org")
            && !holds("Ada-900")
            && !holds(&lobby_gamespy::wire::md5(&[b"Ada-900"]))
    );

    let archive = restored.path().join("backup.tar.gz");
    for (command, folder) in [("backup", data.path()), ("restore", &restored.path().join("data"))] {
        let mut rejoin = std::process::Command::new(env!("CARGO_BIN_EXE_rejoin"));
        assert!(
            rejoin
                .arg(command)
                .arg(&archive)
                .arg("--data")
                .arg(folder)
                .output()
                .unwrap()
                .status
                .success()
        );
    }
    let (_server, address) = start_on(&restored.path().join("data"), "");
    assert!(Presence::log_in(address, &Account::of("Ada")).is_ok());
}

#[test]
fn a_lost_key_stops_the_start_and_a_wrong_one_spoils_no_password() {
    let data = tempfile::tempdir().unwrap();
    let (own, moved) = (data.path().join("game-passwords.key"), data.path().join("moved.key"));
    let (server, address) = start_on(data.path(), "");
    register(address, "Ada");
    drop(server);
    fs::rename(&own, &moved).unwrap();

    let failure = |flags: &str| {
        Folder::new()
            .serve(&format!("--gamespy --bind {address} --data {} {flags}", data.path().display()))
            .failure()
    };
    assert!(failure("").contains("game-passwords.key, is missing"));
    assert!(failure("--gamespy-key-file typo.key").contains("typo.key is missing or empty"));
    assert!(!own.exists());

    fs::write(&own, "0a".repeat(32)).unwrap();
    let (mut server, address) = start_on(data.path(), "");
    assert!(
        Presence::register(address, &Account::of("Ada"))
            .unwrap_err()
            .to_string()
            .contains("lacks the key")
    );
    server.program.logged("game-passwords.key lacks the key");
    drop(server);

    let flag = format!("--gamespy-key-file {}", moved.display());
    assert!(failure(&flag).contains("game-passwords.key would still go into backups"));
    fs::remove_file(&own).unwrap();
    let (_server, address) = start_on(data.path(), &flag);
    assert!(Presence::log_in(address, &Account::of("Ada")).is_ok());
}

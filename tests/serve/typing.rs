//! Paths and values as people type them.

use crate::program::Folder;

fn refusal_of_file(text: &str) -> String {
    Folder::new().with("rejoin.toml", text).serve("").failure()
}

#[test]
fn backslashes_in_double_quotes_are_named_as_the_cause() {
    for line in [
        r#"data = "D:\bv2\new""#,
        r#"data = "C:\Users\ada""#,
        r#"data = "D:\x64""#,
        r#"data = "saves\""#,
        r#"data = "\\nas\users""#,
        r"data = D:\bv2",
        r#"script = ["a.cfg", "cfg\tdm.cfg"]"#,
        r#"oidc-client-secret = "hunter2\n""#,
    ] {
        let failure = refusal_of_file(&format!("# Mine\n{line}"));
        assert!(failure.starts_with("error: rejoin.toml:2: "), "{failure}");
        assert!(failure.contains("the backslashes are the cause"), "{line}: {failure}");
        assert!(!failure.contains("hunter2"));
    }
    let mut escaped = Folder::new().with("rejoin.toml", r#"data = "caf\u00e9" # D:\new"#).serve("");
    escaped.banner();
    assert!(escaped.path("café/rejoin.db").exists());
}

#[cfg(unix)]
#[test]
fn a_path_that_would_mean_something_else_is_refused_from_every_source() {
    for (path, reason) in [
        ("$HOME/rejoin", "does not expand"),
        ("${STATE}", "does not expand"),
        (r"%APPDATA%\rejoin", "does not expand"),
        ("~ada/rejoin", "write the path in full"),
        (r"D:\bv2", "Windows path"),
        ("D:/bv2", "Windows path"),
        (r"saves\bv2", "backslashes"),
        ("\"saves\"", "quotes"),
        ("saves ", "space"),
        ("saves # mine", "comment"),
        ("postgres://ada:hunter2@db/rejoin", "this is a URL"),
    ] {
        let in_file = refusal_of_file(&format!("data = '{path}'"));
        assert!(in_file.contains("rejoin.toml:1: data: ") && in_file.contains(reason), "{in_file}");
        let passed = Folder::new().serve_with("", &[("REJOIN_DATA", path)]).failure();
        assert!(passed.contains("REJOIN_DATA") && passed.contains(reason), "{passed}");
        assert!(!format!("{in_file}{passed}").contains("hunter2"));
    }
    assert!(refusal_of_file("data = ''").contains("the path is empty"));
    assert!(Folder::new().serve("--script=$HOME/dm.cfg").failure().contains("--script"));
}

#[cfg(unix)]
#[test]
fn a_tilde_is_the_home_folder_unless_that_very_path_exists() {
    let home = tempfile::tempdir().unwrap();
    let variables = [("HOME", home.path().to_str().unwrap())];

    Folder::new().with("rejoin.toml", "data = '~/one'").serve_with("", &variables).banner();
    Folder::new().serve_with("--data=~/two", &variables).banner();
    let mut literal = Folder::new().with("~/three/x", "").serve_with("--data=~/three", &variables);
    literal.banner();

    let is_at_home = |name| home.path().join(name).join("rejoin.db").exists();
    assert_eq!(["one", "two", "three"].map(is_at_home), [true, true, false]);
    assert!(literal.path("~/three/rejoin.db").exists());
}

#[test]
fn every_empty_variable_is_unset() {
    let mut help = std::process::Command::new(env!("CARGO_BIN_EXE_rejoin"));
    let help = String::from_utf8(help.args(["serve", "--help"]).output().unwrap().stdout).unwrap();
    let words = help.split(|it: char| !it.is_ascii_uppercase() && it != '_');
    let names = words.filter(|word| word.starts_with("REJOIN_"));
    let names: Vec<_> = names.chain(["REJOIN_LOG", "REJOIN_ADMIN_TOKEN"]).collect();
    assert!(names.contains(&"REJOIN_PUBLIC_ADDRESS"));
    let file = "bind = '127.0.0.1'\npublic-address = '192.0.2.1'\n\
                http-port = 0\nmaster-port = 0\ngame-port = 0\nnat-port = 0";

    for blank in ["", " ", "\"\""] {
        let variables: Vec<_> = names.iter().map(|name| (*name, blank)).collect();
        let mut program = Folder::new().with("rejoin.toml", file).serve_with("", &variables);
        assert!(program.banner().contains("connect 192.0.2.1 "));
    }
}

#[test]
fn a_bad_variable_is_named_unless_a_flag_beats_it() {
    for (name, value, reason) in [
        ("REJOIN_HTTP_PORT", "\"0\"", "has quotes"),
        ("REJOIN_HTTP_PORT", "0\r", "line break"),
        ("REJOIN_HTTP_PORT", "tcp://10.0.0.1:80", "invalid digit"),
        ("REJOIN_ADMIN_TOKEN", "'hunter2'", "has quotes"),
        ("REJOIN_ADMIN_TOKEN", "${TOKEN}", "does not expand"),
        ("REJOIN_LOG", "warning", "should be a level"),
    ] {
        let failure = Folder::new().serve_with("", &[(name, value)]).failure();
        assert!(failure.contains(name) && failure.contains(reason), "{failure}");
        assert!(!failure.contains("hunter2"));
    }
    Folder::new().serve_with("--http-port 0", &[("REJOIN_HTTP_PORT", "\"0\"")]).banner();
}

#[test]
fn a_file_from_powershell_is_read_and_one_that_notepad_renamed_is_named() {
    let text = "\u{feff}public-address = ' 192.0.2.1 '\r\n".encode_utf16();
    let bytes: Vec<u8> = text.flat_map(u16::to_le_bytes).collect();
    let banner = Folder::new().with("rejoin.toml", bytes).serve("").banner();
    assert!(banner.contains("connect 192.0.2.1 "));

    let failure = Folder::new().with("rejoin.toml.txt", "").serve("").failure();
    assert!(failure.contains("rename it to rejoin.toml"), "{failure}");
}

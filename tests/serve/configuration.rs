//! Flags, variables, `rejoin.toml`, and ports that cannot be had.

use crate::program::{Folder, held_port};

#[test]
fn flags_beat_variables_which_beat_the_file() {
    let named = |flags, variables| {
        let file = "\u{feff}# Saved by Notepad\r\npublic-address = \"192.0.2.1\"\r\n";
        Folder::new().with("rejoin.toml", file).serve_with(flags, variables).banner()
    };
    let variable = [("REJOIN_PUBLIC_ADDRESS", "192.0.2.2")];

    assert!(named("", &[]).contains("connect 192.0.2.1 "));
    assert!(named("", &variable).contains("connect 192.0.2.2 "));
    assert!(named("--public-address 192.0.2.3", &variable).contains("connect 192.0.2.3 "));
}

#[test]
fn options_for_services_to_come_are_accepted() {
    let flags = "--data d --nat-port 0 --relay-ports 50000-50099";
    assert!(Folder::new().serve(flags).banner().contains("session default"));
}

#[test]
fn a_bad_setting_is_named_with_its_source() {
    let folder = Folder::new().with("mine.toml", "http-port = 1\n\n[limits]\nconections = 5\n");
    let in_file = folder.serve("--config mine.toml").failure();
    assert!(in_file.starts_with("error: mine.toml:4: conections: unknown field"), "{in_file}");

    let in_flag = Folder::new().serve("--public-address example.test:3333").failure();
    assert!(in_flag.contains("--public-address") && in_flag.contains("without a scheme or a port"));

    let missing = Folder::new().serve("--config gone.toml").failure();
    assert!(
        missing.starts_with("error: cannot read the configuration file gone.toml"),
        "{missing}"
    );
}

#[test]
fn a_busy_port_is_named_with_the_way_out() {
    let (_held, port) = held_port();
    for (flag, service) in [
        ("--http-port", "HTTP"),
        ("--master-port", "the game list"),
        ("--game-port", "the session \"default\""),
    ] {
        assert_eq!(
            Folder::new().serve(&format!("{flag} {port}")).failure(),
            format!(
                "error: cannot start {service}: TCP port {port} is in use by another program or \
                 service. Stop that one, or choose another port with {flag}."
            )
        );
    }
}

#[test]
fn a_clash_of_our_own_is_not_blamed_on_another_program() {
    let port = spare_port::reserve();
    assert_eq!(
        Folder::new().serve(&format!("--http-port {port} --game-port {port}")).failure(),
        format!("error: http-port and game-port both use port {port}; give each its own port")
    );
    let failure = Folder::new().with("plain", "").serve("--data plain").failure();
    assert!(failure.ends_with("plain: this is a file, not a folder; name a folder"), "{failure}");
}

#[test]
fn a_bad_name_or_privacy_notice_stops_the_start_and_is_named() {
    let folder = || Folder::new().with("long.txt", "x".repeat(70_000)).with("old.txt", b"Zo\xeb");
    for (flags, because) in [
        (format!("--community-name {}", "x".repeat(65)), "--community-name must have 0 to 64"),
        ("--privacy-notice gone.txt".into(), "cannot read the --privacy-notice"),
        ("--privacy-notice long.txt".into(), "over the limit of 65536 bytes"),
        ("--privacy-notice old.txt".into(), "save it as UTF-8"),
    ] {
        let error = folder().serve(&flags).failure();
        assert!(error.contains(because), "{error}");
    }
}

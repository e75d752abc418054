//! Which crate may use which, by `cargo metadata`. ARCHITECTURE.md gives the reasons.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

/// What each package needs in order to be built, whatever its tests may add.
static GRAPH: LazyLock<BTreeMap<String, BTreeSet<String>>> = LazyLock::new(|| {
    let version = Command::new(env!("CARGO")).arg("-vV").output().unwrap().stdout;
    let version = String::from_utf8(version).unwrap();
    let host = version.lines().find_map(|line| line.strip_prefix("host: ")).unwrap();
    let output = Command::new(env!("CARGO"))
        .args(["metadata", "--format-version=1", "--locked", "--filter-platform", host])
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();

    let list = |value: &Value| value.as_array().unwrap().clone();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let packages = list(&metadata["packages"]);
    let name = |id: &Value| text(&packages.iter().find(|it| it["id"] == *id).unwrap()["name"]);
    let is_needed = |edge: &Value| list(&edge["dep_kinds"]).iter().any(|it| it["kind"] != "dev");
    let mut graph = BTreeMap::<_, BTreeSet<_>>::new();
    for node in list(&metadata["resolve"]["nodes"]) {
        let needed = list(&node["deps"]).into_iter().filter(is_needed);
        graph.entry(name(&node["id"])).or_default().extend(needed.map(|edge| name(&edge["pkg"])));
    }
    graph
});

const HTTP: [&str; 3] = ["axum", "hyper", "http"];

fn used_directly_by(package: &str) -> BTreeSet<&'static str> {
    GRAPH[package].iter().map(String::as_str).collect()
}

fn used_at_all_by(package: &str) -> BTreeSet<&'static str> {
    let (mut all, mut unvisited) = (BTreeSet::new(), Vec::from_iter(used_directly_by(package)));
    while let Some(next) = unvisited.pop() {
        if all.insert(next) {
            unvisited.extend(used_directly_by(next));
        }
    }
    all
}

/// Each of `families` stands for the package of that name, and those that begin with it and a dash.
#[track_caller]
fn assert_uses_none(package: &str, used: BTreeSet<&str>, families: &[&str]) {
    let is_forbidden = |name: &&str| families.contains(&name.split('-').next().unwrap());

    assert_eq!(Vec::from_iter(used.into_iter().filter(is_forbidden)), [""; 0], "used by {package}");
}

#[test]
fn a_crate_with_a_general_name_knows_no_game() {
    for package in
        ["edge", "cluster", "identity", "store", "tls", "oidc", "webhooks", "c-boundary", "decode"]
    {
        assert_uses_none(package, used_at_all_by(package), &["bv2", "lobby", "mesh", "port"]);
    }
}

#[test]
fn the_lobbys_rules_and_service_know_no_http() {
    for package in ["lobby-core", "lobby-service"] {
        assert_uses_none(package, used_at_all_by(package), &HTTP);
    }
}

#[test]
fn only_the_program_plugs_a_titles_formats_into_the_lobby() {
    for package in ["lobby-core", "lobby-service", "lobby-http", "lobby-gamespy"] {
        assert!(!used_at_all_by(package).contains("lobby-thug"), "used by {package}");
    }
}

#[test]
fn babo_violents_server_leaves_http_to_the_edge() {
    assert!(used_at_all_by("bv2-host").contains("hyper"), "the edge has it");
    for package in ["bv2-host", "bv2-control"] {
        assert_uses_none(package, used_directly_by(package), &HTTP);
    }
}

#[test]
fn the_families_do_not_use_each_other() {
    for package in GRAPH.keys().filter(|name| !name.ends_with("-bench")) {
        let others: &[_] = match package.split('-').next().unwrap() {
            // Babo Violent's clients are games on the platform layer.
            "bv2" => &["lobby", "mesh"],
            "lobby" => &["bv2", "mesh", "port"],
            "mesh" => &["bv2", "lobby", "port"],
            "port" => &["bv2", "lobby", "mesh"],
            _ => continue,
        };
        assert_uses_none(package, used_at_all_by(package), others);
    }
}

#[test]
fn the_container_s_build_is_given_every_member_of_the_workspace() {
    let manifest: toml::Table = include_str!("../Cargo.toml").parse().unwrap();
    let given = Vec::from_iter(
        include_str!("../.dockerignore").lines().filter_map(|it| it.strip_prefix('!')),
    );
    for member in manifest["workspace"]["members"].as_array().unwrap() {
        let member = std::path::Path::new(member.as_str().unwrap());
        assert!(given.iter().any(|folder| member.starts_with(folder)), "{}", member.display());
    }
}

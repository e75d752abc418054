use std::process::Command;

use crate::program::Folder;
use crate::server::*;

fn sign_in(server: &Server, name: &str, password: &str) -> Answer {
    server.nobody().api("POST", "/sign-in", json!({"name": name, "password": password}))
}

fn link_in(text: &str) -> &str {
    text.lines().find(|line| line.contains("/admin#/")).expect(text)
}

#[test]
fn the_printed_link_creates_the_owner_once() {
    let mut server = Server::start();
    let banner = server.program.banner();
    sign_in(&server, "admin", "").is_refused(401, "wrong name or password");
    server.redeem("guess", "Eve").is_refused(401, "link");
    server.redeem(link_in(&banner), " ").is_refused(400, "a name must have");

    let welcome = server.redeem(link_in(&banner), "Ada");
    let cookie = welcome.header("set-cookie");
    assert!(cookie.contains("HttpOnly") && cookie.contains("SameSite=Strict"), "{cookie}");
    assert_eq!(server.browser(&welcome).get("/me")["role"], "owner");
    server.redeem(link_in(&banner), "Eve").is_refused(401, "has been used");
    assert_eq!(sign_in(&server, "ADA", PASSWORD).status, 204);
}

#[test]
fn a_change_by_cookie_needs_that_browsers_csrf_token() {
    let server = Server::start();
    let (ada, bob) = (server.person("Ada", "owner"), server.person("Bob", "owner"));
    for token in ["", bob.get("/me")["csrf_token"].as_str().unwrap()] {
        let forged = ada.clone().with("x-csrf-token", token);
        forged.api("POST", "/sessions/default/stop", json!({})).is_refused(403, "CSRF");
    }
    assert_eq!(ada.get("/sessions/default")["running"], true);
}

#[test]
fn guessing_is_cut_short_without_locking_others_out() {
    let server = Server::start();
    server.person("Ada", "owner");
    server.person("Bob", "viewer");
    let limited = (0..20)
        .map(|_| sign_in(&server, "Ada", "a wild guess"))
        .find(|answer| answer.status != 401)
        .unwrap();
    limited.is_refused(429, "too many attempts");
    assert!(limited.header("retry-after").parse::<u32>().is_ok());
    assert_eq!(sign_in(&server, "Bob", PASSWORD).status, 204);
}

#[test]
fn a_token_is_no_stronger_than_its_account_and_can_be_revoked() {
    let server = Server::start();
    let (ada, bob) = (server.person("Ada", "owner"), server.person("Bob", "moderator"));
    bob.api("POST", "/tokens", json!({"label": "more", "role": "owner"}))
        .is_refused(403, "higher role");
    let made = bob.ok("POST", "/tokens", json!({"label": "script"}));
    let script = server.bearer(made["token"].as_str().unwrap());
    script.get("/bans");
    script.api("POST", "/tokens", json!({"label": "child"})).is_refused(403, "not a token");
    assert!(
        !(ada.get("/tokens").to_string() + &ada.get("/audit").to_string())
            .contains(made["token"].as_str().unwrap())
    );

    let accounts = ada.get("/accounts");
    let url = |name: &str| {
        let account =
            accounts["accounts"].as_array().unwrap().iter().find(|account| account["name"] == name);
        format!("/accounts/{}", account.unwrap()["id"].as_str().unwrap())
    };
    ada.ok("PATCH", &url("Bob"), json!({"role": "viewer"}));
    script.api("GET", "/bans", Value::Null).is_refused(403, "a viewer may not");
    ada.ok("DELETE", &format!("/tokens/{}", made["id"].as_str().unwrap()), Value::Null);
    script.api("GET", "/me", Value::Null).is_refused(401, "has ended");
    ada.api("DELETE", &url("Ada"), Value::Null).is_refused(409, "owner");
}

#[test]
fn a_new_password_signs_other_browsers_out() {
    let server = Server::start();
    let (first, second) =
        (server.person("Ada", "owner"), server.browser(&sign_in(&server, "Ada", PASSWORD)));
    first
        .api("PUT", "/me/password", json!({"current": "wrong", "new": "battery staple"}))
        .is_refused(400, "current");
    first
        .api("PUT", "/me/password", json!({"current": PASSWORD, "new": "short"}))
        .is_refused(400, "10 to 1024");

    server.browser(&first.api(
        "PUT",
        "/me/password",
        json!({"current": PASSWORD, "new": "battery staple"}),
    ));
    assert_eq!(second.api("GET", "/me", Value::Null).status, 401);
    assert_eq!(
        [PASSWORD, "battery staple"].map(|password| sign_in(&server, "Ada", password).status),
        [401, 204]
    );
}

#[test]
fn a_command_resets_a_lost_password_while_the_server_runs() {
    let server = Server::start();
    let thief = server.person("Ada", "owner");
    let reset = |name| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rejoin"));
        let output = command
            .args(["reset-password", name, "--data"])
            .arg(server.program.path("rejoin-data"))
            .output()
            .unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    assert_eq!(reset("Eve"), "error: there is no account \"Eve\"; there are: Ada\n");

    assert_eq!(
        server.browser(&server.redeem(link_in(&reset("ada")), "")).get("/me")["name"],
        "Ada"
    );
    assert_eq!(thief.api("GET", "/me", Value::Null).status, 401);
}

#[test]
fn openid_connect_signs_in_the_account_with_that_address_and_no_other() {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let issuer = runtime.block_on(oidc::mock::Issuer::start("ada@example.org", true));
    let config = issuer.config();
    let secret = config
        .client_secret
        .map(|secret| format!("--oidc-client-secret {secret}"))
        .unwrap_or_default();
    let server = Server::start_in(
        Folder::new(),
        &format!("--oidc-issuer {} --oidc-client-id {} {secret}", config.issuer, config.client_id),
    );
    let round_trip = |keeps_cookie: bool| {
        let begun = server.nobody().page("/admin/api/oidc");
        let back = runtime.block_on(issuer.visit(begun.header("location")));
        let browser =
            server.nobody().with("cookie", if keeps_cookie { begun.cookie() } else { "" });
        browser.page(&format!("/admin/api/oidc/callback?state={}&code={}", back.state, back.code))
    };
    assert_eq!(round_trip(true).header("location"), "/admin#/refused/account");

    server.root().ok(
        "POST",
        "/accounts",
        json!({"name": "Ada", "role": "owner", "email": "Ada@example.org"}),
    );
    assert_eq!(round_trip(false).header("location"), "/admin#/refused/provider");
    assert_eq!(server.browser(&round_trip(true)).get("/me")["name"], "Ada");
}

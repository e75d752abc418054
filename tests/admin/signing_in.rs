use std::process::Command;

use oidc::mock::Quirk;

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
fn a_neighbours_guesses_do_not_shut_the_owners_browser_out() {
    let server = Server::start();
    server.person("Ada", "owner");
    server.person("Eve", "viewer");
    let browser_of = |name| {
        let answer = sign_in(&server, name, PASSWORD);
        let mut cookies =
            answer.headers.get_all("set-cookie").iter().map(|it| it.to_str().unwrap());
        let device = cookies.find(|cookie| cookie.starts_with("rejoin_device=")).unwrap();
        server.nobody().with("cookie", device.split(';').next().unwrap())
    };
    let (adas, eves) = (browser_of("Ada"), browser_of("Eve"));
    let try_as_ada = |browser: &Caller, password| {
        browser.api("POST", "/sign-in", json!({"name": "Ada", "password": password})).status
    };

    assert!((0..20).any(|_| try_as_ada(&eves, "a wild guess") == 429));
    assert!((0..99).any(|name| sign_in(&server, &name.to_string(), "another").status == 429));
    assert_eq!(try_as_ada(&adas, PASSWORD), 204);
    assert_eq!(adas.api("GET", "/me", Value::Null).status, 401);
}

#[test]
fn accents_and_letter_case_may_be_typed_either_way() {
    let server = Server::start();
    let account = server.root().ok("POST", "/accounts", json!({"name": "Åsa", "role": "owner"}));
    let secret = account["link"].as_str().unwrap().rsplit('/').next();
    server.nobody().ok("POST", "/links", json!({"secret": secret, "password": "crème brûlée"}));

    assert_eq!(sign_in(&server, "a\u{30a}sa", "cre\u{300}me bru\u{302}le\u{301}e").status, 204);
    assert_eq!(sign_in(&server, "åsa", "creme brulee").status, 401);
    let twin = json!({"name": "åSA", "role": "viewer"});
    server.root().api("POST", "/accounts", twin).is_refused(409, "taken");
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

struct SingleSignOn {
    runtime: tokio::runtime::Runtime,
    issuer: oidc::mock::Issuer,
    server: Server,
}

impl SingleSignOn {
    fn start(is_verified: bool) -> Self {
        let runtime = tokio::runtime::Runtime::new().unwrap();
        let issuer = runtime.block_on(oidc::mock::Issuer::start("ada@example.org", is_verified));
        let oidc::Config { issuer: url, client_id, client_secret } = issuer.config();
        let secret = client_secret.unwrap();
        let flags = format!(
            "--oidc-issuer {url} --oidc-client-id {client_id} --oidc-client-secret {secret}"
        );
        Self { runtime, issuer, server: Server::start_in(Folder::new(), &flags) }
    }

    fn invite(&self, name: &str, email: &str) -> String {
        let account = json!({"name": name, "role": "owner", "email": email});
        self.server.root().ok("POST", "/accounts", account)["link"].as_str().unwrap().into()
    }

    /// The name of the account that the browser ends up in, or where it is sent instead.
    fn finish(&self, url: &str, cookie: &str) -> String {
        let back = self.runtime.block_on(self.issuer.visit(url));
        let callback = format!("/admin/api/oidc/callback?state={}&code={}", back.state, back.code);
        let answer = self.server.nobody().with("cookie", cookie).page(&callback);
        match answer.header("location") {
            "/admin" => self.server.browser(&answer).get("/me")["name"].as_str().unwrap().into(),
            elsewhere => elsewhere.into(),
        }
    }

    fn sign_in(&self) -> String {
        let begun = self.server.nobody().page("/admin/api/oidc");
        self.finish(begun.header("location"), begun.cookie())
    }

    fn bind(&self, link: &str) -> String {
        let begun =
            self.server.nobody().api("POST", "/oidc", json!({"secret": link.rsplit('/').next()}));
        self.finish(begun.json()["url"].as_str().unwrap(), begun.cookie())
    }
}

#[test]
fn openid_connect_signs_in_the_account_with_that_address_and_no_other() {
    let sso = SingleSignOn::start(true);
    assert_eq!(sso.sign_in(), "/admin#/refused/account");

    let link = sso.invite("Ada", "Ada@example.org");
    let begun = sso.server.nobody().page("/admin/api/oidc");
    assert_eq!(sso.finish(begun.header("location"), ""), "/admin#/refused/provider");
    assert_eq!(sso.sign_in(), "Ada");

    // Once the account is bound, the address no longer opens it to whoever has that next.
    sso.bind(&link);
    sso.issuer.set_quirk(Some(Quirk::AnotherSubject));
    assert_eq!(sso.sign_in(), "/admin#/refused/account");
}

#[test]
fn a_link_binds_an_account_at_a_provider_that_verifies_no_address() {
    for quirk in [None, Some(Quirk::SilentOnVerification), Some(Quirk::SecondAudience)] {
        let sso = SingleSignOn::start(false);
        sso.issuer.set_quirk(quirk);
        let link = sso.invite("Ada", "ada@example.org");
        assert_eq!(sso.sign_in(), "/admin#/refused/account");

        assert_eq!(sso.bind(&link), "Ada");
        assert_eq!(sso.sign_in(), "Ada");
        sso.server.redeem(&link, "").is_refused(401, "has been used");
        assert_eq!(sso.bind(&sso.invite("Bob", "")), "/admin#/refused/taken");
    }
}

#[test]
fn choosing_single_sign_on_at_a_link_ends_the_old_password() {
    let sso = SingleSignOn::start(false);
    sso.server.person("Ada", "owner");
    let id = sso.server.root().get("/accounts")["accounts"][0]["id"].clone();
    let link = sso.server.root().ok(
        "POST",
        &format!("/accounts/{}/link", id.as_str().unwrap()),
        json!({}),
    );

    assert_eq!(sso.bind(link["link"].as_str().unwrap()), "Ada");
    assert_eq!(sign_in(&sso.server, "Ada", PASSWORD).status, 401);
}

#[test]
fn a_link_says_whose_it_is_until_it_is_used() {
    let server = Server::start();
    let link =
        server.root().ok("POST", "/accounts", json!({"name": "Ada", "role": "owner"}))["link"]
            .take();
    let link = link.as_str().unwrap();
    let ask =
        || server.nobody().api("POST", "/links/holder", json!({"secret": link.rsplit('/').next()}));

    assert_eq!(ask().json(), json!({"name": "Ada"}));
    assert_eq!(server.redeem(link, "").status, 204);
    ask().is_refused(401, "has been used");
}

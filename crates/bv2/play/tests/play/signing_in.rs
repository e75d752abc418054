//! Signing in, and proving it to a game.

use std::cell::RefCell;
use std::rc::Rc;

use bv2_play::Launch;
use bv2_play::web::{Answer, Exchange, Request, Site, Web};
use bv2_wire::{GameType, ServerMessage, Slot};
use port_host::{Button, Event};
use serde_json::{Value, json};

use crate::player::*;
use crate::wires::encode;

const GAME: &str = "ws://127.0.0.1:3333/bv2/ctf";

/// A server's pages, which know one profile and answer at once.
#[derive(Debug, Default)]
struct Pages {
    is_signed_in: RefCell<bool>,
    requests: RefCell<Vec<Request>>,
}

#[derive(Debug)]
struct Answered(u16, Value);

impl Exchange for Answered {
    fn poll(&mut self) -> Option<Result<Answer, String>> {
        Some(Ok(Answer { status: self.0, body: self.1.to_string().into() }))
    }
}

impl Pages {
    fn signed_in() -> Rc<Self> {
        Rc::new(Self { is_signed_in: true.into(), ..Self::default() })
    }

    fn codes_asked(&self) -> usize {
        self.requests.borrow().iter().filter(|it| it.url.ends_with("/api/code")).count()
    }
}

impl Web for Pages {
    fn send(&self, request: Request) -> Box<dyn Exchange> {
        let mut is_signed_in = self.is_signed_in.borrow_mut();
        let knows_password = request.json.as_ref().is_some_and(|it| it.contains("\"sesame\""));
        let answer = match request.url.rsplit_once("/api/").unwrap().1 {
            "me" => Answered(200, json!({ "name": is_signed_in.then_some("Countess") })),
            "code" if *is_signed_in => {
                Answered(200, json!({ "code": format!("CODE{}", self.codes_asked()) }))
            }
            "sign-in" if knows_password => {
                *is_signed_in = true;
                Answered(200, json!({ "name": "Countess", "token": "ticket" }))
            }
            "sign-out" => {
                *is_signed_in = false;
                Answered(200, json!({}))
            }
            _ => Answered(401, json!({ "message": "that is not the password" })),
        };
        self.requests.borrow_mut().push(request);
        Box::new(answer)
    }
}

fn in_a_browser(pages: &Rc<Pages>, site: &str) -> Player {
    let (web, site) = (Some(pages.clone() as _), Site::parse(site).ok());
    let launch = Launch { asks_for_name: true, web, site, ..Launch::default() };
    Player::dialling_with(&setup(GameType::Deathmatch), GAME, launch)
}

fn on_the_desktop_at_the_form(pages: &Rc<Pages>) -> Player {
    let launch = Launch { web: Some(pages.clone()), ..Launch::default() };
    let mut ada = Player::dialling_with(&setup(GameType::Deathmatch), ADDRESS, launch);
    ada.wait_for("Leave");
    for button in ["Leave", "Profile", "Sign in"] {
        ada.click(button);
    }
    ada
}

fn fill_in(ada: &mut Player, site: &str, password: &str) {
    for text in [site, "ada"] {
        text.chars().for_each(|typed| ada.send(Event::Character(typed)));
        ada.frame();
        ada.press(Button::TAB);
    }
    ada.enter(password);
}

#[test]
fn a_signed_in_visitor_types_nothing_and_gives_a_fresh_code_after_a_restart() {
    let pages = Pages::signed_in();
    let mut ada = in_a_browser(&pages, "http://127.0.0.1:3333");
    ada.wait_for("100");
    ada.wires.exchange().is_cut = true;
    ada.wait(16.0);
    ada.wires.exchange().is_cut = false;
    ada.wait_for("100");
    assert_eq!(ada.wires.chat_sent(), ["!login CODE0", "!login CODE1"]);
}

#[test]
fn no_code_is_asked_for_a_guest_a_foreign_server_or_the_originals() {
    let (own, other) = ("http://127.0.0.1:3333", "http://127.0.0.2:3333");
    for (pages, site, is_original) in [
        (Rc::default(), own, false),
        (Pages::signed_in(), other, false),
        (Pages::signed_in(), own, true),
    ] {
        let mut ada = in_a_browser(&pages, site);
        ada.wires.exchange().is_original = is_original;
        ada.enter("Ada");
        ada.wait_for("100");
        assert_eq!((pages.codes_asked(), ada.wires.chat_sent().len()), (0, 0));
        assert_eq!(ada.sees("your profile is for games at 127.0.0.2"), site == other);
    }
}

#[test]
fn a_sign_in_that_has_ended_leaves_a_guest_who_is_told_so() {
    let pages = Pages::signed_in();
    let mut ada = in_a_browser(&pages, "http://127.0.0.1:3333");
    pages.is_signed_in.replace(false);
    ada.wait_for("100");
    assert!(ada.sees("You play as a guest: your sign-in has ended"));
}

#[test]
fn the_desktop_signs_in_from_the_profile_and_proves_it_with_its_token() {
    let pages = Rc::<Pages>::default();
    let mut ada = on_the_desktop_at_the_form(&pages);
    fill_in(&mut ada, "127.0.0.1:8080", "sesam");
    ada.wait_for("That is not the password");
    assert!(!ada.sees("sesam"));
    ada.enter("e");
    ada.wait_for("Signed in as Countess at 127.0.0.1");
    let sent: Value =
        serde_json::from_str(pages.requests.borrow()[1].json.as_ref().unwrap()).unwrap();
    assert_eq!(sent, json!({ "login": "ada", "password": "sesame", "name": "Ada" }));

    ada.click("Back");
    ada.click("Join by address");
    ada.enter(ADDRESS);
    ada.wait_for("Leave");
    ada.wait(0.2);
    assert_eq!(ada.wires.chat_sent(), ["!login CODE0"]);
    assert_eq!(pages.requests.borrow()[2].token.as_deref(), Some("ticket"));

    for button in ["Leave", "Back", "Profile", "Sign out"] {
        ada.click(button);
    }
    assert!(ada.sees("You play as a guest") && !*pages.is_signed_in.borrow());
}

#[test]
fn a_password_does_not_cross_the_internet_in_the_clear() {
    let pages = Rc::<Pages>::default();
    let mut ada = on_the_desktop_at_the_form(&pages);
    fill_in(&mut ada, "http://play.example.org", "sesame");
    assert!(ada.sees("use the server's https:// address") && pages.requests.borrow().is_empty());
}

#[test]
fn a_name_that_the_server_gives_is_shown_and_neither_answered_nor_kept() {
    let mut ada = Player::dialling(&setup(GameType::Deathmatch));
    while !ada.sees("Loading the map") {
        ada.frame();
    }
    let renamed = ServerMessage::Renamed { slot: Slot::new(1).unwrap(), name: "Ada (2)".into() };
    ada.wires.exchange().forged.push_back(encode(&renamed));
    ada.join();
    ada.send(Event::Down(Button::TAB));
    ada.wait_for("Ada (2)");
    assert_eq!(ada.on_server().name.to_string(), "Ada");

    ada.open_console();
    ada.enter("disconnect");
    assert!(ada.screen().contains(&"Playing as Ada".to_owned()));
}

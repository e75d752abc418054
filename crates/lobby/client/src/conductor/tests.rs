//! Stories of one player and a scripted service, on a pretend clock.

use super::*;
use crate::api;

const FRAME: Duration = Duration::from_millis(100);

struct Story {
    conductor: Conductor,
    now: Instant,
    /// While set, every call and poll ends in this.
    trouble: Option<Error>,
    udp_works: bool,
    games: Vec<api::Game>,
    calls: Vec<Request>,
}

impl Story {
    fn in_lobby() -> Self {
        let (conductor, now) = (Conductor::default(), Instant::now());
        let mut story =
            Self { conductor, now, trouble: None, udp_works: true, games: vec![], calls: vec![] };
        story.conductor.set_socket(Some(5150), now);
        story.ask(sign_in());
        story.ask(Request::JoinLobby(439));
        story.run(1);
        story
    }

    fn ask(&mut self, request: Request) -> Ticket {
        self.conductor.request(request).unwrap()
    }

    /// Returns the events of this stretch of time, and leaves its calls in `calls`.
    fn run(&mut self, seconds: u32) -> Vec<Event> {
        self.calls.clear();
        for _ in 0..seconds * 10 {
            self.conductor.polled(self.trouble.clone().map_or(Ok(vec![]), Err), self.now);
            for (to, packet) in self.conductor.tick(self.now) {
                if self.udp_works && matches!(packet, Packet::Register { .. }) {
                    self.conductor.receive(to, Packet::Registered(to), self.now);
                }
            }
            if let Some(Call { request, .. }) = self.conductor.next_call(self.now) {
                let result = self.trouble.clone().map_or_else(|| Ok(self.answer(&request)), Err);
                self.conductor.answered(result, self.now);
                self.calls.push(request);
            }
            self.now += FRAME;
        }
        self.conductor.take_events()
    }

    fn answer(&self, request: &Request) -> Answer {
        match request {
            Request::SignIn(_) => Answer::Admitted(Admission {
                token: "token".into(),
                player_id: 1,
                profile_id: Some(1),
                device_key: Some("known".into()),
                motd: String::new(),
                nat_key: Key([1; 16]),
                nat_address: ([192, 0, 2, 9], 9).into(),
                local_ip: Some([10, 0, 0, 2].into()),
            }),
            Request::JoinGame(..) => {
                Answer::Introduced(Peer { nonce: Key([7; 16]), addresses: vec![], relay: None })
            }
            Request::JoinLobby(_) => Answer::Reply(Reply::Players(vec![])),
            Request::Followers => Answer::Reply(Reply::Followers(no_followers())),
            Request::Homies => Answer::Reply(Reply::Homies(vec![])),
            Request::Games => Answer::Reply(Reply::Games(self.games.clone())),
            _ => Answer::Reply(Reply::Done),
        }
    }
}

fn sign_in() -> Request {
    Request::SignIn(api::SignIn {
        title: "thug".into(),
        name: "Ada".into(),
        login: None,
        password: None,
    })
}

fn host(level: &str, local_address: Option<&str>) -> Request {
    let report = serde_json::json!({
        "name": "Ada", "mode": "netctf", "level": level, "max_players": 8, "local_address": local_address
    });
    Request::Host(serde_json::from_value(report).unwrap())
}

fn outage(maybe_delivered: bool) -> Error {
    Error::Unreachable { cause: "down".into(), maybe_delivered }
}

fn refusal(status: u16) -> Error {
    Error::Refused { status, code: "no".into(), message: "No.".into() }
}

#[test]
fn the_latest_report_is_repeated_every_15_seconds_until_hosting_stops() {
    let mut story = Story::in_lobby();
    story.ask(host("load_nj", None));
    story.ask(host("load_ny", None));
    story.ask(Request::LeaveLobby);
    story.run(1);

    assert_eq!(story.run(60), []);
    assert_eq!(story.calls, vec![host("load_ny", Some("10.0.0.2:5150")); 4]);

    story.ask(Request::StopHosting);
    story.run(60);
    assert_eq!(story.calls, [Request::StopHosting]);
}

#[test]
fn a_report_outlasts_an_outage_but_not_a_refusal() {
    let mut story = Story::in_lobby();
    story.ask(host("load_nj", None));
    story.run(1);

    story.trouble = Some(outage(true));
    assert_eq!(story.run(20), []);
    story.trouble = Some(refusal(403));
    assert_eq!(story.run(2), [Event::Unlisted(refusal(403))]);
}

#[test]
fn the_list_is_fetched_every_3_seconds_and_announced_when_it_changes() {
    let mut story = Story::in_lobby();
    story.conductor.watch_games(true);
    assert_eq!(story.run(30), [Event::Games(vec![])]);
    assert_eq!(story.calls.len(), 10);

    let game =
        r#"{"id":1,"name":"A","mode":"m","level":"l","max_players":2,"ranked":false,"players":[]}"#;
    story.games.push(serde_json::from_str(game).unwrap());
    assert_eq!(story.run(30), [Event::Games(story.games.clone())]);

    story.conductor.watch_games(false);
    story.run(30);
    assert_eq!(story.calls, []);
}

fn no_followers() -> crate::api::Followers {
    crate::api::Followers { followers: vec![], requests: vec![], asked: vec![], blocked: vec![] }
}

#[test]
fn a_resync_reloads_the_players_the_homies_and_the_followers() {
    let mut story = Story::in_lobby();
    story.conductor.polled(Ok(vec![Notice::Resync]), story.now);

    assert_eq!(
        story.run(5),
        [Event::Players(vec![]), Event::Homies(vec![]), Event::Followers(no_followers())]
    );
    assert_eq!(story.calls, [Request::JoinLobby(439), Request::Homies, Request::Followers]);
}

#[test]
fn short_outages_only_delay_requests() {
    let mut story = Story::in_lobby();
    for _ in 0..3 {
        story.trouble = Some(outage(false));
        let ticket = story.ask(Request::Say("Anyone?".into()));
        assert_eq!(story.run(25), []);

        story.trouble = None;
        assert_eq!(story.run(2), [Event::Finished(ticket, Ok(Reply::Done))]);
    }
}

#[test]
fn a_line_that_may_have_arrived_is_not_said_twice() {
    let mut story = Story::in_lobby();
    story.trouble = Some(outage(true));
    let ticket = story.ask(Request::Say("Once".into()));

    assert_eq!(story.run(5), [Event::Finished(ticket, Err(outage(true)))]);
    assert_eq!(story.calls.len(), 1);
}

#[test]
fn a_lost_service_is_reported_once_and_the_player_can_return() {
    for trouble in [outage(false), refusal(401)] {
        let mut story = Story::in_lobby();
        story.conductor.watch_games(true);
        story.trouble = Some(trouble.clone());
        let ticket = story.ask(Request::Stats);

        let expected = [Event::Lost(trouble), Event::Finished(ticket, Err(Error::SignedOut))];
        assert_eq!(story.run(300), expected);

        story.trouble = None;
        story.ask(sign_in());
        assert!(matches!(story.run(1)[..], [Event::Finished(_, Ok(Reply::SignedIn { .. }))]));
    }
}

#[test]
fn signing_out_is_no_loss_even_if_the_poll_fails_first() {
    let mut story = Story::in_lobby();
    let ticket = story.ask(Request::SignOut);
    assert_eq!(story.conductor.next_call(story.now).unwrap().token.as_deref(), Some("token"));

    story.conductor.polled(Err(refusal(401)), story.now);
    story.conductor.answered(Ok(Answer::Reply(Reply::Done)), story.now);

    assert_eq!(story.run(1), [Event::Finished(ticket, Ok(Reply::Done))]);
}

#[test]
fn a_join_says_what_stood_in_its_way() {
    let mut story = Story::in_lobby();
    let join = || Request::JoinGame(1, api::JoinGame::default());
    let (first, second) = (story.ask(join()), story.ask(join()));
    let expected = [
        Event::Finished(first, Err(Error::Cancelled)),
        Event::Finished(second, Err(Error::NoPath)),
    ];
    assert_eq!(story.run(12), expected);

    story.udp_works = false;
    let ticket = story.ask(join());
    assert_eq!(story.run(9), [Event::Finished(ticket, Err(Error::UdpBlocked))]);

    story.conductor.set_socket(None, story.now);
    let ticket = story.ask(join());
    assert_eq!(story.run(1), [Event::Finished(ticket, Err(Error::NoSocket))]);
}

#[test]
fn requests_beyond_the_limits_are_not_queued() {
    let mut conductor = Conductor::default();
    let match_ids =
        ["", "../../lobby/leave?", &"a".repeat(33)].map(|id| Request::ConfirmMatch(id.into()));
    for request in match_ids.into_iter().chain([Request::Say("a".repeat(16 * 1024))]) {
        assert!(matches!(conductor.request(request), Err(Error::Invalid(_))));
    }
    assert!((0..64).all(|_| conductor.request(Request::Stats).is_ok()));
    assert_eq!(conductor.request(Request::Stats), Err(Error::QueueFull));
}

#[test]
fn a_database_outage_is_ridden_out_by_what_is_safe_to_repeat() {
    let mut story = Story::in_lobby();
    let down = Error::Refused { status: 503, code: "database".into(), message: "Down.".into() };
    story.trouble = Some(down.clone());
    let (say, leave) = (story.ask(Request::Say("hello".into())), story.ask(Request::LeaveLobby));

    assert_eq!(story.run(5), [Event::Finished(say, Err(down))]);
    story.trouble = None;
    assert_eq!(story.run(2), [Event::Finished(leave, Ok(Reply::Done))]);
}

#[test]
fn the_socket_registers_at_once_with_the_nat_port_that_it_is_moved_to() {
    let mut story = Story::in_lobby();
    let other_node = SocketAddr::from(([192, 0, 2, 10], 9));

    story.conductor.polled(Ok(vec![Notice::NatMoved(other_node)]), story.now);

    let register = Packet::Register { key: Key([1; 16]), local_port: 5150 };
    assert_eq!(story.conductor.tick(story.now), [(other_node, register)]);
}

#[test]
fn a_login_s_device_key_goes_with_its_next_sign_in_and_with_no_other() {
    let mut story = Story::in_lobby();
    let mut key_sent_for = |login: &str| {
        story.ask(Request::SignOut);
        story.run(1);
        let (login, password) = (Some(login.into()), Some("x".into()));
        story.ask(Request::SignIn(api::SignIn {
            title: "thug".into(),
            name: "A".into(),
            login,
            password,
        }));
        let call = story.conductor.next_call(story.now).unwrap();
        story.conductor.answered(Ok(story.answer(&call.request)), story.now);
        call.device_key
    };

    assert_eq!(["ada", "bob", "ADA"].map(&mut key_sent_for), [None, None, Some("known".into())]);
}

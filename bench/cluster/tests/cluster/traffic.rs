//! Players who keep at it whatever happens, and note what they did and heard.
//!
//! They put up with a 503 and with a connection that is cut. Any other refusal fails the test.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread::sleep;
use std::time::{Duration, Instant};

use bench_rig::{Caller, GLANCE, Member, PATIENCE, game_report, items, match_start, results};
use cluster_bench::checker::events::{Deed, Heard};
use cluster_bench::checker::results::Scores;
use serde_json::{Value, json};

const LINE_GAP: Duration = Duration::from_millis(120);
/// A session may make two changes a second.
const MATCH_GAP: Duration = Duration::from_millis(500);
const VISIT_GAP: Duration = Duration::from_secs(1);
const LAST_LINE: &str = "Goodbye";

pub struct Traffic {
    began: Instant,
    is_stopped: AtomicBool,
    pub lines: AtomicUsize,
    pub matches: AtomicUsize,
}

/// Stops the traffic when dropped, so that a panic does not leave it running.
pub struct Running<'a>(pub &'a Traffic);

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.0.is_stopped.store(true, Ordering::Relaxed);
    }
}

impl Traffic {
    pub fn new() -> Self {
        Self { began: Instant::now(), is_stopped: false.into(), lines: 0.into(), matches: 0.into() }
    }

    pub fn chat(&self, speaker: &Member) -> Vec<Deed> {
        let say = |number| self.say(speaker, format!("{}.{number}", speaker.profile));
        self.every(LINE_GAP).map(say).collect()
    }

    /// Listeners stop at this line.
    pub fn say_goodbye(&self, speaker: &Member) -> Deed {
        self.say(speaker, LAST_LINE.to_owned())
    }

    /// Guests sign in and come to the lobby, where each makes a `player_joined`.
    pub fn visit(&self, service: &Caller) -> Vec<Deed> {
        let api = service.under("/v1");
        let visit = |number| {
            let name = format!("Guest{number}");
            let session = once(&api, "/sessions", &json!({"title": "karts", "name": name}))?;
            let guest = api.clone().bearing(session["token"].as_str().unwrap());
            Some(self.deed(name, &guest, "/lobby/join", json!({"lobby": 1})))
        };
        self.every(VISIT_GAP).filter_map(visit).collect()
    }

    /// Returns the results, each of which was acknowledged twice.
    pub fn play(&self, host: &Member, rival: &Member) -> Vec<Scores> {
        let play = |number: u32| {
            if number.is_multiple_of(10) {
                insist(&host.api, "/games", &game_report());
            }
            let started = insist(&host.api, "/matches", &match_start());
            let path = format!("/matches/{}", started["id"].as_str().unwrap());
            insist(&rival.api, &format!("{path}/confirm"), &json!({}));
            let scores = [(host, number), (rival, 2 * number)];
            for _ in 0..2 {
                let verdict = insist(&host.api, &format!("{path}/results"), &results(scores));
                assert_eq!(verdict, json!({"ranked": true}));
            }
            self.matches.fetch_add(1, Ordering::Relaxed);
            scores.map(|(member, points)| (member.profile, points)).into()
        };
        self.every(MATCH_GAP).map(play).collect()
    }

    /// Polls until the last line, with `pause` between polls.
    pub fn listen(&self, listener: &Member, pause: Duration) -> Vec<Heard> {
        let (mut heard, mut cursor, mut stopped) = (Vec::new(), 0, None);
        while !heard.contains(&Heard::Event(LAST_LINE.into())) {
            if self.is_stopped.load(Ordering::Relaxed) {
                let waited = stopped.get_or_insert_with(Instant::now).elapsed();
                assert!(waited < PATIENCE, "the last line never came; the cursor is at {cursor}");
            }
            let path = format!("/events?after={cursor}&wait=2");
            if let Some(answer) = listener.api.attempt("GET", &path, &Value::Null) {
                let answer = answer.success();
                heard.extend(items(&answer["events"]).iter().filter_map(hear));
                cursor = answer["next"].as_u64().unwrap();
            }
            sleep(pause);
        }
        heard
    }

    fn say(&self, speaker: &Member, text: String) -> Deed {
        let deed = self.deed(text.clone(), &speaker.api, "/lobby/chat", json!({"text": text}));
        self.lines.fetch_add(deed.acknowledged.is_some().into(), Ordering::Relaxed);
        deed
    }

    fn deed(&self, label: String, api: &Caller, path: &str, body: Value) -> Deed {
        let sent = self.began.elapsed();
        let acknowledged = once(api, path, &body).map(|_| self.began.elapsed());
        Deed { label, sent, acknowledged }
    }

    /// Counts from 0 until the traffic stops.
    fn every(&self, gap: Duration) -> impl Iterator<Item = u32> {
        (0..).take_while(move |_| {
            sleep(gap);
            !self.is_stopped.load(Ordering::Relaxed)
        })
    }
}

fn hear(event: &Value) -> Option<Heard> {
    let text = |field: &str| event[field].as_str().unwrap();
    match text("type") {
        "chat" => Some(Heard::Event(text("text").into())),
        "resync" => Some(Heard::Resync),
        "player_joined" if text("name").starts_with("Guest") => {
            Some(Heard::Event(text("name").into()))
        }
        // Guests never poll, so a slow run outlasts them.
        "player_left" if !text("name").starts_with("Guest") => {
            panic!("somebody was dropped: {event}")
        }
        _ => None,
    }
}

/// `None` if nobody can tell whether it happened.
#[track_caller]
fn once(api: &Caller, path: &str, body: &Value) -> Option<Value> {
    let answer = api.attempt("POST", path, body)?;
    if answer.status == 503 {
        answer.is_refused(503, "database");
        return None;
    }
    Some(answer.success())
}

#[track_caller]
fn insist(api: &Caller, path: &str, body: &Value) -> Value {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(answer) = once(api, path, body) {
            return answer;
        }
        assert!(Instant::now() < deadline, "{path} was never acknowledged");
        sleep(GLANCE * 3);
    }
}

//! The first part of a stop, while games still run: the wait for matches, and the warning.

use std::time::Duration;

use tokio::time::{Instant, sleep, sleep_until, timeout};
use tracing::{info, warn};
use web_admin::program::Program;

use crate::node::LOOK_INTERVAL;
use crate::running::Running;
use crate::shutdown::Signals;

const LAST_WARNING: &str = "The server is stopping now.";
/// Players get this long to read it.
const TIME_TO_READ: Duration = Duration::from_secs(3);
/// Whoever has asked for the stop on the admin page still gets an answer.
const TIME_TO_ANSWER: Duration = Duration::from_millis(250);
const REMINDER_BEFORE: Duration = Duration::from_secs(60);
const TIME_FOR_DATABASE: Duration = Duration::from_secs(1);

/// Returns when the last warning was given, once it is time to drop the players. A signal cuts
/// all waiting short.
pub async fn see_players_off(running: &Running, signals: &mut Signals) -> Instant {
    let is_asked_on_page = running.stops_by.borrow().is_some();
    if !is_asked_on_page {
        running.stop(running.reloader.stop_wait());
    }
    let is_hurried = tokio::select! {
        biased;
        () = signals.hurry() => true,
        () = wait_for_matches(running) => false,
    };
    let warned_at = Instant::now();
    let pause = match tell_everybody(running, LAST_WARNING).await {
        _ if is_hurried => Duration::ZERO,
        true => TIME_TO_READ,
        false if is_asked_on_page => TIME_TO_ANSWER,
        false => Duration::ZERO,
    };
    tokio::select! {
        () = sleep_until(warned_at + pause) => {}
        () = signals.next() => {}
    }
    warned_at
}

async fn wait_for_matches(running: &Running) {
    let control = &running.control;
    let left = || running.stops_by.borrow().map_or(Duration::ZERO, |by| by - Instant::now());
    if left().is_zero() || control.games_in_play().await == 0 {
        return;
    }
    let limit = in_words(left());
    info!("waiting up to {limit} for matches to end; Ctrl-C or SIGTERM ends the wait");
    let notice = format!("The server stops when the current matches end, in {limit} at most.");
    tell_everybody(running, &notice).await;
    // Those who are between two matches are about to be dropped.
    sleep(TIME_TO_READ.min(left())).await;
    admit_no_new_matches(running).await;

    let mut needs_reminder = left() > 2 * REMINDER_BEFORE;
    while control.games_in_play().await > 0 {
        if left().is_zero() {
            return warn!("stopping although matches are still going on");
        }
        if needs_reminder && left() <= REMINDER_BEFORE {
            needs_reminder = false;
            tell_everybody(running, &format!("The server stops in {}.", in_words(left()))).await;
        }
        sleep(LOOK_INTERVAL).await;
    }
}

/// A node drains if it can, so that each game goes on elsewhere as soon as its match has ended.
async fn admit_no_new_matches(running: &Running) {
    let control = &running.control;
    if let Some(node) = control.cluster().node_id().filter(|_| has_stand_in(running))
        && let Ok(Ok(_)) = timeout(TIME_FOR_DATABASE, control.store().drain_node(&node)).await
    {
        return;
    }
    control.close_when_over();
}

fn has_stand_in(running: &Running) -> bool {
    running.control.cluster().roster().is_some_and(|roster| roster.stand_in().is_some())
}

/// Says `line` in the games, and in the lobby unless that goes on without this node. Returns
/// whether anybody is there to read it.
async fn tell_everybody(running: &Running, line: &str) -> bool {
    running.control.announce(line).await;
    let sessions = running.control.sessions().into_iter().filter_map(|session| session.running);
    let mut is_heard = sessions.map(|session| session.listing()).any(|it| it.players > 0);
    if has_stand_in(running) {
        return is_heard;
    }
    let in_lobbies = async {
        for title in running.lobby.titles() {
            let rooms = Vec::from_iter(
                title.hub().rooms().filter(|it| !it.members.is_empty()).map(|it| it.rules.id),
            );
            for room in rooms {
                is_heard |= title.say(room, line).await.is_ok();
            }
        }
    };
    let _ = timeout(TIME_FOR_DATABASE, in_lobbies).await;
    is_heard
}

fn in_words(time: Duration) -> String {
    match time.as_secs() + 1 {
        1 => "a second".into(),
        seconds @ ..120 => format!("{seconds} seconds"),
        seconds => format!("{} minutes", seconds.div_ceil(60)),
    }
}

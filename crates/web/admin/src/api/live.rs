//! A session as it is played, as server-sent events.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use axum::response::sse::{Event, Sse};
use bv2_control::{LineKind, game_type_key};
use bv2_game::View;
use bv2_host::SessionId;
use bv2_wire::{FlagState, ProjectileKind, RoundState};
use futures_util::stream;
use serde::{Deserialize, Serialize};
use store::Role;
use tokio::time::{MissedTickBehavior, interval, timeout};
use utoipa::{IntoParams, ToSchema};
use web_site::{Problem, Result, Visitor, picture_in_play};

use super::players::{Player, point};
use crate::app::{App, AppState};
use crate::caller::{Caller, Viewer};
use crate::extract::{Path, Query};

const FRAME_INTERVAL: Duration = Duration::from_millis(100);
/// How long a browser waits to ask again after a stream of one frame.
const POLL_INTERVAL: Duration = Duration::from_millis(500);
/// How late a watcher may learn of a change of rights that was made on another node.
const RIGHTS_INTERVAL: Duration = Duration::from_secs(1);
/// A stream ends after a minute, and the browser opens another.
const FRAMES_PER_STREAM: u32 = 600;
const MOST_WATCHERS: usize = 64;
/// Bots play on through a reconnection or a change of page.
const LINGER: Duration = Duration::from_secs(5);

#[derive(Serialize, ToSchema)]
pub(super) struct Frame {
    /// The game is `null` while the session is stopped.
    game: Option<Game>,
    /// What has happened since the last frame. Console lines go to owners only.
    lines: Vec<Line>,
}

#[derive(Serialize, ToSchema)]
struct Game {
    map: String,
    /// Where the picture of that very map is, relative to the server's root.
    picture: String,
    /// The map's width and height in cells.
    size: [i32; 2],
    game_type: &'static str,
    /// `playing`, `blue_wins`, `red_wins`, `draw`, `over` or `changing_map`.
    #[schema(value_type = String)]
    state: RoundState,
    seconds_left: Option<f32>,
    /// Blue's score, and then red's.
    scores: [i16; 2],
    players: Vec<Player>,
    /// Blue's flag, and then red's. Only capture the flag has them.
    flags: Vec<Flag>,
    projectiles: Vec<Projectile>,
    /// The two ends of each shot.
    shots: Vec<[[f32; 2]; 2]>,
}

#[derive(Serialize, ToSchema)]
struct Flag {
    at: [f32; 2],
    carried: bool,
}

#[derive(Serialize, ToSchema)]
struct Projectile {
    #[schema(value_type = String)]
    kind: ProjectileKind,
    at: [f32; 2],
}

#[derive(Serialize, ToSchema)]
struct Line {
    at: i64,
    /// `chat`, `game` or `console`.
    kind: &'static str,
    text: String,
    /// The player who said it, who may have left.
    author: Option<Author>,
}

#[derive(Serialize, ToSchema)]
struct Author {
    id: i32,
    name: String,
    /// When they joined, in milliseconds since 1970.
    joined_ms: u64,
}

impl Game {
    fn new(session: &SessionId, view: View, reader: Role) -> Self {
        let board = view.scoreboard;
        let flag =
            |(state, at)| Flag { at: point(at), carried: matches!(state, FlagState::Carried(_)) };
        Self {
            map: board.map.to_string(),
            picture: picture_in_play(session.as_str(), &view.map),
            size: [view.map.map().width(), view.map.map().height()],
            game_type: game_type_key(board.game_type),
            state: board.state,
            seconds_left: view.seconds_left.map(f32::ceil),
            scores: board.teams.scores,
            players: board.players.iter().map(|player| Player::new(player, reader)).collect(),
            flags: view.flags.into_iter().flatten().map(flag).collect(),
            projectiles: view
                .projectiles
                .into_iter()
                .map(|(kind, at)| Projectile { kind, at: point(at) })
                .collect(),
            shots: view.shots.into_iter().map(|ends| ends.map(point)).collect(),
        }
    }
}

struct Watcher {
    app: Arc<App>,
    session: SessionId,
    visitor: Visitor,
    /// The watcher's role, when that was looked up, and how many changes there had been by then.
    role: Option<(Role, Instant, u64)>,
    last_line: u64,
    retry: Duration,
}

impl Watcher {
    /// Returns `None` once the login or the token has ended.
    async fn role(&mut self) -> Option<Role> {
        let changes = self.app.watchers.changes();
        if let Some((role, at, seen)) = self.role
            && seen == changes
            && at.elapsed() < RIGHTS_INTERVAL
        {
            return Some(role);
        }
        let role = match timeout(RIGHTS_INTERVAL, Caller::identify(&self.visitor, &self.app)).await
        {
            Ok(Ok(caller)) => caller.role,
            Ok(Err(refusal)) if refusal.status.is_client_error() => return None,
            // While the database cannot say, the game is shown and its secrets are not.
            _ => Role::Viewer,
        };
        self.role = Some((role, Instant::now(), changes));
        Some(role)
    }

    async fn next(&mut self) -> Option<Event> {
        let role = self.role().await?;
        let session = self.app.control.session(self.session.as_str()).ok()?;
        let mut view = None;
        if let Some(handle) = &session.running {
            // The session is told each time that it is watched, since a restart forgets that.
            let look = handle.with(|arena| {
                arena.set_watched(true);
                arena.session().view()
            });
            view = look.await;
        }
        let lines = session.feed.after(self.last_line);
        self.last_line = lines.last().map_or(self.last_line, |line| line.number);
        let lines =
            lines.into_iter().filter_map(|bv2_control::Line { at, kind, text, author, .. }| {
                let kind = match kind {
                    LineKind::Chat => "chat",
                    LineKind::Game => "game",
                    LineKind::Console => (role == Role::Owner).then_some("console")?,
                };
                Some(Line {
                    at,
                    kind,
                    text,
                    author: author.map(|it| Author {
                        id: it.id,
                        name: it.name,
                        joined_ms: it.joined_ms,
                    }),
                })
            });
        let frame = Frame {
            lines: lines.collect(),
            game: view.map(|view| Game::new(&session.id, view, role)),
        };
        Event::default().id(self.last_line.to_string()).retry(self.retry).json_data(frame).ok()
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let (app, id) = (Arc::clone(&self.app), self.session.clone());
        self.app.watchers.counts().entry(id.clone()).and_modify(|count| *count -= 1);
        self.app.control.spawn(async move {
            tokio::time::sleep(LINGER).await;
            app.watchers.counts().retain(|_, count| *count > 0);
            let is_watched = app.watchers.counts().contains_key(&id);
            if let (false, Ok(bv2_control::ManagedSession { running: Some(handle), .. })) =
                (is_watched, app.control.session(id.as_str()))
            {
                handle.with(|arena| arena.set_watched(false)).await;
            }
        });
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Length {
    /// Ends the stream after one frame, which frees the connection.
    #[serde(default)]
    once: bool,
    /// The id of the last event that was seen, for a client that cannot send `Last-Event-ID`.
    after: Option<u64>,
}

/// Watch a session: ten frames a second, for a minute. Its bots play while somebody watches
#[utoipa::path(get, path = "/sessions/{id}/live", tag = "viewer", params(("id" = String, Path), Length), responses((status = 200, description = "Each event's data is a frame", body = Frame, content_type = "text/event-stream")))]
pub(super) async fn watch(
    _: Viewer,
    State(app): AppState,
    Path(id): Path<String>,
    Query(Length { once, after }): Query<Length>,
    visitor: Visitor,
) -> Result<impl IntoResponse> {
    let session = app.control.session(&id)?;
    match app.watchers.counts().entry(session.id.clone()).or_default() {
        count if *count < MOST_WATCHERS => *count += 1,
        _ => {
            return Err(Problem::new(
                StatusCode::SERVICE_UNAVAILABLE,
                format_args!("{MOST_WATCHERS} others are watching already"),
            ));
        }
    }
    // A number from before a restart of the server may lie in this feed's future.
    let newest = session.feed.after(0).last().map_or(0, |line| line.number);
    let seen = visitor.header("last-event-id").and_then(|id| id.parse().ok()).or(after);
    let last_line = seen.filter(|&seen| seen <= newest).unwrap_or(0);
    let (length, retry) =
        if once { (1, POLL_INTERVAL) } else { (FRAMES_PER_STREAM, FRAME_INTERVAL) };
    let watcher = Watcher { app, session: session.id, visitor, role: None, last_line, retry };
    let mut ticks = interval(FRAME_INTERVAL);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let frames =
        stream::unfold((watcher, ticks, length), |(mut watcher, mut ticks, left)| async move {
            let left = left.checked_sub(1)?;
            ticks.tick().await;
            Some((Ok::<_, std::convert::Infallible>(watcher.next().await?), (watcher, ticks, left)))
        });
    // Without this, nginx holds the events back.
    Ok(([("x-accel-buffering", "no")], Sse::new(frames)))
}

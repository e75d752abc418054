//! Setting up a match in a session, and running it.

use std::collections::HashSet;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use bv2_control::{Deed, PlannedMatch, game_type_key, now};
use bv2_game::command::MatchCommand;
use bv2_game::{Command, MatchPlan, MatchStatus, Member, Stage, Variables};
use bv2_wire::GameType;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use web_site::{Problem, Result};

use super::lobby::profiles::owner_of;
use super::settings::parse_game_type;
use crate::app::{App, AppState};
use crate::caller::{Caller, Moderator, Viewer};
use crate::extract::{Body, Path, game_text};

const MOST_MAPS: usize = 9;
const LONGEST_ROSTER: usize = 32;
const MOST_DAYS_AHEAD: i64 = 90;
/// A start time that is a little past means now, and one long past is a slip.
const MOST_SECONDS_LATE: i64 = 3600;

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct MatchTeam {
    /// 1 to 24 characters of the game's font.
    name: String,
    /// Up to 32 names that profiles own. Only they may play for it. Without any, anybody may.
    #[serde(default)]
    roster: Vec<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewMatch {
    /// Blue, and then red.
    teams: Vec<MatchTeam>,
    /// 1 to 9 maps, all of which are played.
    maps: Vec<String>,
    /// `ctf` or `tdm`. By default it is `ctf` if the first map's name begins with that.
    game_type: Option<String>,
    /// It starts no sooner than this, which is up to 90 days ahead. By default that is now.
    starts_at: Option<i64>,
    /// How many play on each team. By default a team waits for its whole roster, or else for one.
    team_size: Option<u8>,
    /// Each map's time limit, in place of the session's. 0 is none.
    minutes: Option<u16>,
    /// The captures or points that end a map, in place of the session's. 0 is none.
    score_limit: Option<u16>,
}

fn require(holds: bool, otherwise: impl std::fmt::Display) -> Result<()> {
    holds.then_some(()).ok_or_else(|| Problem::invalid(otherwise))
}

impl MatchTeam {
    async fn read(&self, app: &App) -> Result<(String, Vec<Member>)> {
        let name = game_text("a team's name", &self.name, 1..=24)?.to_string();
        require(!name.trim().is_empty(), "a team needs a name that shows something")?;
        require(
            self.roster.len() <= LONGEST_ROSTER,
            format!("a roster has up to {LONGEST_ROSTER} names"),
        )?;
        let mut members = Vec::new();
        for typed in self.roster.iter().filter(|name| !name.trim().is_empty()) {
            let (profile, name) = owner_of(app, typed).await?;
            members.push(Member { profile, name });
        }
        Ok((name, members))
    }
}

impl NewMatch {
    async fn read(self, app: &App, variables: &Variables) -> Result<PlannedMatch> {
        let [blue, red] = &self.teams[..] else {
            return Err(Problem::invalid("a match has two teams"));
        };
        let ((blue, blues), (red, reds)) = (blue.read(app).await?, red.read(app).await?);
        require(!blue.eq_ignore_ascii_case(&red), "the teams need different names")?;
        let mut seen = HashSet::new();
        if let Some(twice) = blues.iter().chain(&reds).find(|it| !seen.insert(it.profile)) {
            return Err(Problem::invalid(format_args!("{} is on the rosters twice", twice.name)));
        }
        require(
            (1..=MOST_MAPS).contains(&self.maps.len()),
            format!("a match has 1 to {MOST_MAPS} maps"),
        )?;
        let is_ctf = self.maps[0].trim().to_ascii_lowercase().starts_with("ctf");
        let game_type = parse_game_type(self.game_type.as_deref().unwrap_or(if is_ctf {
            "ctf"
        } else {
            "tdm"
        }))?;
        require(
            GameType::has_teams(game_type),
            "a match needs teams, so its game type is ctf or tdm",
        )?;
        let starts_at = self.starts_at.unwrap_or_else(now);
        require(starts_at >= now() - MOST_SECONDS_LATE, "that start time has passed")?;
        let latest = now() + MOST_DAYS_AHEAD * 86_400;
        require(
            starts_at <= latest,
            format!(
                "the start time is in seconds since 1970, and up to {MOST_DAYS_AHEAD} days ahead"
            ),
        )?;
        let maps = self.maps.iter().map(|name| name.trim().parse().map_err(Problem::invalid));
        let plan = MatchPlan {
            id: rand::random(),
            team_names: [blue, red],
            rosters: [blues, reds],
            team_size: self.team_size,
            game_type,
            maps: maps.collect::<Result<_>>()?,
            minutes: self.minutes,
            score_limit: self.score_limit,
            winners: Vec::new(),
        };
        plan.check(variables).map_err(Problem::invalid)?;
        Ok(PlannedMatch { plan, starts_at })
    }
}

#[derive(Serialize, ToSchema)]
struct SessionMatch {
    /// Blue, and then red.
    teams: [MatchTeam; 2],
    maps: Vec<String>,
    game_type: &'static str,
    /// When its next map may start.
    starts_at: i64,
    team_size: Option<u8>,
    minutes: Option<u16>,
    score_limit: Option<u16>,
    /// `planned`, `warm_up` or `live`.
    stage: &'static str,
    /// Which map is being played or is next, from 1.
    map_number: usize,
    /// Blue's, and then red's.
    maps_won: [u8; 2],
    /// What a warm-up is waiting for.
    waiting_for: Option<String>,
    /// Once the warm-up has begun, those on the rosters who are not on their team.
    absent: Vec<String>,
    /// In a warm-up, those on a team who have not said `!ready`.
    unready: Vec<String>,
}

impl SessionMatch {
    fn new(PlannedMatch { plan, starts_at }: &PlannedMatch, status: Option<MatchStatus>) -> Self {
        let team = |side: usize| MatchTeam {
            name: plan.team_names[side].clone(),
            roster: plan.rosters[side].iter().map(|member| member.name.clone()).collect(),
        };
        Self {
            teams: [0, 1].map(team),
            maps: plan.maps.iter().map(ToString::to_string).collect(),
            game_type: game_type_key(plan.game_type),
            starts_at: *starts_at,
            team_size: plan.team_size,
            minutes: plan.minutes,
            score_limit: plan.score_limit,
            stage: match status.as_ref().map(|status| status.stage) {
                None => "planned",
                Some(Stage::WarmUp) => "warm_up",
                Some(Stage::Live) => "live",
            },
            map_number: plan.winners.len() + 1,
            maps_won: plan.maps_won(),
            absent: status.iter().flat_map(|status| status.absent.clone()).collect(),
            unready: status.iter().flat_map(|status| status.unready.clone()).collect(),
            waiting_for: status.and_then(|status| status.waiting_for),
        }
    }
}

#[derive(Serialize, ToSchema)]
pub(super) struct MatchIfAny {
    /// It is `null` while the session has none.
    r#match: Option<SessionMatch>,
}

async fn current(app: &App, id: &str) -> Result<Json<MatchIfAny>> {
    let found = app.control.planned_match(id).await?;
    Ok(Json(MatchIfAny {
        r#match: found.map(|(planned, status)| SessionMatch::new(&planned, status)),
    }))
}

/// Show the match that is set up in a session
#[utoipa::path(get, path = "/sessions/{id}/match", tag = "viewer", params(("id" = String, Path)), responses((status = 200, description = "The match", body = MatchIfAny)))]
pub(super) async fn show(
    _: Viewer,
    State(app): AppState,
    Path(id): Path<String>,
) -> Result<Json<MatchIfAny>> {
    current(&app, &id).await
}

/// Set up a match
///
/// Its warm-up takes the place of everyday play 15 minutes before the start time, or at once.
#[utoipa::path(post, path = "/sessions/{id}/match", tag = "moderator", params(("id" = String, Path)), request_body = NewMatch, responses((status = 201, description = "The match", body = MatchIfAny)))]
pub(super) async fn create(
    caller: Moderator,
    State(app): AppState,
    Path(id): Path<String>,
    Body(new): Body<NewMatch>,
) -> Result<(StatusCode, Json<MatchIfAny>)> {
    let session = app.control.session(&id)?;
    let planned = new.read(&app, &session.setup.variables).await?;
    let deed = Deed::in_session("set up a match", &session.id, &planned.plan);
    app.control.plan_match(&id, planned).await?;
    caller.audit(deed).await?;
    Ok((StatusCode::CREATED, current(&app, &id).await?))
}

/// Cancel a session's match, and go back to everyday play
#[utoipa::path(delete, path = "/sessions/{id}/match", tag = "moderator", params(("id" = String, Path)), responses((status = 204, description = "Cancelled")))]
pub(super) async fn cancel(
    caller: Moderator,
    State(app): AppState,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    let (session, planned) = (app.control.session(&id)?, app.control.cancel_match(&id).await?);
    caller.audit(Deed::in_session("cancelled a match", &session.id, &planned.plan)).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn run(
    caller: &Caller,
    app: &App,
    id: &str,
    command: MatchCommand,
    action: &str,
) -> Result<StatusCode> {
    let session = app.control.session(id)?;
    let planned = session.planned.ok_or(bv2_control::Error::NoMatch)?;
    app.control.execute(&caller.name, id, Command::Match(command)).await?;
    caller.audit(Deed::in_session(action, &session.id, &planned.plan)).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Start the match that is warming up, whoever is ready
#[utoipa::path(post, path = "/sessions/{id}/match/start", tag = "moderator", params(("id" = String, Path)), responses((status = 204, description = "It starts in five seconds")))]
pub(super) async fn start(
    caller: Moderator,
    State(app): AppState,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    run(&caller, &app, &id, MatchCommand::Start, "started a match").await
}

/// Interrupt the match's map, and warm up for it again
#[utoipa::path(post, path = "/sessions/{id}/match/restart", tag = "moderator", params(("id" = String, Path)), responses((status = 204, description = "Interrupted")))]
pub(super) async fn restart(
    caller: Moderator,
    State(app): AppState,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    run(&caller, &app, &id, MatchCommand::Restart, "restarted a match's map").await
}

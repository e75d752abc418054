//! A session's console.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use bv2_game::Command;
use bv2_game::command::{HostCommand, Target};
use bv2_wire::Text;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use web_site::{Problem, Result};

use crate::app::{App, AppState};
use crate::caller::Owner;
use crate::extract::{Body, Path, game_text};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ConsoleInput {
    line: String,
    /// With this, a command that hits everybody is not run. The answer is 409 `sweeping`, and says
    /// what would happen.
    #[serde(default)]
    ask_first: bool,
}

#[derive(Serialize, ToSchema)]
pub(super) struct ConsoleOutput {
    lines: Vec<String>,
}

/// Run a console command
#[utoipa::path(post, path = "/sessions/{id}/console", tag = "owner", params(("id" = String, Path)), request_body = ConsoleInput, responses((status = 200, description = "What it printed", body = ConsoleOutput)))]
pub(super) async fn run(
    caller: Owner,
    State(app): AppState,
    Path(id): Path<String>,
    Body(input): Body<ConsoleInput>,
) -> Result<Json<ConsoleOutput>> {
    let is_running = app.control.session(&id)?.running.is_some();
    let typed = game_text("a command", &input.line, 1..=Text::LINE_BYTES)?;
    if input.ask_first
        && let Ok(command) = Command::parse(&typed)
        && let Some(effect) = sweeping_effect(&app, &command, is_running)
    {
        return Err(Problem::new(StatusCode::CONFLICT, effect).named("sweeping"));
    }
    let lines = app.control.console(&caller.name, &id, &typed).await?;
    app.public_pages.refresh().await;
    Ok(Json(ConsoleOutput { lines }))
}

fn sweeping_effect(app: &App, command: &Command, is_running: bool) -> Option<&'static str> {
    Some(match command {
        Command::Host(HostCommand::Quit) if app.control.cluster().roster().is_some() => {
            "this stops the whole node, and disconnects everybody on it. Its stored sessions start \
             on other nodes, if there are any. It cannot be started again from this page"
        }
        Command::Host(HostCommand::Quit) => {
            "this stops the whole server: every session, the lobby and this page. Everybody is \
             disconnected, and it cannot be started again from here"
        }
        Command::Host(HostCommand::Execute(_)) => {
            "this runs every command in the script without asking again, even one that stops the server"
        }
        _ if !is_running => return None,
        Command::Host(HostCommand::Stop) => {
            "this stops the session, and disconnects everybody in it"
        }
        Command::Host(HostCommand::Restart) => {
            "this disconnects everybody in the session, and starts it afresh"
        }
        Command::CloseTeams => {
            "this makes everybody a spectator, and nobody can play until you run approveall"
        }
        Command::Move { target: Target::Everyone, .. } => "this moves everybody in the session",
        Command::Nuke(Target::Everyone) => "this sets off a nuke on everybody in the session",
        _ => return None,
    })
}

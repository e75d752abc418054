//! A session's settings as JSON, and JSON as commands.

use std::collections::BTreeMap;

use bv2_control::game_type_key;
use bv2_game::variables::{Assignment, Kind, VARIABLES, Value, Variable};
use bv2_game::{BotFill, Command, Skill, Variables};
use bv2_wire::{GameType, Slot};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use utoipa::ToSchema;
use web_site::{Problem, Result};

use crate::extract::game_text;

/// What to change. Whatever is left out stays as it is.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Settings {
    /// The name, which a new session must have. `^1` to `^9` are colours.
    pub name: Option<String>,
    /// The port, or 0 for any free one. A change restarts the session.
    pub port: Option<u16>,
    /// `dm`, `tdm`, `ctf` or `champion`.
    pub game_type: Option<String>,
    /// The password that players need, or an empty text for none.
    password: Option<String>,
    max_players: Option<u8>,
    /// Bots join until there are this many players.
    bots: Option<u8>,
    /// `easy`, `normal` or `hard`.
    #[schema(value_type = Option<String>)]
    bot_skill: Option<Skill>,
    /// Whether to record a demo of each match.
    record: Option<bool>,
    rotation: Option<Vec<String>>,
    /// The commands and variables that players may vote on.
    votable: Option<Vec<String>>,
    /// Server variables by name, such as `{"sv_scoreLimit": 30}`.
    #[serde(default)]
    variables: BTreeMap<String, Json>,
    /// Fields of the session as they were last read, such as `{"rotation": ["DM-Kiln"]}`. If one
    /// differs by now, nothing is changed and the answer is 409 `stale`.
    #[serde(default)]
    pub was: BTreeMap<String, Json>,
}

pub(super) fn parse_game_type(key: &str) -> Result<GameType> {
    let found = GameType::ALL
        .into_iter()
        .find(|&game_type| game_type_key(game_type).eq_ignore_ascii_case(key));
    found.ok_or_else(|| {
        Problem::invalid(format_args!("game_type must be dm, tdm, ctf or champion, not {key:?}"))
    })
}

fn set(name: &str, given: &Json) -> Result<Command> {
    let variable = Variable::named(name).map_err(Problem::invalid)?;
    let assignment = match (&variable.kind, given) {
        _ if variable.name == "sv_port" => {
            return Err(Problem::invalid("set sv_port through `port`"));
        }
        (_, Json::String(typed)) => Assignment::typed(name, typed),
        (Kind::Text, _) => {
            return Err(Problem::invalid(format_args!("{} takes text", variable.name)));
        }
        (_, other) => Assignment::typed(name, &other.to_string()),
    };
    assignment.map(Command::Set).map_err(Problem::invalid)
}

impl Settings {
    /// Returns the commands that make all these changes but the port's. `bots` is what the session has now.
    pub fn commands(&self, bots: BotFill) -> Result<Vec<Command>> {
        if let Some(port) = self.port.filter(|&port| port != 0) {
            Assignment::new("sv_port", Value::Int(port.into())).map_err(Problem::invalid)?;
        }
        if let Some(name) = &self.name {
            game_text("the name", name, 1..=Kind::TEXT_BYTES)?;
        }
        let game_type = self.game_type.as_deref().map(parse_game_type).transpose()?;
        let named = [
            ("sv_gameName", json!(self.name)),
            ("sv_gameType", json!(game_type.map(GameType::code))),
            ("sv_password", json!(self.password)),
            ("sv_maxPlayer", json!(self.max_players)),
        ];
        let named = named
            .iter()
            .filter(|(_, value)| !value.is_null())
            .map(|(name, value)| set(name, value));
        let variables = self.variables.iter().map(|(name, value)| set(name, value));
        let mut commands = named.chain(variables).collect::<Result<Vec<_>>>()?;

        if let Some(names) = &self.rotation {
            let names = names.iter().map(|name| name.parse().map_err(Problem::invalid));
            commands.push(Command::SetRotation(names.collect::<Result<_>>()?));
        }
        if let Some(keys) = &self.votable {
            commands.push(Command::ForbidVotes);
            for key in keys {
                commands.push(Command::allow_vote(key).map_err(Problem::invalid)?);
            }
        }
        if self.bots.is_some_and(|players| usize::from(players) > Slot::COUNT) {
            return Err(Problem::invalid("bots must be a number from 0 to 32"));
        }
        if self.bots.is_some() || self.bot_skill.is_some() {
            let (players, skill) =
                (self.bots.unwrap_or(bots.players), self.bot_skill.unwrap_or(bots.skill));
            commands.push(Command::Bots(BotFill { players, skill }));
        }
        commands.extend(self.record.map(Command::Record));
        Ok(commands)
    }

    /// Describes the changes for the audit log, without their secrets.
    pub fn describe(&self, commands: &[Command]) -> String {
        let changes = commands.iter().map(|command| match command {
            Command::Set(assignment) => assignment.to_string(),
            Command::SetRotation(names) => format!(
                "rotation = {}",
                names.iter().map(|name| name.as_str()).collect::<Vec<_>>().join(" ")
            ),
            Command::Bots(fill) => format!("bots = {} {}", fill.players, fill.skill),
            Command::Record(on) => format!("record = {on}"),
            Command::AllowVote(key) => format!("voteon {key}"),
            _ => "novote".into(),
        });
        self.port
            .map(|port| format!("port = {port}"))
            .into_iter()
            .chain(changes)
            .collect::<Vec<_>>()
            .join(", ")
    }
}

#[derive(Serialize, ToSchema)]
pub(super) struct VariableInfo {
    name: &'static str,
    help: &'static str,
    /// `bool`, `int`, `float` or `text`.
    kind: &'static str,
    /// What it takes, in words.
    takes: String,
    min: Option<f64>,
    max: Option<f64>,
    /// The value, or for a secret only whether it is set.
    value: Json,
    default: Json,
    secret: bool,
}

pub(super) fn describe_variables(values: &Variables, defaults: &Variables) -> Vec<VariableInfo> {
    let describe = |variable: &'static Variable| {
        let show = |all| match variable.value(all) {
            Value::Text(text) if variable.is_secret() => json!(!text.is_empty()),
            Value::Text(text) => json!(text.to_markup()),
            // A number goes through its shortest text, so that 0.1 does not widen to 0.10000000149.
            other => other.to_string().parse().unwrap_or_default(),
        };
        let (kind, min, max) = match &variable.kind {
            Kind::Bool => ("bool", None, None),
            Kind::Text => ("text", None, None),
            Kind::Int(range) => {
                ("int", Some(f64::from(*range.start())), Some(f64::from(*range.end())))
            }
            Kind::Float(range) => {
                ("float", Some(f64::from(*range.start())), Some(f64::from(*range.end())))
            }
        };
        let (name, help, takes) = (variable.name, variable.help(), variable.kind.to_string());
        VariableInfo {
            name,
            help,
            kind,
            takes,
            min,
            max,
            value: show(values),
            default: show(defaults),
            secret: variable.is_secret(),
        }
    };
    VARIABLES.iter().filter(|variable| variable.name != "sv_port").map(describe).collect()
}

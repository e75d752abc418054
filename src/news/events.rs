//! What webhooks are told of the games. Each field is picked by name, so no address slips in.

use bv2_control::{FullGame, MatchStart};
use serde_json::{Value, json};
use store::reports::Report;
use store::{Match, MatchPlayer};
use webhooks::{Event, EventKind, Quoted};

/// A report in Discord shows this much of the chat, and the admin page the rest.
const CHAT_LINES_SHOWN: usize = 10;

pub fn match_started(start: &MatchStart) -> Event {
    let MatchStart { session, session_name, map, game_type, is_public, team_names, players } =
        start;
    let mut event = Event::new(EventKind::MatchStarted, "A match has started");
    (event.is_private, event.is_everyday) = (!is_public, team_names.is_none());
    event.lines.push(setting(session_name, game_type, map));
    let names = |team: Option<&str>| {
        let members = players.iter().filter(|(_, own)| team.is_none_or(|team| team == *own));
        Vec::from_iter(members.map(|(name, _)| Quoted(name).to_string())).join(", ")
    };
    if has_teams(game_type) {
        let [blue, red] = team_labels(team_names);
        event.lines.push(format!("{blue}: {}", names(Some("blue"))));
        event.lines.push(format!("{red}: {}", names(Some("red"))));
    } else {
        event.lines.push(names(None));
    }
    event.page = is_public.then(|| format!("play?game={session}"));
    let players = players.iter().map(|(name, team)| json!({"name": name, "team": team}));
    event.data = json!({
        "session": session,
        "session_name": session_name,
        "map": map,
        "game_type": game_type,
        "is_public": is_public,
        "team_names": team_names_json(team_names),
        "players": Vec::from_iter(players),
    });
    event
}

/// An everyday match is no news if only bots played it, or if it was cut short.
pub fn match_ended(played: &Match) -> Option<Event> {
    let is_everyday = played.team_names.is_none();
    if is_everyday && (played.interrupted || played.players.iter().all(|player| player.is_bot)) {
        return None;
    }
    let title = if played.interrupted { "A match was interrupted" } else { "A match has ended" };
    let mut event = Event::new(EventKind::MatchEnded, title);
    (event.is_private, event.is_everyday) = (!played.is_public, is_everyday);
    let teams = has_teams(&played.game_type);
    if teams {
        let [blue, red] = team_labels(&played.team_names);
        event.lines.push(format!("{blue} **{} – {}** {red}", played.blue, played.red));
    }
    event.lines.push(setting(&played.session_name, &played.game_type, &played.map));
    event.lines.push(String::new());
    event.lines.extend(played.players.iter().map(|player| {
        let MatchPlayer { name, team, score, kills, deaths, is_bot, .. } = player;
        let badge = match &**team {
            "blue" if teams => "🔵 ",
            "red" if teams => "🔴 ",
            _ => "",
        };
        let (name, bot) = (Quoted(name), if *is_bot { " (bot)" } else { "" });
        format!("{badge}{name}{bot}: score {score}, kills {kills}, deaths {deaths}")
    }));
    // A private match has no public page.
    event.page = played.is_public.then(|| format!("matches/{}", played.id));
    event.data = json!({
        "id": played.id,
        "session": played.session,
        "session_name": played.session_name,
        "map": played.map,
        "game_type": played.game_type,
        "is_public": played.is_public,
        "team_names": team_names_json(&played.team_names),
        "score": teams.then(|| json!({"blue": played.blue, "red": played.red})),
        "seconds": played.seconds,
        "interrupted": played.interrupted,
        "players": Vec::from_iter(played.players.iter().map(player_json)),
    });
    Some(event)
}

pub fn game_full(FullGame { session, session_name, is_public, players }: &FullGame) -> Event {
    let mut event = Event::new(EventKind::GameFull, "A game is full");
    event.is_private = !is_public;
    event.lines.push(format!("{} has {players} players.", Quoted(session_name)));
    event.page = is_public.then(String::new);
    event.data = json!({
        "session": session,
        "session_name": session_name,
        "is_public": is_public,
        "players": players,
    });
    event
}

pub fn report(Report { session, session_name, reporter, text, chat, .. }: &Report) -> Event {
    let mut event = Event::new(EventKind::Report, "A player calls for a moderator");
    let (who, place) = (Quoted(reporter), Quoted(session_name));
    event.lines.push(format!("{who} in {place}: {}", Quoted(text)));
    let recent = &chat.0[chat.0.len().saturating_sub(CHAT_LINES_SHOWN)..];
    event.lines.extend(recent.iter().map(|line| format!("> {}", Quoted(&line.text))));
    event.page = Some("admin#/reports".into());
    let chat = chat.0.iter().map(|it| json!({"at": it.at, "author": it.author, "text": it.text}));
    event.data = json!({
        "session": session,
        "session_name": session_name,
        "reporter": reporter,
        "text": text,
        "chat": Vec::from_iter(chat),
    });
    event
}

fn player_json(player: &MatchPlayer) -> Value {
    json!({
        "name": player.name,
        "team": player.team,
        "is_bot": player.is_bot,
        "profile_id": player.profile_id,
        "score": player.score,
        "kills": player.kills,
        "deaths": player.deaths,
        "captures": player.captures,
        "returns": player.returns,
        "damage": player.damage,
        "shots_fired": player.shots_fired,
        "shots_hit": player.shots_hit,
    })
}

fn has_teams(game_type: &str) -> bool {
    matches!(game_type, "tdm" | "ctf")
}

fn team_labels(names: &Option<[String; 2]>) -> [String; 2] {
    match names {
        Some(names) => names.each_ref().map(|name| Quoted(name).to_string()),
        None => ["Blue", "Red"].map(String::from),
    }
}

fn team_names_json(names: &Option<[String; 2]>) -> Option<Value> {
    names.as_ref().map(|[blue, red]| json!({"blue": blue, "red": red}))
}

fn setting(session_name: &str, game_type: &str, map: &str) -> String {
    let game_type = match game_type {
        "tdm" => "Team deathmatch",
        "ctf" => "Capture the flag",
        "champion" => "Champion",
        _ => "Deathmatch",
    };
    format!("{game_type} on {}, in {}", Quoted(map), Quoted(session_name))
}

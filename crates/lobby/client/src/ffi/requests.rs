//! One C function for each request. Each is sound under the contract of the parent module.

use std::ffi::c_char;

use super::Client;
use super::boundary::{Status, borrow, optional_text, slice, text, with_client};
use super::records::{GameReport, Key, ReportedPlayer, Score};
use crate::{Request, api};

const MAX_ITEMS: usize = 256;

/// Creates a profile, which needs no sign-in. Ends in `PROFILE_CREATED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_create_profile(
    client: *mut Client,
    login: *const c_char,
    password: *const c_char,
    ticket: *mut u64,
) -> Status {
    unsafe {
        queue(client, ticket, || {
            Ok(Request::CreateProfile(api::Credentials {
                login: text(login)?,
                password: text(password)?,
            }))
        })
    }
}

/// Changes the profile's password. Ends in `DONE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_change_password(
    client: *mut Client,
    current: *const c_char,
    replacement: *const c_char,
    ticket: *mut u64,
) -> Status {
    unsafe {
        queue(client, ticket, || {
            Ok(Request::ChangePassword(api::PasswordChange {
                current: text(current)?,
                new: text(replacement)?,
            }))
        })
    }
}

/// Deletes the profile and signs out. Ends in `DONE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_delete_profile(
    client: *mut Client,
    password: *const c_char,
    ticket: *mut u64,
) -> Status {
    unsafe {
        queue(client, ticket, || {
            Ok(Request::DeleteProfile(api::Password { password: text(password)? }))
        })
    }
}

/// Signs the player in. Ends in `SIGNED_IN`. A guest's `login` and `password` are null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_sign_in(
    client: *mut Client,
    title: *const c_char,
    name: *const c_char,
    login: *const c_char,
    password: *const c_char,
    ticket: *mut u64,
) -> Status {
    unsafe {
        queue(client, ticket, || {
            Ok(Request::SignIn(api::SignIn {
                title: text(title)?,
                name: text(name)?,
                login: optional_text(login)?,
                password: optional_text(password)?,
            }))
        })
    }
}

/// Signs the player out. Ends in `DONE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_sign_out(client: *mut Client, ticket: *mut u64) -> Status {
    unsafe { queue(client, ticket, || Ok(Request::SignOut)) }
}

/// Lists the title's lobbies. Ends in `LOBBIES`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_list_lobbies(
    client: *mut Client,
    ticket: *mut u64,
) -> Status {
    unsafe { queue(client, ticket, || Ok(Request::Lobbies)) }
}

/// Joins a lobby. Ends in `PLAYERS`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_join_lobby(
    client: *mut Client,
    lobby: u32,
    ticket: *mut u64,
) -> Status {
    unsafe { queue(client, ticket, || Ok(Request::JoinLobby(lobby))) }
}

/// Leaves the lobby. Ends in `DONE`. A hosted game stays listed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_leave_lobby(client: *mut Client, ticket: *mut u64) -> Status {
    unsafe { queue(client, ticket, || Ok(Request::LeaveLobby)) }
}

/// Sends a line to the lobby's chat. Ends in `DONE`. The line comes back as `CHAT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_say(
    client: *mut Client,
    line: *const c_char,
    ticket: *mut u64,
) -> Status {
    unsafe { queue(client, ticket, || Ok(Request::Say(text(line)?))) }
}

/// Lists the lobby's games. Ends in `GAMES`. `rejoin_lobby_watch_games` keeps the list fresh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_list_games(client: *mut Client, ticket: *mut u64) -> Status {
    unsafe { queue(client, ticket, || Ok(Request::Games)) }
}

/// Lists a hosted game, which needs the game's socket. Ends in `HOSTING`. The latest report is
/// repeated every 15 s.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_host(
    client: *mut Client,
    report: *const GameReport,
    ticket: *mut u64,
) -> Status {
    unsafe { queue(client, ticket, || Ok(Request::Host(game_report(borrow(report)?)?))) }
}

/// Unlists the hosted game. Ends in `DONE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_stop_hosting(
    client: *mut Client,
    ticket: *mut u64,
) -> Status {
    unsafe { queue(client, ticket, || Ok(Request::StopHosting)) }
}

/// Finds a path to a game's host, which needs the game's socket and the game's lobby. Ends in
/// `CONNECTED`. With `relay_only`, neither side learns the other's address.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_join_game(
    client: *mut Client,
    game: u32,
    relay_only: bool,
    ticket: *mut u64,
) -> Status {
    unsafe {
        queue(client, ticket, || {
            Ok(Request::JoinGame(game, api::JoinGame { local_address: None, relay_only }))
        })
    }
}

/// Tells homies which game the player is in, where 0 is none. Ends in `DONE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_set_presence(
    client: *mut Client,
    game: u32,
    observing: bool,
    ticket: *mut u64,
) -> Status {
    unsafe {
        queue(client, ticket, || {
            Ok(Request::SetPresence(api::Presence { game: id(game), observing }))
        })
    }
}

/// Lists the player's homies. Ends in `HOMIES`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_list_homies(client: *mut Client, ticket: *mut u64) -> Status {
    unsafe { queue(client, ticket, || Ok(Request::Homies)) }
}

/// Adds a homie, and asks for their consent if the title does. Ends in `DONE`. `HOMIE_STATUS` comes
/// once they are a homie.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_add_homie(
    client: *mut Client,
    profile_id: u32,
    ticket: *mut u64,
) -> Status {
    unsafe { queue(client, ticket, || Ok(Request::AddHomie(profile_id))) }
}

/// Removes a homie, or withdraws a request. Ends in `DONE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_remove_homie(
    client: *mut Client,
    profile_id: u32,
    ticket: *mut u64,
) -> Status {
    unsafe { queue(client, ticket, || Ok(Request::RemoveHomie(profile_id))) }
}

/// Lists the player's followers and requests. Ends in `FOLLOWERS`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_list_followers(
    client: *mut Client,
    ticket: *mut u64,
) -> Status {
    unsafe { queue(client, ticket, || Ok(Request::Followers)) }
}

/// Accepts a homie request, so that its sender sees where the player is. Ends in `FOLLOWERS`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_accept_follower(
    client: *mut Client,
    profile_id: u32,
    ticket: *mut u64,
) -> Status {
    unsafe { queue(client, ticket, || Ok(Request::AcceptFollower(profile_id))) }
}

/// Declines a homie request, or removes a follower. They may ask again. Ends in `FOLLOWERS`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_remove_follower(
    client: *mut Client,
    profile_id: u32,
    ticket: *mut u64,
) -> Status {
    unsafe { queue(client, ticket, || Ok(Request::RemoveFollower(profile_id))) }
}

/// Blocks a profile: in every title, neither follows the other any more, or can ask to. Ends in
/// `FOLLOWERS`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_block(
    client: *mut Client,
    profile_id: u32,
    ticket: *mut u64,
) -> Status {
    unsafe { queue(client, ticket, || Ok(Request::Block(profile_id))) }
}

/// Lifts a block. Ends in `FOLLOWERS`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_unblock(
    client: *mut Client,
    profile_id: u32,
    ticket: *mut u64,
) -> Status {
    unsafe { queue(client, ticket, || Ok(Request::Unblock(profile_id))) }
}

/// Starts a ranked match. Ends in `MATCH_STARTED`, with the id that the host passes to the other
/// players.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_start_match(
    client: *mut Client,
    level: *const c_char,
    mode: *const c_char,
    ticket: *mut u64,
) -> Status {
    unsafe {
        queue(client, ticket, || {
            Ok(Request::StartMatch(api::StartMatch { level: text(level)?, mode: text(mode)? }))
        })
    }
}

/// Confirms that the player is in a match. Ends in `DONE`. Each player but the host confirms,
/// before the results.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_confirm_match(
    client: *mut Client,
    match_id: *const c_char,
    ticket: *mut u64,
) -> Status {
    unsafe { queue(client, ticket, || Ok(Request::ConfirmMatch(text(match_id)?))) }
}

/// Reports a match's results. Ends in `VERDICT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_report_results(
    client: *mut Client,
    match_id: *const c_char,
    cheats: bool,
    scores: *const Score,
    count: usize,
    ticket: *mut u64,
) -> Status {
    unsafe {
        queue(client, ticket, || {
            Ok(Request::ReportResults(
                text(match_id)?,
                results(cheats, slice(scores, count, MAX_ITEMS)?),
            ))
        })
    }
}

/// Fetches all that the service stores about the profile. Ends in `PROFILE_EXPORTED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_export_profile(
    client: *mut Client,
    ticket: *mut u64,
) -> Status {
    unsafe { queue(client, ticket, || Ok(Request::ExportProfile)) }
}

/// Fetches the player's stats. Ends in `STATS`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_get_stats(client: *mut Client, ticket: *mut u64) -> Status {
    unsafe { queue(client, ticket, || Ok(Request::Stats)) }
}

/// # Safety
/// `client` is as `with_client` needs it, and `ticket` is null or writable.
unsafe fn queue(
    client: *mut Client,
    ticket: *mut u64,
    build: impl FnOnce() -> Result<Request, Status>,
) -> Status {
    // SAFETY: the caller upholds the contract above.
    unsafe {
        with_client(client, |client| {
            c_boundary::store(ticket, client.request(build()?)?.0);
            Ok(())
        })
    }
}

/// # Safety
/// Each pointer within `report` is null or valid.
unsafe fn game_report(report: &GameReport) -> Result<api::GameReport, Status> {
    // SAFETY: the caller upholds the contract above.
    unsafe {
        let player = |player: &ReportedPlayer| {
            Ok(api::ReportedPlayer { name: text(player.name)?, player_id: id(player.player_id) })
        };
        let key = |key: &Key| {
            Ok((text(key.name)?, optional_text(key.text)?.map_or(key.number.into(), Into::into)))
        };
        let players = slice(report.players.items, report.players.count, MAX_ITEMS)?;
        let keys = slice(report.keys.items, report.keys.count, MAX_ITEMS)?;
        Ok(api::GameReport {
            name: text(report.name)?,
            mode: text(report.mode)?,
            level: text(report.level)?,
            max_players: report.max_players,
            local_address: None,
            relay_only: report.relay_only,
            players: players.iter().map(player).collect::<Result<_, Status>>()?,
            keys: keys.iter().map(key).collect::<Result<_, Status>>()?,
        })
    }
}

fn results(cheats: bool, scores: &[Score]) -> api::Results {
    let score = |&Score { player_id, score, combo }| {
        let points =
            lobby_thug::MEASURES.map(String::from).into_iter().zip([score.into(), combo.into()]);
        api::Score { player_id, points: points.collect() }
    };
    api::Results { cheats, players: scores.iter().map(score).collect() }
}

fn id(id: u32) -> Option<u32> {
    (id != 0).then_some(id)
}

//! The server's own console, on standard input when that is a terminal.

use std::io::{self, BufRead, IsTerminal, Write};

use bv2_control::{Control, ManagedSession};
use bv2_host::SessionId;
use bv2_wire::Text;
use tokio::sync::mpsc;

pub fn is_available() -> bool {
    io::stdin().is_terminal()
}

/// Runs typed commands. It never returns: without a terminal the server simply goes on.
pub async fn attend(control: &Control) {
    let (typed, mut lines) = mpsc::channel(16);
    if is_available() {
        // It is no tokio task, since a read that blocks must not hold up the exit.
        std::thread::spawn(move || read_lines(&typed));
    } else {
        drop(typed);
    }
    let mut chosen = None;
    while let Some(line) = lines.recv().await {
        for line in
            answer(control, &mut chosen, line.trim()).await.unwrap_or_else(|error| vec![error])
        {
            let _ = writeln!(io::stdout(), "{line}");
        }
    }
    std::future::pending().await
}

async fn answer(
    control: &Control,
    chosen: &mut Option<SessionId>,
    line: &str,
) -> Result<Vec<String>, String> {
    let sessions = control.sessions();
    let current = chosen.clone().or_else(|| sessions.first().map(|session| session.id.clone()));
    match line.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
        [] => Ok(Vec::new()),
        ["sessions" | "session"] => {
            Ok(sessions.iter().map(|session| describe(session, current.as_ref())).collect())
        }
        ["session", wanted] => {
            let found = control
                .session(wanted)
                .map_err(|error| format!("{error}; `sessions` lists them"))?;
            *chosen = Some(found.id);
            Ok(vec![format!("commands now go to {wanted}")])
        }
        ref words => {
            let id = current.as_ref().map_or("", SessionId::as_str);
            let typed = Text::literal(&line.replace('\t', " ")).map_err(|lacking| {
                format!("the game's font lacks {lacking:?}; nothing was done")
            })?;
            let mut answer = control.console("the terminal", id, &typed).await?;
            if matches!(words, ["help" | "?"]) {
                answer.push("sessions: Lists the sessions".into());
                answer.push("session <id>: Chooses the one that commands go to".into());
            }
            Ok(if answer.is_empty() { vec!["done".into()] } else { answer })
        }
    }
}

fn describe(session: &ManagedSession, current: Option<&SessionId>) -> String {
    let mark = if Some(&session.id) == current { '*' } else { ' ' };
    let state = session.running.as_ref().map_or("stopped".into(), |handle| {
        let (port, listing) = (handle.address().port(), handle.listing());
        format!("port {port}, {}, {} playing", listing.map, listing.players)
    });
    format!("{mark} {}: {state}", session.id)
}

fn read_lines(typed: &mpsc::Sender<String>) {
    loop {
        wait_for_our_input();
        let mut line = Vec::new();
        if !matches!(io::stdin().lock().read_until(b'\n', &mut line), Ok(1..))
            || typed.blocking_send(String::from_utf8_lossy(&line).into()).is_err()
        {
            return;
        }
    }
}

/// A background job that reads its terminal is stopped, and every game with it.
#[cfg(unix)]
fn wait_for_our_input() {
    use rustix::event::{PollFd, PollFlags, poll};

    let stdin = io::stdin();
    loop {
        let _ = poll(&mut [PollFd::new(&stdin, PollFlags::IN)], None);
        match rustix::termios::tcgetpgrp(&stdin) {
            Ok(foreground) if foreground != rustix::process::getpgrp() => {
                std::thread::sleep(std::time::Duration::from_millis(500));
            }
            _ => return,
        }
    }
}

#[cfg(not(unix))]
fn wait_for_our_input() {}

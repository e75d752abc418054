//! The server's own console, on standard input when that is a terminal.

use std::io::{self, BufRead, IsTerminal, Write};

use bv2_game::Command;
use bv2_host::SessionId;
use control::Control;
use tokio::sync::mpsc;

pub fn is_available() -> bool {
    io::stdin().is_terminal()
}

/// Runs typed commands. It never returns: without a terminal the server simply goes on.
pub async fn attend(control: &Control) {
    let (typed, mut lines) = mpsc::channel(16);
    if is_available() {
        // Not a tokio task: a read that blocks must not hold up the exit.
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
    let sessions = control.sessions().await;
    let current = chosen.clone().or_else(|| sessions.first().map(|(id, _)| id.clone()));
    match line.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
        [] => Ok(Vec::new()),
        ["sessions" | "session"] => Ok(sessions
            .iter()
            .map(|(id, running)| {
                let mark = if Some(id) == current.as_ref() { '*' } else { ' ' };
                let state = running.as_ref().map_or("stopped".into(), |session| {
                    let (port, listing) = (session.address().port(), session.listing());
                    format!("port {port}, {}, {} playing", listing.map, listing.players)
                });
                format!("{mark} {id}: {state}")
            })
            .collect()),
        ["session", wanted] => {
            let found = sessions.into_iter().map(|(id, _)| id).find(|id| id.as_str() == wanted);
            *chosen = Some(
                found.ok_or(format!("there is no session {wanted:?}; `sessions` lists them"))?,
            );
            Ok(vec![format!("commands now go to {wanted}")])
        }
        ref words => {
            let command = Command::parse(&line.replace('\t', " ").as_str().into())
                .map_err(|error| error.to_string())?;
            let id = current.ok_or("there is no session")?;
            let mut answer =
                control.execute(&id, command).await.map_err(|error| error.to_string())?;
            if matches!(words, ["help" | "?"]) {
                answer.push("sessions: Lists the sessions".into());
                answer.push("session <id>: Chooses the one that commands go to".into());
            }
            Ok(if answer.is_empty() { vec!["done".into()] } else { answer })
        }
    }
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

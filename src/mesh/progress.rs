//! What the console prints.

use std::fmt::Write;
use std::time::Duration;

use rejoin_mesh::Egg;
use rejoin_mesh::console::{Console, LinkReport, Report};
use rejoin_mesh::wire::{LinkState, Phase};
use serde_json::json;

const MOST_NAMED: usize = 4;

pub fn mission(egg: &Egg) -> String {
    let map = egg.values("mission", "map").next().unwrap_or_default();
    let pods: Vec<_> = egg.pods().iter().map(ToString::to_string).collect();
    format!("map {map:?} for {} s, on {}", egg.length().as_secs_f64(), pods.join(", "))
}

pub fn phase(phase: Phase) -> &'static str {
    match phase {
        Phase::Lobby => "sending the egg",
        Phase::Meshing => "every pod has the egg; forming the mesh",
        Phase::Loading | Phase::Loaded => "the mesh is whole; loading",
        Phase::Running => "running",
        Phase::Ending | Phase::Ended => "ending",
    }
}

pub fn now(console: &Console) -> String {
    let hold_ups = console.hold_ups();
    if !hold_ups.is_empty() {
        return format!("  waiting: {}", first_few(&hold_ups));
    }
    let Report { links, delivered, .. } = console.report();
    let (up, down): (Vec<&LinkReport>, _) = links.iter().partition(|it| it.state == LinkState::Up);
    let mut line = format!("  {} of {} links up, {delivered} delivered", up.len(), links.len());
    let timed = up.iter().filter_map(|link| Some((link.round_trip?, link.dialler, link.listener)));
    if let Some((slowest, from, to)) = timed.max() {
        let _ = write!(line, ", slowest round trip {:.2} ms ({from} to {to})", millis(slowest));
    }
    if !down.is_empty() {
        let _ = write!(line, "; {}", first_few(&down));
    }
    line
}

/// A row for each pod, with its link to each pod before it.
pub fn summary(egg: &Egg, report: &Report) -> String {
    let Report { pods, links, delivered, lost, .. } = report;
    let width = egg.pods().iter().map(|pod| pod.to_string().len()).max().unwrap_or(0);
    let mut text = String::new();
    if !links.is_empty() {
        let column = links.iter().map(|link| cell(link).len() + 1).fold(6, usize::max);
        let heading: String = (1..*pods).map(|host| format!("{host:>column$}")).collect();
        let _ = writeln!(
            text,
            "\nLinks: the round trip in ms, or what went wrong\n{:width$}   {heading}",
            ""
        );
        for (host, &pod) in (1..).zip(egg.pods()) {
            let own = links.iter().filter(|link| link.dialler == pod);
            let cells = own.map(|link| format!("{:>column$}", cell(link)));
            let _ = writeln!(
                text,
                "{}",
                format!("{host:>2} {pod:width$}{}", cells.collect::<String>()).trim_end()
            );
        }
        text.push('\n');
    }
    let (pods, links) = (counted(*pods, "pod"), counted(report.links_formed(), "link"));
    text + &format!("{pods}, {links}, {delivered} delivered, {lost} lost")
}

fn counted(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

pub fn json(report: &Report) -> String {
    let link = |link: &LinkReport| {
        json!({
            "from": link.dialler,
            "to": link.listener,
            "state": name(link.state),
            "round_trip_ms": link.round_trip.map(millis),
            "lost": link.lost,
        })
    };
    let json = json!({
        "ok": report.problems.is_empty(),
        "pods": report.pods,
        "links": report.links_formed(),
        "delivered": report.delivered,
        "lost": report.lost,
        "damaged": report.damaged,
        "problems": report.problems,
        "link_states": report.links.iter().map(link).collect::<Vec<_>>(),
    });
    json.to_string()
}

pub fn first_few(items: &[impl ToString]) -> String {
    let named: Vec<_> = items.iter().take(MOST_NAMED).map(ToString::to_string).collect();
    match items.len() - named.len() {
        0 => named.join("; "),
        more => format!("{}; and {more} more", named.join("; ")),
    }
}

fn cell(link: &LinkReport) -> String {
    match (link.state, link.round_trip) {
        (LinkState::Up | LinkState::Closed, Some(time)) => format!("{:.2}", millis(time)),
        (state, _) => name(state).to_owned(),
    }
}

fn name(state: LinkState) -> &'static str {
    match state {
        LinkState::Lost => "lost",
        LinkState::Dialling | LinkState::Listening => "down",
        LinkState::Closed => "ended",
        LinkState::Up => "up",
    }
}

fn millis(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

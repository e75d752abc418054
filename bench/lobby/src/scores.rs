//! What stored scores cost: at start-up, in memory, and to the requests that come after.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bench_rig::{Caller, Figures, KARTS, Member, Node, Recipe, game_report};

/// Each pair of players plays this many matches, since a player may make only 120 changes at once.
const MATCHES: u32 = 30;
const PAIRS: u32 = 5;
const REQUESTS: [&str; 3] = ["A ranked match", "Two top lists after it", "A moderator's two pages"];

/// A server on SQLite whose profiles have ten scores each, from two-player matches of the last day.
pub struct Archive {
    node: Node,
    figures: Figures,
    /// The CPU time spent on each of [`REQUESTS`].
    cpu: [Duration; 3],
}

impl Archive {
    pub fn start(program: &Path, scores: u32) -> Result<Self> {
        let mut recipe = Recipe::new(program);
        recipe.add_file("--title", "title.toml", KARTS);
        let mut node = Node::start(&recipe)?;
        let empty_kib = node.usage().memory_kib()?;
        fill(&node.data().join("rejoin.db"), scores)?;
        node.restart()?;

        let (mut figures, scores) = (Figures::default(), f64::from(scores));
        let growth = node.usage().memory_kib()?.saturating_sub(empty_kib) as f64;
        figures.add(
            "Start-up: CPU a score, µs",
            2,
            node.usage().cpu()?.as_secs_f64() * 1e6 / scores,
        );
        figures.add("Memory a score, bytes", 0, growth * 1024.0 / scores);
        Ok(Self { node, figures, cpu: Default::default() })
    }

    fn take_turn(&mut self, pair: u32) -> Result<()> {
        let (service, usage) = (Caller::new(self.node.http), self.node.usage());
        let [host, rival] = ["Host", "Rival"]
            .map(|role| Member::new(&service, &format!("{role}{pair}")).in_lobby());
        host.api.post("/games", game_report());
        for round in 0..MATCHES {
            let began = usage.cpu()?;
            host.race(&rival, [round, 1]);
            let reported = usage.cpu()?;
            self.ask_for_lists();
            let listed = usage.cpu()?;
            for page in ["/titles/karts/matches", "/titles/karts/matches?standing=held"] {
                self.node.owner().get(page);
            }
            self.cpu[0] += reported - began;
            self.cpu[1] += listed - reported;
            self.cpu[2] += usage.cpu()? - listed;
        }
        Ok(())
    }

    fn ask_for_lists(&self) {
        for list in ["/karts/ratings.txt", "/karts/hs_at.txt"] {
            Caller::new(self.node.http).page(list);
        }
    }

    fn figures(mut self) -> Figures {
        for (name, cpu) in REQUESTS.into_iter().zip(self.cpu) {
            let each = cpu.as_secs_f64() * 1000.0 / f64::from(MATCHES * PAIRS);
            self.figures.add(format!("{name}: CPU, ms"), 2, each);
        }
        self.figures
    }
}

/// The servers take turns, so that whatever else the machine does hits both alike.
pub fn measure(mut archives: [Archive; 2]) -> Result<[Figures; 2]> {
    for archive in &archives {
        // The first request for a list sorts every career.
        archive.ask_for_lists();
    }
    for pair in 0..PAIRS {
        archives.iter_mut().try_for_each(|archive| archive.take_turn(pair))?;
    }
    Ok(archives.map(Archive::figures))
}

/// Writes the scores straight to the database, since a million would take an hour through the API.
fn fill(database: &Path, scores: u32) -> Result<()> {
    let (profiles, matches) = (scores / 10, scores / 2);
    let sql = format!(
        "BEGIN;
         INSERT INTO profiles (id, login, login_key, password_hash, created_at)
         SELECT value, 'p' || value, 'p' || value, '', 0 FROM generate_series(1, {profiles});
         INSERT INTO profile_names SELECT id, 'karts', 'Racer' || id FROM profiles;
         INSERT INTO ranked_matches
         SELECT value, value, 'karts', 'harbour', 'race', 'counted',
                unixepoch() - 86400 * ({matches} - value) / {matches},
                strftime('%Y') * 12 + strftime('%m') - 1
         FROM generate_series(1, {matches});
         INSERT INTO ranked_scores
         SELECT id, (2 * id + side.value) % {profiles} + 1, 'Racer', id * 7919 % 100000, id % 5000
         FROM ranked_matches, generate_series(0, 1) side;
         COMMIT;
         PRAGMA wal_checkpoint(TRUNCATE);"
    );
    let output =
        Command::new("sqlite3").args(["-cmd", ".timeout 5000"]).arg(database).arg(sql).output();
    let output = output.context("cannot run sqlite3")?;
    ensure!(output.status.success(), "sqlite3: {}", String::from_utf8_lossy(&output.stderr));
    Ok(())
}

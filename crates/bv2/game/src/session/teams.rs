//! Choosing and changing teams.

use std::cmp::Ordering;

use bv2_wire::{ServerMessage, Slot, Team, TeamChoice};

use super::player::Record;
use super::{Session, Violation};

impl Session {
    pub(super) fn choose_team(
        &mut self,
        slot: Slot,
        choice: Option<TeamChoice>,
    ) -> Result<(), Violation> {
        let player = &mut self.players[slot];
        player.throttles.teams.take(self.house.frame, "a team change")?;
        player.body.champion_group = None;
        let old = player.team;
        if self.house.fixture.is_some() {
            self.choose_match_team(slot, choice);
            return Ok(());
        }

        let wanted = match choice {
            Some(TeamChoice::Blue) => Team::Blue,
            Some(TeamChoice::Red) => Team::Red,
            Some(TeamChoice::Automatic) => self.team_in_need(slot),
            Some(TeamChoice::Spectator) | None => Team::Spectator,
        };
        let team = if self.house.closed_teams.contains(&wanted) { Team::Spectator } else { wanted };
        if team != old && (old.plays() || !self.teams_are_full()) {
            self.change_team(slot, team);
        }
        Ok(())
    }

    /// Moves a player at their own wish, which clears their figures.
    pub(super) fn change_team(&mut self, slot: Slot, team: Team) {
        let old = self.players[slot].team;
        let starts_over = old.plays() && self.players[slot].record.ticks_alive > 0;
        if starts_over {
            self.put_line_by(slot);
        }
        if self.is_spared_the_wait(slot) {
            self.without_wait(slot, |session| session.move_to(slot, team));
        } else {
            self.move_to(slot, team);
        }
        if starts_over {
            self.players[slot].record = Record::default();
            // Clients would keep the old figures, and disagree about who is winning.
            self.broadcast(ServerMessage::Stats {
                slot,
                tally: Default::default(),
                seconds_played: 0.0,
            });
        }
    }

    fn teams_are_full(&self) -> bool {
        let limit = usize::from(self.vars.max_players_in_game);
        limit > 0 && self.players.on_teams().len() >= limit
    }

    /// Returns the open team that is smaller without `slot`, or else behind, or else either.
    fn team_in_need(&mut self, slot: Slot) -> Team {
        let [blue, red] = [Team::Blue, Team::Red].map(|team| {
            let closed = self.house.closed_teams.contains(&team);
            (closed, (self.players.on(team) - slot).len(), self.game.teams.scores[team as usize])
        });
        match blue.cmp(&red) {
            Ordering::Less => Team::Blue,
            Ordering::Greater => Team::Red,
            Ordering::Equal => [Team::Blue, Team::Red][self.game.dice.below(2)],
        }
    }

    /// Moves a player to a team. That is a silent death, with no drops and no score.
    pub(super) fn move_to(&mut self, slot: Slot, team: Team) {
        if self.players[slot].team != team {
            self.lay_to_rest(slot);
            let player = &mut self.players[slot];
            player.record.former_team = player.team;
            (player.team, player.settled, player.is_ready) = (team, true, false);
            player.has_been_on_team |= team.plays();
            player.body.champion_group = None;
        }
        self.broadcast(ServerMessage::TeamChanged { slot, team });
    }
}

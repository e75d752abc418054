//! What capture the flag asks of a bot, going by the two flags and by its place in the team.

use bv2_wire::Flag;
use bv2_wire::FlagState::{Carried, Dropped, Home};
use glam::Vec2;

use super::senses::Senses;

const ESCORT_DISTANCE: f32 = 2.5;

#[derive(Debug, Clone, Copy)]
pub(super) enum Duty {
    /// Get there, and stop for no fight.
    Reach(Vec2),
    /// Patrol around this place, and fight whoever comes there.
    Guard(Vec2),
    /// Look for whoever has this flag, which is its own.
    Search(Flag),
}

impl Duty {
    /// Returns the bot's duty, or `None` if it is free to hunt and fight. It is `engaged` while it
    /// has a target.
    pub fn of(senses: &Senses, engaged: bool) -> Option<Self> {
        let own = senses.own_flag()?;
        let home = senses.pod(own);
        let (ours, theirs) = (senses.flag_position(own), senses.flag_position(own.other()));
        let is_nearest_to = |place: Vec2| {
            senses
                .teammates()
                .all(|mate| mate.position.distance(place) >= senses.distance_to(place))
        };
        let carries = senses.carries_flag();
        let defends = !carries && senses.rank_in_team() % 3 == 2;

        Some(match (senses.flag_state(own), senses.flag_state(own.other())) {
            (Dropped, _) if defends || ours.is_some_and(is_nearest_to) => Self::Reach(ours?),
            (_, Dropped) if theirs.is_some_and(is_nearest_to) => Self::Reach(theirs?),
            // A carrier who waits on the pod scores the moment that the fallen flag is returned.
            (Home | Dropped, _) if carries => Self::Reach(home),
            _ if carries && senses.has_help() => Self::Guard(home),
            (Carried(_), _) if ours.is_some() => Self::Reach(ours.filter(|_| !engaged)?),
            // If everybody went after a thief, the teams would swap bases. Each carrier would then
            // come home to the whole enemy team, and nobody would score.
            _ if defends => Self::Guard(home),
            (Carried(_), Carried(_)) => Self::Search(own),
            // Any enemy on the minimap may be the thief.
            (Carried(_), _) if senses.known_enemies().next().is_some() => return None,
            (_, Carried(_)) if engaged => return None,
            // An escort that came closer would be in the carrier's way.
            (_, Carried(_)) if senses.distance_to(theirs?) < ESCORT_DISTANCE => Self::Guard(home),
            _ => Self::Reach(theirs?),
        })
    }
}

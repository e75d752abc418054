//! What the friends of an unpatched game's player learn, beyond what every homie does.

use std::time::Duration;

use super::state::{Activity, Guise, Hub, Player};
use crate::api::{PlayerId, ProfileId};
use crate::event::{Event, Signal};
use crate::{Kind, Refusal, Result};

impl Player {
    /// Returns what the player says that they are doing, if they are a buddy.
    pub fn activity(&self) -> Option<&Activity> {
        match self.guise.as_deref()? {
            Guise::Buddy(activity) => Some(activity),
            Guise::Chatter(_) => None,
        }
    }

    /// Tells whether the profile is on the player's list.
    pub fn has_homie(&self, profile: ProfileId) -> bool {
        self.homies.contains_key(&profile)
    }

    /// Returns a positive random number of 31 bits, by which a game shows that it is this player's.
    pub fn session_key(&self) -> u32 {
        let [a, b, c, d, ..] = self.token.0;
        (u32::from_be_bytes([a, b, c, d]) >> 1).max(1)
    }
}

impl Hub {
    /// Returns the player who is signed in with the profile as a buddy.
    pub fn buddy(&self, profile: ProfileId) -> Option<(PlayerId, &Player)> {
        let (&id, player) = self.players.get_key_value(&self.player_of(profile)?)?;
        player.activity().map(|_| (id, player))
    }

    /// Notes what a buddy is doing, and tells those who have them as a homie. One who is muted gets
    /// no words into it.
    pub fn set_activity(
        &mut self,
        id: PlayerId,
        mut activity: Activity,
        now: Duration,
    ) -> Result<()> {
        self.allow_signal(id, &[&*activity.text, &activity.location].concat(), now)?;
        let player = self.player_mut(id)?;
        if player.check_unmuted(now).is_err() {
            activity = Activity {
                scope: activity.scope,
                code: activity.code.min(1),
                ..Activity::default()
            };
        }
        if let Some(Guise::Buddy(before)) = player.guise.as_deref_mut()
            && *before != activity
        {
            (*before, player.announced) = (activity, None);
            self.announce(id);
        }
        Ok(())
    }

    /// Passes a signal to a buddy, if either of the two has the other as a homie.
    pub fn signal(
        &mut self,
        id: PlayerId,
        to: ProfileId,
        signal: Signal,
        now: Duration,
    ) -> Result<()> {
        // An invitation is a signal too, and shows its text.
        self.player(id)?.check_unmuted(now)?;
        self.allow_signal(id, &signal.text, now)?;
        let (sender, recipient) = (self.player(id)?, self.buddy(to));
        let from = sender.profile.ok_or_else(not_a_homie)?;
        match (sender.has_homie(to), recipient) {
            (true, None) => Kind::Conflict.refuse("offline", "that player is not signed in"),
            (follows, Some((to, player))) if follows || player.has_homie(from) => {
                self.tell(to, Event::Signalled { from, signal });
                Ok(())
            }
            _ => Err(not_a_homie()),
        }
    }
}

/// Refuses what only friends may send each other.
pub fn not_a_homie() -> Refusal {
    Kind::Forbidden.because("not_a_homie", "neither of you has the other as a friend")
}

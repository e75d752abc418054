//! No two people in a title's lobbies go by the same name, or by look-alikes.

use super::state::{Guise, Hub, Player};
use crate::api::{PlayerId, ProfileId};
use crate::text::likeness;
use crate::{Kind, Result};

impl Player {
    /// Returns what the index of names has for them. A buddy's name is a stand-in, and in a title of
    /// many games the nick is the name, which each game compares in its own way.
    pub(super) fn name_key(&self) -> Option<String> {
        let is_buddy = matches!(self.guise.as_deref(), Some(Guise::Buddy(_)));
        (!is_buddy && self.scope().is_empty()).then(|| likeness(&self.name))
    }
}

impl Hub {
    /// Tells whether anybody but `holder`, or the `profile` elsewhere, has a name like this one.
    fn is_in_use(&self, name: &str, profile: Option<ProfileId>, holder: Option<PlayerId>) -> bool {
        let key = likeness(name);
        let bearers = self.index.by_name.range((key.clone(), PlayerId::MIN)..=(key, PlayerId::MAX));
        let mut others = bearers.map(|&(_, id)| id).filter(|&id| Some(id) != holder);
        others.any(|id| profile.is_none() || self.player(id).is_ok_and(|it| it.profile != profile))
    }

    /// Refuses a chatter a name that is in use. Their game shows their nick, so the wire must change that.
    pub(super) fn check_name(
        &self,
        (scope, name): (&str, &str),
        profile: Option<ProfileId>,
        holder: Option<PlayerId>,
    ) -> Result<()> {
        match scope.is_empty() && self.is_in_use(name, profile, holder) {
            true => Kind::Conflict.refuse("name_in_use", "somebody here has a name like that"),
            false => Ok(()),
        }
    }

    pub(super) fn set_name(&mut self, id: PlayerId, name: &str) {
        let Some(player) = self.players.get_mut(&id) else { return };
        if let Some(key) = player.name_key() {
            self.index.by_name.remove(&(key, id));
        }
        name.clone_into(&mut player.name);
        self.index.by_name.extend(player.name_key().map(|key| (key, id)));
    }

    /// Returns the name, with a number after it if it is in use.
    pub(super) fn free_name(
        &self,
        name: String,
        profile: Option<ProfileId>,
        id: PlayerId,
    ) -> String {
        if !self.is_in_use(&name, profile, None) {
            return name;
        }
        // Going on from the id ends the search at once, however many share the name.
        let mut numbered = (2..10).chain(id..).map(|it| self.title.text.numbered_name(&name, it));
        numbered.find(|it| !self.is_in_use(it, profile, None)).unwrap_or(name)
    }
}

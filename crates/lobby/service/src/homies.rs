//! Who may follow whom. The store decides, and each player's list is then brought into line with it.

use std::collections::BTreeMap;

use lobby_core::Kind;
use lobby_core::api::{Contact, Followers, Homie, PlayerId, Presence, ProfileId};
use lobby_core::event::Event;
use store::Message;

use crate::commands::{AddHomie, RemoveHomie, SetHomies, SetPresence, Tell};
use crate::error::Result;
use crate::player::PlayerHandle;
use crate::served::ServedTitle;

/// One profile has at most this many followers and requests together, in one title.
const MAX_FOLLOWERS: usize = 1000;
const MAX_BLOCKS: usize = 1000;
/// A player is told of this many requests or followers at once, so that they fit a mailbox.
const MOST_NOTICES: usize = 100;

type Named = Vec<(ProfileId, Option<String>)>;

/// What a player can do about another who follows them, or would like to.
#[derive(Debug, Clone, Copy)]
pub enum FollowerChange {
    /// Accepts their request, so that they see where the player is.
    Accept,
    /// Declines their request, or ends their following. They may ask again.
    Remove,
    /// Ends every following and request between the two, in every title, and refuses new ones.
    Block,
    /// Lifts a block. No following returns with that.
    Unblock,
}

impl PlayerHandle {
    /// Lists the player's homies, and where each is.
    pub async fn homies(&self) -> Result<Vec<Homie>> {
        Ok(self.fresh_hub().await?.homies(self.id)?)
    }

    /// Asks a profile to be the player's homie, for a `reason` that only unpatched games show. In a
    /// title that does not ask, they are one at once.
    pub async fn add_homie(&self, homie: ProfileId, reason: &str) -> Result<()> {
        let me = self.charge_profile().await?;
        let is_muted = self.hub()?.player(self.id)?.muted_until > self.title().now();
        let request = self.message(me, homie, if is_muted { "" } else { reason });
        self.see_through(
            |player| async move { player.title().ask_homie(player.id, &request).await },
        )
        .await
    }

    /// Removes a homie, or withdraws the request.
    pub async fn remove_homie(&self, homie: ProfileId) -> Result<()> {
        let me = self.charge_profile().await?;
        self.see_through(|player| async move {
            let title = player.title();
            title.store.remove_homie(me, &title.rules.id, homie).await?;
            player.execute_unpaid(RemoveHomie { player: player.id, homie }).await?;
            title.align_homies(me).await
        })
        .await
    }

    /// Tells the player's followers which game the player is in.
    pub async fn set_presence(&self, presence: Presence) -> Result<()> {
        self.execute(SetPresence { player: self.id, presence }).await
    }

    /// Lists who follows the player, who has asked to, whom the player has asked, and who is blocked.
    pub async fn followers(&self) -> Result<Followers> {
        self.title().followers(self.charge_profile().await?).await
    }

    /// Lists those whom the player has blocked.
    pub async fn blocked(&self) -> Result<Vec<Contact>> {
        let title = self.title();
        Ok(contacts(title.store.blocked_profiles(self.profile()?, &title.rules.id).await?))
    }

    /// Accepts, removes, blocks or unblocks another profile, and returns the lists as they are then.
    pub async fn change_follower(
        &self,
        other: ProfileId,
        change: FollowerChange,
    ) -> Result<Followers> {
        let me = self.charge_profile().await?;
        self.see_through(|player| async move {
            let title = player.title();
            match change {
                FollowerChange::Accept => title.accept_follower(me, other).await?,
                FollowerChange::Remove => title.remove_follower(me, other).await?,
                FollowerChange::Block => player.block(me, other).await?,
                FollowerChange::Unblock => title.store.unblock_profile(me, other).await?,
            }
            title.followers(me).await
        })
        .await
    }

    async fn block(&self, me: ProfileId, other: ProfileId) -> Result<()> {
        if me == other {
            return Kind::Invalid.refuse("own_profile", "you cannot block yourself");
        }
        let blocked = self.service.store.blocked_profiles(me, &self.title().rules.id).await?;
        if count_besides(blocked, other) >= MAX_BLOCKS {
            let why = format!("you have blocked {MAX_BLOCKS} profiles, which is the limit");
            return Kind::Conflict.refuse("too_many_blocks", why);
        }
        self.service.store.block_profile(me, other).await?;
        for title in &self.service.titles {
            title.align_homies(other).await?;
            title.align_homies(me).await?;
        }
        Ok(())
    }
}

impl ServedTitle {
    /// Gives the sender, who is signed in as `player`, the recipient as a homie, or asks for consent.
    async fn ask_homie(&self, player: PlayerId, request: &Message) -> Result<()> {
        let Message { from: me, to: homie, .. } = *request;
        let _saving = self.saving.lock().await;
        let (store, title) = (&self.store, &self.rules.id);
        let mut homies = self.stored_homies(me).await?;
        let is_new = !homies.contains_key(&homie);
        if let Some(name) = homies.remove(&homie) {
            store.grant_homie_request(homie, title, me).await?;
            // The game waits for a status, as it does after a new addition.
            self.execute(AddHomie { player, homie, name }).await?;
        } else {
            self.check_request(me, homie, homies.len()).await?;
            // Two who have asked each other have both agreed.
            let is_mutual = store.grant_homie_request(homie, title, me).await?;
            if self.rules.ask_homies && !is_mutual {
                let is_news = store.request_homie(request).await?;
                return self.announce_requests(homie, |asker| is_news && asker == me).await;
            }
            store.add_homie(me, title, homie).await?;
        }
        self.align_homies(me).await?;
        self.align_homies(homie).await?;
        self.announce_followers(homie, |follower| is_new && follower == me).await
    }

    async fn check_request(&self, me: ProfileId, homie: ProfileId, homies: usize) -> Result<()> {
        let (store, title) = (&self.store, &self.rules.id);
        let asked = count_besides(store.homie_requests_by(me, title).await?, homie);
        self.rules.check_homie(Some(me), homie, homies + asked)?;
        let theirs = store.followers(homie, title).await?.len()
            + count_besides(store.homie_requests_to(homie, title).await?, me);
        if store.has_blocked(me, homie).await? {
            Kind::Conflict.refuse("blocked", "you have blocked that player; unblock them first")
        } else if store.has_blocked(homie, me).await? {
            Kind::Forbidden.refuse("blocked", "that player takes no request from you")
        } else if theirs >= MAX_FOLLOWERS {
            let why = format!("that player has {MAX_FOLLOWERS} followers and requests, the limit");
            Kind::Conflict.refuse("too_many_followers", why)
        } else {
            Ok(())
        }
    }

    async fn accept_follower(&self, me: ProfileId, follower: ProfileId) -> Result<()> {
        self.store.grant_homie_request(follower, &self.rules.id, me).await?;
        if !self.stored_homies(follower).await?.contains_key(&me) {
            return Kind::NotFound
                .refuse("no_such_request", "that profile has not asked to follow you");
        }
        self.align_homies(follower).await
    }

    async fn remove_follower(&self, me: ProfileId, follower: ProfileId) -> Result<()> {
        self.store.remove_homie(follower, &self.rules.id, me).await?;
        self.align_homies(follower).await
    }

    async fn followers(&self, me: ProfileId) -> Result<Followers> {
        let (store, title) = (&self.store, &self.rules.id);
        Ok(Followers {
            followers: contacts(store.followers(me, title).await?),
            requests: contacts(store.homie_requests_to(me, title).await?),
            asked: contacts(store.homie_requests_by(me, title).await?),
            blocked: contacts(store.blocked_profiles(me, title).await?),
        })
    }

    pub(crate) async fn stored_homies(&self, me: ProfileId) -> Result<BTreeMap<ProfileId, String>> {
        let homies = contacts(self.store.homies(me, &self.rules.id).await?);
        Ok(homies.into_iter().map(|it| (it.profile_id, it.name)).collect())
    }

    /// Brings the hub's list into line with the store. It reads the store again after each command,
    /// since a block may have come between the two.
    pub(crate) async fn align_homies(&self, profile: ProfileId) -> Result<()> {
        loop {
            let homies = self.stored_homies(profile).await?;
            if self.catch_up().await && self.hub().has_homies(profile, &homies) {
                return Ok(());
            }
            self.execute(SetHomies { profile, homies }).await?;
        }
    }

    /// Tells a profile of the `chosen` among the requests that wait for its answer.
    pub(crate) async fn announce_requests(
        &self,
        to: ProfileId,
        chosen: impl Fn(ProfileId) -> bool,
    ) -> Result<()> {
        let waiting = self.store.homie_requests_to(to, &self.rules.id).await?;
        self.tell(to, notices(waiting, chosen, Event::HomieRequest)).await
    }

    /// Tells a profile of the `chosen` among the followers that it has not read of yet.
    pub(crate) async fn announce_followers(
        &self,
        to: ProfileId,
        chosen: impl Fn(ProfileId) -> bool,
    ) -> Result<()> {
        let new = self.store.unannounced_followers(to, &self.rules.id).await?;
        self.tell(to, notices(new, chosen, Event::NewFollower)).await
    }

    pub(crate) async fn tell(&self, profile: ProfileId, events: Vec<Event>) -> Result<()> {
        if events.is_empty() { Ok(()) } else { self.execute(Tell { profile, events }).await }
    }
}

fn notices(
    about: Named,
    chosen: impl Fn(ProfileId) -> bool,
    news: fn(Contact) -> Event,
) -> Vec<Event> {
    let chosen = contacts(about).into_iter().filter(|it| chosen(it.profile_id));
    chosen.take(MOST_NOTICES).map(news).collect()
}

fn count_besides(named: Named, one: ProfileId) -> usize {
    named.iter().filter(|(id, _)| *id != one).count()
}

/// Names those who have not played the title by their number, since a login is nobody else's business.
fn contacts(named: Named) -> Vec<Contact> {
    let contact = |(profile_id, name): (ProfileId, Option<String>)| Contact {
        profile_id,
        name: name.unwrap_or_else(|| format!("#{profile_id}")),
    };
    named.into_iter().map(contact).collect()
}

//! Who may follow whom. The store decides, and each session's list is then brought into line with it.

use std::collections::BTreeMap;

use lobby_core::Kind;
use lobby_core::api::{Contact, Event, Followers, PlayerId, ProfileId};

use crate::error::Result;
use crate::orders::{AddHomie, SetHomies, Tell};
use crate::{Realm, Service};

/// Followers and requests together, of one profile in one title.
const MAX_FOLLOWERS: usize = 1000;
const MAX_BLOCKS: usize = 1000;
/// Of each kind at once, so that they fit a mailbox. `GET /v1/followers` has them all.
const MOST_NOTICES: usize = 100;

type Named = Vec<(ProfileId, Option<String>)>;

impl Realm {
    /// Makes `homie` a homie of `me`, whose session is `player`, or asks for their consent.
    pub(crate) async fn ask_homie(
        &self,
        player: PlayerId,
        me: ProfileId,
        homie: ProfileId,
    ) -> Result<()> {
        let _saving = self.saving.lock().await;
        let (store, title) = (&self.store, &self.title.id);
        let mut homies = self.stored_homies(me).await?;
        let is_new = !homies.contains_key(&homie);
        if let Some(name) = homies.remove(&homie) {
            store.grant_homie_request(homie, title, me).await?;
            // The game waits for a status, as it does after a new addition.
            self.order(AddHomie { player, homie, name }).await?;
        } else {
            self.check_request(me, homie, homies.len()).await?;
            // Two who have asked each other have both agreed.
            let is_mutual = store.grant_homie_request(homie, title, me).await?;
            if self.title.ask_homies && !is_mutual {
                return self.send_request(me, homie).await;
            }
            store.add_homie(me, title, homie).await?;
        }
        self.align_homies(me).await?;
        self.align_homies(homie).await?;
        self.announce_followers(homie, |follower| is_new && follower == me).await
    }

    /// Succeeds if they follow `me` already, too.
    pub(crate) async fn accept_follower(&self, me: ProfileId, follower: ProfileId) -> Result<()> {
        self.store.grant_homie_request(follower, &self.title.id, me).await?;
        if !self.stored_homies(follower).await?.contains_key(&me) {
            let why = "that profile has not asked to follow you";
            return Err(Kind::NotFound.because("no_such_request", why).into());
        }
        self.align_homies(follower).await
    }

    /// Declines a request, or ends a following.
    pub(crate) async fn remove_follower(&self, me: ProfileId, follower: ProfileId) -> Result<()> {
        self.store.remove_homie(follower, &self.title.id, me).await?;
        self.align_homies(follower).await
    }

    pub(crate) async fn followers(&self, me: ProfileId) -> Result<Followers> {
        let (store, title) = (&self.store, &self.title.id);
        Ok(Followers {
            followers: contacts(store.followers(me, title).await?),
            requests: contacts(store.homie_requests_to(me, title).await?),
            asked: contacts(store.homie_requests_by(me, title).await?),
            blocked: contacts(store.blocked_profiles(me, title).await?),
        })
    }

    pub(crate) async fn stored_homies(&self, me: ProfileId) -> Result<BTreeMap<ProfileId, String>> {
        let homies = contacts(self.store.homies(me, &self.title.id).await?);
        Ok(homies.into_iter().map(|it| (it.profile_id, it.name)).collect())
    }

    /// Reads the store again after each order, since a block may have come between the two.
    pub(crate) async fn align_homies(&self, profile: ProfileId) -> Result<()> {
        loop {
            let homies = self.stored_homies(profile).await?;
            if self.catch_up().await && self.hub().has_homies(profile, &homies) {
                return Ok(());
            }
            self.order(SetHomies { profile, homies }).await?;
        }
    }

    /// Tells the profile of the requests that wait for it.
    pub(crate) async fn repeat_requests(&self, profile: ProfileId) -> Result<()> {
        let waiting = contacts(self.store.homie_requests_to(profile, &self.title.id).await?);
        self.tell(profile, &waiting, Event::HomieRequest).await
    }

    /// Tells the profile of the `chosen` among the followers that it has not read of yet.
    pub(crate) async fn announce_followers(
        &self,
        profile: ProfileId,
        chosen: impl Fn(ProfileId) -> bool,
    ) -> Result<()> {
        let mut new = contacts(self.store.unannounced_followers(profile, &self.title.id).await?);
        new.retain(|it| chosen(it.profile_id));
        self.tell(profile, &new, Event::NewFollower).await
    }

    /// Comes before a poll from `after`. A follower who is not noted is announced at the next sign-in.
    pub(crate) async fn note_followers_read(&self, player: PlayerId, after: u64) {
        let read = self.hub().followers_read(player, after);
        for (follower, me) in read {
            // Boxed, or every parked poll would have room for it.
            let note = Box::pin(self.store.note_follower_announced(follower, &self.title.id, me));
            if self.is_cut_off() || note.await.is_err() {
                return;
            }
        }
    }

    async fn check_request(
        &self,
        me: ProfileId,
        homie: ProfileId,
        homie_count: usize,
    ) -> Result<()> {
        let (store, title) = (&self.store, &self.title.id);
        let besides = |named: Named, one| named.iter().filter(|(id, _)| *id != one).count();
        let asked = besides(store.homie_requests_by(me, title).await?, homie);
        self.title.check_homie(Some(me), homie, homie_count + asked)?;
        let theirs = store.followers(homie, title).await?.len()
            + besides(store.homie_requests_to(homie, title).await?, me);
        let refusal = if store.has_blocked(me, homie).await? {
            Kind::Conflict.because("blocked", "you have blocked that player; unblock them first")
        } else if store.has_blocked(homie, me).await? {
            Kind::Forbidden.because("blocked", "that player takes no request from you")
        } else if theirs >= MAX_FOLLOWERS {
            let why = format!("that player has {MAX_FOLLOWERS} followers and requests, the limit");
            Kind::Conflict.because("too_many_followers", why)
        } else {
            return Ok(());
        };
        Err(refusal.into())
    }

    async fn send_request(&self, me: ProfileId, homie: ProfileId) -> Result<()> {
        let (store, title) = (&self.store, &self.title.id);
        if store.request_homie(me, title, homie).await? {
            let mut waiting = contacts(store.homie_requests_to(homie, title).await?);
            waiting.retain(|it| it.profile_id == me);
            self.tell(homie, &waiting, Event::HomieRequest).await?;
        }
        Ok(())
    }

    /// Does nothing unless the profile is signed in.
    async fn tell(
        &self,
        profile: ProfileId,
        about: &[Contact],
        news: fn(Contact) -> Event,
    ) -> Result<()> {
        if about.is_empty() {
            return Ok(());
        }
        let events = about.iter().take(MOST_NOTICES).cloned().map(news).collect();
        self.order(Tell { profile, events }).await
    }
}

impl Service {
    /// Ends every following and request between the two, in every title.
    pub(crate) async fn block(&self, realm: &Realm, me: ProfileId, other: ProfileId) -> Result<()> {
        if me == other {
            return Err(Kind::Invalid.because("own_profile", "you cannot block yourself").into());
        }
        let blocked = self.store.blocked_profiles(me, &realm.title.id).await?;
        if blocked.iter().filter(|(id, _)| *id != other).count() >= MAX_BLOCKS {
            let why = format!("you have blocked {MAX_BLOCKS} profiles, which is the limit");
            return Err(Kind::Conflict.because("too_many_blocks", why).into());
        }
        self.store.block_profile(me, other).await?;
        for realm in &self.realms {
            realm.align_homies(other).await?;
            realm.align_homies(me).await?;
        }
        Ok(())
    }
}

/// One who has not played the title goes by their number. A login is nobody else's business.
fn contacts(named: Named) -> Vec<Contact> {
    let contact = |(profile_id, name): (ProfileId, Option<String>)| Contact {
        profile_id,
        name: name.unwrap_or_else(|| format!("#{profile_id}")),
    };
    named.into_iter().map(contact).collect()
}

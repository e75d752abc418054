//! What the friends in unpatched games send each other: statuses, messages and signals.

use lobby_core::Kind;
use lobby_core::api::ProfileId;
use lobby_core::event::{Event, Signal};
use lobby_core::hub::{Activity, not_a_homie};
use store::{Directory, GameLookup, Message};

use crate::commands::{AllowLine, SendSignal, SetActivity};
use crate::error::Result;
use crate::player::PlayerHandle;
use crate::time::unix_time;

const MAX_WAITING_MESSAGES: u32 = 100;
/// With less than all of that, one friend cannot shut the others out.
const MAX_WAITING_FROM_ONE: u32 = 50;

impl PlayerHandle {
    /// Tells the player's followers what the player is doing.
    pub async fn set_activity(&self, activity: Activity) -> Result<()> {
        self.execute(SetActivity { player: self.id, activity }).await
    }

    /// Passes a signal to the game of a homie or follower who is signed in.
    pub async fn signal(&self, to: ProfileId, signal: Signal) -> Result<()> {
        self.title().freshen().await;
        self.execute(SendSignal { player: self.id, to, signal }).await
    }

    /// Stores a message for a homie or follower, and tells them if they are signed in. It counts as a
    /// line of chat.
    pub async fn send_message(&self, to: ProfileId, text: &str) -> Result<()> {
        let (me, title, store) = (self.profile()?, self.title(), &self.service.store);
        let follows = self.fresh_hub().await?.player(self.id)?.has_homie(to);
        if !follows && !title.stored_homies(to).await?.contains_key(&me) {
            return Err(not_a_homie().into());
        }
        if store.game_profiles(Directory::default(), GameLookup::Id(to), 1).await?.is_empty() {
            return Kind::Conflict.refuse("offline", "that player's game shows no messages");
        }
        self.execute(AllowLine { player: self.id }).await?;
        let message = self.message(me, to, text);
        if !store.add_message(&message, MAX_WAITING_MESSAGES, MAX_WAITING_FROM_ONE).await? {
            return Kind::Conflict.refuse("offline", "too many messages wait for that player");
        }
        title.tell(to, vec![Event::MessagesWaiting]).await
    }

    /// Lists the messages that wait for the player, oldest first, each with its id.
    pub async fn messages(&self) -> Result<Vec<(i64, Message)>> {
        Ok(self.service.store.messages_for(self.profile()?, &self.title().rules.id).await?)
    }

    /// Forgets the messages up to the one with the id `last`, which the player's game has been sent.
    pub async fn forget_messages(&self, last: i64) -> Result<()> {
        Ok(self
            .service
            .store
            .delete_messages(self.profile()?, &self.title().rules.id, last)
            .await?)
    }

    /// Returns the requests of these `askers`, with their reasons. One who has become a follower
    /// without asking counts as announced from now on, and has no reason.
    pub async fn requests_of(&self, askers: &[ProfileId]) -> Result<Vec<Message>> {
        let (me, title, store) = (self.profile()?, &self.title().rules.id, &self.service.store);
        let mut requests = store.homie_requests_of(me).await?;
        requests.retain(|it| it.to == me && it.title == *title && askers.contains(&it.from));
        for (follower, _) in store.unannounced_followers(me, title).await? {
            if askers.contains(&follower) {
                store.note_follower_announced(follower, title, me).await?;
                requests.push(self.message(follower, me, ""));
            }
        }
        Ok(requests)
    }

    pub(crate) fn message(&self, from: ProfileId, to: ProfileId, text: &str) -> Message {
        let (title, text) = (self.title().rules.id.clone(), text.to_owned());
        Message { title, from, to, text, sent_at: unix_time() }
    }
}

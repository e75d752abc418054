//! A session's mutes, which hold for an address after its player has left.

use bv2_game::bans::Subject;
use bv2_game::command::Target;
use bv2_game::{Command, Issuer};

use crate::{Control, Error};

impl Control {
    /// Lists a session's muted addresses, the latest first, each with the name last seen there.
    pub async fn mutes(&self, id: &str) -> Result<Vec<(Subject, Option<String>)>, Error> {
        let session = self.session(id)?;
        let Some(handle) = &session.running else { return Ok(Vec::new()) };
        let muted = handle.with(|arena| arena.session().muted_addresses()).await;
        let name = |subject| session.feed.visitor_of(subject).map(|it| it.name.to_string());
        Ok(muted.into_iter().flatten().map(Subject::from).map(|it| (it, name(it))).collect())
    }

    /// Lifts the mute of an address, for those who are there and those who are to come. Returns the
    /// name last seen there.
    pub async fn unmute(&self, id: &str, subject: Subject) -> Result<Option<String>, Error> {
        let mute = self.mutes(id).await?.into_iter().find(|(muted, _)| *muted == subject);
        let Some((Subject::Range(range), name)) = mute else { return Err(Error::NoSuchMute) };
        let session = self.session(id)?;
        let lift = session.handle()?.with(move |arena| {
            let game = arena.session_mut();
            game.forget_mute(range.addr());
            let there = game.addresses().into_iter().filter(|it| subject.matches(it.address, None));
            let target = Target::Connections(there.map(|it| it.net_id).collect());
            // It is refused if they have all left.
            let _ = game.execute(Issuer::Operator, Command::Mute { target, muted: false });
        });
        lift.await.ok_or(Error::Stopped)?;
        Ok(name)
    }
}

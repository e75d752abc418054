//! The one list of bans that all sessions share.
//!
//! A ban takes hold before it is stored, so that a slow or absent database lets nobody in.

use std::collections::{HashSet, VecDeque};
use std::sync::{Arc, Mutex};

use bv2_game::bans::{Ban, Subject};
use bv2_game::command::Target;
use bv2_game::{Command, Issuer};
use bv2_host::unix_time;
use store::secrets;
use tracing::info;

use crate::{Control, Error, lock, now};

const MAX_BANS: usize = 50_000;
/// Under this key the store remembers which `main/banlist` it has taken in.
const IMPORTED: &str = "imported-banlist";

/// A ban, with where it came from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BanEntry {
    /// What [`Control::unban`] takes. A ban that replaces this one gets another.
    pub id: String,
    /// Whom it keeps out, why, and until when.
    pub ban: Ban,
    /// Who made it, or `import` for one from the original's `main/banlist`.
    pub banned_by: String,
    /// In Unix seconds.
    pub created_at: i64,
}

#[derive(Debug, Default)]
pub(crate) struct Bans {
    entries: Mutex<Vec<BanEntry>>,
    /// The ids of bans whose making or lifting is not stored yet. Holding it keeps the store's
    /// writes in the order of the changes.
    unsaved: tokio::sync::Mutex<VecDeque<String>>,
}

impl BanEntry {
    fn new(ban: Ban, banned_by: &str) -> Self {
        Self { id: secrets::new_id(), ban, banned_by: banned_by.into(), created_at: now() }
    }

    fn to_stored(&self) -> store::Ban {
        store::Ban {
            id: self.id.clone(),
            subject: self.ban.subject.to_string(),
            name: self.ban.name.clone(),
            reason: self.ban.reason.clone(),
            banned_by: self.banned_by.clone(),
            created_at: self.created_at,
            expires_at: self.ban.expires_at.map(u64::cast_signed),
        }
    }

    fn from_stored(stored: store::Ban) -> Result<Self, Error> {
        let store::Ban { id, subject, name, reason, banned_by, created_at, expires_at } = stored;
        let subject = subject
            .parse()
            .map_err(|why| Error::Unreadable(format!("ban {id}"), format!("{why}")))?;
        let ban = Ban { subject, name, reason, expires_at: expires_at.map(i64::cast_unsigned) };
        Ok(Self { id, ban, banned_by, created_at })
    }
}

impl Control {
    /// The bans that hold now, oldest first.
    pub fn bans(&self) -> Vec<BanEntry> {
        let now = unix_time();
        lock(&self.bans.entries).iter().filter(|entry| entry.ban.holds_at(now)).cloned().collect()
    }

    /// A new ban on the same subject replaces the old one.
    pub async fn ban(&self, banned_by: &str, ban: Ban) -> Result<BanEntry, Error> {
        let entry = BanEntry::new(ban, banned_by);
        let mut unsaved = self.bans.unsaved.lock().await;
        self.change_bans(|entries| {
            entries.retain(|other| other.ban.subject != entry.ban.subject);
            let added = (entries.len() < MAX_BANS).then(|| entries.push(entry.clone()));
            added.ok_or(Error::TooMany { what: "bans", limit: MAX_BANS })
        })?;
        info!("banned {}", describe(&entry.ban));
        unsaved.push_back(entry.id.clone());
        self.save_bans(&mut unsaved).await.map_err(Error::NotSaved)?;
        Ok(entry)
    }

    /// Returns the ban that was lifted.
    pub async fn unban(&self, id: &str) -> Result<BanEntry, Error> {
        let mut unsaved = self.bans.unsaved.lock().await;
        let lifted =
            self.change_bans(|entries| entries.extract_if(.., |entry| entry.id == id).next());
        let entry = lifted.ok_or(Error::NoSuchBan)?;
        info!("lifted the ban on {}", entry.ban.subject);
        unsaved.push_back(entry.id.clone());
        self.save_bans(&mut unsaved).await.map_err(Error::NotSaved)?;
        Ok(entry)
    }

    async fn save_bans(&self, unsaved: &mut VecDeque<String>) -> store::Result<()> {
        while let Some(id) = unsaved.front() {
            let ban =
                lock(&self.bans.entries).iter().find(|it| it.id == *id).map(BanEntry::to_stored);
            let saved = match ban {
                Some(ban) => self.store.put_bans(&[ban]).await,
                None => self.store.delete_ban(id).await,
            };
            match saved {
                // These two mean that an earlier try worked, although its answer was lost.
                Ok(()) | Err(store::Error::NotFound | store::Error::Duplicate) => {
                    unsaved.pop_front()
                }
                Err(error) => return Err(error),
            };
        }
        Ok(())
    }

    /// Drops the players of this node's sessions whom any of `subjects` matches.
    pub async fn drop_players(&self, subjects: Vec<Subject>) {
        let subjects: Arc<[Subject]> = subjects.into();
        for handle in self.sessions().into_iter().filter_map(|session| session.running) {
            let subjects = Arc::clone(&subjects);
            let kick = handle.with(move |arena| {
                let players = arena.session().scoreboard().players.into_iter();
                let banned = players.filter(|player| {
                    let matches =
                        |address| subjects.iter().any(|it| it.matches(address, player.mac));
                    player.address.is_some_and(matches)
                });
                let target = Target::Connections(banned.map(|player| player.net_id).collect());
                // It is refused if there is nobody to drop.
                arena.session_mut().execute(Issuer::Operator, Command::Kick(target))
            });
            kick.await;
        }
    }

    /// The original's list is taken in once, so that a ban lifted here stays lifted.
    pub(crate) async fn load_bans(&self) -> Result<(), Error> {
        let originals = &self.content.bans;
        let subjects: Vec<_> = originals.iter().map(|ban| ban.subject.to_string()).collect();
        let digest = secrets::digest(&subjects.join(" ")).into_bytes();
        if !originals.is_empty() && self.store.value(IMPORTED).await?.as_ref() != Some(&digest) {
            let entries =
                originals.iter().map(|ban| BanEntry::new(ban.clone(), "import").to_stored());
            self.store.put_bans(&entries.collect::<Vec<_>>()).await?;
            self.store.put_value(IMPORTED, &digest).await?;
            info!(count = originals.len(), "imported main/banlist");
        }
        self.read_bans().await
    }

    /// Takes the store's bans for ours, and enforces those that are new here.
    pub(crate) async fn read_bans(&self) -> Result<(), Error> {
        let mut unsaved = self.bans.unsaved.lock().await;
        self.save_bans(&mut unsaved).await?;
        let stored = self.store.bans().await?.into_iter().map(BanEntry::from_stored);
        let stored = stored.collect::<Result<_, _>>()?;
        let before = self.change_bans(|entries| std::mem::replace(entries, stored));
        let known: HashSet<_> = before.into_iter().map(|entry| entry.id).collect();
        let new = self.bans().into_iter().filter(|entry| !known.contains(&entry.id));
        self.drop_players(new.map(|entry| entry.ban.subject).collect()).await;
        Ok(())
    }

    fn change_bans<T>(&self, change: impl FnOnce(&mut Vec<BanEntry>) -> T) -> T {
        let (mut entries, now) = (lock(&self.bans.entries), unix_time());
        entries.retain(|entry| entry.ban.holds_at(now));
        let result = change(&mut entries);
        self.host.set_bans(entries.iter().map(|entry| entry.ban.clone()).collect());
        result
    }
}

pub(crate) fn describe(ban: &Ban) -> String {
    let mut line = ban.subject.to_string();
    if !ban.name.is_empty() {
        line += &format!(" ({})", ban.name);
    }
    if let Some(end) = ban.expires_at.and_then(|end| jiff::Timestamp::from_second(end as i64).ok())
    {
        line += &format!(" until {}", end.strftime("%Y-%m-%d %H:%M UTC"));
    }
    if !ban.reason.is_empty() {
        line += &format!(": {}", ban.reason);
    }
    line
}

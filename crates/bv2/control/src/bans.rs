//! The one list of bans that all sessions share.
//!
//! A ban takes hold without waiting for the store, so that a slow or absent database lets nobody in.
//! [`Control::stored`] is what waits until it is stored.

use std::collections::HashSet;
use std::pin::Pin;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bv2_game::bans::{Ban, Subject, Terms};
use bv2_game::command::Target;
use bv2_game::{Command, Issuer};
use bv2_host::{SessionId, unix_time};
use bv2_wire::NetId;
use parking_lot::Mutex;
use store::secrets;
use tokio::sync::{mpsc, oneshot};
use tokio::time::timeout;
use tracing::info;

use crate::backlog::Change;
use crate::{Control, Deed, Error, now};

const MAX_BANS: usize = 50_000;
/// Enforcing a ban outside the games may need the database, and the next ban must not wait for that.
const TIME_TO_ENFORCE: Duration = Duration::from_secs(1);
/// Under this key the store remembers which `main/banlist` it has taken in.
const IMPORTED: &str = "imported-banlist";

/// A ban, with where it came from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BanEntry {
    /// The id that [`Control::unban`] takes. A ban that replaces this one gets another.
    pub id: String,
    /// Whom it keeps out, why, and until when.
    pub ban: Ban,
    /// Who made it, or `import` for one from the original's `main/banlist`.
    pub banned_by: String,
    /// When it was made, in Unix seconds.
    pub created_at: i64,
}

/// Whoever gives a command.
#[derive(Debug, Clone, Copy)]
pub struct Actor<'a> {
    /// The name that the records show.
    pub name: &'a str,
    /// An in-game admin's own connection. A ban of theirs spares it, so that they can lift a slip.
    pub seat: Option<(&'a SessionId, NetId)>,
}

impl<'a> From<&'a str> for Actor<'a> {
    fn from(name: &'a str) -> Self {
        Self { name, seat: None }
    }
}

type Enforcer = Box<dyn Fn(Ban) -> Pin<Box<dyn Future<Output = ()> + Send>> + Send + Sync>;

#[derive(Default)]
pub(crate) struct Bans {
    entries: Mutex<Vec<BanEntry>>,
    beyond_games: OnceLock<Enforcer>,
    watchers: Mutex<Vec<mpsc::UnboundedSender<Arc<[Ban]>>>>,
}

impl std::fmt::Debug for Bans {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.entries.fmt(f)
    }
}

impl BanEntry {
    fn new(ban: Ban, banned_by: &str) -> Self {
        Self { id: secrets::new_id(), ban, banned_by: banned_by.into(), created_at: now() }
    }

    pub(crate) fn to_stored(&self) -> store::Ban {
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

    fn deed(&self, action: &str) -> Deed {
        let Ban { subject, name, .. } = &self.ban;
        let whom =
            if name.is_empty() { subject.to_string() } else { format!("{name} ({subject})") };
        Deed::new(action, whom).at_address(subject)
    }

    pub(crate) fn describe(&self) -> String {
        let Ban { subject, name, reason, expires_at } = &self.ban;
        let mut line = subject.to_string();
        if !name.is_empty() {
            line += &format!(" ({name})");
        }
        if let Some(end) = expires_at.and_then(|end| jiff::Timestamp::from_second(end as i64).ok())
        {
            line += &format!(" until {}", end.strftime("%Y-%m-%d %H:%M UTC"));
        }
        if !reason.is_empty() {
            line += &format!(": {reason}");
        }
        line
    }
}

impl Control {
    /// Lends `look` the bans that hold now, oldest first.
    pub fn with_bans<T>(&self, look: impl FnOnce(&[BanEntry]) -> T) -> T {
        let (mut entries, now) = (self.bans.entries.lock(), unix_time());
        entries.retain(|entry| entry.ban.holds_at(now));
        look(&entries)
    }

    /// Has `enforce` called with each ban that is made on this node, to drop those whom it matches
    /// outside the games. Only the first call counts.
    pub fn on_ban<F>(&self, enforce: impl Fn(Ban) -> F + Send + Sync + 'static)
    where
        F: Future<Output = ()> + Send + 'static,
    {
        let _ = self.bans.beyond_games.set(Box::new(move |ban| Box::pin(enforce(ban))));
    }

    /// Returns the bans that take hold on this node from now on, on whichever node they are made.
    pub fn watch_bans(&self) -> mpsc::UnboundedReceiver<Arc<[Ban]>> {
        let (watcher, bans) = mpsc::unbounded_channel();
        self.bans.watchers.lock().push(watcher);
        bans
    }

    /// Bans `subject`, and drops every player that it matches. `name` is the player's, if one is
    /// meant. The ban replaces one on the same subject, unless that one would last longer.
    /// It is entered in the audit log.
    pub async fn ban(
        &self,
        actor: Actor<'_>,
        subject: Subject,
        name: String,
        terms: Terms,
    ) -> Result<BanEntry, Error> {
        if subject.is_huge() && !terms.confirmed {
            return Err(Error::HugeBan(subject));
        }
        let entry = BanEntry::new(Ban::new(subject, name, terms.clone(), unix_time()), actor.name);
        let is_news = self.change_bans(|entries| {
            let is_rival = |other: &BanEntry| other.ban.subject == subject;
            if let Some(it) = entries.iter().find(|it| is_rival(it) && it.ban.outlasts(&entry.ban))
            {
                return Err(Error::LongerBan(it.describe()));
            }
            let replaced: Vec<_> = entries.extract_if(.., |other| is_rival(other)).collect();
            if entries.len() >= MAX_BANS {
                return Err(Error::TooMany { what: "bans", limit: MAX_BANS });
            }
            entries.push(entry.clone());
            self.enqueue(Change::Ban(entry.clone()));
            replaced.iter().for_each(|old| self.enqueue(Change::Unban(old.id.clone())));
            Ok(replaced.iter().all(|old| (&old.ban, &*old.banned_by) != (&entry.ban, actor.name)))
        })?;
        // A script repeats its bans at each start.
        if is_news {
            let action = if entry.ban.name.is_empty() { "added a ban" } else { "banned a player" };
            let deed = entry.deed(action).on_terms(&terms);
            self.note(actor.name, deed.linked_to(format_args!("bans/{}", entry.id)));
        }
        info!("banned {}", entry.describe());
        self.drop_players(Arc::new([entry.ban.clone()]), actor.seat).await;
        if let Some(enforce) = self.bans.beyond_games.get() {
            let (enforcing, (done, is_done)) =
                (enforce(entry.ban.clone()), oneshot::channel::<()>());
            self.spawn(async move {
                enforcing.await;
                drop(done);
            });
            let _ = timeout(TIME_TO_ENFORCE, is_done).await;
        }
        Ok(entry)
    }

    /// Lifts a ban, enters that in the audit log, and returns the ban.
    pub fn unban(&self, actor: &str, id: &str) -> Result<BanEntry, Error> {
        let lifted = self.change_bans(|entries| {
            let lifted = entries.extract_if(.., |entry| entry.id == id).next();
            lifted.inspect(|_| self.enqueue(Change::Unban(id.into())))
        });
        let entry = lifted.ok_or(Error::NoSuchBan)?;
        self.note(actor, entry.deed("lifted a ban"));
        info!("lifted the ban on {}", entry.ban.subject);
        Ok(entry)
    }

    /// Drops whomever any of `bans` matches from this node's sessions, joined or not. The workers
    /// know the bans by now, so nobody can arrive unseen in between.
    async fn drop_players(&self, bans: Arc<[Ban]>, spared: Option<(&SessionId, NetId)>) {
        self.bans.watchers.lock().retain(|watcher| watcher.send(Arc::clone(&bans)).is_ok());
        let as_told = self.with_bans(|all| self.reasons_for_players(all));
        let reasons: Arc<[_]> = bans.iter().map(|it| as_told(&it.reason)).collect();
        for handle in self.sessions().into_iter().filter_map(|session| session.running) {
            let spared = spared.filter(|(session, _)| *session == handle.id()).map(|(_, id)| id);
            let (bans, reasons) = (Arc::clone(&bans), Arc::clone(&reasons));
            let sweep = handle.with(move |arena| {
                for origin in arena.session().addresses() {
                    let ban =
                        bans.iter().position(|it| it.subject.matches(origin.address, origin.mac));
                    if let Some(ban) = ban.filter(|_| Some(origin.net_id) != spared) {
                        let target = Target::Connections(vec![origin.net_id]);
                        let reason = reasons[ban].clone();
                        let dismiss = Command::Dismiss { target, banned: true, reason };
                        let _ = arena.session_mut().execute(Issuer::Operator, dismiss);
                    }
                }
            });
            sweep.await;
        }
    }

    /// Reads the stored bans. The original's list is taken in once, so that a ban lifted here stays
    /// lifted.
    pub(crate) async fn load_bans(&self) -> Result<(), Error> {
        let originals = self.content().bans.clone();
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

    /// Reads the stored bans again, applies the changes that still wait, and enforces the new bans.
    pub(crate) async fn read_bans(&self) -> Result<(), Error> {
        let turn = self.backlog.pause().await;
        let stored = self.store.bans().await?.into_iter().map(BanEntry::from_stored);
        let mut stored = stored.collect::<Result<Vec<_>, _>>()?;
        let new = self.change_bans(|entries| {
            self.backlog.waiting().iter().for_each(|entry| match &entry.0 {
                Change::Ban(entry) if !stored.contains(entry) => stored.push(entry.clone()),
                Change::Unban(id) => stored.retain(|entry| entry.id != *id),
                _ => {}
            });
            let known: HashSet<_> = entries.drain(..).map(|entry| entry.id).collect();
            entries.extend(stored.into_iter().filter(|entry| entry.ban.holds_at(unix_time())));
            let new = entries.iter().filter(|entry| !known.contains(&entry.id));
            new.map(|entry| entry.ban.clone()).collect()
        });
        drop(turn);
        self.drop_players(new, None).await;
        Ok(())
    }

    fn change_bans<T>(&self, change: impl FnOnce(&mut Vec<BanEntry>) -> T) -> T {
        let (mut entries, now) = (self.bans.entries.lock(), unix_time());
        entries.retain(|entry| entry.ban.holds_at(now));
        let result = change(&mut entries);
        // The host tells a banned newcomer the reason.
        let tell = self.reasons_for_players(&entries);
        let as_told =
            |BanEntry { ban, .. }: &BanEntry| Ban { reason: tell(&ban.reason), ..ban.clone() };
        self.host.set_bans(entries.iter().map(as_told).collect());
        result
    }
}

//! The one list of bans that all sessions share.

use bv2_game::bans::Ban;
use bv2_host::unix_time;
use tracing::info;

use crate::{Control, Error, lock};

const MAX_BANS: usize = 50_000;

impl Control {
    /// The bans that hold now, oldest first.
    pub fn bans(&self) -> Vec<Ban> {
        let now = unix_time();
        lock(&self.bans).iter().filter(|ban| ban.holds_at(now)).cloned().collect()
    }

    /// A new ban on the same subject replaces the old one.
    pub(crate) fn ban(&self, ban: Ban) -> Result<String, Error> {
        let line = format!("banned {}", describe(&ban));
        self.change_bans(|bans| {
            bans.retain(|other| other.subject != ban.subject);
            (bans.len() < MAX_BANS).then(|| bans.push(ban)).ok_or(Error::TooManyBans(MAX_BANS))
        })?;
        info!("{line}");
        Ok(line)
    }

    pub(crate) fn unban(&self, number: usize) -> Result<String, Error> {
        let lifted = self.change_bans(|bans| (number < bans.len()).then(|| bans.remove(number)));
        let line = format!("lifted the ban on {}", lifted.ok_or(Error::NoSuchBan)?.subject);
        info!("{line}");
        Ok(line)
    }

    pub(crate) fn list_bans(&self) -> Vec<String> {
        match &self.bans()[..] {
            [] => vec!["(none)".into()],
            bans => {
                bans.iter().zip(0..).map(|(ban, n)| format!("[{n:02}] {}", describe(ban))).collect()
            }
        }
    }

    pub(crate) fn change_bans<T>(&self, change: impl FnOnce(&mut Vec<Ban>) -> T) -> T {
        let (mut bans, now) = (lock(&self.bans), unix_time());
        bans.retain(|ban| ban.holds_at(now));
        let result = change(&mut bans);
        self.host.set_bans(bans.clone());
        result
    }
}

fn describe(ban: &Ban) -> String {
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

//! What the workers have in common with each other, and with whoever sends them commands.

use std::time::Duration;

use bv2_player::Arena;

use crate::bans::Bans;
use crate::demos::Demos;
use crate::door::{OwnedNames, Refusals};
use crate::meter::Totals;
use crate::notice::Notices;

/// Names a session to its worker. It is never reused, so that a stale handle reaches nobody.
pub(super) type TableId = usize;

/// Work that is done on a session between two ticks.
pub(crate) type Visit = Box<dyn FnOnce(&mut Arena) + Send>;

/// What all workers have in common.
#[derive(Debug)]
pub(crate) struct Shared {
    pub send_queue_bytes: usize,
    pub effects_wait: Duration,
    pub bans: Bans,
    pub owned_names: OwnedNames,
    pub refusals: Refusals,
    pub demos: Demos,
    pub notices: Notices,
    pub totals: Totals,
}

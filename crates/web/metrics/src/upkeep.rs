//! The figures that tell whether a server can be left alone.

use prometheus_client::metrics::counter::ConstCounter;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::registry::Registry;

/// What only the program knows. Times are seconds since 1970.
#[derive(Clone, Copy, Debug, Default)]
pub struct Upkeep {
    /// When the certificate expires: `None` without TLS, and 0 while it has none.
    pub certificate_expires_at: Option<i64>,
    /// When the last scheduled backup was made: `None` without a schedule, and 0 before the first.
    pub last_backup_at: Option<i64>,
    /// How many events no webhook's receiver took.
    pub lost_webhook_events: u64,
}

impl Upkeep {
    pub(crate) fn register(self, registry: &mut Registry) {
        if let Some(at) = self.certificate_expires_at {
            let help = "When the TLS certificate expires";
            registry.register("certificate_expiry_timestamp_seconds", help, ConstGauge::new(at));
        }
        if let Some(at) = self.last_backup_at {
            let help = "When the last good scheduled backup was made";
            registry.register("last_backup_timestamp_seconds", help, ConstGauge::new(at));
        }
        let lost = ConstCounter::new(self.lost_webhook_events);
        registry.register("webhook_failures", "Events that were given up for a receiver", lost);
    }
}

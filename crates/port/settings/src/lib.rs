//! Launch settings, such as `master=host:port`: what the game has set, or else the environment's.
//!
//! ```
//! port_settings::set("Log", "info");
//! assert_eq!(port_settings::get("log").as_deref(), Some("info"));
//! port_settings::start_log();
//! assert_eq!(log::max_level(), log::LevelFilter::Info);
//! ```

mod logging;

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub use logging::{log_to, start_log};

fn overrides() -> MutexGuard<'static, BTreeMap<String, String>> {
    static SET: Mutex<BTreeMap<String, String>> = Mutex::new(BTreeMap::new());
    SET.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Returns a setting. Unless it has been set, `name` is read from the variable `REJOIN_PORT_NAME`,
/// or a gasm runner's parameter.
pub fn get(name: &str) -> Option<String> {
    #[cfg(feature = "gasm")]
    let variable = || gasm::param(name);
    #[cfg(not(feature = "gasm"))]
    let variable = || std::env::var(format!("REJOIN_PORT_{}", name.to_ascii_uppercase())).ok();
    overrides().get(&name.to_ascii_lowercase()).cloned().or_else(variable)
}

/// Overrides the environment for the whole process. `name` is kept in lower case.
pub fn set(name: &str, value: &str) {
    overrides().insert(name.to_ascii_lowercase(), value.to_owned());
}

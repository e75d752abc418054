//! Launch settings, such as `master=host:port`: what the game has set, or else the environment's.

use std::collections::BTreeMap;
use std::ffi::{c_char, c_int};
use std::sync::Mutex;

use c_boundary::{guard, lock, text};

static SET: Mutex<BTreeMap<String, String>> = Mutex::new(BTreeMap::new());

/// Returns a setting. Unless it has been set, `name` is read from the variable `REJOIN_PORT_NAME`,
/// or a gasm runner's parameter.
pub fn get(name: &str) -> Option<String> {
    #[cfg(feature = "gasm")]
    let variable = || gasm::param(name);
    #[cfg(not(feature = "gasm"))]
    let variable = || std::env::var(format!("REJOIN_PORT_{}", name.to_ascii_uppercase())).ok();
    lock(&SET).get(&name.to_ascii_lowercase()).cloned().or_else(variable)
}

/// Overrides the environment for the whole process. `name` is kept in lower case.
pub fn set(name: &str, value: &str) {
    lock(&SET).insert(name.to_ascii_lowercase(), value.to_owned());
}

/// Does [`set`] for C, and returns 0, or -1 if a pointer is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_port_set(name: *const c_char, value: *const c_char) -> c_int {
    // SAFETY: the caller upholds the crate's contract.
    guard(-1, || match unsafe { (text(name), text(value)) } {
        (Some(name), Some(value)) => {
            set(&name, &value);
            0
        }
        _ => -1,
    })
}

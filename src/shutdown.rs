//! The ways that an operator or a service manager asks us to stop.

#[cfg(unix)]
mod hang_ups;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use self::unix::Signals;
#[cfg(windows)]
pub use self::windows::Signals;

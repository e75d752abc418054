//! Limits on guessing passwords, which cost the guesser and nobody else.
//!
//! A browser that has signed in to an account keeps a cookie that says so, and its attempts at that
//! account are counted apart. Strangers are counted by name and by address.

use std::net::IpAddr;
use std::num::NonZeroU32;
use std::time::Duration;

use bv2_control::now;
use edge::neighbourhood;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use store::{Account, CredentialKind, secrets};

use crate::App;
use crate::error::{Problem, Result};
use crate::visitor::Visitor;

pub(super) const DEVICE_COOKIE: &str = "rejoin_device";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Counter {
    /// An account's own browsers, by its id.
    Known(String),
    NameFrom(String, IpAddr),
    Address(IpAddr),
    Name(String),
}

#[derive(Debug)]
pub(crate) struct Attempts {
    tight: DefaultKeyedRateLimiter<Counter>,
    /// These two stop a sweep over names or over addresses.
    by_address: DefaultKeyedRateLimiter<Counter>,
    by_name: DefaultKeyedRateLimiter<Counter>,
}

impl Default for Attempts {
    fn default() -> Self {
        let limiter = |burst, seconds| {
            let quota =
                Quota::with_period(Duration::from_secs(seconds)).zip(NonZeroU32::new(burst));
            let (quota, burst) = quota.expect("neither is zero");
            RateLimiter::keyed(quota.allow_burst(burst))
        };
        Self { tight: limiter(10, 30), by_address: limiter(40, 5), by_name: limiter(200, 1) }
    }
}

impl Attempts {
    /// Counts an attempt by one of the account's own browsers.
    pub(super) fn count_known(&self, account: &Account) -> Result<()> {
        spend(&self.tight, Counter::Known(account.id.clone()))
    }

    /// Counts a stranger's attempt, at a name if there is one. Returns whose it counts as.
    pub(super) fn count_stranger(&self, visitor: &Visitor, name: Option<&str>) -> Result<IpAddr> {
        let address = neighbourhood(visitor.client.address).unwrap_or(visitor.client.address);
        let Some(name) = name.map(|name| secrets::digest(&store::folded(name))) else {
            return spend(&self.by_address, Counter::Address(address)).map(|()| address);
        };
        spend(&self.tight, Counter::NameFrom(name.clone(), address))?;
        spend(&self.by_address, Counter::Address(address))?;
        spend(&self.by_name, Counter::Name(name)).map(|()| address)
    }
}

fn spend(limiter: &DefaultKeyedRateLimiter<Counter>, counter: Counter) -> Result<()> {
    limiter.retain_recent();
    limiter
        .check_key(&counter)
        .map_err(|until| Problem::too_many_attempts(until.wait_time_from(limiter.clock().now())))
}

/// The account that this browser has signed in to before.
pub(super) async fn known_to(app: &App, visitor: &Visitor) -> Result<Option<Account>> {
    let Some(secret) = visitor.cookie(DEVICE_COOKIE) else { return Ok(None) };
    let digest = secrets::digest(&secret);
    let device = app.store().credential(CredentialKind::Device, &digest, now()).await?;
    Ok(device.and_then(|(_, account)| account))
}

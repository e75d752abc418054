//! One other host: its link, and the dial that leads to it.

use std::mem;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use crate::link::Link;
use crate::net::{Handle, Net};
use crate::wire::{LinkState, LinkStatus};

const REDIAL: Duration = Duration::from_millis(100);
const RINGING: Duration = Duration::from_secs(5);

#[derive(Debug)]
pub(crate) enum State {
    Listening,
    Resting {
        until: Duration,
    },
    Dialling {
        handle: Handle,
        until: Duration,
    },
    /// The dial is connected, and waits to be welcomed.
    Greeting(Link),
    Up(Link),
    Closed,
    Lost,
}

#[derive(Debug)]
pub(crate) struct Host {
    pub address: IpAddr,
    pub state: State,
    /// Why the last dial came to nothing.
    pub trouble: Option<String>,
    pub said_goodbye: bool,
    pub heard_goodbye: bool,
    pub(super) round_trip: Option<Duration>,
    pub(super) sent: u64,
    pub(super) delivered: u64,
}

impl Host {
    pub fn new(address: IpAddr, state: State) -> Self {
        Self {
            address,
            state,
            trouble: None,
            said_goodbye: false,
            heard_goodbye: false,
            round_trip: None,
            sent: 0,
            delivered: 0,
        }
    }

    pub fn to_dial(address: IpAddr) -> Self {
        Self::new(address, State::Resting { until: Duration::ZERO })
    }

    pub fn is_up(&self) -> bool {
        matches!(self.state, State::Up(_))
    }

    /// Returns whether it can be sent to.
    pub fn is_open(&self) -> bool {
        matches!(&self.state, State::Up(link) if !link.has_failed()) && !self.said_goodbye
    }

    pub fn link(&mut self) -> Option<&mut Link> {
        match &mut self.state {
            State::Greeting(link) | State::Up(link) => Some(link),
            _ => None,
        }
    }

    pub fn hang_up(&mut self, net: &mut impl Net, next: State) {
        match mem::replace(&mut self.state, next) {
            State::Dialling { handle, .. } => net.close(handle),
            State::Greeting(link) | State::Up(link) => link.close(net),
            _ => {}
        }
    }

    pub fn status(&self) -> LinkStatus {
        let state = match self.state {
            State::Listening => LinkState::Listening,
            State::Resting { .. } | State::Dialling { .. } | State::Greeting(_) => {
                LinkState::Dialling
            }
            State::Up(_) => LinkState::Up,
            State::Closed => LinkState::Closed,
            State::Lost => LinkState::Lost,
        };
        LinkStatus {
            state,
            round_trip: self.round_trip,
            sent: self.sent,
            delivered: self.delivered,
        }
    }

    /// Schedules another dial. Hosts may start in any order, so a dial is repeated for as long as
    /// the mission waits.
    pub(super) fn redial(&mut self, net: &mut impl Net, why: impl ToString, now: Duration) {
        self.trouble = Some(why.to_string());
        self.hang_up(net, State::Resting { until: now + REDIAL });
    }

    /// Moves a dial one step on. Returns true if it moved.
    pub(super) fn step(&mut self, net: &mut impl Net, port: u16, now: Duration) -> bool {
        match self.state {
            State::Resting { until } if now >= until => {
                match net.dial(SocketAddr::new(self.address, port)) {
                    Ok(handle) => self.state = State::Dialling { handle, until: now + RINGING },
                    Err(why) => self.redial(net, why, now),
                }
            }
            State::Dialling { handle, until } => match net.answered(handle) {
                Ok(Some(peer)) if peer == self.address => {
                    self.state = State::Greeting(Link::new(handle, now));
                    self.trouble = Some("it takes the call and says nothing".to_owned());
                }
                Ok(Some(other)) => self.redial(net, format!("{other} answered instead"), now),
                Ok(None) if now < until => return false,
                Ok(None) => self.redial(net, "no answer", now),
                Err(why) => self.redial(net, why, now),
            },
            _ => return false,
        }
        true
    }
}

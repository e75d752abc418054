//! Callers on both ports, from when they are accepted until it is known whose record they belong in.
//!
//! The original had a listen for each later pod, and swapped sockets when a peer landed on the wrong
//! one. Here no caller has a record until it has said hello, and its address then picks the record.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::time::Duration;

use super::{Event, Pod};
use crate::Egg;
use crate::hosts::{FOREIGN, Host, State};
use crate::link::Link;
use crate::net::{Handle, Net};
use crate::wire::{CONSOLE, Control, GameId, HostId};

const MAX_CALLERS: usize = 2 * Egg::MAX_PODS;
/// How long a caller may wait for a hello, and for our own egg if a peer got theirs first.
const WAIT: Duration = Duration::from_secs(5);
/// How long a console may wait for word that the last console has gone, which may be just behind
/// the next one's call.
const HANDOVER: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(super) struct Door {
    console_listener: Handle,
    pod_listener: Handle,
    callers: VecDeque<Caller>,
}

#[derive(Debug)]
struct Caller {
    link: Link,
    address: IpAddr,
    as_console: bool,
    since: Duration,
    hello: Option<Result<GameId, String>>,
}

impl Door {
    pub fn new(console_listener: Handle, pod_listener: Handle) -> Self {
        Self { console_listener, pod_listener, callers: VecDeque::new() }
    }

    fn accept(&mut self, net: &mut impl Net, now: Duration) -> bool {
        let console = net.accept(self.console_listener);
        let as_console = console.is_some();
        let Some((handle, address)) = console.or_else(|| net.accept(self.pod_listener)) else {
            return false;
        };
        let link = Link::new(handle, now);
        self.callers.push_back(Caller { link, address, as_console, since: now, hello: None });
        true
    }
}

impl Caller {
    fn listen(&mut self, net: &mut impl Net, now: Duration) {
        if self.hello.is_none() {
            self.link.fill(net, now);
            self.hello = self.link.take().map(|first| {
                let first = first?;
                let is_hello = Control::decode(&first) == Some(Control::Hello);
                is_hello.then_some(first.game).ok_or_else(|| FOREIGN.to_owned())
            });
        }
    }
}

impl Pod {
    /// Takes in, turns away or accepts one caller. Returns true if it did.
    pub(super) fn answer_door(&mut self, net: &mut impl Net, now: Duration) -> bool {
        self.door.callers.iter_mut().for_each(|caller| caller.listen(net, now));
        let mut callers = self.door.callers.iter().enumerate();
        let decided = callers.find_map(|(index, caller)| Some((index, self.judge(caller, now)?)));
        let crowded = || {
            let why = format!("{MAX_CALLERS} callers are waiting");
            (self.door.callers.len() > MAX_CALLERS).then_some((0, Err(why)))
        };
        let Some((index, verdict)) = decided.or_else(crowded) else {
            return self.door.accept(net, now);
        };
        let Some(Caller { mut link, address, as_console, .. }) = self.door.callers.remove(index)
        else {
            return false;
        };
        match verdict {
            Ok(host) => {
                link.heard_at = now;
                *self.hosts.get(host) = Host::new(address, State::Up(link));
                self.hosts.tell(net, host, &Control::Welcome, now);
                self.connected(net, host, now);
            }
            Err(why) => {
                let port = if as_console { "console's" } else { "pods'" };
                let notice = format!("refused {address} on the {port} port: {why}");
                self.events.push_back(Event::Refused(notice));
                if as_console {
                    link.send(net, &Control::Refusal(why).frame(0, 0, now));
                }
                link.close(net);
            }
        }
        true
    }

    /// Returns the caller's record or why it has none, or `None` if it is too early to tell.
    fn judge(&self, caller: &Caller, now: Duration) -> Option<Result<HostId, String>> {
        let after = |wait: Duration, why: String| (now >= caller.since + wait).then_some(Err(why));
        let is_awaited =
            |host: HostId| matches!(self.hosts.records[host as usize].state, State::Listening);
        let listed =
            self.egg().filter(|_| !caller.as_console).map(|egg| egg.host_at(caller.address));
        match (&caller.hello, listed) {
            (_, Some(None)) => Some(Err("it is a stranger, whom the egg does not list".to_owned())),
            (Some(Err(why)), _) => Some(Err(why.clone())),
            (None, _) => after(WAIT, "it said nothing".to_owned()),
            (Some(Ok(_)), _) if caller.as_console && is_awaited(CONSOLE) => Some(Ok(CONSOLE)),
            (Some(Ok(_)), _) if caller.as_console => {
                let console = self.hosts.records[CONSOLE as usize].address;
                after(HANDOVER, format!("the console at {console} is using this pod"))
            }
            (Some(Ok(game)), Some(Some(host))) if *game == self.hosts.game => {
                Some(is_awaited(host).then_some(host).ok_or("its call was not expected".to_owned()))
            }
            (Some(Ok(_)), None) => after(WAIT, "this pod has no egg".to_owned()),
            (Some(Ok(_)), _) => after(WAIT, "it called for another mission".to_owned()),
        }
    }
}

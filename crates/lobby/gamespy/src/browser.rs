//! One client of the list on port 28910: what it has asked for, and what it has been told.

use std::collections::HashMap;
use std::net::SocketAddrV4;
use std::sync::Arc;

use crate::addresses::Vantage;
use crate::filter::Filter;
use crate::groups::Group;
use crate::listing::Listing;
use crate::wire::list::{ListRequest, Reply, Whereabouts};

/// What has happened to a host.
#[derive(Debug, Clone)]
pub enum Change {
    /// It is new, or has reported something new.
    Listed(Arc<Listing>),
    /// It has gone.
    Gone(SocketAddrV4),
}

/// Chooses the hosts for one client, and writes them to its [`Reply`].
#[derive(Debug)]
pub struct Browser {
    /// What is still to be sent to the client.
    pub reply: Reply,
    vantage: Vantage,
    filter: Filter,
    wants_all_values: bool,
    /// How many more hosts it may be told of.
    room: usize,
    /// The hosts that it has been told of, and by which addresses. Only a client that gets pushes
    /// needs this.
    shown: Option<HashMap<SocketAddrV4, SocketAddrV4>>,
}

impl Browser {
    /// Accepts a request, whose `reply` has only its header so far.
    pub fn new(
        mut reply: Reply,
        request: &ListRequest<'_>,
        filter: Filter,
        vantage: Vantage,
    ) -> Self {
        reply.accept(request.subject);
        Self {
            reply,
            vantage,
            filter,
            wants_all_values: request.wants_all_values,
            room: request
                .limit
                .filter(|&limit| limit > 0)
                .map_or(usize::MAX, |limit| limit as usize),
            shown: request.wants_pushes.then(HashMap::new),
        }
    }

    /// Adds to the list those of a few dozen hosts that the client wants.
    pub fn list_hosts(&mut self, hosts: &[Arc<Listing>]) {
        hosts.iter().for_each(|host| host.keys.warm_up());
        hosts.iter().for_each(|host| self.list_host(host));
    }

    fn list_host(&mut self, host: &Listing) {
        if self.room > 0 && self.filter.matches(&host.keys) {
            self.room -= 1;
            let whereabouts = self.whereabouts(host);
            if let Some(shown) = &mut self.shown {
                shown.insert(host.address, whereabouts.address);
            }
            // Some games fail on values for a host that they can ask themselves.
            let needs_values = self.wants_all_values || !whereabouts.is_reachable;
            self.reply.list_host(whereabouts, needs_values.then_some(&host.keys));
        }
    }

    /// Adds a lobby to the list, if the client wants it.
    pub fn list_group(&mut self, group: &Group) {
        if self.room > 0 && self.filter.matches(&group.keys) {
            self.room -= 1;
            self.reply.list_group(group.id, &group.keys);
        }
    }

    /// Tells the client of a change, if it concerns them. A host that no longer matches has gone.
    pub fn push(&mut self, change: &Change) {
        let Some(shown) = &mut self.shown else { return };
        match change {
            Change::Listed(host) if self.filter.matches(&host.keys) => {
                if self.room > 0 || shown.contains_key(&host.address) {
                    let is_new =
                        shown.insert(host.address, host.address_for(self.vantage)).is_none();
                    self.room -= usize::from(is_new);
                    self.reply.push_host(self.whereabouts(host), &host.keys);
                }
            }
            Change::Listed(host) => self.push(&Change::Gone(host.address)),
            Change::Gone(address) => {
                if let Some(known_as) = shown.remove(address) {
                    self.room += 1;
                    self.reply.push_departure(known_as);
                }
            }
        }
    }

    /// Tells the client all that is known of the host that it has `asked` for.
    pub fn give_details(&mut self, asked: SocketAddrV4, host: Option<&Listing>) {
        match host {
            Some(host) => self.reply.give_details(self.whereabouts(host), &host.keys),
            None => self.reply.give_no_details(asked),
        }
    }

    /// To an outsider, a host on our own network is behind our NAT.
    fn whereabouts(&self, host: &Listing) -> Whereabouts {
        let &Listing { address, private, is_reachable, negotiates, .. } = host;
        match self.vantage.is_hidden(*address.ip()) {
            false => Whereabouts { address, private, is_reachable, negotiates },
            true => Whereabouts {
                address: host.address_for(self.vantage),
                private: private.or(Some(address).filter(|it| !it.ip().is_loopback())),
                is_reachable: !negotiates,
                negotiates,
            },
        }
    }
}

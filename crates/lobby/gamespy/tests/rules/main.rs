//! GameSpy's formats and rules, on a pretend clock.

mod browsing;
mod buddies;
mod chat;
mod filters;
mod games;
mod names;
mod negotiation;
mod nodes;
mod old_hosts;
mod properties;
mod relayed;
mod reporting;
mod stats;
mod vectors;
mod world;

//! GameSpy's formats and rules, on a pretend clock.

mod browsing;
mod filters;
mod games;
mod names;
mod negotiation;
mod nodes;
mod old_hosts;
mod properties;
mod reporting;
mod vectors;
mod world;

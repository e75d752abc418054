//! Each listener gets one lobby's events once and in order, or is told to `resync`.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

/// A request that makes one event for every listener. Times count from any one moment.
#[derive(Debug, Clone)]
pub struct Deed {
    /// Tells its event from all others.
    pub label: String,
    /// Just before the request left.
    pub sent: Duration,
    /// `None` if it was answered 503 or cut off, so that it may have happened or not.
    pub acknowledged: Option<Duration>,
}

/// One item of what a listener's polls brought.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Heard {
    /// By the label of its [`Deed`].
    Event(String),
    /// The service admitted to having dropped events here.
    Resync,
}

/// Each names a listener by position, and an event by label.
#[derive(Debug, PartialEq, Eq)]
pub enum Fault {
    /// Nobody did that.
    Invented(usize, String),
    /// It came a second time.
    Repeated(usize, String),
    /// It came after an event that it is known to precede.
    Late(usize, String),
    /// It was acknowledged or another listener got it, and no `resync` stands in its place.
    Missed(usize, String),
}

/// Every listener was there before the first deed, and has listened until after the last.
pub fn check(deeds: &[Deed], listeners: &[Vec<Heard>]) -> Vec<Fault> {
    let history = History::new(deeds, listeners);
    let acknowledged = deeds.iter().filter(|deed| deed.acknowledged.is_some());
    let heard = listeners.iter().flat_map(|heard| events(heard)).map(|(_, label)| label);
    let mut happened: BTreeSet<_> = acknowledged.map(|deed| &*deed.label).chain(heard).collect();
    happened.retain(|label| history.deeds.contains_key(label));

    let mut faults = Vec::new();
    for (listener, heard) in listeners.iter().enumerate() {
        let places = &history.places[listener];
        for (place, label) in events(heard) {
            if !happened.contains(label) {
                faults.push(Fault::Invented(listener, label.into()));
            } else if places[label] != place {
                faults.push(Fault::Repeated(listener, label.into()));
            } else if events(&heard[..place]).any(|(_, other)| history.precedes(label, other)) {
                faults.push(Fault::Late(listener, label.into()));
            }
        }
        let missed = happened.iter().filter(|label| !places.contains_key(*label));
        let unexcused =
            missed.filter(|label| !history.gap_for(label, heard).contains(&Heard::Resync));
        faults.extend(unexcused.map(|&label| Fault::Missed(listener, label.into())));
    }
    faults
}

fn events(heard: &[Heard]) -> impl DoubleEndedIterator<Item = (usize, &str)> {
    heard.iter().enumerate().filter_map(|(place, heard)| match heard {
        Heard::Event(label) => Some((place, &**label)),
        Heard::Resync => None,
    })
}

struct History<'a> {
    deeds: HashMap<&'a str, &'a Deed>,
    /// Where each listener first heard each event.
    places: Vec<HashMap<&'a str, usize>>,
}

impl<'a> History<'a> {
    fn new(deeds: &'a [Deed], listeners: &'a [Vec<Heard>]) -> Self {
        let places = |heard| events(heard).rev().map(|(place, label)| (label, place)).collect();
        Self {
            deeds: deeds.iter().map(|deed| (&*deed.label, deed)).collect(),
            places: listeners.iter().map(|heard| places(heard)).collect(),
        }
    }

    /// By the clock, if one was acknowledged before the other was sent. Otherwise the first
    /// listener who heard both decides.
    fn precedes(&self, one: &str, other: &str) -> bool {
        let (Some(first), Some(second)) = (self.deeds.get(one), self.deeds.get(other)) else {
            return false;
        };
        let before = |a: &Deed, b: &Deed| a.acknowledged.is_some_and(|at| at < b.sent);
        if before(first, second) || before(second, first) {
            return before(first, second);
        }
        self.places.iter().find_map(|at| Some(at.get(one)? < at.get(other)?)).unwrap_or(false)
    }

    /// The stretch of `heard` in which a missing event could have stood.
    fn gap_for<'h>(&self, missing: &str, heard: &'h [Heard]) -> &'h [Heard] {
        let before = events(heard).rfind(|(_, label)| self.precedes(label, missing));
        let after = events(heard).find(|(_, label)| self.precedes(missing, label));
        let start = before.map_or(0, |(place, _)| place + 1);
        heard.get(start..after.map_or(heard.len(), |(place, _)| place)).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::Fault::*;
    use super::*;

    /// `a`, `b`, `c` and `d` are acknowledged one after another. `x` is sent with `b`, and cut off.
    /// In what a listener heard, `!` is a `resync`.
    fn faults(listeners: &[&str]) -> Vec<Fault> {
        let deed = |label: &str, second, is_acknowledged: bool| Deed {
            label: label.into(),
            sent: Duration::from_secs(second),
            acknowledged: is_acknowledged.then_some(Duration::from_secs(second + 1)),
        };
        let deeds =
            [("a", 0, true), ("b", 2, true), ("x", 2, false), ("c", 4, true), ("d", 6, true)];
        let hear =
            |letter: char| if letter == '!' { Heard::Resync } else { Heard::Event(letter.into()) };
        let listeners: Vec<_> = listeners.iter().map(|it| it.chars().map(hear).collect()).collect();
        check(&deeds.map(|(label, second, fate)| deed(label, second, fate)), &listeners)
    }

    #[test]
    fn a_line_that_was_cut_off_may_come_late_or_never() {
        for heard in ["abcd", "axbcd", "abcdx"] {
            assert_eq!(faults(&[heard, heard]), []);
        }
    }

    #[test]
    fn a_line_that_was_cut_off_comes_once_and_alike_for_all() {
        assert_eq!(faults(&["abxcdx"]), [Repeated(0, "x".into())]);
        assert_eq!(faults(&["abxcd", "abcd"]), [Missed(1, "x".into())]);
        assert_eq!(faults(&["abxcd", "axbcd"]), [Late(1, "b".into())]);
    }

    #[test]
    fn a_repeat_is_a_fault_even_after_a_resync() {
        assert_eq!(faults(&["abcd", "ab!bcd"]), [Repeated(1, "b".into())]);
    }

    #[test]
    fn a_wrong_order_is_a_fault_even_if_all_agree() {
        assert_eq!(faults(&["acbd", "acbd"]), [Late(0, "b".into()), Late(1, "b".into())]);
    }

    #[test]
    fn an_acknowledged_line_must_come() {
        assert_eq!(faults(&["acd"]), [Missed(0, "b".into())]);
        assert_eq!(faults(&["abcd", "abc"]), [Missed(1, "d".into())]);
    }

    #[test]
    fn a_resync_excuses_only_the_gap_that_it_stands_in() {
        assert_eq!(faults(&["abxcd", "a!d", "!cd", "ab!"]), []);
        assert_eq!(faults(&["!acd", "ac!d"]), [Missed(0, "b".into()), Missed(1, "b".into())]);
        assert_eq!(faults(&["abxcd", "abc!d"]), [Missed(1, "x".into())]);
    }

    #[test]
    fn a_line_that_nobody_said_is_a_fault() {
        assert_eq!(faults(&["abzcd", "abcd"]), [Invented(0, "z".into())]);
    }
}

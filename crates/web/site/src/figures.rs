//! Figures and times as people read them.

use jiff::Timestamp;

/// This stands for a figure that is not known.
const ABSENT: &str = "–";

/// Writes a count with a comma between its thousands.
pub(crate) fn grouped(count: impl ToString) -> String {
    let mut digits = count.to_string();
    let first = usize::from(digits.starts_with('-')) + 1;
    for place in (first..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, ',');
    }
    digits
}

pub(crate) fn if_known(count: &Option<i64>) -> String {
    count.map_or(ABSENT.into(), grouped)
}

/// Writes the share of the shots that hit, if any were fired.
pub(crate) fn accuracy(hit: Option<i64>, fired: Option<i64>) -> String {
    match hit.zip(fired) {
        Some((hit, fired @ 1..)) => format!("{:.0}%", 100.0 * hit as f64 / fired as f64),
        _ => ABSENT.into(),
    }
}

/// Writes a length of time as minutes and seconds.
pub(crate) fn clock(seconds: i64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub(crate) fn date_and_time(at: i64) -> String {
    let at = Timestamp::from_second(at);
    at.map_or(ABSENT.into(), |at| at.strftime("%-d %b %Y, %H:%M UTC").to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_set_apart() {
        let written = [0, 999, 1000, 180_000, 1_234_567, -123, -1234].map(grouped);
        assert_eq!(written, ["0", "999", "1,000", "180,000", "1,234,567", "-123", "-1,234"]);
    }

    #[test]
    fn nobody_has_an_accuracy_without_a_shot() {
        let shots = [(Some(2), Some(3)), (Some(0), Some(3)), (Some(0), Some(0)), (None, None)];
        assert_eq!(shots.map(|(hit, fired)| accuracy(hit, fired)), ["67%", "0%", "–", "–"]);
    }
}

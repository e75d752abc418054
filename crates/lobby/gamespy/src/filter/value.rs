//! What a filter calculates with. Every key is text, and text that spells a number is also one.

use std::borrow::Cow;
use std::cmp::Ordering;

#[derive(Debug, Clone, Copy)]
pub(super) enum Value<'a> {
    Text(&'a [u8], Option<Number>),
    Number(Number),
}

/// Games compare ids of 64 bits, which a float would round.
#[derive(Debug, Clone, Copy)]
pub(super) enum Number {
    Whole(i64),
    Fraction(f64),
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Arithmetic {
    BitAnd,
    BitOr,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// Fewer digits than this cannot overflow. Nearly every number is such, and is read the quick way.
const MOST_DIGITS: usize = 19;
const ZERO: Number = Number::Whole(0);

impl Number {
    pub fn parse(text: &[u8]) -> Option<Self> {
        let text = text.trim_ascii();
        if (1..MOST_DIGITS).contains(&text.len()) && text.iter().all(u8::is_ascii_digit) {
            let add_digit = |number: i64, digit: &u8| number * 10 + i64::from(digit - b'0');
            return Some(Self::Whole(text.iter().fold(0, add_digit)));
        }
        // Rust would also take `inf` and `1e5`, which are names here.
        text.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-' | b'+')).then_some(())?;
        let text = str::from_utf8(text).ok()?;
        match text.contains('.') {
            true => text.parse().ok().map(Self::Fraction),
            false => text.parse().ok().map(Self::Whole),
        }
    }

    fn as_fraction(self) -> f64 {
        match self {
            Self::Whole(whole) => whole as f64,
            Self::Fraction(fraction) => fraction,
        }
    }

    fn as_whole(self) -> i64 {
        match self {
            Self::Whole(whole) => whole,
            Self::Fraction(fraction) => fraction as i64,
        }
    }
}

impl From<bool> for Value<'_> {
    fn from(holds: bool) -> Self {
        Self::Number(Number::Whole(holds.into()))
    }
}

impl<'a> Value<'a> {
    pub fn of(text: &'a [u8]) -> Self {
        Self::Text(text, Number::parse(text))
    }

    /// Only 0 and the empty text are false. They are also what `is null` holds for.
    pub fn is_true(self) -> bool {
        self.number().is_none_or(|number| number.as_fraction() != 0.0)
    }

    /// A missing key is empty, and counts as 0.
    fn number(self) -> Option<Number> {
        match self {
            Self::Text([], _) => Some(ZERO),
            Self::Text(_, number) => number,
            Self::Number(number) => Some(number),
        }
    }

    fn text(self) -> Cow<'a, [u8]> {
        match self {
            Self::Text(text, _) => text.into(),
            Self::Number(Number::Whole(whole)) => whole.to_string().into_bytes().into(),
            Self::Number(Number::Fraction(fraction)) => fraction.to_string().into_bytes().into(),
        }
    }
}

pub(super) fn compare((left, right): (Value<'_>, Value<'_>)) -> Ordering {
    match left.number().zip(right.number()) {
        Some((Number::Whole(left), Number::Whole(right))) => left.cmp(&right),
        Some((left, right)) => {
            left.as_fraction().partial_cmp(&right.as_fraction()).unwrap_or(Ordering::Less)
        }
        None => {
            let (left, right) = (left.text(), right.text());
            left.iter().map(u8::to_ascii_lowercase).cmp(right.iter().map(u8::to_ascii_lowercase))
        }
    }
}

/// Takes the parts between the `%` signs from left to right, each at its first fit. It never goes
/// back, so no pattern costs more than its length times the text's.
pub(super) fn is_like((text, pattern): (Value<'_>, Value<'_>)) -> bool {
    let fits = |text: &[u8], part: &[u8]| {
        text.len() == part.len()
            && text
                .iter()
                .zip(part)
                .all(|(byte, wanted)| *wanted == b'_' || byte.eq_ignore_ascii_case(wanted))
    };
    let (text, pattern) = (text.text(), pattern.text());
    let mut parts = pattern.split(|&byte| byte == b'%');
    let (first, last) = (parts.next().unwrap_or_default(), parts.next_back());
    let Some(last) = last else { return fits(&text, first) };
    let Some(spare) = text.len().checked_sub(first.len() + last.len()) else { return false };
    let (start, rest) = text.split_at(first.len());
    let (middle, end) = rest.split_at(spare);
    let mut parts = parts.filter(|part| !part.is_empty());
    let rest = parts.try_fold(middle, |rest, part| {
        Some(&rest[rest.windows(part.len()).position(|it| fits(it, part))? + part.len()..])
    });
    rest.is_some() && fits(start, first) && fits(end, last)
}

impl Arithmetic {
    /// Text that is no number counts as 0, and so does a division by 0.
    pub fn apply(self, (left, right): (Value<'_>, Value<'_>)) -> Number {
        let [left, right] = [left, right].map(|value| value.number().unwrap_or(ZERO));
        type Function<T> = fn(T, T) -> T;
        let (whole, fraction): (Function<i64>, Function<f64>) = match self {
            Self::BitAnd => return Number::Whole(left.as_whole() & right.as_whole()),
            Self::BitOr => return Number::Whole(left.as_whole() | right.as_whole()),
            Self::Divide | Self::Remainder if right.as_fraction() == 0.0 => return ZERO,
            Self::Add => (i64::wrapping_add, |a, b| a + b),
            Self::Subtract => (i64::wrapping_sub, |a, b| a - b),
            Self::Multiply => (i64::wrapping_mul, |a, b| a * b),
            Self::Divide => (i64::wrapping_div, |a, b| a / b),
            Self::Remainder => (i64::wrapping_rem, |a, b| a % b),
        };
        match (left, right) {
            (Number::Whole(left), Number::Whole(right)) => Number::Whole(whole(left, right)),
            _ => Number::Fraction(fraction(left.as_fraction(), right.as_fraction())),
        }
    }
}

//! The grammar of filters. GameSpy's own is not public, so this takes what games are known to send.
//!
//! ```text
//! any      = all { ("or" | "||") all }
//! all      = negation { ["and" | "&&"] negation }
//! negation = ("not" | "!") negation | test
//! test     = value [ comparison value | ["not"] "like" value | "is" ["not"] "null" ]
//! value    = atom { ("&" | "|" | "+" | "-" | "*" | "/" | "%") atom }
//! atom     = number | 'text' | "text" | key | "-" atom | "(" any ")"
//! ```
//!
//! No rule reads a nested part twice, so the time is in proportion to the text.

use std::cmp::Ordering;

use winnow::ascii::{digit0, digit1, multispace0};
use winnow::combinator::{alt, eof, not, opt, peek, preceded, repeat, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{one_of, take_till, take_while};

use super::value::{Arithmetic, Number};
use super::{MAX_DEPTH, Operator, Term};
use crate::keys::Name;

type Result<T> = std::result::Result<T, EmptyError>;

const KEYWORDS: [&str; 5] = ["and", "or", "not", "like", "is"];

pub(super) fn filter(mut text: &[u8]) -> Option<Term> {
    let term = any(&mut text, 0).ok()?;
    text.trim_ascii().is_empty().then_some(term)
}

fn any(input: &mut &[u8], depth: usize) -> Result<Term> {
    let mut term = all(input, depth)?;
    while opt(alt((keyword("or"), symbol("||")))).parse_next(input)?.is_some() {
        term = binary(Operator::Or, term, all(input, depth)?);
    }
    Ok(term)
}

fn all(input: &mut &[u8], depth: usize) -> Result<Term> {
    let mut term = negation(input, depth)?;
    let end = || alt((keyword("or"), symbol("||"), symbol(")"), (multispace0, eof).void()));
    while opt(peek(end())).parse_next(input)?.is_none() {
        let has_and = opt(alt((keyword("and"), symbol("&&")))).parse_next(input)?.is_some();
        match negation(input, depth)? {
            // Battlefield 2 leaves out the `and` between two tests. A bare word is no test, but what
            // is left of a name with a quote in it.
            Term::Key(_) | Term::Literal(..) if !has_and => return Err(EmptyError),
            next => term = binary(Operator::And, term, next),
        }
    }
    Ok(term)
}

fn negation(input: &mut &[u8], depth: usize) -> Result<Term> {
    match opt(alt((keyword("not"), symbol("!")))).parse_next(input)? {
        Some(()) => Ok(Term::Not(negation(input, deeper(depth)?)?.into())),
        None => test(input, depth),
    }
}

fn test(input: &mut &[u8], depth: usize) -> Result<Term> {
    // Only here is `2v2` a key. After an operator, `0gametype` is a number and the next test.
    let has_letter = |word: &[u8]| word.iter().any(u8::is_ascii_alphabetic);
    let first = match opt(key.verify(|name| has_letter(name.as_bytes()))).parse_next(input)? {
        Some(name) => Term::Key(name),
        None => atom(input, depth)?,
    };
    let left = calculation(input, depth, first, 0)?;
    let has_not = || opt(keyword("not")).map(|not| not.is_some());
    let negated = |is_negated, term: Term| if is_negated { Term::Not(term.into()) } else { term };
    if let Some(accepts) = opt(comparison).parse_next(input)? {
        Ok(binary(Operator::Compare(accepts), left, value(input, depth)?))
    } else if let Some(is_negated) =
        opt(terminated(has_not(), keyword("like"))).parse_next(input)?
    {
        Ok(negated(is_negated, binary(Operator::Like, left, value(input, depth)?)))
    } else if opt(keyword("is")).parse_next(input)?.is_some() {
        let is_negated = terminated(has_not(), keyword("null")).parse_next(input)?;
        Ok(negated(is_negated, Term::Not(left.into())))
    } else {
        Ok(left)
    }
}

fn comparison(input: &mut &[u8]) -> Result<fn(Ordering) -> bool> {
    let signs = alt(("==", "=", "!=", "<>", "<=", "<", ">=", ">"));
    Ok(match preceded(multispace0, signs).parse_next(input)? {
        b"==" | b"=" => Ordering::is_eq,
        b"<=" => Ordering::is_le,
        b"<" => Ordering::is_lt,
        b">=" => Ordering::is_ge,
        b">" => Ordering::is_gt,
        _ => Ordering::is_ne,
    })
}

fn value(input: &mut &[u8], depth: usize) -> Result<Term> {
    let first = atom(input, depth)?;
    calculation(input, depth, first, 0)
}

/// Goes on from `left` with the operators that bind at least as tightly as `weakest`.
fn calculation(input: &mut &[u8], depth: usize, mut left: Term, weakest: u8) -> Result<Term> {
    while let Some((arithmetic, strength)) =
        opt(arithmetic.verify(|(_, strength)| *strength >= weakest)).parse_next(input)?
    {
        let next = atom(input, depth)?;
        let right = calculation(input, depth, next, strength + 1)?;
        left = binary(Operator::Calculate(arithmetic), left, right);
    }
    Ok(left)
}

fn arithmetic(input: &mut &[u8]) -> Result<(Arithmetic, u8)> {
    let mut sign = preceded((multispace0, not(alt(("&&", "||")))), one_of(b"&|+-*/%"));
    Ok(match sign.parse_next(input)? {
        b'&' => (Arithmetic::BitAnd, 0),
        b'|' => (Arithmetic::BitOr, 0),
        b'+' => (Arithmetic::Add, 1),
        b'-' => (Arithmetic::Subtract, 1),
        b'*' => (Arithmetic::Multiply, 2),
        b'/' => (Arithmetic::Divide, 2),
        _ => (Arithmetic::Remainder, 2),
    })
}

fn atom(input: &mut &[u8], depth: usize) -> Result<Term> {
    multispace0.parse_next(input)?;
    let digits = alt(((digit0, '.', digit1).void(), digit1.void()));
    let number = (opt('-'), digits, not('.')).take().map(<[u8]>::to_vec);
    if let Some(text) = opt(alt((number, quoted(b'\''), quoted(b'"')))).parse_next(input)? {
        let number = Number::parse(&text);
        Ok(Term::Literal(text, number))
    } else if opt('-').parse_next(input)?.is_some() {
        let nothing = Term::Literal(Vec::new(), None);
        Ok(binary(Operator::Calculate(Arithmetic::Subtract), nothing, atom(input, deeper(depth)?)?))
    } else if opt('(').parse_next(input)?.is_some() {
        let inner = any(input, deeper(depth)?)?;
        symbol(")").parse_next(input).map(|()| inner)
    } else {
        key.map(Term::Key).parse_next(input)
    }
}

/// As in SQL, a quote within the text is doubled.
fn quoted<'a>(quote: u8) -> impl Parser<&'a [u8], Vec<u8>, EmptyError> {
    let piece = (quote, take_till(0.., quote), quote).map(|(_, text, _)| text);
    repeat(1.., piece).map(move |pieces: Vec<&[u8]>| pieces.join(&quote))
}

fn key(input: &mut &[u8]) -> Result<Name<Vec<u8>>> {
    let is_key = |word: &[u8]| !KEYWORDS.iter().any(|it| word.eq_ignore_ascii_case(it.as_bytes()));
    word.verify(is_key).map(|word| Name::new(word.to_vec())).parse_next(input)
}

fn keyword<'a>(wanted: &str) -> impl Parser<&'a [u8], (), EmptyError> {
    word.verify(|word: &[u8]| word.eq_ignore_ascii_case(wanted.as_bytes())).void()
}

fn word<'a>(input: &mut &'a [u8]) -> Result<&'a [u8]> {
    let letters = take_while(1.., |byte: u8| byte.is_ascii_alphanumeric() || b"_.".contains(&byte));
    preceded(multispace0, letters).parse_next(input)
}

fn symbol<'a>(text: &'static str) -> impl Parser<&'a [u8], (), EmptyError> {
    (multispace0, text).void()
}

fn binary(operator: Operator, left: Term, right: Term) -> Term {
    Term::Binary(operator, Box::new([left, right]))
}

fn deeper(depth: usize) -> Result<usize> {
    if depth < MAX_DEPTH { Ok(depth + 1) } else { Err(EmptyError) }
}

//! Cuts SQL into words, literals and signs.

use crate::Error;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    /// A keyword or a name, quoted or not.
    Word(String),
    Text(Vec<u8>),
    Number(i64),
    Sign(u8),
}

impl Token {
    pub fn is(&self, expected: &str) -> bool {
        match self {
            Self::Word(word) => word.eq_ignore_ascii_case(expected),
            Self::Sign(sign) => [*sign] == expected.as_bytes(),
            Self::Text(_) | Self::Number(_) => false,
        }
    }

    pub fn spelling(&self) -> String {
        match self {
            Self::Word(word) => word.clone(),
            Self::Text(text) => lossy(text),
            Self::Number(number) => number.to_string(),
            Self::Sign(sign) => lossy(&[*sign]),
        }
    }
}

pub fn tokens(mut sql: &[u8]) -> Result<Vec<Token>, Error> {
    let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || *byte >= 0x80;
    let mut tokens = Vec::new();
    while let [first, rest @ ..] = sql {
        sql = match (first, rest) {
            (b'-', [b'-', ..]) => after(rest, b"\n"),
            (b'/', [b'*', comment @ ..]) => after(comment, b"*/"),
            (b'\'' | b'"' | b'`' | b'[', _) => {
                let (text, rest) = quoted(rest, if *first == b'[' { b']' } else { *first })?;
                let is_text = *first == b'\'';
                tokens.push(if is_text { Token::Text(text) } else { Token::Word(lossy(&text)) });
                rest
            }
            _ if in_word(first) => {
                let (word, rest) =
                    sql.split_at(sql.iter().take_while(|byte| in_word(byte)).count());
                let word = lossy(word);
                tokens.push(word.parse().map_or(Token::Word(word), Token::Number));
                rest
            }
            _ => {
                tokens.extend((!first.is_ascii_whitespace()).then_some(Token::Sign(*first)));
                rest
            }
        };
    }
    Ok(tokens)
}

fn after<'a>(sql: &'a [u8], end: &[u8]) -> &'a [u8] {
    let found = sql.windows(end.len()).position(|window| window == end);
    found.map_or(&[], |at| &sql[at + end.len()..])
}

/// A doubled quote stands for one.
fn quoted(mut sql: &[u8], quote: u8) -> Result<(Vec<u8>, &[u8]), Error> {
    let mut text = Vec::new();
    loop {
        let (byte, rest) = match sql {
            [] => return Err(Error::Syntax(lossy(&[quote]))),
            [a, b, rest @ ..] if *a == quote && *b == quote => (quote, rest),
            [a, rest @ ..] if *a == quote => return Ok((text, rest)),
            [byte, rest @ ..] => (*byte, rest),
        };
        text.push(byte);
        sql = rest;
    }
}

fn lossy(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

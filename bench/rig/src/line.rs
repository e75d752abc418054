//! Chat lines, numbered so that a listener can tell that it has missed none.

use anyhow::{Context, Result};

const LINE_BYTES: usize = 64;

/// This character encloses the number. Neither server's framing uses it.
const MARK: char = '~';

/// Writes a chat line. Each lobby numbers its own lines, from 0.
pub fn text(lobby: usize, number: usize) -> String {
    format!("{:x<LINE_BYTES$}", format!("{MARK}{lobby}.{number}{MARK}"))
}

/// Finds the lobby and number of each line in a poll's answer.
pub fn all_in(body: &str) -> impl Iterator<Item = Result<(usize, usize)>> {
    body.split(MARK).skip(1).step_by(2).map(|label| {
        let (lobby, number) = label.split_once('.').context("a garbled line")?;
        Ok((lobby.parse()?, number.parse()?))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_of_a_batch_is_found() {
        let body = format!(r#"[{{"text":"{}"}},{{"text":"{}"}}]"#, text(3, 9), text(3, 10));
        assert_eq!(all_in(&body).collect::<Result<Vec<_>>>().unwrap(), [(3, 9), (3, 10)]);
        assert_eq!(text(3, 9).len(), text(124, 1000).len());
    }
}

//! Reads a password from a console line. Reading one wrongly locks players out or lets anybody in.

use bv2_wire::Text;

const UNCLEAR: &str = "this password can be read in more than one way: `= ` before it and ` //` \
    after it are left out, as is a lone double quote, and all else counts; put it in double quotes";

/// Returns the password in `typed`, and a warning if its author may have meant another. `None` if
/// there is none at all, which is not the same as `""`.
pub(super) fn read(typed: &[u8]) -> Option<(Text, Option<&'static str>)> {
    // On its way here, `^2` may have been taken for a colour.
    let typed = Text::from_bytes(typed).spelt_out();
    let typed = typed.as_bytes().trim_ascii();
    let value = match typed {
        [b'='] | [b'=', b' ' | b'"', ..] => typed[1..].trim_ascii(),
        _ => typed,
    };
    if let Some(password) = quoted(value) {
        return Some((Text::from_bytes(password), None));
    }
    let comment = (0..value.len()).find(|&at| {
        value[at..].starts_with(b"//") && value[..at].last().is_none_or(|&before| before == b' ')
    });
    let password = super::value::unquote(value[..comment.unwrap_or(value.len())].trim_ascii());
    let is_clear = password == typed
        && !password.contains(&b' ')
        && !matches!(password, [b'=' | b'\'', ..] | [.., b';']);
    (!password.is_empty()).then(|| (Text::from_bytes(password), (!is_clear).then_some(UNCLEAR)))
}

/// Returns what is between two double quotes, if nothing but a comment follows them.
fn quoted(value: &[u8]) -> Option<&[u8]> {
    let inner = value.strip_prefix(b"\"")?;
    let is_end = |&at: &usize| {
        let rest = inner[at + 1..].trim_ascii();
        // With no blank after it, `""#hush` is no empty password with a comment.
        let is_apart = at > 0 || inner.get(1).is_none_or(u8::is_ascii_whitespace);
        inner[at] == b'"' && is_apart && matches!(rest, [] | [b'/', b'/', ..] | [b'#' | b';', ..])
    };
    // A quote within the password may seem to end it, but not so as to leave the game open.
    let last = inner.strip_suffix(b"\"").filter(|all| !all.contains(&b' '));
    last.or_else(|| (0..inner.len()).find(is_end).map(|end| &inner[..end]))
}

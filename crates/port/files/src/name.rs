//! Comparing names as NTFS does.

/// Folds a letter to upper case, not lower: that is what puts `_` after the letters.
fn upper(letter: char) -> char {
    let mut upper = letter.to_uppercase();
    if upper.len() == 1 { upper.next().unwrap_or(letter) } else { letter }
}

pub fn same(one: &str, other: &str) -> bool {
    one.chars().map(upper).eq(other.chars().map(upper))
}

/// Returns a key that sorts in the order in which NTFS lists a folder.
pub fn order(name: &str) -> Vec<u16> {
    name.chars().map(upper).collect::<String>().encode_utf16().collect()
}

/// Returns whether `FindFirstFile` would give `name` for `pattern`.
pub fn matches(pattern: &str, name: &str) -> bool {
    // Since DOS, a name with no extension counts as ending in a dot.
    glob(pattern, name) || (!name.contains('.') && glob(pattern, &format!("{name}.")))
}

fn glob(pattern: &str, name: &str) -> bool {
    let name: Vec<char> = name.chars().map(upper).collect();
    // Whether the pattern so far can cover the first so many letters.
    let mut covers = vec![false; name.len() + 1];
    covers[0] = true;
    for wanted in pattern.chars().map(upper) {
        let before = covers.clone();
        for end in 0..covers.len() {
            covers[end] = match wanted {
                '*' => before[end] || (end > 0 && covers[end - 1]),
                // A question mark may also stand for nothing, just before a dot or the end.
                '?' if before[end] && name.get(end).is_none_or(|&next| next == '.') => true,
                '?' => end > 0 && before[end - 1] && name[end - 1] != '.',
                _ => end > 0 && before[end - 1] && name[end - 1] == wanted,
            };
        }
    }
    covers[name.len()]
}

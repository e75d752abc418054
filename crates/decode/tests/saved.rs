//! Text as editors and old games store it.

#[test]
fn any_few_western_letters_come_back_from_each_encoding() {
    let letters = || ('\u{a1}'..='ÿ').chain("€œŠž’“–".chars());
    for (one, other) in letters().zip(letters().cycle().skip(31)) {
        for text in
            [format!("{one}"), format!("name = Zo{one}\n"), format!("{one} {other}{other}x")]
        {
            let marked = format!("\u{feff}{text}");
            let wide = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect();
            let forms: [Vec<u8>; 5] = [
                text.clone().into(),
                marked.clone().into(),
                wide(u16::to_le_bytes),
                wide(u16::to_be_bytes),
                encoding_rs::WINDOWS_1252.encode(&text).0.into(),
            ];
            for bytes in forms {
                assert_eq!(decode::text(&bytes).0, text, "{bytes:x?}");
            }
        }
    }
}

//! The text of a string literal.

/// `prefix` is what opens the literal, in lower case: `r"`, `f'''`.
pub fn unescape(content: &str, prefix: &str) -> String {
    let mut content = content.replace("\r\n", "\n");
    if prefix.contains('f') {
        content = content.replace("{{", "{").replace("}}", "}");
    }
    if prefix.contains('r') {
        return content;
    }
    let (mut text, mut rest) = (String::new(), content.as_str());
    while let Some((plain, escaped)) = rest.split_once('\\') {
        let (character, length) = escape(escaped).unwrap_or((Some('\\'), 0));
        text += plain;
        text.extend(character);
        rest = &escaped[length..];
    }
    text + rest
}

/// What the start of `text` means after a backslash, and its length. `None` keeps the backslash, as in `"\d"`.
fn escape(text: &str) -> Option<(Option<char>, usize)> {
    let coded =
        |start, end, radix| Some((char::from_u32(u32::from_str_radix(text.get(start..end)?, radix).ok()?), end));
    match text.chars().next()? {
        '\n' => Some((None, 1)),
        'x' => coded(1, 3, 16),
        'u' => coded(1, 5, 16),
        'U' => coded(1, 9, 16),
        '0'..='7' => coded(0, text.chars().take(3).take_while(|digit| digit.is_digit(8)).count(), 8),
        letter => Some(("\\'\"\x07\x08\x0c\n\r\t\x0b".chars().nth("\\'\"abfnrtv".find(letter)?), 1)),
    }
}

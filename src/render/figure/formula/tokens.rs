//! The tokens of a formula's text.

/// The commands, each with its backslash, and the other characters of a formula.
pub(super) fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first_length = |text: &str| text.chars().next().map_or(0, char::len_utf8);
        let length = match rest.strip_prefix('\\') {
            Some(name) => {
                1 + name.bytes().take_while(u8::is_ascii_alphabetic).count().max(first_length(name))
            }
            None => first_length(rest),
        };
        let token;
        (token, rest) = rest.split_at(length);
        (length > 0).then_some(token)
    })
}

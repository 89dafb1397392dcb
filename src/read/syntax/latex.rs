//! A line of a LaTeX table without its markup.

/// Commands whose arguments are no cells, with how many they have at most.
const DROPPED: [(&str, usize); 14] = [
    ("begin", 3),
    ("end", 1),
    ("cline", 1),
    ("cmidrule", 1),
    ("hhline", 1),
    ("caption", 1),
    ("label", 1),
    ("multicolumn", 2),
    ("multirow", 2),
    ("cellcolor", 1),
    ("rowcolor", 1),
    ("textcolor", 1),
    ("documentclass", 1),
    ("usepackage", 1),
];

/// The cells stay between `&`, and the end of a row becomes a semicolon.
pub(super) fn plain(line: &str) -> String {
    let (mut plain, mut rest) = (String::new(), line.split('%').next().unwrap_or_default());
    while let Some((before, after)) = rest.split_once('\\') {
        plain += before;
        let letters = after.bytes().take_while(u8::is_ascii_alphabetic).count();
        let length =
            if letters > 0 { letters } else { after.chars().next().map_or(0, char::len_utf8) };
        let (command, after) = after.split_at(length);
        plain += match command {
            "\\" | "cr" | "tabularnewline" => ";",
            "dots" | "ldots" | "cdots" | "vdots" | "ddots" => " ... ",
            "backslash" | "setminus" | "textbackslash" => "/",
            "{" => "[",
            "}" => "]",
            "," => "",
            _ => " ",
        };
        let dropped = DROPPED.iter().find(|(name, _)| *name == command);
        rest = match dropped {
            Some(&(_, count)) => skip_arguments(after, count),
            None if command == "\\" => skip_arguments(after, 0),
            None => after,
        };
    }
    (plain + rest).replace(['{', '}', '$'], "")
}

/// The text after some arguments in braces, and any optional ones among them.
fn skip_arguments(mut text: &str, mut count: usize) -> &str {
    while let Some(open) =
        text.chars().next().filter(|&c| c == '[' || (count > 0 && "({".contains(c)))
    {
        count -= usize::from(open == '{');
        let mut depth = 0;
        let end = text.find(|c| {
            depth += i32::from("{[(".contains(c)) - i32::from("}])".contains(c));
            depth == 0
        });
        text = end.map_or("", |end| &text[end + 1..]);
    }
    text
}

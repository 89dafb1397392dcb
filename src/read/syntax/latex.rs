//! A line of a LaTeX table without its markup, for the [`free`](super::free) syntax.
//!
//! A command that is not listed here stays in the text, as it may change a number: `\sqrt{4}`.

/// The commands whose arguments are not cells, each with the most arguments that it has.
const WITH_ARGUMENTS: [(&str, usize); 25] = [
    ("addlinespace", 0),
    ("begin", 3),
    ("caption", 1),
    ("cellcolor", 1),
    ("cline", 1),
    ("cmidrule", 1),
    ("color", 1),
    ("colorbox", 1),
    ("documentclass", 1),
    ("end", 1),
    ("hhline", 1),
    ("hphantom", 1),
    ("hspace", 1),
    ("label", 1),
    ("multicolumn", 2),
    ("multirow", 2),
    ("noalign", 1),
    ("phantom", 1),
    ("renewcommand", 2),
    ("rowcolor", 1),
    ("rule", 2),
    ("setlength", 2),
    ("textcolor", 1),
    ("usepackage", 1),
    ("vspace", 1),
];

/// The commands that change only how a table looks, as a list separated by spaces.
const STYLES: &str = "! : ; ( ) [ ] backslashbox bf bfseries bm boldsymbol bottomrule boxed \
    center centering circled diagbox displaystyle em emph endfirsthead endfoot endhead endlastfoot \
    fbox footnotesize framebox hdashline hfill hline it itshape large Large left mathbf mathit \
    mathrm mathsf mathtt matrix mbox medskip midrule noindent normalsize par pmatrix qquad quad \
    right rm scriptsize small smallskip strut text textbf textit textrm textsf texttt tiny toprule \
    tt underline";

/// Whether a line shows its file to be LaTeX.
pub(in crate::read) fn is_marked(line: &str) -> bool {
    line.contains('\\') && ["\\begin{", "&", "dots"].iter().any(|mark| line.contains(mark))
}

/// The data of a line, and the arguments and the comment that were dropped from it. The cells stay
/// between `&`, and the end of a row becomes a semicolon.
pub(in crate::read) fn split_markup(line: &str) -> (String, String) {
    let (mut rest, comment) = line.split_once('%').unwrap_or((line, ""));
    let mut data = String::new();
    let mut dropped = comment.to_owned();
    while let Some((before, after)) = rest.split_once('\\') {
        data += before;
        let letters = after.bytes().take_while(u8::is_ascii_alphabetic).count();
        let symbol = after.chars().next().map_or(0, char::len_utf8);
        let (command, arguments) = after.split_at(letters.max(symbol));
        let argument_count =
            WITH_ARGUMENTS.iter().find(|(name, _)| *name == command).map(|&(_, count)| count);
        let is_style = command.trim().is_empty() || STYLES.split(' ').any(|style| style == command);
        match command {
            "\\" | "cr" | "tabularnewline" => data += ";",
            "dots" | "ldots" | "cdots" | "vdots" | "ddots" => data += " ... ",
            "backslash" | "setminus" | "textbackslash" => data += "\\",
            "{" => data += "[",
            "}" => data += "]",
            // The thin space between thousands.
            "," => {}
            _ if is_style || argument_count.is_some() => data += " ",
            _ => data.extend(["\\", command]),
        }
        // The end of a row may have a length in brackets.
        let argument_count = argument_count.or((command == "\\").then_some(0));
        rest = argument_count.map_or(arguments, |count| skip_arguments(arguments, count));
        dropped.extend([" ", &arguments[..arguments.len() - rest.len()]]);
    }
    data += rest;
    (
        data.replace("{,}", "").replace("}{", " ").replace(['{', '}', '$'], "").replace('~', " "),
        dropped,
    )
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

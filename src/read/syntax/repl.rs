//! What a program's prompt, or a person, puts around a list of numbers.

use crate::read::skipped::has_number;
use crate::read::text::{is_label_letter, split_a_number, starts_with_integer, strip_word};

/// The starts of lines that hold no data: the prompts of Mathematica, IPython and PARI, the fence
/// of Markdown, and the notes of pandas.
const PROMPTS: [&str; 6] = ["In[", "In [", "? ", "```", "Name: ", "dtype: "];

/// Whether a line is a prompt, a fence, or what pandas prints under a table.
pub(in crate::read) fn is_prompt(line: &str) -> bool {
    !line.starts_with(|c: char| c.is_ascii_digit())
        && (PROMPTS.iter().any(|start| line.starts_with(start))
            || (line.starts_with('[') && line.ends_with(" columns]")))
}

/// A line from its data on, without a name for the data such as `terms =` or `Out[1]=`.
pub(super) fn strip_name(line: &str) -> &str {
    // Mathematica continues a line after this mark, and a mail quotes with it.
    let line = line.trim_start_matches(|c: char| c == '>' || c.is_whitespace());
    // Strip the tag of an entry's example, or the word before a row's label.
    let line = line.strip_prefix("%e").or(strip_word(line, "row ")).unwrap_or(line).trim_start();
    let line = strip_data_heading(line);
    let line = match split_a_number(line) {
        Some((_, rest)) if !rest.starts_with(['(', '[']) => {
            rest.trim_start_matches([':', '=', ' '])
        }
        _ => line,
    };
    after_result_number(line).or(after_variable(line)).unwrap_or(line)
}

/// A line without the heading that an entry's terms have.
pub(in crate::read) fn strip_data_heading(line: &str) -> &str {
    let rest = strip_word(line, "data").filter(|rest| rest.starts_with([':', ' ', '\t']));
    rest.map_or(line, |rest| rest.trim_start_matches([':', ' ', '\t']))
}

/// What follows `Out[1]=`, `Out[1]:` or `%1 =`.
fn after_result_number(line: &str) -> Option<&str> {
    let is_digit = |c: char| c.is_ascii_digit();
    let after_number = match line.strip_prefix("Out[") {
        Some(rest) => rest.trim_start_matches(is_digit).strip_prefix(']')?,
        None => line.strip_prefix('%')?.trim_start_matches(is_digit),
    };
    let (form, data) = after_number.split_once(['=', ':'])?;
    (!has_number(form)).then_some(data)
}

/// What follows `NAME =`, if that is more than one number. `x = 3` and `a(3) = 2` are data.
fn after_variable(line: &str) -> Option<&str> {
    if !line.starts_with(|c: char| c.is_alphabetic() || c == '_') {
        return None;
    }
    let (name, rest) = line.split_once('=')?;
    let last_word = name.trim_end().rsplit([' ', '|', '&', ',']).next().unwrap_or_default();
    let data = rest.trim();
    let is_bracketed = data.is_empty() || data.contains(['[', '{', '(']);
    let is_label = is_label_letter(last_word) && starts_with_integer(data);
    let is_list = is_bracketed || data.contains([',', ' ', '\t']);
    // The number in `int a[8] = {` is a size.
    let is_declaration =
        data.starts_with('{') || (data.starts_with('[') && name.trim().contains(' '));
    let is_key = has_number(name) && !is_declaration;
    (is_list && !is_label && last_word != "dtype" && !is_key).then_some(rest)
}

//! Names that users type: of formats, columns, colour maps, corners, panels, options and entries.
//!
//! Each kind keeps a table of its names beside its own code, and looks them up here. So all take
//! any letter case, and all answer a mistyped name in the same way.

use crate::error::{Result, quoted, refuse};

/// The number of letters of a name for each typo that a suggestion forgives. Forgiving more would
/// offer names that have nothing to do with what was meant.
const LETTERS_PER_TYPO: usize = 4;

/// The most characters of a typed name that are compared. No name is longer, and the cost grows
/// with the length.
const MAX_COMPARED_CHARS: usize = 32;

/// The value that has the name `typed`, whatever its letter case and the blanks around it.
///
/// `kind` completes the error "... is not ...", as in `a colour map`.
pub(crate) fn parse<'a, T>(
    typed: &str,
    kind: &str,
    table: impl IntoIterator<Item = (&'a str, T)>,
) -> Result<T> {
    let mut names = Vec::new();
    for (name, value) in table {
        if name.eq_ignore_ascii_case(typed.trim()) {
            return Ok(value);
        }
        names.push(name);
    }
    let guess = did_you_mean(typed, names.iter().copied());
    refuse!("{} is not {kind}; {guess}use {}", quoted(typed), names.join(", "))
}

/// The name of a value, if the table has it.
pub(crate) fn name_of<'a, T: PartialEq>(
    value: &T,
    table: impl IntoIterator<Item = (&'a str, T)>,
) -> Option<&'a str> {
    table.into_iter().find(|(_, listed)| listed == value).map(|(name, _)| name)
}

/// `did you mean 'x'? ` for the name nearest to a mistyped one, or nothing if none is near.
pub(crate) fn did_you_mean<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    suggestion(typed, names, |name| name.len().div_ceil(LETTERS_PER_TYPO))
}

/// The same as [`did_you_mean`], for a name that is only one typo away.
pub(crate) fn one_typo_from<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    suggestion(typed, names, |_| 1)
}

fn suggestion<'a>(
    typed: &str,
    names: impl IntoIterator<Item = &'a str>,
    max_typos: fn(&str) -> usize,
) -> String {
    let typed: String = typed.to_lowercase().chars().take(MAX_COMPARED_CHARS).collect();
    let typos = |name: &str| strsim::damerau_levenshtein(&typed, &name.to_lowercase());
    // Most names are ruled out by their length, which is far faster.
    let may_be_near = |name: &&str| name.len().abs_diff(typed.chars().count()) <= max_typos(name);
    match names.into_iter().filter(may_be_near).min_by_key(|name| typos(name)) {
        Some(name) if typos(name) <= max_typos(name) => format!("did you mean '{name}'? "),
        _ => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::parse;

    const TABLE: [(&str, u8); 2] = [("viridis", 1), ("gray", 2)];

    #[test]
    fn a_name_is_found_in_any_case_or_the_nearest_is_offered() {
        let message = |typed| parse(typed, "a map", TABLE).unwrap_err().to_string();
        assert_eq!(parse(" GRAY ", "a map", TABLE).ok(), Some(2));
        assert_eq!(
            message("vridiss"),
            "'vridiss' is not a map; did you mean 'viridis'? use viridis, gray"
        );
        assert_eq!(message("grim"), "'grim' is not a map; use viridis, gray");
    }
}

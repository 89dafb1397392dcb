//! How an option or an argument is typed. This is all that a parser needs to know of it.

/// An option or the argument of a command. In a job file its name is a key.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// The parameter's name, without the leading dashes.
    pub name: &'static str,
    /// The letter of the parameter's short flag, if it has one.
    pub short: Option<char>,
    /// The values that the parameter takes.
    pub takes: Takes,
    /// The parameter's help, in one sentence.
    pub help: String,
    /// The heading of the parameter's section in the help, if not the usual one.
    pub heading: Option<&'static str>,
}

impl Parameter {
    pub(in crate::job) fn new(name: &'static str, takes: Takes, help: &str) -> Self {
        Self { name, short: None, takes, help: help.into(), heading: None }
    }
}

/// What is typed for a parameter. Most variants hold the name of the value in the help, such as
/// `N`.
#[derive(Clone, Copy, Debug)]
pub enum Takes {
    /// Nothing: the flag is a switch.
    Nothing,
    /// One value.
    One(&'static str),
    /// One value, which may start with a dash.
    Text(&'static str),
    /// One value of several parts, which a job file may write as an array.
    OneOrArray(&'static str),
    /// One value each time that the flag is given.
    Repeated(&'static str),
    /// One value of the form `NAME=TEXT` each time that the flag is given. A job file may write the
    /// values as a table.
    Assignments,
    /// One value each time that the flag is given, or several values separated by spaces.
    Several(&'static str),
    /// One value each time that the flag is given, or several values separated by commas.
    List(&'static str),
    /// A list of names. The function returns the names to choose from.
    Names(fn() -> Vec<&'static str>),
    /// The command's argument, which has no flag. Its words make one value together.
    Argument(&'static str),
    /// The command's arguments, which have no flag. Each word is a value, and at least one is
    /// needed.
    Arguments(&'static str),
    /// The command's arguments, which have no flag. Each word is a value, and there may be none.
    OptionalArguments(&'static str),
}

impl Takes {
    /// Whether the parameter may have more than one value.
    pub fn is_many(self) -> bool {
        match self {
            Self::Nothing
            | Self::One(_)
            | Self::Text(_)
            | Self::OneOrArray(_)
            | Self::Argument(_) => false,
            Self::Repeated(_)
            | Self::Assignments
            | Self::Several(_)
            | Self::List(_)
            | Self::Names(_)
            | Self::Arguments(_)
            | Self::OptionalArguments(_) => true,
        }
    }
}

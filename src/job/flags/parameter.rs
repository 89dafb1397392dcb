//! How an option or an argument is typed. This is all that a parser needs to know of it.

/// An option or the argument of a command. In a job file its name is a key.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// Without dashes.
    pub name: &'static str,
    /// The letter of its short flag, if it has one.
    pub short: Option<char>,
    /// What is typed for it.
    pub takes: Takes,
    /// One sentence.
    pub help: String,
    /// The heading that it stands under in the help, if not the usual one.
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
    /// One value of two parts, which a job file may write as an array.
    Pair(&'static str),
    /// One value each time that the flag is given.
    Repeated(&'static str),
    /// The same, of the form `NAME=TEXT`. A job file may write them as a table.
    Assignments,
    /// One value each time, or several values parted by blanks.
    Several(&'static str),
    /// The same, or several values parted by commas.
    List(&'static str),
    /// A list of names, out of those that the function gives.
    Names(fn() -> Vec<&'static str>),
    /// It is the command's argument, and has no flag. Its words make one value together.
    Argument(&'static str),
    /// The same, but each word is a value.
    Arguments(&'static str),
    /// The same, and there may be none.
    OptionalArguments(&'static str),
}

impl Takes {
    /// Whether it may have more than one value.
    pub fn is_many(self) -> bool {
        match self {
            Self::Nothing | Self::One(_) | Self::Text(_) | Self::Pair(_) | Self::Argument(_) => {
                false
            }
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

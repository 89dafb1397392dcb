//! How a [`Panel`] parses and displays: by its name in the table of its plot.

use std::fmt;
use std::str::FromStr;

use super::panel::Panel;
use super::pi::PiData;
use super::plot::PlotData;
use super::seq::SeqData;
use super::zeros::ZerosData;
use crate::error::{Error, Result};
use crate::names;

fn named() -> Vec<(&'static str, Panel)> {
    [SeqData::named_panels(), PiData::named_panels(), ZerosData::named_panels()].concat()
}

impl FromStr for Panel {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        names::parse(text, "a panel", named())
    }
}

impl fmt::Display for Panel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(names::name_of(self, named()).expect("every panel is in the table of some plot"))
    }
}

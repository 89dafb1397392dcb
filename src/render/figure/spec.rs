//! What a figure consists of, before it is laid out: a title and a legend over equal panels in
//! rows and columns, perhaps beside a colour bar.

use super::axis::Axis;
use super::callout::Callout;
use super::colour_bar::ColourBar;
use super::font::Label;
use super::legend::Legend;
use crate::nimhof::Size;

/// One panel, before it has a place.
#[derive(Clone)]
pub(crate) struct Chart {
    pub x: Axis,
    pub y: Axis,
    pub legend: Legend,
    pub callouts: Vec<Callout>,
}

impl Chart {
    pub fn new(x: Axis, y: Axis, legend: Legend) -> Self {
        Self { x, y, legend, callouts: Vec::new() }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Shape {
    /// A plot. Unless the page's height is set, it is at most `tallest` ems high.
    Free { tallest: f32 },
    /// Square cells, each at least `least` ems a side. The panels share their axes, if they have any.
    Cells { size: Size, least: f32, has_axes: bool },
}

/// The size on the screen.
#[derive(Clone, Copy)]
pub(crate) enum Screen {
    /// That of the page. At the `usual` size, text is 36 pixels high.
    Page { usual: (u32, u32), chosen: Option<Size> },
    /// That of a panel. The page grows around the panels, to no less than `least`.
    Panel { size: (f32, f32), em: f32, least: (f32, f32) },
}

/// All that a figure has, but its data.
#[derive(Clone)]
pub(crate) struct FigureSpec<'a> {
    /// What it shows, which is its title unless the user has chosen one.
    pub name: Label,
    pub title: Option<Label>,
    pub legend: Legend,
    pub charts: Vec<Chart>,
    pub bar: Option<ColourBar<'a>>,
    /// Panels side by side: on the screen, and at most in print.
    pub columns: (usize, usize),
    /// Whether only the lowest panel of a column labels its x axis.
    pub shares_x: bool,
    pub shape: Shape,
    pub screen: Screen,
}

//! What a figure consists of, before it is laid out: a title and a legend over equal panels in
//! rows and columns, perhaps beside a colour bar.
//!
//! Every plot and heatmap fills in a [`FigureSpec`], and calls [`lay_out`](FigureSpec::lay_out) on
//! it.

use super::axis::Axis;
use super::callout::Callout;
use super::colour_bar::ColourBar;
use super::label::Label;
use super::legend::Legend;
use super::lettering::Lettering;
use super::page::Metrics;
use crate::nimhof::Size;

/// All that a figure has, but its data.
pub(crate) struct FigureSpec<'a> {
    /// A description of what the figure shows, which is its title unless the user has chosen one.
    pub default_title: Label,
    pub lettering: Lettering,
    /// The keys that hold for all panels.
    pub legend: Legend,
    pub charts: Vec<Chart>,
    /// The names by which a user replaces the labels of the horizontal axes, and of the vertical
    /// ones.
    pub axis_names: [&'static str; 2],
    pub colour_bar: Option<ColourBar<'a>>,
    /// The number of panels side by side on the screen.
    pub screen_columns: usize,
    /// The most panels side by side in print, where a narrow page gets fewer.
    pub max_print_columns: usize,
    /// Whether only the lowest panel of a column labels its x axis.
    pub shares_x: bool,
    pub shape: PanelShape<'a>,
    pub screen_size: ScreenSize,
}

/// What one panel has around its data, before it has a place.
pub(crate) struct Chart {
    pub x: Axis,
    pub y: Axis,
    pub legend: Legend,
    pub callouts: Vec<Callout>,
    /// The label at the panel's corner, for a caption to refer to. The layout gives one to each of
    /// several plots in print.
    pub letter: Option<Label>,
}

impl Chart {
    pub fn new(x: Axis, y: Axis, legend: Legend) -> Self {
        Self { x, y, legend, callouts: Vec::new(), letter: None }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum PanelShape<'a> {
    /// A plot of any shape, with a grid and axes of its own. Its height lies between the two
    /// bounds, unless the page's height is set.
    Plot { min_height_ems: f32, max_height_ems: f32 },
    /// A heatmap of square cells, each at least `min_cell_ems` a side. The panels share their axes,
    /// if they have any.
    Heatmap { cells: Size, min_cell_ems: f32, has_axes: bool },
    /// A drawing without axes, which arranges itself. The function gives the height that it takes
    /// in some room, if it is legible there.
    Drawing(&'a dyn Fn(Room, &Metrics) -> Option<f32>),
}

impl PanelShape<'_> {
    pub fn is_plot(self) -> bool {
        matches!(self, Self::Plot { .. })
    }

    pub fn has_axes(self) -> bool {
        matches!(self, Self::Plot { .. } | Self::Heatmap { has_axes: true, .. })
    }
}

/// What is fixed about a figure's size on the screen, in pixels.
#[derive(Clone, Copy)]
pub(crate) enum ScreenSize {
    /// The page's size is fixed. The text is scaled by how `chosen` compares with `default`.
    Page { default: Dimensions, chosen: Option<Size> },
    /// The sizes of the panels and the text are fixed. The page grows around them, to no less than
    /// `min_width` wide.
    Panel { panel: Dimensions, em: f32, min_width: f32 },
}

/// A width and a height in pixels.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Dimensions {
    pub width: f32,
    pub height: f32,
}

/// The pixels that a page or a panel may take.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    pub width: f32,
    /// The height, or `None` if it is to follow from the width.
    pub height: Option<f32>,
}

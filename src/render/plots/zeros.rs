//! The panels of `zeros`: the losing positions in the plane, their y/x against log x, the
//! [`swing`] of y/x, and their [`distance`](super::distance) from each ray. [`plot`](super::plot)
//! draws them.

use super::distance::DistancePanels;
use super::extent::Extent;
use super::panel::Panel;
use super::plot::{Content, Layer, PanelEntry, PanelParts, PlotData};
use super::scatter::{BLUE, PointSet, PointSpacing};
use super::style::{PlotStyle, VERMILION, axis};
use super::swing;
use crate::nimhof::{
    Beam, Beams, Game, Profiles, Ray, Rule, SearchDirection, SectorHulls, Sectors,
};
use crate::render::figure::axis::{Axis, Scale, UnitGroup};
use crate::render::figure::callout::{Callout, PanelEdge};
use crate::render::figure::frame::Guide;
use crate::render::figure::label::Label;
use crate::render::figure::legend::{Legend, Symbol};
use crate::render::figure::scene::Stroke;
use crate::render::figure::spec::{Chart, FigureSpec};
use crate::render::game_names::game_title;

const RULE: Stroke = Stroke::dashed([105; 3], &[1.2, 1.8]);
const PREDICTED: Stroke = Stroke::dashed(VERMILION, &[4.0, 4.0]);

/// The default size on the screen, where the two panels stand side by side.
const SCREEN_PIXELS: (u32, u32) = (2000, 1300);
/// The width that each column after the second adds, and the height that each further row adds.
const FURTHER_PANEL_PIXELS: u32 = 900;
/// The most panels side by side on the screen. With more, the text would be too small for a window.
const MAX_COLUMNS: usize = 3;

/// The number of zeros, and the ranges of x, y and y/x that the axes must hold.
#[derive(Default)]
pub(crate) struct ZerosExtent {
    count: u64,
    x: Extent,
    y: Extent,
    slope: Extent,
}

impl ZerosExtent {
    pub fn include(&mut self, x: u64, y: u64) {
        self.count += 1;
        self.x.include(x as f64);
        self.y.include(y as f64);
        if x > 0 {
            self.slope.include(y as f64 / x as f64);
        }
    }
}

pub(crate) struct ZerosData {
    pub game: Game,
    /// The value that was found in each column.
    pub value: u32,
    pub direction: SearchDirection,
    /// The last column or row of the search.
    pub last_line: u64,
    pub extent: ZerosExtent,
    pub beams: Beams,
    /// The beams' profiles, which only the panel `swing` needs.
    pub profiles: Option<Profiles>,
    /// The hulls of the zeros that are shown. Only the panel `distance` needs them filled.
    pub hulls: SectorHulls,
    pub selection: Selection,
}

/// Which positions a plot shows.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Selection {
    All,
    /// The positions with x <= y.
    Pairs,
}

impl Selection {
    pub fn holds(self, (x, y): (u64, u64)) -> bool {
        self == Self::All || x <= y
    }

    /// The formulas for x and for y.
    fn names(self) -> [&'static str; 2] {
        match self {
            Self::All => ["x", "y"],
            Self::Pairs => ["a_n", "b_n"],
        }
    }
}

/// The x and the y of a cell.
type CellPosition = (f64, f64);

impl PlotData for ZerosData {
    type Datum = CellPosition;

    const PANELS: &[PanelEntry<Self>] = &[
        PanelEntry {
            panel: Panel::Plane,
            name: "plane",
            scales: [Scale::Whole; 2],
            keys: &["zeros", "rules"],
            make: |data, style| vec![data.plane(style)],
        },
        PanelEntry {
            panel: Panel::Slopes,
            name: "slopes",
            scales: [Scale::Log, Scale::Linear],
            keys: &["zeros", "predicted"],
            make: |data, style| vec![data.slopes(style)],
        },
        PanelEntry {
            panel: Panel::Swing,
            name: "swing",
            scales: [Scale::Log, Scale::Linear],
            keys: &["beams", "period"],
            make: |data, style| {
                let beams = Vec::from_iter(data.shown_beams().map(|(beam, _)| beam));
                let (period, profiles) = (data.beams.log_period(), data.profiles.as_ref());
                vec![swing::panel(&beams, period, profiles, data.last_line, style)]
            },
        },
        PanelEntry {
            panel: Panel::Distance,
            name: "distance",
            scales: [Scale::Log, Scale::Linear],
            keys: &["slope", "extremes"],
            make: Self::distances,
        },
    ];
    const KEYS: &[&str] = &[];

    fn figure(&self, style: &PlotStyle, charts: Vec<Chart>) -> FigureSpec<'static> {
        let game = game_title(&self.game);
        let which = if self.selection == Selection::Pairs { " $(a_n,b_n)$" } else { "" };
        let title = match self.value {
            0 => format!("The losing positions{which} of {game}"),
            value => format!("The cells{which} with the value {value} in {game}"),
        };
        if style.panels == [Panel::Distance] {
            return style.figure(&title, charts);
        }
        let rows = charts.len().div_ceil(MAX_COLUMNS);
        let columns = charts.len().div_ceil(rows);
        FigureSpec {
            screen_columns: columns,
            shares_x: false,
            screen_size: style.screen_size(
                SCREEN_PIXELS.0 + columns.saturating_sub(2) as u32 * FURTHER_PANEL_PIXELS,
                SCREEN_PIXELS.1 + (rows - 1) as u32 * FURTHER_PANEL_PIXELS,
            ),
            ..style.figure(&title, charts)
        }
    }

    fn notes(&self, style: &PlotStyle) -> Vec<String> {
        let (beams, most) = (self.shown_beams().count(), Panel::MAX_DISTANCE_CHARTS);
        let note = format!("the panel distance shows only the {most} densest of the {beams} beams");
        Vec::from_iter((beams > most && style.panels.contains(&Panel::Distance)).then_some(note))
    }
}

impl ZerosData {
    /// The beams that can have positions which are shown, each with its predicted ray.
    fn shown_beams(&self) -> impl Iterator<Item = (Beam, Option<Ray>)> {
        let beams = self.beams.compared().map(|(&beam, predicted)| (beam, predicted));
        beams.filter(|(beam, _)| self.selection == Selection::All || slope_of(beam.between.1) > 1.0)
    }

    /// The start of a panel's legend: the key of the points, unless an earlier panel has it.
    fn key_of_points(&self, panel: Panel, style: &PlotStyle) -> Legend {
        let first = style.panels.iter().find(|panel| matches!(panel, Panel::Plane | Panel::Slopes));
        if first != Some(&panel) {
            return Legend::default();
        }
        let text = match (self.value, self.selection) {
            (0, Selection::All) => "zeros".into(),
            (0, Selection::Pairs) => "pairs".into(),
            (value, _) => format!("$T$ = {value}"),
        };
        Legend::default().with("zeros", Symbol::Dot(BLUE.single), &text)
    }

    fn distances(&self, style: &PlotStyle) -> Vec<PanelParts<CellPosition>> {
        let beams = self.shown_beams().collect();
        let (sectors, names) = (Sectors::of(&self.game), self.selection.names());
        DistancePanels { beams, sectors, shown: &self.hulls, last_x: self.last_x(), names }
            .make(style)
    }

    /// The greatest x of a position.
    fn last_x(&self) -> f64 {
        match self.direction {
            SearchDirection::Columns => self.last_line as f64,
            SearchDirection::Rows => self.extent.x.ends().1.max(1.0),
        }
    }

    /// The panel `plane`. The direction of each rule that can part beams is drawn from the origin,
    /// and named where it leaves the panel.
    fn plane(&self, style: &PlotStyle) -> PanelParts<CellPosition> {
        let (low, high) = self.extent.y.ends();
        let low = if style.xlim.is_some() { low } else { 0.0 };
        let [x_name, y_name] = self.selection.names().map(|name| format!("${name}$"));
        let x = axis(&x_name, Scale::Whole, (0.0, self.last_x()), style.xlim)
            .in_group(UnitGroup::Piles);
        let y = axis(&y_name, Scale::Whole, (low, high.max(1.0)), style.ylim)
            .in_group(UnitGroup::Piles);
        let mut rules = Sectors::of(&self.game).rules;
        rules.retain(|rule| {
            let (a, b) = rule.step();
            self.selection.holds((a as u64, b as u64))
        });
        let callouts = rules.iter().filter_map(|&rule| rule_callout(rule, &x, &y)).collect();
        let legend =
            self.key_of_points(Panel::Plane, style).with("rules", Symbol::Line(RULE), "rules");

        let direction =
            |&rule| Guide { intercept: 0.0, slope: slope_of(rule), from_x: 0.0, stroke: RULE };
        let points =
            PointSet { count: self.extent.count, spacing: PointSpacing::Even, shades: BLUE };
        let content = Content {
            guides_under: rules.iter().map(direction).collect(),
            ..Content::of(vec![Layer::new(points, |&cell| Some(cell))])
        };
        (Chart { callouts, ..Chart::new(x, y, legend) }, content)
    }

    /// The panel `slopes`. Each predicted slope is a line, with its value at the right.
    fn slopes(&self, style: &PlotStyle) -> PanelParts<CellPosition> {
        let predicted: Vec<_> =
            self.shown_beams().filter_map(|(_, ray)| Some(ray?.slope)).collect();
        let mut extent = self.extent.slope;
        predicted.iter().for_each(|&slope| extent.include(slope));
        let [x_name, y_name] = self.selection.names();
        let x =
            axis(&format!("${x_name}$"), Scale::Log, (0.0, libm::log10(self.last_x())), style.xlim);
        let y = axis(&format!("${y_name}/{x_name}$"), Scale::Linear, extent.ends(), style.ylim);

        let callout = |&at: &f64| Callout {
            edge: PanelEdge::Right,
            at,
            label: Label::plain(&format!("{at:.4}")),
            colour: VERMILION,
        };
        let callouts: Vec<_> =
            predicted.iter().filter(|&&slope| y.contains(slope)).map(callout).collect();
        let mut legend = self.key_of_points(Panel::Slopes, style);
        if !callouts.is_empty() {
            legend = legend.with("predicted", Symbol::Line(PREDICTED), "predicted (a heuristic)");
        }

        let points =
            PointSet { count: self.extent.count, spacing: PointSpacing::Crowding, shades: BLUE };
        let locate = |&(x, y): &CellPosition| (x > 0.0).then(|| (libm::log10(x), y / x));
        let content = Content {
            guides_over: predicted
                .iter()
                .map(|&slope| Guide::horizontal(slope, PREDICTED))
                .collect(),
            ..Content::of(vec![Layer::new(points, locate)])
        };
        (Chart { callouts, ..Chart::new(x, y, legend) }, content)
    }
}

/// The slope of a rule's direction. It is finite even for `[0,1]`, so that this rule's line can be
/// drawn like the others.
fn slope_of(rule: Rule) -> f64 {
    const NEARLY_ZERO: f64 = 1e-30;
    let (a, b) = rule.step();
    b as f64 / (a as f64).max(NEARLY_ZERO)
}

/// The label where a rule's direction leaves a panel, unless it misses the panel.
fn rule_callout(rule: Rule, x: &Axis, y: &Axis) -> Option<Callout> {
    let y_at_right = x.ends.1 * slope_of(rule);
    let x_at_top = y.ends.1 / slope_of(rule);
    let (edge, at) = if y.contains(y_at_right) {
        (PanelEdge::Right, y_at_right)
    } else if x_at_top >= 0.0 && x.contains(x_at_top) {
        (PanelEdge::Top, x_at_top)
    } else {
        return None;
    };
    Some(Callout { edge, at, label: Label::plain(&rule.to_string()), colour: RULE.colour })
}

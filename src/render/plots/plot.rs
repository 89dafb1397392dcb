//! A plot that is being drawn, whatever it is of.
//!
//! A kind of plot is a [`PlotData`]: what a job has measured, and a table that makes each panel
//! from it. [`Plot`] lays out the chosen panels, takes the points as they stream by, and returns
//! the scene.

use super::panel::Panel;
use super::scatter::{PointSet, Scatter};
use super::shapes::Shape;
use super::style::PlotStyle;
use crate::error::Result;
use crate::render::Rgb;
use crate::render::figure::axis::Scale;
use crate::render::figure::frame::{Frame, Guide};
use crate::render::figure::lettering::{axis_name, usual_names};
use crate::render::figure::page::Page;
use crate::render::figure::scene::Scene;
use crate::render::figure::spec::{Chart, FigureSpec};

/// A kind of plot, with what must be known of its points before they can be drawn.
pub(crate) trait PlotData: Sized + 'static {
    /// The type of the points that stream by.
    type Datum;

    /// Every panel that this plot can have.
    const PANELS: &[PanelEntry<Self>];

    /// The names of the keys in the legend of all panels.
    const KEYS: &[&str];

    /// The figure around the charts of the chosen panels.
    fn figure(&self, style: &PlotStyle, charts: Vec<Chart>) -> FigureSpec<'static>;

    /// The notes on what the chosen panels leave out.
    fn notes(&self, _style: &PlotStyle) -> Vec<String> {
        Vec::new()
    }

    fn entry(panel: Panel) -> &'static PanelEntry<Self> {
        Self::PANELS.iter().find(|entry| entry.panel == panel).expect("the panels were checked")
    }

    /// The names of the labels that a figure of some panels can have.
    fn label_names(panels: &[Panel]) -> Vec<String> {
        let charts = Panel::most_charts(panels);
        let mut names = usual_names(charts);
        for panel in (0..charts).filter(|_| charts > 1) {
            names.extend(["x", "y"].map(|axis| axis_name(panel, axis)));
        }
        for &key in
            Self::KEYS.iter().chain(panels.iter().flat_map(|&panel| Self::entry(panel).keys))
        {
            if !names.iter().any(|name| name == key) {
                names.push(key.into());
            }
        }
        names
    }

    fn named_panels() -> Vec<(&'static str, Panel)> {
        Self::PANELS.iter().map(|entry| (entry.name, entry.panel)).collect()
    }
}

/// A row of a plot's table of panels.
pub(crate) struct PanelEntry<D: PlotData> {
    pub(super) panel: Panel,
    /// The panel's name, as it is typed after `--panel`.
    pub(super) name: &'static str,
    /// The scales of the panel's x axis and y axis.
    pub scales: [Scale; 2],
    /// The names of the keys that the panel's legend can have.
    pub(super) keys: &'static [&'static str],
    /// Makes the panel, or one for each part of the data.
    pub(super) make: fn(&D, &PlotStyle) -> Vec<PanelParts<D::Datum>>,
}

/// What stands around a panel, and what is in it.
pub(super) type PanelParts<P> = (Chart, Content<P>);

/// What a panel shows inside its frame. Densities lie at the bottom, as in a PDF they hide any line
/// under them. The fields are drawn over them, in their order here.
pub(super) struct Content<P> {
    pub guides_under: Vec<Guide>,
    pub shapes: Vec<(Shape, Rgb)>,
    pub layers: Vec<Layer<P>>,
    pub guides_over: Vec<Guide>,
}

impl<P> Content<P> {
    /// A content of points alone, without guides or shapes.
    pub fn of(layers: Vec<Layer<P>>) -> Self {
        Self { guides_under: Vec::new(), shapes: Vec::new(), layers, guides_over: Vec::new() }
    }
}

/// A function that gives a point's coordinates in a panel, or `None` if a layer does not show it. It
/// gets every point, in order.
type Locate<P> = Box<dyn FnMut(&P) -> Option<(f64, f64)> + Send>;

/// A subset of the streamed points that are drawn alike.
pub(super) struct Layer<P> {
    set: PointSet,
    locate: Locate<P>,
}

impl<P> Layer<P> {
    pub fn new(
        set: PointSet,
        locate: impl FnMut(&P) -> Option<(f64, f64)> + Send + 'static,
    ) -> Self {
        Self { set, locate: Box::new(locate) }
    }
}

pub(crate) struct Plot<P> {
    scene: Scene,
    panels: Vec<OpenPanel<P>>,
    has_limits: bool,
}

/// A panel that is taking points.
struct OpenPanel<P> {
    frame: Frame,
    scatters: Vec<(Locate<P>, Scatter)>,
    guides_under: Vec<Guide>,
    shapes: Vec<(Shape, Rgb)>,
    guides_over: Vec<Guide>,
}

impl<P> Plot<P> {
    /// Draws all that lies around the points.
    pub fn new<D: PlotData<Datum = P>>(data: &D, style: &PlotStyle, page: Page) -> Result<Self> {
        let make = |&panel: &Panel| (D::entry(panel).make)(data, style);
        let (charts, contents): (Vec<_>, Vec<_>) = style.panels.iter().flat_map(make).unzip();
        let (mut scene, frames) = data.figure(style, charts).lay_out(page)?;
        scene.notes.extend(data.notes(style));

        let mut panels = Vec::new();
        for (content, frame) in contents.into_iter().zip(frames) {
            let Content { guides_under, shapes, layers, guides_over } = content;
            let open = |layer: Layer<P>| (layer.locate, Scatter::new(frame.clone(), layer.set));
            let scatters = layers.into_iter().map(open).collect();
            panels.push(OpenPanel { frame, scatters, guides_under, shapes, guides_over });
        }
        Ok(Self { scene, panels, has_limits: style.xlim.or(style.ylim).is_some() })
    }

    /// Takes the next points.
    pub fn add(&mut self, points: &[P]) {
        for (locate, scatter) in self.panels.iter_mut().flat_map(|panel| &mut panel.scatters) {
            points.iter().filter_map(&mut **locate).for_each(|(x, y)| scatter.add(x, y));
        }
    }

    pub fn finish(mut self) -> Scene {
        let scene = &mut self.scene;
        for OpenPanel { frame, scatters, guides_under, shapes, guides_over } in self.panels {
            scatters.iter().for_each(|(_, scatter)| scatter.draw_density(scene));
            guides_under.into_iter().for_each(|guide| frame.draw_guide(scene, guide));
            let mut shows_any = scatters.iter().any(|(_, scatter)| scatter.shows_any());
            for (shape, colour) in shapes {
                shows_any |= shape.draw(colour, scene, &frame);
            }
            if self.has_limits && !shows_any {
                scene.notes.push(
                    "--xlim or --ylim hides every point of a panel; widen it, or drop it".into(),
                );
            }
            scatters.into_iter().for_each(|(_, scatter)| scatter.draw_dots(scene));
            guides_over.into_iter().for_each(|guide| frame.draw_guide(scene, guide));
            frame.draw_border(scene);
        }
        self.scene
    }
}

//! Draws all that stands around the data, in the places that a [`FigureLayout`] gives.
//!
//! Composing is the last step of laying out a figure. The caller draws the data into the frames,
//! and then their borders.

use super::callout::{self, PanelEdge};
use super::frame::Frame;
use super::label::Label;
use super::layout::{FigureLayout, Rulers};

use super::page::Ems;
use super::ruler::draw_grid;
use super::scene::{Anchor, LINE_HEIGHT, Rect, Scene, Text};
use super::spec::FigureSpec;

/// The space above the title.
const TITLE_TOP: Ems = Ems { screen: 0.5, print: 0.1 };

/// The scene without its data, and the frame of each panel.
pub(super) fn compose(spec: &FigureSpec<'_>, mut layout: FigureLayout) -> (Scene, Vec<Frame>) {
    let FigureLayout { columns, panel, page, .. } = layout;
    let metrics = &layout.metrics.clone();
    let left = layout.margins.left + (page.width - layout.width()) / 2.0;
    let top = (page.height - layout.height()) / 2.0;
    let mut scene = Scene::new(
        page.width as u32,
        page.height as u32,
        document_title(spec),
        metrics.typeface.clone(),
    );
    let typed = spec.lettering.labels.iter().map(|(_, text)| text).chain(&spec.lettering.title);
    scene.notes.extend(typed.flat_map(|text| metrics.typeface.notes_on(&Label::new(text))));

    let title_at = (page.width / 2.0, top + metrics.pixels(TITLE_TOP));
    scene.write_lines(std::mem::take(&mut layout.title.lines), title_at, layout.title.size);
    let under_header = top + layout.header_height;
    let legend = std::mem::take(&mut layout.legend);
    let legend_top = under_header - legend.height(metrics);
    legend.draw(&mut scene, (left, legend_top), metrics);

    // The panels and the colour bar are centred on each other.
    let rows_height = layout.rows_height();
    let mut head_top = under_header + (layout.bar.height - rows_height).max(0.0) / 2.0;
    if let Some(bar) = &spec.colour_bar {
        let bar_top = head_top + layout.row_heads[0] + (rows_height - layout.bar.height) / 2.0;
        bar.draw(&mut scene, (layout.right_of_panels(left), bar_top), layout.bar.height, metrics);
    }

    let mut rulers = layout.rulers.into_iter();
    let mut frames = Vec::new();
    for (i, (chart, legend)) in spec.charts.iter().zip(layout.panel_legends).enumerate() {
        let (row, column) = (i / columns, i % columns);
        if column == 0 && row > 0 {
            head_top += layout.row_heads[row - 1] + panel.height + layout.row_gap;
        }
        let panel_left = left + column as f32 * (panel.width + layout.column_gap);
        let rect =
            Rect::new(panel_left, head_top + layout.row_heads[row], panel.width, panel.height);
        let frame =
            Frame { rect, x: chart.x.clone(), y: chart.y.clone(), metrics: metrics.clone() };
        let room_left = if column == 0 { layout.margins.left } else { layout.margins.inner_left };

        legend.draw(&mut scene, (rect.left, head_top), metrics);
        if let Some(letter) = &chart.letter {
            let x = rect.left - room_left + metrics.page_margin();
            let y = head_top + LINE_HEIGHT * metrics.em / 2.0;
            scene.write(Text::new(letter.clone(), (x, y), metrics.em, Anchor::Start));
        }
        if let Some(Rulers { mut x, mut y }) = rulers.next() {
            let has_panel_below = i + columns < spec.charts.len();
            if spec.shares_x && has_panel_below {
                x = x.without_text();
            }
            if spec.shape.is_plot() {
                draw_grid(&mut scene, &frame, &x, &y);
            } else if column > 0 {
                y = y.without_text();
            }

            x.draw_below(&mut scene, &frame);
            y.draw_left(&mut scene, &frame, room_left);
        }
        for edge in [PanelEdge::Top, PanelEdge::Right] {
            callout::draw(&mut scene, &frame, &chart.callouts, edge);
        }
        frames.push(frame);
    }
    (scene, frames)
}

/// The title for a file's metadata, which a figure has even if it shows none.
fn document_title(spec: &FigureSpec<'_>) -> String {
    let chosen = spec
        .lettering
        .title
        .as_deref()
        .map(|text| Label::new(text).text())
        .filter(|text| !text.is_empty());
    chosen.unwrap_or_else(|| spec.default_title.text())
}

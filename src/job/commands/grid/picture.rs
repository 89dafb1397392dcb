//! The picture of one grid, or of several side by side: its sizes, and its drawing.

use std::slice;

use super::GridJob;
use super::canvas::SPOOL_BYTES;
use super::passes::Census;
use crate::count::counted;
use crate::error::Result;
use crate::format::metadata::RecordedCommand;
use crate::format::png;
use crate::job::options::outputs::OutputPlan;
use crate::job::options::plot;
use crate::job::runtime::series::{Series, kept_bytes};
use crate::job::runtime::task::Context;
use crate::nimhof::{Game, RowTiles};
use crate::render::figure::page::Page;
use crate::render::heatmaps::figure::HeatmapFigure;
use crate::render::heatmaps::style::{Decoration, HeatmapStyle, Resize};
use crate::render::heatmaps::zoom::Zoom;
use crate::render::{Colormap, Palette};

pub(in crate::job) struct Picture<'a> {
    /// The cells and the options. Its game and outputs do not count.
    pub look: &'a GridJob,
    pub games: &'a [Game],
    pub columns: usize,
    /// On the screen. In print nothing is bare.
    pub decoration: Decoration,
}

impl<'a> Picture<'a> {
    pub fn of(job: &'a GridJob) -> Self {
        let decoration = if job.figure { Decoration::Figure } else { Decoration::Bare };
        Self { look: job, games: slice::from_ref(&job.game), columns: 1, decoration }
    }

    /// The pages that are drawn in memory. A bare heatmap for a file streams instead.
    pub fn scene_pages(&self, demand: &OutputPlan) -> Vec<Page> {
        let streams =
            self.decoration == Decoration::Bare && !self.look.numbers && !demand.wants_figure;
        let mut pages = demand.pages();
        pages.retain(|&page| !(streams && page == Page::Screen));
        pages
    }

    pub fn streams(&self, demand: &OutputPlan) -> bool {
        self.scene_pages(demand).len() < demand.pages().len()
    }

    /// Whether a bare heatmap can be painted in the pass that writes the tables.
    pub fn paints_at_once(&self, demand: &OutputPlan) -> bool {
        let has_colours = self.style().has_fixed_colours();
        self.streams(demand) && has_colours && !self.look.is_crossed(demand)
    }

    pub fn kept_bytes(&self, demand: &OutputPlan) -> u64 {
        let later_passes = demand.pages().len() - usize::from(self.paints_at_once(demand));
        let cells = self.games.len() as u64 * self.look.cells().size().area();
        u64::from(later_passes > 0 && !self.look.is_crossed(demand)) * kept_bytes::<u32>(cells)
    }

    pub fn style(&self) -> HeatmapStyle<'a> {
        let job = self.look;
        HeatmapStyle {
            games: self.games.to_vec(),
            columns: self.columns,
            cells: job.cells(),
            decoration: self.decoration,
            title: job.title.as_deref(),
            colormap: job.colormap.as_ref().unwrap_or(&Colormap::Hue),
            vmin: job.vmin,
            vmax: job.vmax,
            highlight: &job.highlight,
            origin: job.origin.unwrap_or_default(),
            is_transposed: job.transpose,
            resize: job.scale.map(Resize::Scale).or(job.fit.map(Resize::Fit)),
            has_numbers: job.numbers,
        }
    }

    pub fn zoom(&self) -> Zoom {
        self.style().zoom()
    }

    /// Whether the heatmaps have the pixels of [`zoom`](Self::zoom) on some page.
    pub fn is_zoomed(&self, demand: &OutputPlan) -> bool {
        self.look.scale.or(self.look.fit).is_some() || demand.pages().contains(&Page::Screen)
    }

    /// The width and the height of all the heatmaps, in pixels.
    pub fn pixels(&self) -> (u64, u64) {
        self.style().total_pixels()
    }

    pub fn palette(&self, greatest: u32) -> Palette {
        self.style().palette(greatest)
    }

    pub fn estimate(&self, demand: &OutputPlan) -> u64 {
        const BYTES_PER_COLOUR: u64 = 56;
        if !demand.has_pictures() {
            return 0;
        }
        let (width, height) = if self.is_zoomed(demand) { self.pixels() } else { (0, 0) };
        let values = self.look.bound().max(self.look.vmin.max(self.look.vmax).unwrap_or(0));
        let colours = self.games.len() as u64 * u64::from(values) * BYTES_PER_COLOUR;
        // A figure's margins are up to a third of its longer side.
        let margin = width.max(height) / 3 + 300;
        let of_page = |page| match page {
            Page::Screen => 2 * plot::estimate_drawing((width + margin) * (height + margin)),
            Page::Paper(paper) => {
                3 * plot::estimate_drawing(plot::pixels_of(paper).max(width * height))
            }
        };
        let streaming = png::peak_bytes() * demand.outputs.len() as u64 + SPOOL_BYTES as u64;
        let drawing = self.scene_pages(demand).into_iter().map(of_page).fold(streaming, u64::max);
        colours + self.kept_bytes(demand) + drawing + 64 * width
    }

    /// Draws the pages that do not stream, and notes what the colours hide.
    pub fn draw(
        &self,
        grids: &[(Series<'_, RowTiles>, Census)],
        recipe: &RecordedCommand,
        context: &Context<'_>,
    ) -> Result<()> {
        let look = self.look;
        let greatest = grids.iter().map(|(_, census)| census.summary.max).max().unwrap_or(0);
        context.draw(&self.scene_pages(context.demand), recipe, &|page| {
            let own = |(_, census): &(_, Census)| {
                if self.decoration == Decoration::Catalogue { census.summary.max } else { greatest }
            };
            let palettes: Vec<_> = grids.iter().map(|grid| self.palette(own(grid))).collect();
            let style = self.style();
            let plot = HeatmapFigure { style: &style, palettes: &palettes, greatest };
            let (mut scene, insets) = plot.lay_out(page)?;
            for ((tiles, _), mut inset) in grids.iter().zip(insets) {
                tiles.replay(&mut |tile| inset.paint(tile))?;
                inset.draw(&mut scene);
            }
            Ok(scene)
        })?;

        let total = |count: fn(&Census) -> u64| {
            Some(grids.iter().map(|(_, census)| count(census)).sum()).filter(|&n| n > 0)
        };
        if let Some(cells) = total(|census| census.below_vmin) {
            context.note(format!("{} below --vmin took its colour", counted(cells, "cell")));
        }
        if let Some(cells) = total(|census| census.above_vmax) {
            context.note(format!(
                "{} above --vmax took its colour; the greatest value is {greatest}",
                counted(cells, "cell")
            ));
        }
        for value in &look.highlight {
            if grids.iter().all(|(_, census)| census.absent.contains(value)) {
                context.note(format!("no cell has the value {value} to highlight"));
            }
        }
        Ok(())
    }
}

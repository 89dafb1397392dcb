//! Streams a grid into its outputs, in one pass where that is possible.
//!
//! A picture needs a second if its colours wait for the greatest value and the grid is too large
//! to keep, or if it is transposed and tables are written too.

use std::sync::mpsc;

use super::GridJob;
use super::canvas::Canvas;
use crate::count::counted;
use crate::error::Result;
use crate::format::npy::Npy;
use crate::format::table;
use crate::job::Report;
use crate::job::output::Format;
use crate::job::pipeline::overlap;
use crate::job::task::Context;
use crate::nimhof::{Grid, RowTiles, Summary};
use crate::render::{Colormap, Palette};

pub(super) fn run(job: &GridJob, context: &Context<'_>) -> Result<Report> {
    let (cells, npy) = (job.cells(), Npy::new(job.cells()));
    let colormap = job.colormap.as_ref().unwrap_or(&Colormap::Hue);
    let paints_at_once =
        job.has_pictures() && !job.needs_range() && !(job.transpose && job.has_tables());
    let palette =
        |top, greatest| Palette::new(colormap, job.vmax.unwrap_or(top), greatest, &job.highlight);
    let early_palette = paints_at_once.then(|| palette(1, job.bound()));
    let mut canvas = early_palette
        .as_ref()
        .map(|palette| Canvas::new(job, context, palette))
        .transpose()?;

    let (mut summary, mut kept, keeps_cells) = (Summary::default(), Vec::new(), job.keeps_cells());
    let mut above_vmax = 0;
    let mut is_highlighted = vec![false; job.highlight.len()];
    context.write(Format::Csv, || vec![table::grid_header(cells)])?;
    context.write(Format::Npy, || vec![npy.header()])?;
    stream(job, context, !job.has_tables(), "cells", |tile| {
        summary.merge(tile.summary());
        if let Some(vmax) = job.vmax {
            above_vmax += tile.values().iter().filter(|&&value| value > vmax).count() as u64;
        }
        for (is_found, value) in is_highlighted.iter_mut().zip(&job.highlight) {
            *is_found = *is_found || tile.values().contains(value);
        }
        context.write(Format::Csv, || table::grid_rows(tile))?;
        context.write(Format::Npy, || vec![npy.encode(tile.values())])?;
        canvas
            .as_mut()
            .map_or(Ok(()), |canvas| canvas.paint(tile))?;
        kept.extend(keeps_cells.then(|| tile.clone()));
        Ok(())
    })?;

    if let Some(canvas) = canvas {
        canvas.finish(summary.max)?;
    } else if job.has_pictures() {
        let palette = palette(summary.max, summary.max);
        let mut canvas = Canvas::new(job, context, &palette)?;
        if keeps_cells {
            context.progress.begin("drawing", cells.size().area());
            for tile in kept {
                canvas.paint(&tile)?;
                context.progress.advance(tile.values().len() as u64);
            }
        } else {
            stream(job, context, true, "drawing", |tile| canvas.paint(tile))?;
        }
        canvas.finish(summary.max)?;
    }

    let mut report = Report::default();
    if job.summary {
        report.text = format!("{summary}\n");
    }
    if above_vmax > 0 {
        let cells = counted(above_vmax, "cell");
        report.notes.push(format!(
            "{cells} above --vmax took its colour; the greatest value is {}",
            summary.max
        ));
    }
    let absent = job
        .highlight
        .iter()
        .zip(is_highlighted)
        .filter(|(_, is_found)| !is_found);
    report
        .notes
        .extend(absent.map(|(value, _)| format!("no cell has the value {value} to highlight")));
    Ok(report)
}

fn stream(
    job: &GridJob,
    context: &Context<'_>,
    for_picture: bool,
    stage: &str,
    mut consume: impl FnMut(&Grid) -> Result<()> + Send,
) -> Result<()> {
    let (game, cells) = job.oriented(for_picture);
    let (mut tiles, mut rows_done) = (RowTiles::new(&game, cells), 0);
    context.progress.begin(stage, cells.reach().height().into());
    let (give_back, returned) = mpsc::channel();
    overlap(
        move || {
            returned.try_iter().for_each(|tile| tiles.recycle(tile));
            Some((tiles.step()?, tiles.bytes()))
        },
        |(tile, held)| {
            context.memory.watch(held)?;
            let reached = u64::from(tile.top()) + tile.rows().len() as u64;
            consume(&tile)?;
            let _ = give_back.send(tile);
            context
                .progress
                .advance(reached - std::mem::replace(&mut rows_done, reached));
            Ok(())
        },
    )
}

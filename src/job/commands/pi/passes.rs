//! Streams the ratios into the tables, the statistics and the plot.

use std::cell::Cell;

use rayon::prelude::*;

use super::PiJob;
use crate::error::Result;
use crate::format::metadata::RecordedCommand;
use crate::format::table::TablePart;
use crate::job::results::outcome::PiOutcome;
use crate::job::runtime::series::Series;
use crate::job::runtime::task::Context;
use crate::mancala::{self, Decades, Ratio, next_sample, random_samples, residual};
use crate::oeis::Sequence;
use crate::progress::Progress;
use crate::render::Panel;
use crate::render::plots::pi::{PiData, PiExtent, PiPoint};
use crate::render::plots::plot::Plot;

pub(super) fn run(job: &PiJob, context: &Context<'_>) -> Result<PiOutcome> {
    let columns = &job.table_columns();
    context
        .tabulate(TablePart::Header(&Vec::from_iter(columns.iter().map(|column| column.name()))))?;
    let ratios = |points: Vec<(Ratio, f64)>| points.into_iter().map(|(ratio, _)| ratio);
    if !job.at.is_empty() {
        let points = points_at(&job.at, context.progress);
        context.tabulate(TablePart::Ratios(columns, &table_rows(&points, true)))?;
        return Ok(PiOutcome { rows: ratios(points).collect(), ..PiOutcome::default() });
    }

    let (last, to, has_plot) = (job.last(), job.to.unwrap_or(0), context.demand.has_pictures());
    let is_listed = |k: u64| k == 10u64.pow(k.ilog10()) || k == last || k == to;
    let has_decades = job.has_statistics() || job.panels.contains(&Panel::Variance);
    let (mut rows, mut extent, mut decades) =
        (Vec::new(), PiExtent::default(), Decades::new(last, to));
    let mut record = |points: &[(Ratio, f64)], are_samples: bool| {
        for &(ratio, error) in points {
            let k = ratio.k();
            rows.extend(is_listed(k).then_some(ratio));
            if has_plot {
                extent.include(k, error);
            }
            // Ten round numbers are no fair sample of a decade.
            if has_decades && (!are_samples || job.samples.is_some()) {
                decades.add(k, residual(k, error));
            }
        }
        context.tabulate(TablePart::Ratios(columns, &table_rows(points, are_samples)))
    };
    let mut every = Series::new(context, || Sequence::Ones.terms(1..=last));
    every.measure(
        "f(k)",
        job.kept_bytes(context.demand) > 0,
        &mut |crate::oeis::Chunk { first_index: first, terms: run }| {
            record(&points(*first, run), false)
        },
    )?;

    let ladder = std::iter::successors(Some(last), |&k| (k < to).then(|| next_sample(k).min(to)));
    let mut ladder: Vec<_> = ladder.skip(1).collect();
    let random = job.samples.map(|count| random_samples(last, to, count));
    let samples = points_at(random.as_ref().unwrap_or(&ladder), context.progress);
    record(&samples, true)?;
    ladder.retain(|&k| is_listed(k) && rows.iter().all(|row| row.k() != k));
    rows.extend(ratios(points_at(&ladder, context.progress)));
    rows.sort_unstable_by_key(|row| row.k());

    let recipe = RecordedCommand::new("pi").option("--terms", Some(last)).option("--to", job.to);
    let recipe = recipe.flag("--residual", job.residual).option("--samples", job.samples).style(
        job.style(),
        &job.panels,
        job.paper,
    );
    let data = PiData { last_consecutive: last, extent, decades };
    context.draw(&context.demand.pages(), &recipe, &|page| {
        let mut plot = Plot::new(&data, &job.style(), page)?;
        let mut add = |points: &[(Ratio, f64)]| {
            plot.add(&Vec::from_iter(
                points.iter().map(|&(ratio, error)| PiPoint::new(ratio.k(), error)),
            ));
            Ok(())
        };
        every.replay(&mut |crate::oeis::Chunk { first_index: first, terms: run }| {
            add(&points(*first, run))
        })?;
        add(&samples)?;
        Ok(plot.finish())
    })?;
    Ok(PiOutcome {
        terms: Some(last),
        to: job.to,
        rows,
        samples: job.samples,
        gain: data.decades.gain().filter(|_| job.samples.is_some()),
        decades: if job.has_statistics() { data.decades.all } else { Vec::new() },
    })
}

fn table_rows(points: &[(Ratio, f64)], is_sample: bool) -> Vec<crate::format::RatioRow> {
    points
        .iter()
        .map(|&(ratio, error)| crate::format::RatioRow { ratio, error, is_sample })
        .collect()
}

fn point(k: u64, f: u128) -> (Ratio, f64) {
    let ratio = Ratio::new(k, f);
    (ratio, ratio.error())
}

fn points(first: u64, run: &[u128]) -> Vec<(Ratio, f64)> {
    let run = run.par_iter().enumerate();
    run.map(|(i, &f)| point(first + i as u64, f)).collect()
}

/// Threads take the k one by one, the greatest first, so that they finish together.
fn points_at(ks: &[u64], progress: &dyn Progress) -> Vec<(Ratio, f64)> {
    let mut order: Vec<_> = ks.iter().copied().enumerate().collect();
    order.sort_unstable_by_key(|&(_, k)| std::cmp::Reverse(k));
    progress.begin("f(k)", ks.iter().map(|&k| mancala::cpu_nanos(k)).fold(0, u64::saturating_add));
    let compute = |(i, k)| {
        let left = Cell::new(mancala::cpu_nanos(k));
        let report =
            |work: u64| progress.advance(left.replace(left.get().saturating_sub(work)).min(work));
        let f = mancala::f_reporting(k, &report);
        report(u64::MAX);
        (i, point(k, f))
    };
    let mut points: Vec<_> = order.into_iter().par_bridge().map(compute).collect();
    points.sort_unstable_by_key(|&(i, _)| i);
    points.into_iter().map(|(_, point)| point).collect()
}

//! Streams the ratios into the tables, the statistics and the plot.

use rayon::prelude::*;

use super::PiJob;
use crate::error::Result;
use crate::format::recipe::Recipe;
use crate::format::table::{PI_HEADER, Part};
use crate::job::outcome::PiOutcome;
use crate::job::series::Series;
use crate::job::task::Context;
use crate::mancala::{self, Decades, Ratio, next_sample, residual};
use crate::oeis::Sequence;
use crate::progress::Progress;
use crate::render::pi_plot::{PiExtent, PiPlot};

pub(super) fn run(job: &PiJob, context: &Context<'_>) -> Result<PiOutcome> {
    context.tabulate(Part::Header(&PI_HEADER))?;
    if !job.at.is_empty() {
        let points = points_at(&job.at, context.progress);
        context.tabulate(Part::Ratios(&points))?;
        let rows = points.into_iter().map(|(ratio, _)| ratio).collect();
        return Ok(PiOutcome {
            rows,
            ..PiOutcome::default()
        });
    }

    let (last, has_plot) = (job.last(), context.demand.has_pictures());
    let (mut rows, mut extent, mut decades) = (Vec::new(), PiExtent::default(), Decades::default());
    let mut record = |points: &[(Ratio, f64)]| {
        for &(ratio, error) in points {
            let k = ratio.k();
            rows.extend(
                (k == 10u64.pow(k.ilog10()) || k == last || Some(k) == job.to).then_some(ratio),
            );
            if has_plot {
                extent.include(k, error);
            }
            if job.residual && k <= last {
                decades.add(k, residual(k, error));
            }
        }
        context.tabulate(Part::Ratios(points))
    };
    let start = || Sequence::Ones.terms(1..=last);
    let mut every = Series::new(context, start);
    every.measure("f(k)", job.kept_bytes(context.demand) > 0, &mut |(
        first,
        run,
    )| {
        record(&points(*first, run))
    })?;
    let to = job.to.unwrap_or(0);
    let ladder = std::iter::successors(Some(last), |&k| (k < to).then(|| next_sample(k).min(to)));
    let samples = points_at(&ladder.skip(1).collect::<Vec<_>>(), context.progress);
    record(&samples)?;

    let recipe = Recipe::new("pi")
        .option("--terms", Some(last))
        .option("--to", job.to);
    let recipe = recipe.flag("--residual", job.residual).style(job.style());
    context.draw(&context.demand.pages(), &recipe, &|page| {
        let mut plot = PiPlot::new(job.style(), page, last, &extent)?;
        let mut add = |points: &[(Ratio, f64)]| {
            points
                .iter()
                .for_each(|&(ratio, error)| plot.add(ratio.k(), error));
            Ok(())
        };
        every.replay(&mut |(first, run)| add(&points(*first, run)))?;
        add(&samples)?;
        Ok(plot.finish())
    })?;
    Ok(PiOutcome {
        terms: Some(last),
        to: job.to,
        rows,
        decades: decades.0,
    })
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
    order.sort_by_key(|&(_, k)| std::cmp::Reverse(k));
    progress.begin("f(k)", ks.iter().map(|&k| mancala::steps(k)).sum());
    let compute = |(i, k)| {
        (
            i,
            point(k, mancala::f_reporting(k, &|steps| progress.advance(steps))),
        )
    };
    let mut points: Vec<_> = order.into_iter().par_bridge().map(compute).collect();
    points.sort_by_key(|&(i, _)| i);
    points.into_iter().map(|(_, point)| point).collect()
}

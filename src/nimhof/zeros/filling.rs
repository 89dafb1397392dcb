//! The filling equations: the beams for which every line of every rule holds one zero.
//!
//! A beam of slope m and density d crosses the lines of `[a,b]` at d / |a*m - b| zeros a line.
//! On each side of a rule these shares are taken to add up to 1. That is a heuristic.
//! [`meter`](super::meter) solves the equations from the rays that it has measured.

use super::ray::Ray;
use crate::nimhof::Rule;

/// The number of steps after which Newton's method gives up. From a start near a solution it needs
/// only a handful.
const MAX_NEWTON_STEPS: usize = 50;
/// The step size at which Newton's method has converged: far below the five decimals printed, and
/// above a double's noise.
const CONVERGED_STEP: f64 = 1e-12;

/// The share of a rule's lines that a ray fills.
pub(super) fn share(rule: Rule, ray: Ray) -> f64 {
    ray.density / crossing(rule, ray).abs()
}

/// The number `a*m - b` for a rule `[a,b]` and a ray of slope m. It is positive for a ray that is
/// steeper than the rule.
fn crossing(rule: Rule, ray: Ray) -> f64 {
    let (a, b) = rule.step();
    a as f64 * ray.slope - b as f64
}

/// Solves the filling equations by Newton's method from `start`. Ray i lies between `rules[i]` and
/// `rules[i + 1]`.
pub(super) fn solve(rules: &[Rule], start: &[Ray]) -> Option<Vec<Ray>> {
    let mut rays = start.to_vec();
    for _ in 0..MAX_NEWTON_STEPS {
        let step = eliminate(linearise(rules, &rays))?;
        for (ray, step) in rays.iter_mut().zip(step.chunks_exact(2)) {
            ray.slope += step[0];
            ray.density += step[1];
        }
        if step.iter().all(|change| change.abs() < CONVERGED_STEP) {
            let is_possible = |(&ray, sector): (&Ray, &[Rule])| {
                ray.density > 0.0
                    && crossing(sector[0], ray) > 0.0
                    && crossing(sector[1], ray) < 0.0
            };
            return rays.iter().zip(rules.windows(2)).all(is_possible).then_some(rays);
        }
    }
    None
}

/// The linear system of one Newton step. It has a row for each rule and side: the derivatives by
/// each slope and density, then the amount by which the shares fall short of 1.
fn linearise(rules: &[Rule], rays: &[Ray]) -> Vec<Vec<f64>> {
    let unknowns = 2 * rays.len();
    let mut rows = Vec::new();
    for (r, &rule) in rules.iter().enumerate() {
        for side in [0..r, r..rays.len()].into_iter().filter(|side| !side.is_empty()) {
            let mut row = vec![0.0; unknowns + 1];
            row[unknowns] = 1.0;
            for i in side {
                let share = share(rule, rays[i]);
                let crossing = crossing(rule, rays[i]);
                row[2 * i] = -share * rule.step().0 as f64 / crossing;
                row[2 * i + 1] = 1.0 / crossing.abs();
                row[unknowns] -= share;
            }
            rows.push(row);
        }
    }
    rows
}

/// Gauss-Jordan elimination with partial pivoting, on rows that end in their right-hand side.
fn eliminate(mut rows: Vec<Vec<f64>>) -> Option<Vec<f64>> {
    let n = rows.len();
    for column in 0..n {
        let size = |row: usize| rows[row][column].abs();
        let largest = (column..n).max_by(|&i, &j| size(i).total_cmp(&size(j)))?;
        rows.swap(column, largest);
        let pivot: Vec<_> = rows[column].iter().map(|x| x / rows[column][column]).collect();
        for row in &mut rows {
            let factor = row[column];
            row.iter_mut().zip(&pivot).for_each(|(x, p)| *x -= factor * p);
        }
        rows[column] = pivot;
    }
    let solution: Vec<_> = rows.iter().map(|row| row[n]).collect();
    solution.iter().all(|x| x.is_finite()).then_some(solution)
}

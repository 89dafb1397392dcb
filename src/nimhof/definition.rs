//! The slow twins of the grid and of the spirals: the mex over every move. They share no code with
//! the fast ones.

use std::collections::HashMap;

use super::{Cell, Game, Rule, Size, Spiral};

/// A position as (x, y).
type PileSizes = (usize, usize);

/// T(x,y) as `rows[y][x]`.
pub(crate) fn grid(game: &Game, size: Size) -> Vec<Vec<u32>> {
    let mut known = KnownValues::default();
    let mut row = |y| (0..size.width() as usize).map(|x| known.value(game, (x, y))).collect();
    (0..size.height() as usize).map(&mut row).collect()
}

/// The positions that one move of a rule reaches from (x, y).
pub(crate) fn moves(rule: Rule, from: PileSizes) -> impl Iterator<Item = PileSizes> {
    let (a, b) = rule.step();
    let step = move |&(x, y): &PileSizes| {
        Some((x.checked_add_signed(-a as isize)?, y.checked_add_signed(-b as isize)?))
    };
    let most_steps = rule.bound().map_or(usize::MAX, |bound| bound as usize);
    std::iter::successors(step(&from), step).take(most_steps)
}

/// The values found so far, as `rows[y][x]`. The rows grow to wherever the moves lead.
#[derive(Default)]
pub(crate) struct KnownValues {
    rows: Vec<Vec<Option<u32>>>,
}

impl KnownValues {
    /// The value of a position. All calls must be for the same game.
    pub fn value(&mut self, game: &Game, cell: PileSizes) -> u32 {
        // This is recursion with a stack of its own, as a play can be very long.
        let mut pending = vec![cell];
        let mut reached = Vec::new();
        while let Some(&from) = pending.last() {
            let waiting = pending.len();
            reached.clear();
            if self.get(from).is_none() {
                for to in game.rules().iter().flat_map(|&rule| moves(rule, from)) {
                    match self.get(to) {
                        Some(value) => reached.push(value),
                        None => pending.push(to),
                    }
                }
                if pending.len() > waiting {
                    // The farthest moves come first, so that the nearer ones find them known.
                    continue;
                }
                self.set(from, mex(&reached));
            }
            pending.pop();
        }
        self.get(cell).expect("the loop ends with the cell's value")
    }

    fn get(&self, (x, y): PileSizes) -> Option<u32> {
        *self.rows.get(y)?.get(x)?
    }

    fn set(&mut self, (x, y): PileSizes, value: u32) {
        self.rows.resize_with(self.rows.len().max(y + 1), Vec::new);
        let row = &mut self.rows[y];
        row.resize(row.len().max(x + 1), None);
        row[x] = Some(value);
    }
}

/// The cells of a spiral up to a radius, in their order, each with its value.
pub(crate) fn spiral(game: &Game, spiral: Spiral, radius: u32) -> Vec<(Cell, u32)> {
    let mut earlier = HashMap::new();
    let mut cells = Vec::new();
    for from in walk(spiral, radius) {
        let moves = game.rules().iter().flat_map(|&rule| spiral_moves(rule, from, radius));
        let value = mex(&Vec::from_iter(moves.filter_map(|to| earlier.get(&to).copied())));
        earlier.insert(from, value);
        cells.push((from, value));
    }
    cells
}

/// The cells of a spiral up to a radius. Each ring starts with a step east from the end of the last.
fn walk(spiral: Spiral, radius: u32) -> Vec<Cell> {
    let (mut x, mut y) = (0, 0);
    let mut cells = vec![(x, y)];
    for r in 1..=radius {
        let legs = match spiral {
            Spiral::Square => {
                vec![((0, 1), 2 * r - 1), ((-1, 0), 2 * r), ((0, -1), 2 * r), ((1, 0), 2 * r)]
            }
            Spiral::Hexagonal => {
                let later = [(-1, 1), (-1, 0), (0, -1), (1, -1), (1, 0)].map(|step| (step, r));
                [((0, 1), r - 1)].into_iter().chain(later).collect()
            }
        };
        for ((east, north), steps) in [((1, 0), 1)].into_iter().chain(legs) {
            for _ in 0..steps {
                (x, y) = (x + east, y + north);
                cells.push((x, y));
            }
        }
    }
    cells
}

/// The cells with |x| and |y| up to a radius that lie some steps of a rule from (x, y), either way.
pub(crate) fn spiral_moves(rule: Rule, (x, y): Cell, radius: u32) -> impl Iterator<Item = Cell> {
    let (a, b) = rule.step();
    let along = move |sign: i64| {
        let steps = 1..=rule.bound().map_or(i64::MAX, i64::from);
        let cells = steps.map(move |i| (i64::from(x) + sign * i * a, i64::from(y) + sign * i * b));
        cells.take_while(move |&(x, y)| x.abs().max(y.abs()) <= radius.into())
    };
    along(1).chain(along(-1)).map(|(x, y)| (x as i32, y as i32))
}

/// The least number that is not among some values.
fn mex(values: &[u32]) -> u32 {
    let mut is_present = vec![false; values.len()];
    for &value in values {
        if let Some(is_present) = is_present.get_mut(value as usize) {
            *is_present = true;
        }
    }
    is_present.iter().take_while(|&&is_present| is_present).count() as u32
}

/// The y of the zero in each of the first columns: the lowest cell from which no move reaches an
/// earlier zero. The game must have `[1,0]` and `[0,1]`, and no rule that raises x.
#[cfg(test)]
pub(crate) fn zeros(game: &Game, columns: usize) -> Vec<usize> {
    let mut found: Vec<usize> = Vec::new();
    for x in 0..columns {
        let mut ruled_out = Vec::new();
        for rule in game.rules().iter().filter(|rule| rule.step().0 > 0) {
            let (a, b) = rule.step();
            for steps in 1..=(x as i64 / a).min(rule.bound().map_or(i64::MAX, i64::from)) {
                let y = found[x - (steps * a) as usize] as i64 + steps * b;
                ruled_out.extend(u32::try_from(y));
            }
        }
        found.push(mex(&ruled_out) as usize);
    }
    found
}

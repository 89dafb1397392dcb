//! The slow twin of the grid: the mex over every move. It shares no code with the tiles.

use super::{Game, Size};

/// T(x,y) as `rows[y][x]`.
pub(crate) fn grid(game: &Game, size: Size) -> Vec<Vec<u32>> {
    let (width, height) = (size.width() as usize, size.height() as usize);
    let mut rows = vec![vec![0; width]; height];
    for y in 0..height {
        for x in 0..width {
            let mut reached = vec![false; x + y + 1];
            for rule in game.rules() {
                let (a, b) = (rule.a() as usize, rule.b() as usize);
                let (mut to_x, mut to_y) = (x, y);
                while to_x >= a && to_y >= b {
                    (to_x, to_y) = (to_x - a, to_y - b);
                    reached[rows[to_y][to_x] as usize] = true;
                }
            }
            rows[y][x] = reached.iter().take_while(|&&seen| seen).count() as u32;
        }
    }
    rows
}

/// The y of the zero in each of the first columns: the lowest cell from which no move reaches an
/// earlier zero. The game must have `[1,0]` and `[0,1]`.
#[cfg(test)]
pub(crate) fn zeros(game: &Game, columns: usize) -> Vec<usize> {
    let mut found: Vec<usize> = Vec::new();
    for x in 0..columns {
        let mut reaches_zero = vec![false; game.rules().len() * x + 1];
        for rule in game.rules().iter().filter(|rule| rule.a() > 0) {
            let (a, b) = (rule.a() as usize, rule.b() as usize);
            for steps in 1..=x / a {
                if let Some(cell) = reaches_zero.get_mut(found[x - steps * a] + steps * b) {
                    *cell = true;
                }
            }
        }
        found.push(reaches_zero.iter().take_while(|&&reaches| reaches).count());
    }
    found
}

//! The winning moves of a position, as `grid` and `zeros` print them.

use std::fmt::{self, Display, Formatter};

use super::table::{Flow, ResultTable, word};
use crate::nimhof::Move;

pub(in crate::job) fn write_winning_moves(
    f: &mut Formatter<'_>,
    (x, y): (i64, i64),
    moves: &[Move],
) -> fmt::Result {
    if moves.is_empty() {
        return writeln!(f, "({x},{y}) is a zero: every move loses");
    }
    writeln!(f, "winning moves, to:")?;
    let rows = moves.iter().map(|to| [to.x.to_string(), to.y.to_string(), to.rule.to_string()]);
    let headings = [("x", "$x$"), ("y", "$y$"), word("rule")];
    ResultTable { name: "winning moves", headings, rows, flow: Flow::Down }.fmt(f)
}

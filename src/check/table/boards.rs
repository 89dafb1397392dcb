//! The true numbers of the boards that a table has. [`compare`](super::compare) asks for them.

use crate::mancala::Board;
use crate::read::Unreadable;
use crate::read::claim::BoardQuantity;

/// The source of the true numbers of boards. The last board is kept, as all claims about one board
/// come together.
#[derive(Default)]
pub(super) struct BoardTruth(Option<Board>);

impl BoardTruth {
    pub fn at(&mut self, stones: u64, quantity: BoardQuantity) -> Result<u128, Unreadable> {
        let board = match self.0.take().filter(|board| board.stones() == stones) {
            Some(same) => self.0.insert(same),
            None => self.0.insert(Board::new(stones)?),
        };
        Ok(match quantity {
            BoardQuantity::Sow => board.sow().unwrap_or(0).into(),
            BoardQuantity::Hole(hole) => {
                board.holes().get(hole as usize - 1).copied().unwrap_or(0).into()
            }
            BoardQuantity::Beyond(hole) => {
                board.stones_onward().nth(hole as usize).unwrap_or(0).into()
            }
        })
    }
}

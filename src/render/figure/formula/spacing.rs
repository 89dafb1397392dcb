//! The spacing of a formula, as in TeX: typed blanks are ignored, and operators get their own.

use super::fault::Fault;
use crate::render::figure::piece::Piece;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Level {
    Text,
    /// A script, or a part of a fraction, in which operators get no blanks.
    Small,
}

/// The part that an atom plays, which decides the blanks around it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Operand,
    /// An opening bracket, or a sign such as the minus of −x.
    Prefix,
    Operator,
    Relation,
    Comma,
    Function,
    /// A space that was asked for.
    Space,
}

impl Role {
    fn is_spaced_from(self, next: Self, level: Level) -> bool {
        match (self, next) {
            (Self::Function, Self::Operand | Self::Function) | (Self::Operand, Self::Function) => {
                true
            }
            (Self::Relation, Self::Relation) => false,
            (Self::Operator | Self::Relation | Self::Comma, _)
            | (_, Self::Operator | Self::Relation) => level == Level::Text,
            _ => false,
        }
    }
}

/// One element of a formula, with its scripts.
pub(super) struct Atom {
    pub role: Role,
    pub pieces: Vec<Piece>,
}

impl Atom {
    pub fn of_text(role: Role, text: &str) -> Self {
        Self { role, pieces: Piece::upright(text) }
    }

    pub fn operand(piece: Piece) -> Self {
        Self { role: Role::Operand, pieces: vec![piece] }
    }
}

/// Puts atoms in a row, with the blanks that their roles ask for.
pub(super) fn join(atoms: Vec<Atom>, level: Level) -> Result<Vec<Piece>, Fault> {
    let mut row = Vec::new();
    let mut previous = None;
    for Atom { role, pieces } in atoms {
        // After a blank, as in `x_1 ^2`, the parser gives a script an empty base.
        if let ([Piece::Scripts { subscript, exponent }], Some(Piece::Scripts { .. })) =
            (&pieces[..], row.last())
        {
            add_scripts(&mut row, [subscript, exponent])?;
            continue;
        }
        let follows_operand = previous == Some(Role::Operand);
        let role = match role {
            Role::Operator if !follows_operand => Role::Prefix,
            Role::Function if follows_operand && pieces == Piece::upright("mod") => Role::Operator,
            _ => role,
        };
        if role != Role::Space {
            let is_spaced = previous.is_some_and(|previous| previous.is_spaced_from(role, level));
            if is_spaced && !row.last().is_some_and(|last: &Piece| last.is(' ')) {
                row.extend(Piece::upright(" "));
            }
            previous = Some(role);
        }
        row.extend(pieces);
    }
    Ok(row)
}

/// Adds a subscript and an exponent to the scripts at the end of a row.
fn add_scripts(row: &mut [Piece], added: [&Vec<Piece>; 2]) -> Result<(), Fault> {
    let [.., Piece::Scripts { subscript, exponent }] = row else { return Ok(()) };
    for (script, added) in [subscript, exponent].into_iter().zip(added) {
        if !script.is_empty() && !added.is_empty() {
            return Err(Fault::Invalid("a symbol has two subscripts or two exponents".into()));
        }
        script.extend_from_slice(added);
    }
    Ok(())
}

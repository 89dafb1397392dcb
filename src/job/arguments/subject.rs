//! The argument that names a game or a sequence.
//!
//! Rules that are typed without quotes arrive as several words, which clap's derive cannot join
//! into one value. So a job has its [`Game`] or its [`Sequence`] as a flattened group of one
//! argument.

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::error::{Result, refuse};
use crate::nimhof::Game;
use crate::oeis::{self, Sequence};

/// Implements clap's traits for a type that is parsed from the words of one argument.
macro_rules! argument_of_words {
    ($type:ty, $id:literal, $value_name:literal, $parse:ident, $help:literal) => {
        impl Args for $type {
            fn augment_args(command: Command) -> Command {
                let words = Arg::new($id).action(ArgAction::Set).num_args(1..).required(true);
                command.arg(words.value_name($value_name).help($help))
            }

            fn augment_args_for_update(command: Command) -> Command {
                Self::augment_args(command)
            }
        }

        impl FromArgMatches for $type {
            fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
                let words: Vec<String> =
                    matches.get_many($id).into_iter().flatten().cloned().collect();
                $parse(&words).map_err(|error| clap::Error::raw(ErrorKind::ValueValidation, error))
            }

            fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
                Self::from_arg_matches(matches).map(|parsed| *self = parsed)
            }
        }
    };
}

argument_of_words!(
    Game,
    "game",
    "GAME",
    game,
    "An A-number, a name such as wythoff or queens, or rules such as \"[1,0] [3,2]<=1 [-1,1]\"; also with \"on spiral\" or \"on hex spiral\" after it"
);
argument_of_words!(
    Sequence,
    "name",
    "NAME",
    sequence,
    "An entry of 'nimsieve list', or any game, which is read by antidiagonals or by a view"
);

fn game(words: &[String]) -> Result<Game> {
    let game = oeis::game(&words.join(" "));
    if game.is_err() && words.len() > 1 && words.iter().all(|word| oeis::game(word).is_ok()) {
        refuse!("this command takes one game; 'nimsieve gallery' draws several side by side");
    }
    game
}

fn sequence(words: &[String]) -> Result<Sequence> {
    words.join(" ").parse()
}

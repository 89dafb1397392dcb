//! The argument of `grid` and of `zeros`: one game, which may be typed as several words.

use crate::error::{Refusal, refuse};
use crate::job::flags::parameter::{Parameter, Takes};
use crate::job::flags::settings::Settings;
use crate::nimhof::Game;
use crate::oeis;

pub(in crate::job) fn parameters(help: &str) -> Vec<Parameter> {
    vec![Parameter::new("game", Takes::Argument("GAME"), help)]
}

pub(in crate::job) fn read(settings: &Settings<'_>) -> Result<Game, Refusal> {
    let words = settings.words("game")?;
    let game = oeis::game(&words.join(" "));
    if game.is_err() && words.len() > 1 && words.iter().all(|word| oeis::game(word).is_ok()) {
        refuse!("game" => "this command takes one game; 'nimsieve gallery' draws several side by side");
    }
    game.map_err(|error| error.about("game"))
}

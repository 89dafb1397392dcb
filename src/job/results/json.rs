//! How the values in an outcome serialise: the keys of `--json`, listed in docs/formats.md.
//!
//! An integer that can pass 2^53 is a string, since most readers of JSON would round it.
//!
//! A struct whose keys are its fields derives them. The types here have keys that are computed.

use std::fmt::Display;
use std::path::Path;

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};

use crate::mancala::{Board, Decade, Ratio, Record};
use crate::nimhof::{
    Beam, Beams, Behaviour, Distance, Game, Prediction, Ray, Rule, SearchDirection, Size, Summary,
    Window, source_of_slope,
};
use crate::oeis::{CatalogueSearch, Entry, EntryFields, Match, Sequence};

/// Serialises a type as an object of the given keys.
macro_rules! object {
    ($type:ty, |$it:ident| { $($key:literal: $value:expr,)+ }) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                let $it = self;
                let mut object = to.serialize_map(None)?;
                $(object.serialize_entry($key, &$value)?;)+
                object.end()
            }
        }
    };
}

pub(in crate::job) fn text<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(value)
}

pub(in crate::job) fn optional_text<S: Serializer>(
    value: &Option<u64>,
    to: S,
) -> Result<S::Ok, S::Error> {
    value.map(|value| value.to_string()).serialize(to)
}

pub(in crate::job) fn path<S: Serializer>(path: &Path, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(&path.display())
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (a, b) = self.step();
        to.collect_seq([a, b].into_iter().chain(self.bound().map(i64::from)))
    }
}

impl Serialize for SearchDirection {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(&format_args!("{}s", self.line()))
    }
}

/// Serialises a game as its name and its rules.
pub(in crate::job) fn game<S: Serializer>(game: &Game, to: S) -> Result<S::Ok, S::Error> {
    with_spiral(json!({"game": game, "rules": game.rules()}), Some(game)).serialize(to)
}

/// An object with the key `on` added, if a game is on a spiral.
fn with_spiral(mut object: Value, game: Option<&Game>) -> Value {
    if let Some(spiral) = game.and_then(Game::spiral) {
        object["on"] = json!(spiral);
    }
    object
}

/// Serialises a window as its size and its text.
pub(in crate::job) fn window<S: Serializer>(window: &Window, to: S) -> Result<S::Ok, S::Error> {
    json!({"size": sides(window.size()), "window": window}).serialize(to)
}

fn sides(size: Size) -> Value {
    json!({"width": size.width(), "height": size.height()})
}

/// Serialises a sequence as its name, its description and the rules of any game.
pub(in crate::job) fn sequence<S: Serializer>(
    sequence: &Sequence,
    to: S,
) -> Result<S::Ok, S::Error> {
    let rules = sequence.game().map(Game::rules);
    let object = json!({"name": sequence, "description": sequence.description(), "rules": rules});
    with_spiral(object, sequence.game()).serialize(to)
}

object!(Summary, |summary| {
    "max": summary.max,
    "zeros": summary.zeros,
    "sum": summary.sum.to_string(),
});

object!(Entry, |entry| {
    "entry": entry.number(),
    "offset": entry.offset(),
    "picture": entry.picture_size().map(sides),
    "shape": entry.picture_size().filter(|_| entry.picture_radius().is_none()).map(|_| entry.picture_shape()),
    "radius": entry.picture_radius(),
    "name": entry.name(),
    "rules": entry.sequence().game().map(Game::rules),
    "on": entry.sequence().game().and_then(Game::spiral),
    "description": entry.description(),
});

object!(EntryFields, |fields| {
    "data": fields.data(),
    "offset": fields.offset(),
    "example": fields.example,
});

object!(CatalogueSearch, |search| {
    "compared": search.compared,
    "matches": search.matches,
});

object!(Match, |found| {
    "entry": found.entry.number(),
    "index_shift": found.index_shift,
    "added": found.added,
    "transposed": found.is_transposed,
    "from": found.from,
    "agreeing": found.agreeing,
    "first_difference": found.first_difference,
});

object!(Ratio, |ratio| {
    "k": ratio.k().to_string(),
    "f": ratio.f().to_string(),
    // More decimals than a double holds, so that parsing them gives the nearest one.
    "ratio": format!("{ratio:.24}").parse::<f64>().ok(),
    "ratio_text": ratio.to_string(),
    "error": ratio.error(),
    "digits": ratio.agreeing_digits(),
});

object!(Board, |board| {
    "stones": board.stones(),
    "holes": board.holes(),
    "sow": board.sow(),
});

object!(Decade, |decade| {
    "first": decade.first.to_string(),
    "last": decade.last.to_string(),
    "mean": decade.mean,
    "std_dev": decade.variance().sqrt(),
    "least": decade.least.0,
    "greatest": decade.greatest.0,
    "count": decade.count,
    "variance": decade.variance(),
    "std_error": decade.standard_error(),
    "least_at": decade.least.1.to_string(),
    "greatest_at": decade.greatest.1.to_string(),
    "sampled": decade.is_sampled(),
    "predicted_variance": decade.predicted_variance(),
});

object!(Record, |record| {
    "k": record.ratio.k().to_string(),
    "f": record.ratio.f().to_string(),
    "r": record.residual,
    "kind": record.extreme.name(),
});

/// A beam beside its prediction.
struct Compared<'a> {
    beam: &'a Beam,
    predicted: Option<Ray>,
}

object!(Compared<'_>, |compared| {
    "between": compared.beam.between,
    "slope": compared.beam.measured.slope,
    "density": compared.beam.measured.density,
    "scatter": compared.beam.scatter,
    "predicted_slope": compared.predicted.map(|ray| ray.slope),
    "predicted_density": compared.predicted.map(|ray| ray.density),
    "settled": compared.beam.settled,
    "growth": compared.beam.growth,
    "log_period": compared.beam.swing.map(|swing| swing.log_period),
    "amplitude": compared.beam.swing.map(|swing| swing.amplitude),
    "least_distance": compared.beam.least_distance.value,
    "least_distance_at": PlaceOf(compared.beam.least_distance),
    "greatest_distance": compared.beam.greatest_distance.value,
    "greatest_distance_at": PlaceOf(compared.beam.greatest_distance),
    "distance_from": source_of_slope(compared.predicted),
});

/// The zero at which a distance is reached.
struct PlaceOf(Distance);

object!(PlaceOf, |place| {
    "x": place.0.x,
    "y": place.0.y,
});

object!(Beams, |beams| {
    "beams": Vec::from_iter(beams.compared().map(|(beam, predicted)| Compared { beam, predicted })),
    "idle_rules": beams.idle_rules,
    "prediction": match beams.prediction {
        Prediction::Rays(_) => "heuristic",
        Prediction::Unsettled => "unsettled",
        Prediction::NoSolution => "no_solution",
    },
    "behaviour": beams.behaviour().map(|behaviour| match behaviour {
        Behaviour::Bounded => "bounded",
        Behaviour::Converging => "converging",
        Behaviour::Swinging => "swinging",
    }),
});

//! How the values in an outcome serialise: the keys of `--json`, listed in docs/formats.md.
//!
//! An integer that can pass 2^53 is a string, since most readers of JSON would round it.
//!
//! A struct whose keys are its fields derives them. The types here have keys that are computed.

use std::fmt::Display;
use std::path::Path;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::mancala::{Board, Decade, Ratio, Record};
use crate::nimhof::{
    Beam, Beams, Behaviour, Distance, Game, Line, Period, Prediction, Ray, Rule, SearchDirection,
    Size, Summary, Window, source_of_slope,
};
use crate::oeis::{Entry, EntryFields, Sequence, game_name};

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

pub(super) fn text<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(value)
}

pub(super) fn optional_text<S: Serializer>(value: &Option<u64>, to: S) -> Result<S::Ok, S::Error> {
    value.map(|value| value.to_string()).serialize(to)
}

/// A list that is made as it is written, so that a long one is never held twice.
struct Lazy<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Lazy<I> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.0.clone())
    }
}

pub(super) fn passes<S: Serializer>(
    passes: &Option<Vec<Vec<Option<u64>>>>,
    to: S,
) -> Result<S::Ok, S::Error> {
    fn row(terms: &[Option<u64>]) -> impl Serialize {
        Lazy(terms.iter().map(|term| term.map(|term| term.to_string())))
    }
    passes.as_ref().map(|rows| Lazy(rows.iter().map(|terms| row(terms)))).serialize(to)
}

/// Serialises the list `periods`. If there is only one line, its keys also stand beside the list.
pub(super) fn periods<S: Serializer>(
    periods: &[(Line, Option<Period>)],
    to: S,
) -> Result<S::Ok, S::Error> {
    #[derive(serde::Serialize)]
    struct PeriodKeys<List> {
        #[serde(flatten)]
        only: Option<Observed>,
        periods: List,
    }
    let observed = periods.iter().map(|&(line, period)| Observed { line, period });
    let only = observed.clone().next().filter(|_| periods.len() == 1);
    PeriodKeys { only, periods: Lazy(observed) }.serialize(to)
}

/// A line, and its period if it shows one.
struct Observed {
    line: Line,
    period: Option<Period>,
}

object!(Observed, |observed| {
    "row": observed.line.number().filter(|_| matches!(observed.line, Line::Row(_))),
    "column": observed.line.number().filter(|_| matches!(observed.line, Line::Column(_))),
    "preperiod": observed.period.map(|seen| seen.preperiod),
    "period": observed.period.map(|seen| seen.period),
    "saltus": observed.period.map(|seen| seen.saltus),
    "observed_terms": observed.period.map(|seen| seen.terms),
});

pub(super) fn path<S: Serializer>(path: &Path, to: S) -> Result<S::Ok, S::Error> {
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

object!(Game, |game| {
    "game": game_name(game),
    "rules": game.rules(),
});

object!(Size, |size| {
    "width": size.width(),
    "height": size.height(),
});

object!(Window, |window| {
    "size": window.size(),
    "window": window.to_string(),
});

object!(Summary, |summary| {
    "max": summary.max,
    "zeros": summary.zeros,
    "sum": summary.sum.to_string(),
});

object!(Sequence, |sequence| {
    "name": sequence.to_string(),
    "description": sequence.description(),
    "rules": sequence.game().map(Game::rules),
});

object!(Entry, |entry| {
    "entry": entry.number(),
    "offset": entry.offset(),
    "picture": entry.picture_size(),
    "name": entry.name(),
    "rules": entry.sequence().game().map(Game::rules),
    "description": entry.description(),
});

object!(EntryFields, |fields| {
    "data": fields.data(),
    "offset": fields.offset(),
    "example": fields.example,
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

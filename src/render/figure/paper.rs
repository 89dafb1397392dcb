//! The size of a figure in print: a [`Paper`], and the defaults and pixels that follow from
//! it.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, quoted, refuse};

/// The PostScript points in an inch. PDF counts in these points, and TeX calls them `bp`.
pub(crate) const POINTS_PER_INCH: f64 = 72.0;

/// The default width of a page: the text block of most journals.
const DEFAULT_WIDTH: Length = Length::cm(16.0);
/// The default size of text: that of most journals' captions.
const DEFAULT_TEXT_POINTS: f64 = 9.0;
/// The default resolution, which most journals ask for.
const DEFAULT_DPI: u32 = 300;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Unit {
    name: &'static str,
    points: f64,
}

const CM: Unit = Unit { name: "cm", points: POINTS_PER_INCH / 2.54 };
const MM: Unit = Unit { name: "mm", points: POINTS_PER_INCH / 25.4 };
const INCH: Unit = Unit { name: "in", points: POINTS_PER_INCH };
const POINT: Unit = Unit { name: "pt", points: 1.0 };

/// A length on paper. It parses from `8.4cm`, `85mm`, `3.3in` or `240pt`, at 72 points to the inch.
///
/// ```
/// use nimsieve::render::Length;
///
/// assert_eq!("8.4cm".parse::<Length>()?, Length::cm(8.4));
/// assert_eq!(Length::inches(2.0).points(), Length::pt(144.0).points());
/// # Ok::<(), nimsieve::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length {
    amount: f64,
    unit: Unit,
}

impl Length {
    /// A length in centimetres. A job refuses a length that is not positive.
    pub const fn cm(amount: f64) -> Self {
        Self { amount, unit: CM }
    }

    /// A length in millimetres.
    pub const fn mm(amount: f64) -> Self {
        Self { amount, unit: MM }
    }

    /// A length in inches.
    pub const fn inches(amount: f64) -> Self {
        Self { amount, unit: INCH }
    }

    /// A length in points.
    pub const fn pt(amount: f64) -> Self {
        Self { amount, unit: POINT }
    }

    /// The length in points.
    pub fn points(self) -> f64 {
        self.amount * self.unit.points
    }

    /// A length of `points` in this length's unit, rounded to `decimals` decimals.
    pub(crate) fn with_points(self, points: f64, decimals: u32) -> Self {
        let steps = f64::from(10u32.pow(decimals));
        let amount = (points / self.unit.points * steps).round() / steps;
        Self { amount, ..self }
    }
}

impl FromStr for Length {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let typed = text.trim().to_lowercase();
        let read = |unit: Unit| {
            let amount: f64 = typed.strip_suffix(unit.name)?.trim().parse().ok()?;
            (amount > 0.0 && amount.is_finite()).then_some(Self { amount, unit })
        };
        match [CM, MM, INCH, POINT].into_iter().find_map(read) {
            Some(length) => Ok(length),
            None => refuse!(
                "{} is not a length; type a positive number with its unit, as in 8.4cm, 85mm, 3.3in or 240pt",
                quoted(text)
            ),
        }
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.amount, self.unit.name)
    }
}

/// A figure's size in print. It holds for a PDF, and for any picture if `width` is given.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Paper {
    /// The width of the page, if not 16 cm.
    pub width: Option<Length>,
    /// The height of the page, if it is not to follow from the width.
    pub height: Option<Length>,
    /// The size of the text in points, if not 9.
    pub font_size: Option<f64>,
    /// The resolution in pixels to the inch, if not 300.
    pub dpi: Option<u32>,
}

impl Paper {
    pub(crate) fn page_width(&self) -> Length {
        self.width.unwrap_or(DEFAULT_WIDTH)
    }

    pub(crate) fn text_points(&self) -> f64 {
        self.font_size.unwrap_or(DEFAULT_TEXT_POINTS)
    }

    pub(crate) fn resolution(&self) -> u32 {
        self.dpi.unwrap_or(DEFAULT_DPI)
    }

    /// A length in whole pixels.
    pub(crate) fn pixels(&self, length: Length) -> u32 {
        (length.points() / POINTS_PER_INCH * f64::from(self.resolution())).round() as u32
    }

    /// The pixels in a point, such that the page is a whole number of pixels wide.
    pub(crate) fn pixels_per_point(&self) -> f64 {
        f64::from(self.pixels(self.page_width())) / self.page_width().points()
    }
}

//! The two numbers that describe a beam, whether measured or predicted.

/// A ray of zeros from the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// The slope y/x.
    pub slope: f64,
    /// The number of zeros per unit of x.
    pub density: f64,
}

/// The word for where the slope comes from that a beam's distances are measured from. `predicted`
/// is the beam's predicted ray, if it has one.
pub(crate) fn source_of_slope(predicted: Option<Ray>) -> &'static str {
    if predicted.is_some() { "predicted" } else { "measured" }
}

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

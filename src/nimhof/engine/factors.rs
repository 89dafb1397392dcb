//! The numbers in the formulas of [`cost`](super::cost). `cargo bench --bench fit_costs` measures
//! the engine, fits them, and prints the block [`CostFactors::FITTED`].

/// Declares the struct, and a list of its fields for the program that fits them.
macro_rules! cost_factors {
    ($($(#[$doc:meta])* $name:ident,)+) => {
        /// The factors by which the time and the memory of a grid are estimated.
        #[derive(Clone, Copy, Debug)]
        pub struct CostFactors {
            $($(#[$doc])* pub(super) $name: f64,)+
        }

        impl CostFactors {
            /// Each factor with its name.
            pub fn named(&mut self) -> Vec<(&'static str, &mut f64)> {
                vec![$((stringify!($name), &mut self.$name)),+]
            }
        }
    };
}

cost_factors! {
    /// The time of a cell, whatever the rules.
    nanos_per_cell,
    /// The time that each rule adds to a cell.
    nanos_per_rule,
    /// The time that each unit of a rule's `a + b` adds to a cell.
    nanos_per_rule_length,
    /// The time that a single move within a tile's size adds to a cell, for each unbounded rule.
    nanos_per_near_move,
    /// The time that any other single move adds to a cell, for each unbounded rule.
    nanos_per_far_move,
    /// The time that each rule adds to a cell, over the square root of the tiles' spread.
    nanos_per_spread,
    /// The pages of a *patch*: the cells in which a block's lines cross its classes' antidiagonals
    /// once.
    pages_per_patch,
    /// The further pages of a patch, over the square root of the tiles' spread.
    pages_per_spread,
    /// The live lines hold this many times their even share of the patches, as the longest hold
    /// most.
    live_patch_factor,
    /// The groups that a block has besides those which its span of values fills.
    extra_groups,
    /// The shelves of a ring besides those which its live lines fill.
    extra_shelves,
    /// The memory of the blocks and of the shelves that hold them, in the size of the blocks.
    block_overhead,
    /// Values stray from the longest line by at most this many times the length of the next
    /// longest.
    max_stray_lengths,
    /// The span of a line's values is at least this multiple of their stray.
    span_per_stray,
    /// The span is at least this multiple of the drift, for a rule that fits into a tile.
    span_per_drift_short,
    /// The span is at least this multiple of the drift, for a rule that is longer than a tile.
    span_per_drift_long,
}

impl CostFactors {
    /// The factors in use.
    pub const FITTED: Self = Self {
        nanos_per_cell: 1.38,
        nanos_per_rule: 0.31,
        nanos_per_rule_length: 0.02,
        nanos_per_near_move: 0.11,
        nanos_per_far_move: 0.33,
        nanos_per_spread: 0.09,
        pages_per_patch: 6.6,
        pages_per_spread: 0.3,
        live_patch_factor: 1.8,
        extra_groups: 6.5,
        extra_shelves: 3.0,
        block_overhead: 1.05,
        max_stray_lengths: 3.0,
        span_per_stray: 1.1,
        span_per_drift_short: 1.2,
        span_per_drift_long: 0.65,
    };
}

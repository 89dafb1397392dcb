//! The flags of [`heatmap`](super::heatmap), which checks and records them.

use crate::job::flags::flag::{Flag, list, set, switch, text};
use crate::job::flags::parameter::Takes;
use crate::job::requests::heatmaps::GridJob;
use crate::nimhof::{Size, Window};
use crate::render::{Origin, Palette};

/// The flags that choose which cells are computed. They apply to tables too.
pub(super) const CELL_FLAGS: &[Flag<GridJob>] = &[
    Flag {
        name: "size",
        takes: Takes::One("N|WxH"),
        help: "The grid's size in cells",
        read: |job, value| set(&mut job.size, value.parse::<Size>()?),
        write: |job| text(job.size),
    },
    Flag {
        name: "window",
        takes: Takes::One("X0..X1,Y0..Y1"),
        help: "Only these cells, both ends included",
        read: |job, value| set(&mut job.window, value.parse::<Window>()?),
        write: |job| text(job.window),
    },
];

/// The flags that choose how the cells are drawn.
pub(super) const PICTURE_FLAGS: &[Flag<GridJob>] = &[
    Flag {
        name: "colormap",
        takes: Takes::One("NAME|FILE"),
        help: "hue, oklch, viridis, magma, gray, plain (black zeros on white), or a CSV file of value,r,g,b [default: hue]",
        read: |job, value| set(&mut job.colormap, value.colormap()?),
        write: |job| text(job.colormap.as_ref()),
    },
    Flag {
        name: "vmin",
        takes: Takes::One("N"),
        help: "The value at the start of the colour map [default: 1]",
        read: |job, value| set(&mut job.vmin, value.small_count()?),
        write: |job| text(job.vmin),
    },
    Flag {
        name: "vmax",
        takes: Takes::One("N"),
        help: "The value at the end of the colour map [default: the greatest shown]",
        read: |job, value| set(&mut job.vmax, value.small_count()?),
        write: |job| text(job.vmax),
    },
    Flag {
        name: "origin",
        takes: Takes::One("CORNER"),
        help: "Where T(0,0) is: top-left, bottom-left, top-right or bottom-right [default: top-left]",
        read: |job, value| set(&mut job.origin, value.parse::<Origin>()?),
        write: |job| text(job.origin),
    },
    Flag {
        name: "transpose",
        takes: Takes::Nothing,
        help: "Draw one row for each x, as the OEIS example tables do",
        read: |job, _| set(&mut job.transpose, true),
        write: |job| switch(job.transpose),
    },
    Flag {
        name: "scale",
        takes: Takes::One("N"),
        help: "Make each cell N by N pixels",
        read: |job, value| set(&mut job.scale, value.small_count()?),
        write: |job| text(job.scale),
    },
    Flag {
        name: "fit",
        takes: Takes::One("N"),
        help: "Reduce the picture to at most N pixels a side, keeping the zeros visible",
        read: |job, value| set(&mut job.fit, value.small_count()?),
        write: |job| text(job.fit),
    },
    Flag {
        name: "highlight",
        takes: Takes::List("V[,V...]"),
        help: "Draw up to 8 values strongly over a faded grid, as in 0..3,7",
        read: |job, value| {
            // One value past the limit is enough for the refusal, and a whole range could fill the
            // memory.
            job.highlight.extend(value.listed_range()?.take(Palette::MAX_HIGHLIGHTS + 1));
            Ok(())
        },
        write: |job| list(&job.highlight),
    },
    Flag {
        name: "figure",
        takes: Takes::Nothing,
        help: "Add a title, axes and a colour bar",
        read: |job, _| set(&mut job.figure, true),
        write: |job| switch(job.figure),
    },
    Flag {
        name: "numbers",
        takes: Takes::Nothing,
        help: "Print the values in the cells, up to 64 a side",
        read: |job, _| set(&mut job.numbers, true),
        write: |job| switch(job.numbers),
    },
];

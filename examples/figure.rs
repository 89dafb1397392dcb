//! Draws a figure in memory, looks at its pixels, and prints it as SVG.
//!
//! `cargo run --release --example figure > wythoff.svg`

use nimsieve::Format;
use nimsieve::job::{GridJob, Job};
use nimsieve::render::Colormap;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut grid = GridJob::new(nimsieve::oeis::game("wythoff")?);
    grid.size = Some("200".parse()?);
    grid.colormap = Some(Colormap::Viridis);
    grid.figure = true;
    let figure = Job::from(grid).draw(&())?;

    let image: nimsieve::RgbImage = figure.to_image();
    eprintln!("{} x {} pixels", image.width(), image.height());
    Ok(figure.write(Format::Svg, std::io::stdout())?)
}

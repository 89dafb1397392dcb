//! The check of a picture, and what can be had of it: its colours, and a copy with the faults
//! marked.

use std::io::{self, BufReader, Write};
use std::path::Path;

use crate::check::declaration::Declaration;
use crate::check::picture::{self, Reading};
use crate::check::{Allowance, Verdict};
use crate::error::Result;
use crate::format::metadata::{self, shell_word};
use crate::format::png::PngWriter;
use crate::format::{Format, table};
use crate::job::files::input::Input;
use crate::job::options;
use crate::job::runtime::context::Context;
use crate::nimhof::Game;
use crate::oeis::{self, Sequence, game_name};
use crate::progress::Progress;
use crate::read::picture::{Picture, Png, PngInfo};
use crate::read::provenance::Provenance;
use crate::read::{Unreadable, malformed};
use crate::render::{Rgb, faded};

/// The colour of a pixel that differs, over a faded gray copy of the picture.
const MARK: Rgb = [255, 0, 0];

/// A picture that has been compared with its game.
pub(super) struct ComparedPicture {
    picture: Picture,
    game: Game,
    reading: Reading,
}

/// `reserve` asks for memory.
pub(super) fn compare(
    input: &Input,
    declaration: &Declaration<'_>,
    reserve: &dyn Fn(u64) -> Result<()>,
    progress: &dyn Progress,
) -> Result<(Verdict, ComparedPicture), Unreadable> {
    if declaration.view.is_some() || declaration.header.is_some() {
        malformed!(
            "--zeros, --row, --column, --diagonal and --header are for tables, and this is a picture; drop them"
        );
    }
    let png = Png::open(BufReader::new(input.reader()))?;
    let provenance = provenance_of(&png.info)?;
    let recorded_game =
        provenance.as_ref().map(|provenance| Sequence::Game(provenance.game.clone()));
    let game = match declaration.sequence(recorded_game, &[])? {
        Sequence::Game(game) => game,
        other => malformed!("it shows a grid, but {other} is not a game; name the game with --as"),
    };
    // The pixels, and two readings that each mark the wrong ones with a bit.
    let picture_bytes = png.info.bytes + png.info.size.area() / 4;
    let reserve = |bytes| reserve(picture_bytes + bytes);
    reserve(0)?;
    let picture = png.decode()?;
    let allowance = Allowance::new(&reserve, progress);
    let (verdict, reading) =
        picture::check(&picture, &game, provenance.as_ref(), declaration.strictness, &allowance)?;
    Ok((verdict, ComparedPicture { picture, game, reading }))
}

/// What a picture records, if nimsieve made it. Of those, all but bare heatmaps are refused.
fn provenance_of(info: &PngInfo) -> Result<Option<Provenance>, Unreadable> {
    let provenance = match &info.command[..] {
        [] | [_] => return Ok(None),
        [_, command, game, flags @ ..] if command == "grid" => {
            let colormap = info.colormap.as_deref().unwrap_or_default();
            options::heatmap::read_back(oeis::game(game)?, flags, colormap)
        }
        _ => None,
    };
    if provenance.is_none() {
        malformed!(
            "it is a plot, a figure, or reduced or highlighted; an exact check needs a bare heatmap"
        );
    }
    Ok(provenance)
}

impl ComparedPicture {
    /// Writes the copy and the colour map that the job asks for. The verdict says what became of
    /// the latter.
    pub fn write_outputs(
        &self,
        colormap: Option<&Path>,
        verdict: &mut Verdict,
        context: &Context<'_>,
    ) -> Result<()> {
        for output in context.outputs_in(Format::Png) {
            output.write_with(|file| self.write_diff(file))?;
        }
        let Some(colormap) = colormap else { return Ok(()) };
        if !verdict.agrees {
            context.outputs_in(Format::Csv).for_each(|output| output.withdraw());
            verdict.lines.push("no colour map is saved, as the picture does not agree".into());
            return Ok(());
        }
        for output in context.outputs_in(Format::Csv) {
            output.write_with(|mut to| {
                to.write_all(&table::colormap(&self.reading.colour_table()))
            })?;
        }
        let how = if self.reading.is_plain() {
            "pixel for pixel"
        } else {
            "in the nearest opaque 8-bit colours"
        };
        verdict.lines.push(format!("this redraws it {how}:"));
        let game = shell_word(&game_name(&self.game));
        let colormap = shell_word(&colormap.to_string_lossy());
        verdict.lines.push(format!(
            "nimsieve grid {game} {} --colormap {colormap} -o redrawn.png",
            self.reading.options()
        ));
        Ok(())
    }

    fn write_diff(&self, to: impl Write) -> io::Result<()> {
        let (width, height) = (self.picture.size.width(), self.picture.size.height());
        let mut writer = PngWriter::new(to, width, height, &metadata::software(), None)?;
        for y in 0..height {
            let colour = |x: u32| {
                let [_, green, _] = self.picture.pixel(x, y).rgb();
                let is_wrong = self.reading.is_marked(y as usize * width as usize + x as usize);
                if is_wrong { MARK } else { faded([green; 3]) }
            };
            writer.write_row(&(0..width).flat_map(colour).collect::<Vec<_>>())?;
        }
        writer.finish()
    }
}

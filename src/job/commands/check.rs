//! The job of `nimsieve check`.

use std::io::{BufReader, Read, Write};
use std::path::PathBuf;

use crate::check::heatmap::{self, Reading};
use crate::check::identity::Claimant;
use crate::check::{Allowance, Verdict, tables};
use crate::error::{Refusal, Result, refuse};
use crate::format::metadata::shell_word;
use crate::format::png::PngWriter;
use crate::format::{Format, Product, table};
use crate::job::Outcome;
use crate::job::files::input::{self, Input};
use crate::job::options::outputs::OutputPlan;
use crate::job::runtime::task::{Context, Task};
use crate::nimhof::{Game, Line};
use crate::oeis::{Sequence, game_name};
use crate::read::picture::{self, Picture};
use crate::read::provenance::Provenance;
use crate::read::{Unreadable, malformed};
use crate::render::{Rgb, faded};

/// The colour of a pixel that differs, over a faded gray copy of the picture.
const MARK: Rgb = [255, 0, 0];

/// The memory for a long line as text and as cells.
const BUFFERS: u64 = 64 << 20;

type Seen = (Picture, Game, Reading);

/// Compares a picture, a b-file, a list of terms or a table with the mathematics.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckJob {
    /// The file or pipe; `-` is standard input.
    pub file: PathBuf,
    /// What it should hold, if its name or its metadata is not to decide.
    pub subject: Option<Sequence>,
    /// Take a b-file or a list for a game's losing positions, y by x.
    pub zeros: bool,
    /// Take them for a line of the game's grid.
    pub line: Option<Line>,
    /// Where to write the colours of a picture that agrees, as `.csv`.
    pub save_colormap: Option<PathBuf>,
    /// Where to write a `.png` that marks the pixels that differ.
    pub diff: Option<PathBuf>,
}

impl CheckJob {
    /// The check of a file that names what it holds.
    pub fn new(file: impl Into<PathBuf>) -> Self {
        Self {
            file: file.into(),
            subject: None,
            zeros: false,
            line: None,
            save_colormap: None,
            diff: None,
        }
    }

    /// The verdict, and for a picture what else is known of it.
    fn compare(&self, context: &Context<'_>) -> Result<(Verdict, Option<Seen>), Unreadable> {
        let (input, mut start) = (Input::open(&self.file)?, Vec::new());
        input.reader().take(32).read_to_end(&mut start)?;
        let name = &self.file.file_name().unwrap_or_default().to_string_lossy();
        let claimant =
            Claimant { name, subject: self.subject.as_ref(), line: self.line, zeros: self.zeros };
        if !picture::is_png(&start)? {
            if !context.outputs.is_empty() {
                malformed!(
                    "--save-colormap and --diff are for pictures, and this is none; drop them"
                );
            }
            let reserve = |bytes| context.memory.cover(BUFFERS + bytes);
            let allowance = Allowance::new(&reserve, context.progress);
            return Ok((tables::check(&input, &claimant, &allowance)?, None));
        }

        if self.zeros || self.line.is_some() {
            malformed!(
                "--zeros, --row, --column and --diagonal are for lists of terms, and this is a picture; drop them"
            );
        }
        let header = picture::read_header(BufReader::new(input.reader()))?;
        let record = Provenance::of(&header)?;
        let game = match claimant
            .identify(record.as_ref().map(|record| Sequence::Game(record.game.clone())))?
        {
            Sequence::Game(game) => game,
            other => {
                malformed!("it shows a grid, but {other} is not a game; name the game with --as")
            }
        };
        let reserve =
            |bytes| context.memory.cover(BUFFERS + header.bytes + header.size.area() / 4 + bytes);
        reserve(0)?;
        let picture = Picture::read(BufReader::new(input.reader()), &header)?;
        let (verdict, reading) = heatmap::compare(
            &picture,
            &game,
            record.as_ref(),
            &Allowance::new(&reserve, context.progress),
        )?;
        Ok((verdict, Some((picture, game, reading))))
    }

    /// Writes the marks and the colours of a picture.
    fn write(
        &self,
        (picture, game, reading): Seen,
        verdict: &mut Verdict,
        context: &Context<'_>,
    ) -> Result<()> {
        let outputs = |format| context.outputs.iter().filter(move |output| output.format == format);
        for output in outputs(Format::Png) {
            output.with(|file| write_diff(file, &picture, &reading))?;
        }
        match &self.save_colormap {
            Some(path) if verdict.agrees => {
                for output in outputs(Format::Csv) {
                    output
                        .with(|mut to| to.write_all(&table::colormap(&reading.colour_table())))?;
                }
                verdict.lines.push(match reading.is_plain() {
                    true => "this redraws it pixel for pixel:".into(),
                    false => "this redraws it in the nearest opaque 8-bit colours:".into(),
                });
                let [game, path] =
                    [game_name(&game), path.to_string_lossy().into()].map(|word| shell_word(&word));
                verdict.lines.push(format!(
                    "nimsieve grid {game} {} --colormap {path} -o redrawn.png",
                    reading.options()
                ));
            }
            Some(_) => {
                outputs(Format::Csv).for_each(|output| output.withdraw());
                verdict.lines.push("no colour map is saved, as the picture does not agree".into());
            }
            None => {}
        }
        Ok(())
    }
}

fn write_diff(to: impl Write, picture: &Picture, reading: &Reading) -> std::io::Result<()> {
    let (width, height) = (picture.size.width(), picture.size.height());
    let mut writer =
        PngWriter::new(to, width, height, &vec![("Software", "nimsieve".into())], None)?;
    for y in 0..height {
        let colour = |x: u32| match reading.is_marked(y as usize * width as usize + x as usize) {
            true => MARK,
            false => faded([picture.pixel(x, y).rgb()[1]; 3]),
        };
        writer.write_row(&(0..width).flat_map(colour).collect::<Vec<_>>())?;
    }
    writer.finish()
}

impl Task for CheckJob {
    fn name(&self) -> String {
        "check".into()
    }

    fn products(&self) -> &'static [Product] {
        &[Product::Records, Product::Picture]
    }

    fn outputs(&self) -> (Vec<PathBuf>, Option<Format>) {
        (self.save_colormap.iter().chain(&self.diff).cloned().collect(), None)
    }

    fn inputs(&self) -> &[PathBuf] {
        std::slice::from_ref(&self.file)
    }

    fn validate(&self, _: &OutputPlan) -> Result<(), Refusal> {
        if self.zeros && self.line.is_some() {
            refuse!("zeros" => "--zeros and a line are two views; choose one");
        }
        let outputs = [
            ("save-colormap", &self.save_colormap, Format::Csv),
            ("diff", &self.diff, Format::Png),
        ];
        for (option, path, format) in outputs {
            let Some(path) = path else { continue };
            if Format::of(path) != Some(format) {
                refuse!(option => "--{option} writes a .{format} file; give it such a name");
            }
        }
        Ok(())
    }

    /// The rest depends on the file, and is admitted once that has been looked at.
    fn estimate(&self, _: &OutputPlan) -> u64 {
        BUFFERS
    }

    fn execute(&self, context: &Context<'_>) -> Result<Outcome> {
        let (mut verdict, seen) =
            self.compare(context).map_err(|fault| input::blame(&self.file, fault))?;
        seen.map_or(Ok(()), |seen| self.write(seen, &mut verdict, context))?;
        Ok(Outcome::Check(Verdict { file: self.file.display().to_string(), ..verdict }))
    }
}

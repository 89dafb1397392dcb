//! The job of `nimsieve check`.

use std::io::{BufReader, Read, Write};
use std::path::PathBuf;

use super::Outcome;
use super::demand::Demand;
use super::input::{self, Input};
use super::output::is_same_file;
use super::task::{Context, Task};
use crate::check::heatmap::{self, Reading};
use crate::check::subject::Subject;
use crate::check::survey::survey;
use crate::check::terms::Comparison;
use crate::check::{Verdict, identity};
use crate::error::{Refusal, Result, refuse};
use crate::format::header::Kind;
use crate::format::picture::{self, Picture};
use crate::format::png::PngWriter;
use crate::format::recipe::shell_word;
use crate::format::rows::Rows;
use crate::format::{Format, Product, Unreadable, colormap, malformed};
use crate::nimhof::{Game, RowTiles, Size};
use crate::oeis::{Sequence, game_name};
use crate::render::{Rgb, faded};

/// The colour of a pixel that differs, over a faded gray copy of the picture.
const MARK: Rgb = [255, 0, 0];
/// The most cells that are computed to check a picture, the rows and columns before a window too.
const MOST_CELLS: u64 = 1 << 30;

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
            save_colormap: None,
            diff: None,
        }
    }

    fn file_name(&self) -> String {
        self.file
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into()
    }

    /// What the file should hold: by `--as`, else by its name and its `content`, which must agree.
    fn identify(&self, content: Option<Sequence>) -> Result<Sequence, Unreadable> {
        if let Some(subject) = &self.subject {
            return Ok(subject.clone());
        }
        match (identity::from_name(&self.file_name()), content) {
            (Ok(Some(named)), Some(content)) if named != content => {
                malformed!("its name says {named}, but its header says {content}; choose with --as")
            }
            (_, Some(sequence)) | (Ok(Some(sequence)), _) => Ok(sequence),
            (Ok(None), None) => malformed!(
                "its name does not say what it holds; add --as with an A-number or rules"
            ),
            (Err(fault), None) => Err(fault),
        }
    }

    fn check_terms(&self, input: &Input, context: &Context<'_>) -> Result<Verdict, Unreadable> {
        if !context.outputs.is_empty() {
            malformed!("--save-colormap and --diff are for pictures, and this is text; drop them");
        }
        let open = || Rows::new(input.reader());
        let rows = open()?;
        let kind = rows.kind;
        if kind == Kind::Colormap {
            malformed!(
                "it is a colour map, with no terms to compare; give it to 'nimsieve grid --colormap'"
            );
        }
        let is_zeros =
            self.zeros || kind == Kind::Zeros || identity::names_zeros(&self.file_name());
        let subject = match (kind, self.identify(kind.is_pi().then_some(Sequence::Ones))?) {
            (Kind::Pi { .. }, Sequence::Ones) => Subject::Sequence(Sequence::Ones),
            (Kind::Pi { .. }, other) => {
                malformed!("it is a table of f(k), not of {other}; drop --as")
            }
            (Kind::Grid { left, width }, sequence) => Subject::Grid {
                game: as_game(sequence)?,
                left,
                width,
            },
            (_, Sequence::Game(game)) if is_zeros => Subject::Zeros(game),
            (_, other) if self.zeros => {
                malformed!("--zeros needs a game, and {other} is none; drop --zeros")
            }
            (_, sequence) => Subject::Sequence(sequence),
        };
        let survey = match survey(rows)? {
            Ok(survey) => survey,
            Err(verdict) => return Ok(verdict),
        };
        context
            .memory
            .admit(subject.estimate(&survey)?, || None)
            .map_err(|refusal| refusal.error)?;
        Comparison {
            open: &open,
            survey,
            progress: context.progress,
        }
        .verdict(&subject)
    }

    fn read_picture(
        &self,
        input: &Input,
        context: &Context<'_>,
    ) -> Result<(Picture, Game, (u32, u32)), Unreadable> {
        if self.zeros {
            malformed!("--zeros is for lists of terms, and this is a picture; drop it");
        }
        let open = || BufReader::new(input.reader());
        let header = picture::read_header(open())?;
        let (recorded, corner) = match identity::from_command(&header.command)? {
            Some(provenance) => (Some(Sequence::Game(provenance.game)), provenance.corner),
            None => (None, (0, 0)),
        };
        let game = as_game(self.identify(recorded)?)?;
        // The picture may be transposed, so either side may run from either coordinate.
        let reach = |across: u32, down: u32| Size::new(corner.0 + across, corner.1 + down);
        let (width, height) = (header.size.width(), header.size.height());
        let reaches = [reach(width, height)?, reach(height, width)?];
        if reaches[0].area() > MOST_CELLS {
            malformed!("its window lies too far out to check, past 2^30 cells; check a nearer one");
        }
        let computing = reaches
            .map(|reach| RowTiles::estimate(&game, reach))
            .into_iter()
            .max()
            .unwrap_or(0);
        let trials = if corner == (0, 0) {
            1
        } else {
            rayon::current_num_threads() as u64
        };
        context
            .memory
            .admit(
                header.bytes + header.size.area() / 4 + trials * computing + (32 << 20),
                || None,
            )
            .map_err(|refusal| refusal.error)?;
        Ok((Picture::read(open(), &header)?, game, corner))
    }

    fn check_picture(&self, input: &Input, context: &Context<'_>) -> Result<Verdict> {
        let blame = |fault| input::blame(&self.file, fault);
        let (picture, game, corner) = self.read_picture(input, context).map_err(blame)?;
        let (mut verdict, reading) =
            heatmap::compare(&picture, &game, corner, context.progress).map_err(blame)?;
        let outputs = |format| {
            context
                .outputs
                .iter()
                .filter(move |output| output.format == format)
        };
        for output in outputs(Format::Png) {
            output.with(|file| write_diff(file, &picture, &reading))?;
        }
        match &self.save_colormap {
            Some(path) if verdict.agrees => {
                for output in outputs(Format::Csv) {
                    output
                        .with(|mut to| to.write_all(&colormap::encode(&reading.colour_table())))?;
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
                verdict
                    .lines
                    .push("no colour map is saved, as the picture does not agree".into());
            }
            None => {}
        }
        Ok(verdict)
    }
}

fn as_game(sequence: Sequence) -> Result<Game, Unreadable> {
    match sequence {
        Sequence::Game(game) => Ok(game),
        other => malformed!("it shows a grid, but {other} is not a game; name the game with --as"),
    }
}

fn write_diff(to: impl Write, picture: &Picture, reading: &Reading) -> std::io::Result<()> {
    let (width, height) = (picture.size.width(), picture.size.height());
    let mut writer = PngWriter::new(
        to,
        width,
        height,
        &vec![("Software", "nimsieve".into())],
        None,
    )?;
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
        (
            self.save_colormap
                .iter()
                .chain(&self.diff)
                .cloned()
                .collect(),
            None,
        )
    }

    fn validate(&self, _: &Demand) -> Result<(), Refusal> {
        let outputs = [
            ("save-colormap", &self.save_colormap, Format::Csv),
            ("diff", &self.diff, Format::Png),
        ];
        for (option, path, format) in outputs {
            let Some(path) = path else { continue };
            if Format::of(path) != Some(format) {
                refuse!(option => "--{option} writes a .{format} file; give it such a name");
            }
            if is_same_file(path, &self.file) {
                refuse!(option => "--{option} would overwrite the file being checked; choose another name");
            }
        }
        Ok(())
    }

    /// The rest depends on the file, and is admitted once that has been looked at.
    fn estimate(&self, _: &Demand) -> u64 {
        64 << 20
    }

    fn execute(&self, context: &Context<'_>) -> Result<Outcome> {
        let blame = |fault| input::blame(&self.file, fault);
        let input = Input::open(&self.file).map_err(|error| blame(error.into()))?;
        let mut start = Vec::new();
        input
            .reader()
            .take(32)
            .read_to_end(&mut start)
            .map_err(|error| blame(error.into()))?;
        Ok(Outcome::Check(
            match picture::is_png(&start).map_err(blame)? {
                true => self.check_picture(&input, context)?,
                false => self.check_terms(&input, context).map_err(blame)?,
            },
        ))
    }
}

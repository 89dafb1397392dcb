//! `nimsieve check`: its arguments, and the opening of the file. The crate's own [`check`] module
//! does the comparing, and touches no file.

pub(super) mod arguments;
mod own_commands;
mod picture;

use std::path::PathBuf;

use self::arguments::CheckJob;
use crate::check::options::{Options, Strictness};
use crate::check::{self, Allowance, Checked, Checker, Verdict};
use crate::error::{Refusal, Result, refuse};
use crate::format::{ContentKind, Format};
use crate::job::files::input::{Input, error_in};
use crate::job::options::outputs::{OutputPlan, OutputRequest};
use crate::job::runtime::context::Context;
use crate::job::runtime::task::{Arguments, BoxedTask, Task};
use crate::nimhof::Game;
use crate::oeis::Sequence;
use crate::read::header::Header;
use crate::read::naming::FileName;
use crate::read::options::{LayoutOptions, Shape};
use crate::read::{Unreadable, malformed};

/// The memory for the longest row, as text and as cells. More is reserved once the file has been
/// seen.
const BUFFER_BYTES: u64 = 96 << 20;

impl Arguments for CheckJob {
    type Outcome = Verdict;

    fn title(&self) -> String {
        "check".into()
    }

    fn games(&self) -> Vec<&Game> {
        self.subject.iter().filter_map(Sequence::game).collect()
    }

    fn output_request(&self) -> OutputRequest {
        OutputRequest {
            paths: self.save_colormap.iter().chain(&self.diff).cloned().collect(),
            contents: &[ContentKind::Records, ContentKind::Picture],
            text_table: Some(Format::Csv),
            ..OutputRequest::default()
        }
    }

    fn inputs(&self) -> Vec<PathBuf> {
        if self.bytes.is_some() { Vec::new() } else { vec![self.file.clone()] }
    }

    fn to_task(&self, _: &OutputPlan) -> Result<BoxedTask<'_, Verdict>, Refusal> {
        let view = self.view.check()?;
        if let Some(word) = self.view.last_line().and(view).map(|view| view.word()) {
            refuse!(word => "a file holds one {word}; name just that");
        }
        for (option, path, format) in
            [("save-colormap", &self.save_colormap, Format::Csv), ("diff", &self.diff, Format::Png)]
        {
            if path.as_ref().is_some_and(|path| Format::of(path) != Some(format)) {
                refuse!(option => "--{option} writes a .{format} file; give it such a name");
            }
        }
        let options = Options { subject: self.subject.clone(), view, layout: layout_of(self)? };
        Ok(Box::new(CheckTask { job: self, options }))
    }
}

fn layout_of(job: &CheckJob) -> Result<LayoutOptions, Refusal> {
    let header = match (!job.header.is_empty()).then(|| Header::given(&job.header)).transpose() {
        Ok(header) => header,
        Err(reason) => refuse!("header" => "--header: {reason}"),
    };
    let shapes = [
        ("header", header.map(Shape::Columns)),
        ("list", job.list.then_some(Shape::List)),
        ("labels", job.labels.map(Shape::Grid)),
    ];
    let mut shapes = shapes.into_iter().filter_map(|(option, shape)| Some((option, shape?)));
    let of_grid =
        job.transpose.then_some("transpose").or(job.antidiagonals.then_some("antidiagonals"));
    let shape = match (shapes.next(), shapes.next()) {
        (Some((first, _)), Some((second, _))) => {
            refuse!(first => "--{first} and --{second} are two layouts; choose one")
        }
        (Some((option, Shape::Columns(_) | Shape::List)), _) if let Some(of_grid) = of_grid => {
            refuse!(option => "--{of_grid} is for a grid, and --{option} is not; drop one")
        }
        (first, _) => first.map(|(_, shape)| shape),
    };
    Ok(LayoutOptions {
        shape,
        is_transposed: job.transpose,
        is_by_antidiagonals: job.antidiagonals,
        is_sparse: job.sparse,
    })
}

struct CheckTask<'a> {
    job: &'a CheckJob,
    options: Options,
}

impl Task for CheckTask<'_> {
    type Outcome = Verdict;

    fn work_bytes(&self, _: &OutputPlan) -> u64 {
        BUFFER_BYTES
    }

    fn execute(&self, context: &Context<'_>) -> Result<Verdict> {
        let Checked { mut verdict, picture } =
            self.compare(context).map_err(|fault| error_in(&self.job.file, fault))?;
        if let Some(picture) = picture {
            picture.write_outputs(self.job.save_colormap.as_deref(), &mut verdict, context)?;
        }
        Ok(Verdict { file: self.job.file.display().to_string(), ..verdict })
    }
}

impl CheckTask<'_> {
    fn compare(&self, context: &Context<'_>) -> Result<Checked, Unreadable> {
        let job = self.job;
        let input = match &job.bytes {
            Some(bytes) => Input::of_bytes(bytes.clone()),
            None => Input::open(&job.file)?,
        };
        let reserve = |bytes| context.memory.cover(BUFFER_BYTES + bytes);
        if !context.plan.outputs.is_empty() && !check::is_picture(&input)? {
            malformed!("--save-colormap and --diff are for pictures, and this is none; drop them");
        }
        let allowance = &Allowance::new(&reserve, context.progress);
        check::check(&Checker {
            source: &input,
            file_name: FileName(&job.file.file_name().unwrap_or_default().to_string_lossy()),
            options: &self.options,
            strictness: if job.strict { Strictness::Strict } else { Strictness::Lenient },
            allowance,
            commands: context,
        })
    }
}

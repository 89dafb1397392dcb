//! `nimsieve check`: its flags, and the opening of the file. The crate's own [`check`] module does
//! the comparing, and touches no file.

mod own_commands;
mod picture;

use std::path::PathBuf;
use std::slice;

use crate::check::options::{Options, Strictness};
use crate::check::{self, Allowance, Checked, Checker, Verdict};
use crate::error::{Refusal, Result, refuse};
use crate::format::{Format, Product};
use crate::job::files::input::{Input, error_in};
use crate::job::flags::command::Command;
use crate::job::flags::flag::{self, Flag, not_recorded, push, set};
use crate::job::flags::parameter::{Parameter, Takes};
use crate::job::flags::settings::Settings;
use crate::job::options::outputs::{OutputPlan, OutputRequest};
use crate::job::options::view;
use crate::job::requests::any::Job;
use crate::job::requests::check::CheckJob;
use crate::job::results::outcome::Outcome;
use crate::job::runtime::context::Context;
use crate::job::runtime::task::{Request, Task};
use crate::oeis::{Sequence, View};
use crate::read::header::Header;
use crate::read::naming::FileName;
use crate::read::options::{Labels, LayoutOptions, Shape};
use crate::read::{Unreadable, malformed};

/// The memory for the longest row, as text and as cells. More is reserved once the file has been
/// seen.
const BUFFER_BYTES: u64 = 96 << 20;

pub(super) const COMMAND: Command = Command {
    name: "check",
    about: "Say whether pictures, b-files, lists of terms, entries or tables agree with the mathematics",
    examples: "\
Examples:
  nimsieve check b130747.txt
  nimsieve check table.tex grid.npy --as wythoff
  nimsieve check row.txt --as A307296 --row 3
  nimsieve check pairs.md --as wythoff --header _,x,y
  nimsieve check b002491.txt --strict
  nimsieve check a307296.png --save-colormap colors.csv

Exit status: 0 it agrees; 1 it differs; 2 it is not understood, or its reading is in doubt.
A last line 'try: OPTIONS' then says what to add. Several files give the worst status.",
    parameters,
    read,
};

const FLAGS: &[Flag<CheckJob>] = &[
    Flag {
        name: "as",
        takes: Takes::One("NAME"),
        help: "What the file should hold: a sequence, or any game",
        read: |job, value| set(&mut job.subject, value.parse::<Sequence>()?),
        write: not_recorded,
    },
    Flag {
        name: "header",
        takes: Takes::List("NAME,..."),
        help: "Name the columns, such as n,a or _,x,y, in place of any header; _ skips one",
        read: |job, value| push(&mut job.header, value.text()?.to_owned()),
        write: not_recorded,
    },
    Flag {
        name: "list",
        takes: Takes::Nothing,
        help: "Take every number for the next term, however the lines are wrapped",
        read: |job, _| set(&mut job.list, true),
        write: not_recorded,
    },
    Flag {
        name: "labels",
        takes: Takes::One("SIDES"),
        help: "Take the rows for a grid with these labels: none, left, top, bottom, top-left or bottom-left",
        read: |job, value| set(&mut job.labels, value.parse::<Labels>()?),
        write: not_recorded,
    },
    Flag {
        name: "transpose",
        takes: Takes::Nothing,
        help: "The grid has a row for each x, and not for each y",
        read: |job, _| set(&mut job.transpose, true),
        write: not_recorded,
    },
    Flag {
        name: "sparse",
        takes: Takes::Nothing,
        help: "The table leaves rows out on purpose",
        read: |job, _| set(&mut job.sparse, true),
        write: not_recorded,
    },
    Flag {
        name: "strict",
        takes: Takes::Nothing,
        help: "Also fail on a gap, a late start, exchanged axes or a loose b-file",
        read: |job, _| set(&mut job.strict, true),
        write: not_recorded,
    },
    Flag {
        name: "save-colormap",
        takes: Takes::One("FILE.csv"),
        help: "Write a picture's colours, and print the command that redraws it",
        read: |job, value| set(&mut job.save_colormap, value.path().to_owned()),
        write: not_recorded,
    },
    Flag {
        name: "diff",
        takes: Takes::One("FILE.png"),
        help: "Write a copy of a picture with the pixels that differ in red",
        read: |job, value| set(&mut job.diff, value.path().to_owned()),
        write: not_recorded,
    },
];

fn parameters() -> Vec<Parameter> {
    let help = "The files, or - for standard input; a name such as b130747.txt or a307296.png says what it should hold";
    let files = Parameter::new("files", Takes::Arguments("FILE"), help);
    [vec![files], flag::describe(FLAGS, None), view::parameters()].concat()
}

/// Reads the options of `check` into a job that has no file yet. The binary runs a copy of the job
/// for each file.
fn read(settings: &Settings<'_>) -> Result<Job, Refusal> {
    let mut job = CheckJob::new("");
    flag::read(FLAGS, settings, &mut job)?;
    let chosen = view::read(settings)?;
    if let Some(word) = chosen.last_number.and(chosen.view).map(View::word) {
        refuse!(word => "a file holds one {word}; name just that");
    }
    job.view = chosen.view;
    Ok(job.into())
}

impl Request for CheckJob {
    fn name(&self) -> String {
        "check".into()
    }

    fn outputs(&self) -> OutputRequest {
        OutputRequest {
            paths: self.save_colormap.iter().chain(&self.diff).cloned().collect(),
            products: &[Product::Records, Product::Picture],
            text_table: Some(Format::Csv),
            ..OutputRequest::default()
        }
    }

    fn inputs(&self) -> &[PathBuf] {
        if self.bytes.is_some() { &[] } else { slice::from_ref(&self.file) }
    }

    fn to_task(&self, _: &OutputPlan) -> Result<Box<dyn Task + '_>, Refusal> {
        let views = [self.zeros.then_some(View::Places(0)), self.line.map(View::Line), self.view];
        let mut views = views.into_iter().flatten();
        let view = views.next();
        if let Some((first, second)) = view.map(View::word).zip(views.next().map(View::word)) {
            refuse!(first => "--{first} and --{second} are two views; choose one");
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
    let shape = match (shapes.next(), shapes.next()) {
        (Some((first, _)), Some((second, _))) => {
            refuse!(first => "--{first} and --{second} are two layouts; choose one")
        }
        (Some((option, Shape::Columns(_) | Shape::List)), _) if job.transpose => {
            refuse!(option => "--transpose is for a grid, and --{option} is not; drop one")
        }
        (first, _) => first.map(|(_, shape)| shape),
    };
    Ok(LayoutOptions { shape, is_transposed: job.transpose, is_sparse: job.sparse })
}

struct CheckTask<'a> {
    job: &'a CheckJob,
    options: Options,
}

impl Task for CheckTask<'_> {
    fn work_bytes(&self, _: &OutputPlan) -> u64 {
        BUFFER_BYTES
    }

    fn execute(&self, context: &Context<'_>) -> Result<Outcome> {
        let Checked { mut verdict, picture } =
            self.compare(context).map_err(|fault| error_in(&self.job.file, fault))?;
        if let Some(picture) = picture {
            picture.write_outputs(self.job.save_colormap.as_deref(), &mut verdict, context)?;
        }
        Ok(Outcome::Check(Verdict { file: self.job.file.display().to_string(), ..verdict }))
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

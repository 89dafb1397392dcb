//! `nimsieve check` on the files of `tests/corpus`, whose README describes the cases.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::Folder;

fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    let files: Vec<_> = paths.filter(|path| path.extension() == Some(extension.as_ref())).collect();
    assert!(!files.is_empty(), "no .{extension} in {folder}");
    files
}

/// The content with the right number and, if it has a choice, with the wrong one.
fn versions(content: &str) -> Vec<String> {
    let Some((before, rest)) = content.split_once('‹') else { return vec![content.into()] };
    let (choice, after) = rest.split_once('›').unwrap();
    choice.split('|').map(|number| format!("{before}{number}{after}")).collect()
}

#[test]
fn each_case_has_its_status() {
    let mut misjudged = Vec::new();
    for path in files_in("tests/corpus", "txt") {
        let cases = format!("\n{}", fs::read_to_string(path).unwrap());
        for case in cases.split("\n=== ").skip(1) {
            let parts: Vec<_> = case.splitn(4, '\n').collect();
            let [title, command, statuses, content] = parts[..] else { panic!("{case}") };
            let arguments = command.strip_prefix("$ ").unwrap();
            let (advice, statuses) = match statuses.strip_prefix("try: ") {
                Some(rest) => rest.split_once(", then ").map(|(a, b)| (Some(a), b)).unwrap(),
                None => (None, statuses),
            };
            let due: Vec<_> = statuses.split(' ').collect();
            let versions = versions(content);
            assert_eq!(due.len(), versions.len(), "{title}");

            for (version, status) in versions.iter().zip(due) {
                let folder = Folder::new();
                folder.write(
                    arguments.split(' ').next().unwrap(),
                    version.trim_end_matches('\n').to_owned() + "\n",
                );
                let first = folder.run(&format!("check {arguments}"));
                let advised =
                    first.advice().map(|it| folder.run(&format!("check {arguments} {it}")));
                let run = advised.as_ref().unwrap_or(&first);
                if first.advice() != advice || run.status != status.parse().ok() {
                    misjudged.push(format!("{title}: not {status}\n{}{}", first.err, run.out));
                }
            }
        }
    }
    assert!(misjudged.is_empty(), "{}", misjudged.join("\n"));
}

#[test]
fn each_array_has_its_status() {
    for path in files_in("tests/corpus/arrays", "npy") {
        let run = Folder::new().run(&format!("check '{}'", path.display()));
        if path.to_string_lossy().ends_with(".right.npy") {
            run.says(0, &["agrees"]);
        } else {
            run.says(1, &["1 number wrong"]);
        }
    }
}

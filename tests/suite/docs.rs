//! The docs' examples. A `sh` block must succeed. In a `console` block, the lines after a `$`
//! command must be among what it prints, and its status must be 0 unless a last line such as
//! `[status 1]` says otherwise. A `bash` block is too slow to run, or needs other tools.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::Folder;

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let docs = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    docs.chain([root.join("README.md")]).collect()
}

#[test]
fn the_examples_run() {
    let mut examples = 0;
    for page in pages() {
        let folder = Folder::new();
        let text = fs::read_to_string(&page).unwrap();
        for (kind, block) in
            text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
        {
            match kind {
                "sh" => folder.shell(block).says(0, &[]),
                "console" => {
                    for example in block.split("$ ").skip(1) {
                        let (command, shown) = example.split_once('\n').unwrap();
                        let (shown, status) = shown.split_once("[status ").unwrap_or((shown, "0"));
                        let status = status[..1].parse().unwrap();
                        folder.shell(command).says(status, &shown.lines().collect::<Vec<_>>());
                    }
                }
                "toml" => folder.write("jobs.toml", block),
                _ => continue,
            }
            examples += 1;
        }
        // A picture in `docs` is one that the page's examples draw.
        let pictures = text.split("<img src=\"").skip(1).filter_map(|rest| rest.split('"').next());
        for name in pictures.filter(|name| !name.contains("out/")) {
            let committed = fs::read(page.with_file_name(name)).unwrap();
            assert!(committed == folder.bytes(name), "{name} is stale; draw it again");
        }
    }
    assert!(examples > 15, "only {examples} examples were found");
}

#[test]
fn the_links_lead_somewhere() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.starts_with("http")) {
            assert!(page.with_file_name(target).exists(), "{target} in {}", page.display());
        }
    }
}

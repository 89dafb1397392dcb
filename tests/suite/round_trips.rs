//! Whatever nimsieve writes as a table or a bare heatmap, `check` accepts.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::Folder;

fn one_of(choices: &'static [&'static str]) -> impl Strategy<Value = &'static str> {
    proptest::sample::select(choices)
}

/// A command, its output, and the options of the check.
fn writing() -> impl Strategy<Value = (String, &'static str, String)> {
    let game = || (0..7u32, 1..7u32).prop_map(|(a, b)| format!("'1,0 0,1 {a},{b}'"));
    let any_game =
        || prop_oneof![game(), one_of(&["5,69", "'2,0 0,3'", "'1,1 1,2'"]).prop_map(String::from)];
    let window = || {
        prop_oneof![
            (1..40u32, 1..40u32).prop_map(|(w, h)| format!("--size {w}x{h}")),
            (0..60u32, 0..60u32, 0..9u32).prop_map(|(x, y, more)| format!(
                "--window {x}..{},{y}..{}",
                x + more,
                y + 5
            ))
        ]
    };
    let looks = one_of(&[
        "",
        "--scale 4",
        "--vmax 2",
        "--vmin 9 --colormap gray",
        "--transpose --origin bottom-right",
        "--colormap magma --scale 3",
    ]);
    let turns = one_of(&[
        "",
        "--transpose",
        "--origin bottom-left",
        "--origin top-right",
        "--origin bottom-right --transpose",
    ]);
    let names = || one_of(&["nonzeros.csv", "a.txt"]);
    let sequence = prop_oneof![
        any_game(),
        one_of(&["A130747", "A002491", "A028920", "A082447", "A002251", "A047708"])
            .prop_map(String::from)
    ];
    let columns = one_of(&[
        "",
        "--columns r,k",
        "--columns k,f",
        "--samples 30",
        "--samples 500 --columns f,k",
    ]);
    prop_oneof![
        (any_game(), window(), one_of(&["g.csv", "g.npy"])).prop_map(|(game, cells, name)| (
            format!("grid {game} {cells}"),
            name,
            format!("--as {game}")
        )),
        (any_game(), window(), turns, one_of(&["g.txt", "g.tex"])).prop_map(
            |(game, cells, turn, name)| (
                format!("grid {game} {cells} {turn}"),
                name,
                format!("--as {game}")
            )
        ),
        (any_game(), window(), looks).prop_map(|(game, cells, look)| (
            format!("grid {game} {cells} {look}"),
            "g.png",
            String::new()
        )),
        (sequence, 1..99u32, 1..200u32, names()).prop_map(|(name, from, terms, file)| (
            format!("seq {name} --from {from} --terms {terms}"),
            file,
            format!("--as {name}")
        )),
        (any_game(), one_of(&["--row 4", "--column 9", "--diagonal"]), names()).prop_map(
            |(game, line, file)| (
                format!("seq {game} {line} --terms 50"),
                file,
                format!("--as {game} {line}")
            )
        ),
        (game(), 0..3u32, 9..99u32, names()).prop_map(|(game, value, to, file)| (
            format!("zeros {game} --value {value} --to {to}"),
            file,
            format!("--as {game} --zeros --value {value}")
        )),
        (1..120u32, prop_oneof![1..30u32, 1..9999u32], columns).prop_map(
            |(terms, more, columns)| (
                format!("pi --terms {terms} --to {} {columns}", terms + more),
                "p.csv",
                String::new()
            )
        ),
        (game(), 0..3u32, 1..99u32).prop_map(|(game, value, to)| (
            format!("zeros {game} --value {value} --to {to} --pairs"),
            "p.csv",
            format!("--as {game}")
        )),
        (0..500u32, 0..30u32, one_of(&["", "--play"])).prop_map(|(first, more, play)| (
            format!("board {first}..{} {play}", first + more),
            "b.csv",
            String::new()
        )),
        any::<[u16; 3]>().prop_map(|[p, q, r]| (
            format!("pi --at 1{p} 1{q} 1{r}"),
            "p.csv",
            String::new()
        )),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 350, rng_seed: RngSeed::Fixed(130_747), failure_persistence: None, max_shrink_iters: 50, ..Config::default() })]

    #[test]
    fn what_is_written_is_accepted((line, name, options) in writing()) {
        let folder = Folder::new();
        folder.ok(&format!("{line} -o {name}"));
        let run = folder.run(&format!("check {name} {options}"));
        prop_assert!(run.status == Some(0) && run.out.starts_with("agrees"), "{}{}", run.out, run.err);
    }
}

proptest! {
    #![proptest_config(Config { cases: 75, rng_seed: RngSeed::Fixed(2_491), failure_persistence: None, max_shrink_iters: 50, ..Config::default() })]

    #[test]
    fn what_is_written_never_differs_under_any_name(
        (line, name, options) in writing(),
        stem in one_of(&["data", "wide-maharaja", "my wythoff table", "pi", "not nim (1)"]),
    ) {
        let folder = Folder::new();
        let name = format!("'{stem}.{}'", name.split_once('.').unwrap().1);
        folder.ok(&format!("{line} -o {name}"));
        // Neither the subject nor its view need be given.
        let subject = options.split(" --").next().unwrap();
        for run in [folder.run(&format!("check {name}")), folder.run_as_advised(&format!("check {name} {subject}"))] {
            prop_assert!(matches!(run.status, Some(0 | 2)), "{}{}", run.out, run.err);
        }
    }
}

#[test]
fn an_array_of_one_row_or_column_is_accepted() {
    let folder = Folder::new();
    for window in ["0..2,0..0", "16..17,49..49", "22..22,27..29", "18..18,58..58"] {
        folder.ok(&format!("grid A307298 --window {window} -o A307298.npy"));
        folder.run("check A307298.npy").says(0, &["the grid of A307298"]);
    }
}

//! Flavius's sieve in `pi`, in `seq --passes` and in `check`.

use std::f64::consts::PI;

use crate::support::Folder;

/// The survivors up to a number, by removing the others.
fn survivors(last: u64) -> Vec<u64> {
    let mut left: Vec<_> = (1..=last).collect();
    let mut step = 2;
    while step <= left.len() {
        left = (1..).zip(left).filter(|(rank, _)| rank % step != 0).map(|(_, n)| n).collect();
        step += 1;
    }
    left
}

#[test]
fn the_table_holds_the_survivors_and_their_ratios() {
    let due = survivors(800_000);
    let line = format!("pi --sieve flavius --terms {} --columns k,f,ratio,error,r -o -", due.len());
    let table = Folder::new().ok(&line);
    assert_eq!(table.lines().count(), due.len() + 1);
    for (row, (k, survivor)) in table.lines().skip(1).zip((1..).zip(due)) {
        let (k, f) = (f64::from(k), survivor as f64);
        let ratio = 4.0 * f / (k * k);
        let cells = [
            (k, 0.0),
            (f, 0.0),
            (ratio, 1e-14),
            (ratio - PI, 1e-7),
            ((f - PI * k * k / 4.0) / k, 1e-9),
        ];
        for (cell, (due, tolerance)) in row.split(',').zip(cells) {
            assert!((cell.parse::<f64>().unwrap() - due).abs() <= tolerance, "{row}");
        }
    }
    // 4 F(10^12) is 3141592653589109669478916.
    Folder::new()
        .run("pi --sieve Flavius --at 1e12")
        .says(0, &["3.1415926535891096694", "-6.835690e-13"]);
}

/// The measured figures are from an independent program, and are good to about 0.005.
#[test]
fn the_decades_are_the_known_ones_and_near_the_law() {
    let report = Folder::new().json("pi --sieve flavius --residual", 0);
    assert_eq!(report["sieve"], "flavius");
    for (decade, mean, variance) in [(3, -0.030, 0.362), (4, -0.018, 0.483), (5, -0.005, 0.604)] {
        let number = |key: &str| report["decades"][decade][key].as_f64().unwrap();
        assert!(
            (number("mean") - mean).abs() < 0.01 && (number("variance") - variance).abs() < 0.01
        );
        // The mean of ln k over a decade is 0.744 less than at its end.
        let law = PI / 4.0 * (((decade + 1) as f64 * 10f64.ln() - 0.744) / 15.0 - 0.103);
        assert!((number("predicted_variance") - law).abs() < 0.001);
    }
    let line = "pi --sieve flavius --terms 1000 --to 1e5 --samples 50";
    Folder::new()
        .run(line)
        .says(0, &["(F(k) - Pi k^2/4)/k", "heuristic Pi ln(k)/60 - 0.081", "0.1206"]);
}

#[test]
fn no_panel_speaks_of_the_other_sieve() {
    let panels = "ratio,error,residual,variance,histogram";
    let line =
        format!("pi --sieve flavius --terms 2000 --records --panel {panels} -o - --format svg");
    let svg = Folder::new().ok(&line);
    assert!(svg.contains("A000960") && svg.contains(">F<") && svg.contains("/60"));
    assert!(["Mancala", "A002491", ">f<", "1/π"].iter().all(|other| !svg.contains(other)));
}

#[test]
fn the_passes_remove_numbers() {
    assert_eq!(
        Folder::new().ok("seq A000960 --terms 15 --passes 4"),
        "1 _ 3 _ 5 _ 7 _ 9 _ 11 _ 13 _ 15\n\
         1 _ 3 _ _ _ 7 _ 9 _  _ _ 13 _ 15\n\
         1 _ 3 _ _ _ 7 _ _ _  _ _ 13 _ 15\n\
         1 _ 3 _ _ _ 7 _ _ _  _ _ 13 _  _\n"
    );
}

#[test]
fn check_tells_the_two_sieves_apart() {
    let folder = Folder::new();
    folder
        .ok("pi --sieve flavius --terms 500 --columns k,f,ratio,error,r -o pi.csv -o flavius.csv");
    folder.run("check pi.csv --as A000960").says(0, &["agrees with A000960"]);
    folder.run("check flavius.csv").says(0, &["agrees with A000960"]);
    folder.run("check pi.csv").advises("--as A000960", "A002491");
    folder.ok("pi --terms 500 -o mancala.csv");
    folder.run("check mancala.csv --as A000960").says(1, &["use --as A002491"]);
    folder.write("pi.csv", folder.text("pi.csv").replace("3.160000", "3.160001"));
    folder.run("check pi.csv --as A000960").says(1, &["1 number wrong"]);

    // The residual of k = 10 is 7.9 - 5 pi/2.
    for (r, status) in
        [("0.04601836602551690384339154180124", 0), ("0.04601836602551690384339154180129", 1)]
    {
        folder.write("long.csv", format!("k,f,r\n10,79,{r}\n"));
        folder.run("check long.csv --as A000960").says(status, &[]);
    }
}

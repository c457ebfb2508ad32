//! The report against `stats`, and against itself.

use crate::plain;

use crate::common::Folder;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// The rows below the header. There must be some, or a loop over them would check nothing.
fn cells(csv: &str) -> Vec<Vec<String>> {
    let rows: Vec<_> =
        csv.lines().skip(1).map(|row| row.split(',').map(String::from).collect()).collect();
    assert!(!rows.is_empty(), "no rows in: {csv}");
    rows
}

fn files(folder: &Path) -> BTreeMap<String, String> {
    let paths = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    paths
        .filter(|it| !it.ends_with(".flipzuma-report"))
        .map(|it| {
            (it.file_name().unwrap().to_str().unwrap().into(), fs::read_to_string(&it).unwrap())
        })
        .collect()
}

/// The sum of the last cell of the rows that `wanted` accepts, as text.
fn total(rows: &[Vec<String>], wanted: impl Fn(&[String]) -> bool) -> String {
    rows.iter()
        .filter(|row| wanted(row))
        .map(|row| row.last().unwrap().parse::<u128>().unwrap())
        .sum::<u128>()
        .to_string()
}

#[test]
fn its_figures_are_those_of_stats() {
    let folder = Folder::empty();
    folder.run("analyze --max-board 12 --max-len 30").exits(0);
    let report = files(&folder.path().join("reports/zuma-12x5-flip-30"));
    let [zuma, flip] = ["zuma", "flip"]
        .map(|game| cells(&folder.run(&format!("stats {game} --format csv")).exits(0).stdout));
    let data = |name: &str| cells(&report[name]);
    for row in data("zuma-win-share.csv") {
        assert_eq!(row[2], total(&zuma, |it| it[..2] == row[..2] && it[2] != "-1"));
        assert_eq!(row[3], total(&zuma, |it| it[..2] == row[..2]));
    }
    for row in data("zuma-steps-by-length.csv") {
        assert_eq!(row[2], total(&zuma, |it| it[0] == row[0] && it[2] == row[1]));
    }
    for row in data("zuma-steps.csv") {
        assert_eq!(row[1], total(&zuma, |it| it[2] == row[0]));
    }
    let sum = |name, column: usize| {
        data(name).iter().map(|row| row[column].parse::<u128>().unwrap()).sum::<u128>().to_string()
    };
    assert_eq!(sum("zuma-colours.csv", 2), total(&zuma, |it| it[1] == "5" && it[2] != "-1"));
    assert_eq!(sum("zuma-colours.csv", 3), total(&zuma, |it| it[1] == "5"));
    for row in data("flip-win-share.csv") {
        assert_eq!(row[2], total(&flip, |it| it[..3] == ["normal", &row[0], "true"]));
        assert_eq!(row[3], total(&flip, |it| it[..3] == ["misere", &row[0], "true"]));
    }
    for row in data("flip-steps.csv") {
        assert_eq!(row[3], total(&flip, |it| it[..4] == [&row[0], "30", &row[1], &row[2]]));
    }
    assert_eq!(
        data("flip-grundy-values.csv")[0],
        ["0".into(), total(&flip, |it| it[..3] == ["normal", "30", "false"])]
    );
    assert_eq!(sum("flip-grundy-values.csv", 1), (1 << 30).to_string());
    let opening = report["README.md"].lines().nth(2).unwrap().replace(',', "");
    assert!(
        opening.contains(&total(&zuma, |_| true))
            && opening.contains(&total(&zuma, |it| it[2] != "-1")),
        "{opening}"
    );

    let solvers: Vec<_> = report
        .keys()
        .filter(|name| name.starts_with("flip-nodes") && name.ends_with(".csv"))
        .collect();
    assert_eq!(solvers.len(), 4);
    for name in solvers {
        assert!(
            data(name).iter().all(|row| row[1].parse::<u128>().unwrap() <= row[2].parse().unwrap()),
            "{name}"
        );
    }
    let records: Vec<_> = report
        .keys()
        .filter(|name| name.starts_with("zuma-record") && name.ends_with(".csv"))
        .collect();
    assert!(records.len() >= 7);
    for line in records.into_iter().map(|name| data(name)) {
        assert_eq!(
            plain::Zuma::default().steps(line[0][3].as_bytes(), line[0][4].as_bytes()),
            Some(line.len() - 1)
        );
        assert!(line.len() >= 2);
        for step in line.windows(2) {
            assert_eq!(
                plain::insert(
                    step[0][3].as_bytes(),
                    step[1][2].parse().unwrap(),
                    step[1][1].as_bytes()[0]
                ),
                step[1][3].as_bytes()
            );
        }
    }
}

#[test]
fn it_is_whole_and_repeatable_at_any_limits() {
    for limits in [
        "--max-board 1 --max-hand 1 --max-len 1",
        "--max-board 2 --max-hand 1 --max-len 2",
        "--max-board 3 --max-hand 7 --max-len 9",
        "--max-board 9 --max-len 20",
    ] {
        let folder = Folder::empty();
        folder.run(&format!("analyze {limits} --out first --threads 1")).exits(0);
        folder.run("report --out second --threads 3").exits(0);
        let report = files(&folder.path().join("first"));
        assert!(report == files(&folder.path().join("second")));
        let charts = report.keys().filter(|name| name.ends_with(".svg")).count();
        assert!(charts > 0, "{limits}");
        for (name, contents) in &report {
            assert!(!contents.contains("NaN") && !contents.contains("inf"), "{name}");
            assert!(
                report["README.md"].contains(&format!("]({name})"))
                    || name == "README.md"
                    || name == "report.html",
                "{name}"
            );
        }
        assert_eq!(report["report.html"].matches("<svg role=\"img\" aria-label=").count(), charts);
        assert!(!report["report.html"].contains("src="));
        let anchors: Vec<_> = report["README.md"].split("](#").skip(1).collect();
        assert!(anchors.len() > 10);
        for (anchor, _) in anchors.into_iter().filter_map(|it| it.split_once(')')) {
            assert_eq!(report["report.html"].matches(&format!(" id=\"{anchor}\"")).count(), 1);
        }
    }
}

#[test]
fn the_page_holds_the_prose_and_the_data_unchanged() {
    let folder = Folder::empty();
    folder.run("analyze --max-board 12 --max-len 20 --out out").exits(0);
    let report = files(&folder.path().join("out"));
    let (markdown, page) = (&report["README.md"], &report["report.html"]);

    // A sign that was taken for markup is missing from the words.
    let words: String = page.split('<').filter_map(|it| Some(it.split_once('>')?.1)).collect();
    let words = words.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
    let prose: Vec<_> =
        markdown.lines().filter(|it| !it.is_empty() && !it.contains("](")).collect();
    assert!(prose.iter().any(|line| line.contains('<')));
    for line in prose.into_iter().filter(|line| !line.starts_with("| --")) {
        let line = line.strip_prefix("- ").unwrap_or(line).trim_start_matches('#');
        for piece in line.replace('`', "").split('|') {
            assert!(words.contains(piece.trim()), "{piece}");
        }
    }

    let data: Vec<_> = report.iter().filter(|(name, _)| name.ends_with(".csv")).collect();
    assert!(!data.is_empty());
    for (name, csv) in data {
        let opening = format!("<a download=\"{name}\" href=\"data:text/csv,");
        let url = page.split_once(&opening).unwrap().1.split_once('"').unwrap().0;
        let mut pieces = url.split('%');
        let decoded = pieces.next().unwrap().to_string();
        let decoded = pieces.fold(decoded, |text, piece| {
            let byte = u8::from_str_radix(&piece[..2], 16).unwrap();
            format!("{text}{}{}", char::from(byte), &piece[2..])
        });
        assert_eq!(&decoded, csv, "{name}");
    }
}

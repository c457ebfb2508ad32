//! What a user or a script sees.

use crate::common::{Folder, finish};
use serde_json::Value;
use std::io::{BufRead, BufReader, Write};

#[test]
fn the_handle_can_be_shared_between_threads() {
    let folder = Folder::built("zuma --max-board 10");
    let (tables, position) =
        (folder.tables(), flipzuma::zuma::Position::parse("RRWWRRBBRR", "WB").unwrap());
    let shared = std::sync::Arc::new(tables);
    let answer = std::thread::spawn(move || shared.zuma().answer(&position)).join().unwrap();
    assert_eq!(answer.unwrap().outcome.steps(), Some(2));
}

#[test]
fn answers_have_the_documented_fields() {
    let folder = Folder::built("--max-board 10 --max-len 8");
    for (query, output) in [
        (
            "zuma rrwwrrbbrr WB --format jsonl",
            "{\"board\":\"RRWWRRBBRR\",\"hand\":\"WB\",\"win\":true,\"steps\":2,\"source\":\"table\"}\n",
        ),
        ("zuma WRRBBW,RB --format csv", "board,hand,win,steps,source\nWRRBBW,RB,false,-1,table\n"),
        (
            "zuma BWWWB B --collapse --format csv --line",
            "board,hand,win,steps,source,line\nBB,B,true,1,table,B0\n",
        ),
        (
            "zuma RRYYRRYYRRYY RY --format csv --solver table",
            "board,hand,win,steps,source\nRRYYRRYYRRYY,RY,true,2,table\n",
        ),
        (
            "zuma RRYYRRYYRRYY RYBB --format csv",
            "board,hand,win,steps,source\nRRYYRRYYRRYY,RYBB,true,2,search\n",
        ),
        (
            "flip ++++ --format jsonl",
            "{\"board\":\"++++\",\"win\":true,\"steps\":1,\"grundy\":2,\"source\":\"table\"}\n",
        ),
        (
            "flip --++ --format csv --misere",
            "board,win,steps,grundy,source\n'--++,false,1,,table\n",
        ),
        (
            "flip +++++++++ --format csv --raw",
            "board,win,steps,grundy,source\n+++++++++,false,,0,grundy\n",
        ),
        ("flip --format csv --raw -- --", "board,win,steps,grundy,source\n--,false,0,0,table\n"),
    ] {
        assert_eq!(folder.run(&format!("query {query}")).exits(0).stdout, output);
    }
}

#[test]
fn a_line_is_drawn_with_colour_only_where_it_is_wanted() {
    let (folder, query) = (Folder::empty(), "query zuma WWRRW R --line");
    let plain = folder.run(query).exits(0).says("flipzuma build").stdout;
    for step in ["WW[R]RRW", "WW(RRR)W", "(WWW)"] {
        assert!(plain.contains(step), "{plain}");
    }
    assert!(finish(folder.command(query).env("CLICOLOR_FORCE", "1"), "").stdout.contains('\x1b'));
    assert_eq!(
        finish(folder.command(query).env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1"), "").stdout,
        plain
    );
}

#[test]
fn refusals_name_their_cause() {
    let folder = Folder::empty();
    std::fs::write(folder.path().join("a-file"), "").unwrap();
    let long_row = format!("query flip {} --solver backtrack", "+".repeat(200));
    for (command, status, cause) in [
        ("query zuma RRXB R", 2, "'X'"),
        ("query zuma BWWW B", 2, "--collapse"),
        ("query zuma RR", 2, "no hand"),
        ("query zuma ++++", 2, "query flip"),
        ("query flip RRYY RY", 2, "query zuma"),
        ("query flip --mvoes", 2, "neither an option nor a board"),
        ("query flip ++ --misere --solver grundy", 2, "misère"),
        (&long_row, 2, "work limit"),
        ("query zuma RR R --solver table --tables tables", 3, "flipzuma build zuma"),
        (
            "query zuma RYRYRYRYRYRYRYRYRYRYRYR RY --solver table --tables tables",
            3,
            "`flipzuma build zuma`",
        ),
        (
            "query zuma RYRYRYRYRYRYRYRYRYRYRYRYR RY --solver table --tables tables",
            3,
            "--max-board 22 --max-hand 5",
        ),
        ("export flip --hand-size 2", 2, "--hand-size"),
        ("query zuma --file absent.txt", 2, "absent.txt"),
        ("build zuma --max-board 28", 2, "past the limits"),
        ("build --max-board 26 --max-hand 7", 2, "32 together"),
        ("build flip --max-len 101", 2, "1 to 100"),
        ("build zuma --memory 42M", 2, "largest table that would fit is Zuma 19x5"),
        ("build zuma --memory lots", 2, "K, M or G"),
        ("build flip --tables a-file/tables", 3, "a-file"),
        ("analyze --max-board 3 --max-len 3 --tables small --out a-file/report", 3, "a-file"),
        ("stats zuma --tables tables", 3, "no table"),
        ("verify --tables tables", 3, "no table"),
        ("export zuma --length 9 --tables small", 3, "--max-board 9"),
        ("export zuma --length 9..3", 2, "backwards"),
    ] {
        assert_eq!(folder.run(command).exits(status).says(cause).stdout, "", "{command}");
    }
    assert_eq!(std::fs::read_dir(folder.path().join("tables")).unwrap().count(), 0);
}

#[test]
fn a_file_is_answered_around_its_bad_records_and_compared_with_its_expectations() {
    let folder = Folder::built("zuma --max-board 10");
    let ask = |input| folder.feed("query zuma --file - --format jsonl", input);
    let rows = ask("RR R 1\nRRXB R\nRRYYRRYYRRYY RYBB\nG GG 3\n")
        .exits(2)
        .says("line 2, column 3")
        .says("1 agree, 1 disagree")
        .rows();
    assert_eq!((&rows[0]["expected"], &rows[1]["input_line"]), (&1.into(), &2.into()));
    assert_eq!((&rows[2]["source"], &rows[3]["source"]), (&"search".into(), &"table".into()));
    ask("RRWWRRBBRR,WB,-1\n").exits(1);
    ask("RRWWRRBBRR,WB,2\n").exits(0);
}

#[test]
fn every_answer_that_a_record_states_is_checked() {
    let folder = Folder::empty();
    let ask = |game, input| folder.feed(&format!("query {game} --file -"), input);
    ask("flip", r#"{"board":"++++","win":true,"steps":1,"grundy":2}"#).exits(0).says("1 agree");
    ask("flip", r#"{"board":"++++","win":true,"steps":7}"#).exits(1).says("steps 7 was expected");
    ask("flip", "board,win,grundy\n++++,true,3").exits(1).says("the answer is grundy 2");
    ask("flip", "board,steps\n++++,many").exits(2).says("under `steps`");
    ask("zuma", "board,hand,steps,win\nRR,R,NaN,false").exits(1);
    ask("zuma", "board,hand,steps,win\nRR,R,1,0").exits(1);
    ask("zuma", "board,hand,expected,steps\nRR,R,1,2").exits(1);
    ask("zuma", "board,hand,steps,win\nRRYY,RY,2,1").exits(0);
    ask("zuma", r#"{"board":"RR","hand":"R","line":[]}"#).exits(1);
    ask("flip", "board,expected_steps\n+++++++,1").exits(1);
    for wrong in [
        r#"{"cases":[{"board":"++++","win":true,"steps":7}]}"#,
        r#"board = "++++", win = true, grundy = 7"#,
    ] {
        ask("flip", wrong).exits(1);
    }
    ask("zuma", "{'win': False, 'steps': 1, 'board': 'RR', 'hand': 'R'}").exits(1);
    ask("zuma", r#"{"cases":[{"board":"RR","hand":"R","steps":1,"win":false}]}"#).exits(1);
    // Beside `expected`, `output` is what some solver gave.
    ask("zuma", "board,hand,output,expected\nRR,R,-1,1").exits(0);
    ask("zuma", "RR R 1\nRR R\nRR Y")
        .exits(0)
        .says("2 positions with no expected answer: lines 2, 3");
    assert!(!ask("zuma", "RR R").stderr.contains("expected"));
}

#[test]
fn a_suggested_command_names_the_folder_that_was_read() {
    let folder = Folder::empty();
    let with_variable = |words| finish(folder.command(words).env("FLIPZUMA_TABLES", "far"), "");
    with_variable("stats zuma --tables tables").exits(3).says("build zuma --tables tables`");
    with_variable("stats zuma").exits(3).says("build zuma --tables far`");
    with_variable("info").exits(0).says("build --tables far`");
}

#[cfg(target_os = "linux")]
#[test]
fn a_build_fits_a_limit_on_memory_or_refuses() {
    for (kibibytes, status) in [(200_000, 0), (60_000, 2)] {
        let folder = Folder::empty();
        let script =
            format!("ulimit -v {kibibytes}; exec \"$0\" build zuma --max-board 18 --threads 2");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_flipzuma")]).current_dir(folder.path());
        let done = shell.env_remove("FLIPZUMA_TABLES").output().unwrap();
        assert_eq!(done.status.code(), Some(status), "{}", String::from_utf8_lossy(&done.stderr));
    }
}

#[test]
fn its_own_output_reads_back() {
    let folder = Folder::built("--max-board 6 --max-len 6");
    for (game, input) in
        [("zuma", "RR R\n\"\" R\nRY \"\"\n"), ("flip", "++++\n\"\"\n--++\n++++++++\n")]
    {
        let ask = |format: &str, input: &str| {
            folder.feed(&format!("query {game} --file - --format {format}"), input).exits(0).stdout
        };
        for format in ["csv", "csv --raw", "csv --line --moves", "jsonl --line --moves"] {
            assert_eq!(ask("text", &ask(format, input)), ask("text", input), "{format}");
        }
    }
}

#[test]
fn a_program_that_waits_for_each_answer_gets_it() {
    let folder = Folder::empty();
    for (game, lines) in [
        ("flip", ["+", "++", "{\"board\":\"+\"}"]),
        ("zuma", ["RRX R", "RR R", "{\"board\":\"G\",\"hand\":\"GG\"}"]),
    ] {
        let mut child =
            folder.command(&format!("query {game} --file - --format jsonl")).spawn().unwrap();
        let (mut stdin, mut answers) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        for line in lines {
            writeln!(stdin, "{line}").unwrap();
            assert!(answers.next().unwrap().unwrap().starts_with('{'));
        }
        drop(stdin);
        child.wait().unwrap();
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let folder = Folder::built("zuma --max-board 12");
    let mut child = folder.command("export zuma --all --quiet").spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn limits_pick_a_table_or_a_part_of_one() {
    let (small, both) =
        (Folder::built("zuma --max-board 7 --max-hand 3"), Folder::built("zuma --max-board 9"));
    assert_eq!(
        both.run("stats zuma --max-board 7 --max-hand 3").exits(0).stdout,
        small.run("stats zuma").exits(0).stdout
    );
    both.run("build zuma --max-board 3 --max-hand 7").exits(0);
    assert_eq!(both.run("query zuma G RRRRGG --format jsonl").rows()[0]["source"], "table");
    assert_eq!(both.run("stats zuma --format jsonl").rows().last().unwrap()["length"], 9);
    let limits: Vec<_> = both
        .run("info --format jsonl")
        .exits(0)
        .rows()
        .iter()
        .map(|row| row["limits"].clone())
        .collect();
    assert_eq!(limits, ["9x5", "3x7"]);
}

#[test]
fn every_command_has_examples_and_completions() {
    let folder = Folder::empty();
    let script = folder.run("completions bash").exits(0).stdout;
    for command in [
        "analyze",
        "build",
        "query flip",
        "query zuma",
        "stats",
        "report",
        "audit",
        "info",
        "verify",
        "export",
        "judge",
        "suite",
        "hands",
        "replay flip",
        "replay zuma",
    ] {
        assert!(
            folder
                .run(&format!("{command} --help"))
                .exits(0)
                .stdout
                .contains(&format!("  flipzuma {command}"))
        );
        assert!(script.contains(command.rsplit(' ').next().unwrap()));
    }
}

#[test]
fn other_columns_pass_through_as_text() {
    let folder = Folder::built("zuma --max-board 6");
    let ask = |format: &str, input| {
        folder.feed(&format!("query zuma --file - --keep-columns --format {format}"), input)
    };
    let sheet = "id,board,hand,source\n7,RR,R,\"=a,b\"\n8,RX,R,\n";
    let rows = ask("jsonl", sheet).exits(2).rows();
    assert_eq!(
        [&rows[0]["id"], &rows[0]["source"], &rows[0]["input_source"], &rows[1]["id"]],
        ["7", "table", "=a,b", "8"]
    );
    let csv = ask("csv", sheet).stdout;
    assert!(csv.starts_with("board,hand,win,steps,source,expected,input_line,error,id,input_source\nRR,R,true,1,table,,,,7,\"'=a,b\"\n"), "{csv}");
    let objects =
        "{\"id\":1,\"board\":\"RR\",\"hand\":\"R\"}\n{\"board\":\"G\",\"hand\":\"G\",\"tag\":[2]}";
    assert_eq!(ask("jsonl", objects).rows()[1]["tag"][0], 2);
    ask("csv", objects).exits(0).says("leaves out \"tag\"");
}

#[test]
fn a_document_says_how_many_positions_it_had() {
    let ask = |page| Folder::empty().feed("query flip --file -", page);
    ask("Input: s = \"+++\"\nOutput: [\"+--\",\"--+\"]").exits(0).says("found 1 position");
    ask("Input: s = \"+++\"\nOutput: [\"+--\"]").exits(1).says("the answer is [\"--+\",\"+--\"]");
    ask("i = j + 1").exits(2).says("no position");
}

#[test]
fn a_finished_answer_does_not_wait_for_a_search() {
    let folder = Folder::built("flip --max-len 8");
    // The searches would take hours in all, so a test that waited for them would never end.
    std::fs::write(
        folder.path().join("cases"),
        "++++\n".to_owned() + &("+".repeat(400) + "\n").repeat(500),
    )
    .unwrap();
    let mut child =
        folder.command("query flip --misere --solver classes --file cases").spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let was_running = child.try_wait().unwrap().is_none();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(first.starts_with("++++:") && was_running);
}

#[test]
fn a_closed_pipe_hides_no_known_failure() {
    let folder = Folder::built("--max-board 6 --max-len 6");
    std::fs::write(folder.path().join("wrong"), "RR R 2\n").unwrap();
    std::fs::write(folder.path().join("tables/flip-6.fzt"), "").unwrap();
    for (command, status) in
        [("query zuma --file wrong", 1), ("query zuma RR,R,2", 1), ("verify", 3), ("info", 3)]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(
            folder.command(command).stdout(writer).output().unwrap().status.code(),
            Some(status),
            "{command}"
        );
    }
}

#[cfg(unix)]
#[test]
fn the_data_folder_serves_where_there_are_no_tables() {
    let folder = Folder::empty();
    folder.run("query zuma RR R").exits(0).says("`search` answers");
    let export = "export zuma --length 7 --hand-size 3 --win --sample 1";
    folder.run(export).exits(0).says("building it once");
    assert!(
        !folder.run(export).exits(0).stderr.contains("building")
            && !folder.path().join("tables").exists()
    );
    folder.run("stats zuma --max-board 22").exits(3).says("--max-board 22");
    folder.run("build flip --max-len 9 --user").exits(0);
    let source = |variable: &str| {
        let done = finish(
            folder.command("query flip ++++ --format jsonl").env("FLIPZUMA_TABLES", variable),
            "",
        );
        done.exits(0).rows()[0]["source"].clone()
    };
    assert_eq!([source(""), source("elsewhere")], ["table", "grundy"]);
    folder.run("build zuma --max-board 3").exits(0);
    assert_eq!(source(""), "grundy");
    folder.run("stats flip --tables absent").exits(3).says("absent does not exist");
}

#[test]
fn a_search_that_gives_up_names_the_table_that_would_answer() {
    let folder = Folder::built("flip --max-len 8");
    folder
        .run(&format!("query flip --misere {}", "+".repeat(250)))
        .exits(2)
        .says("build flip --max-misere 250`");
}

#[test]
fn misere_play_gives_steps_while_it_can_and_then_the_winner() {
    let folder = Folder::built("flip --max-len 8 --max-misere 105");
    let twos = ["++++"; 3000].join("-");
    let boards = [7, 40, 102, 104, 111].map(|cells| "+".repeat(cells)).join("\n") + "\n" + &twos;
    let done = folder.feed("query flip --misere --file - --format jsonl", &boards).exits(0);
    let answer =
        |row: &Value| format!("{} {} {}", row["win"], row["steps"].is_u64(), row["source"]);
    assert_eq!(
        done.rows().iter().map(answer).collect::<Vec<_>>(),
        [
            r#"false true "table""#,
            r#"false true "classes""#,
            r#"false false "table""#,
            r#"true false "table""#,
            r#"false false "outcomes""#,
            r#"false false "table""#,
        ]
    );
    let played = format!("query flip --misere --line --format jsonl {}", "+".repeat(104));
    let played = folder.run(&played).exits(0);
    let replayed = folder.feed("replay flip --misere --file - --format jsonl", &played.stdout);
    assert_eq!(played.rows()[0]["line"].as_array().unwrap().len() % 2, 0);
    assert_ne!(replayed.exits(0).rows()[0]["verdict"], "unfinished");
    folder.run("query flip ++ --solver outcomes").exits(2).says("misère");
    folder.run(&format!("query flip --misere {}", "+".repeat(401))).exits(2).says("limit of 400");
}

#[test]
fn a_sound_table_answers_in_place_of_an_unreadable_one() {
    let folder = Folder::built("zuma --max-board 6");
    folder.run("build zuma --max-board 9").exits(0);
    let path = folder.path().join("tables/zuma-9x5.fzt");
    let mut in_a_block = std::fs::read(&path).unwrap();
    in_a_block[14..2000].fill(0);
    for bytes in [in_a_block, Vec::new()] {
        std::fs::write(&path, bytes).unwrap();
        let done = folder
            .run("query zuma RYBBYRYR RYB --format jsonl")
            .exits(0)
            .says("zuma-9x5.fzt is damaged");
        assert_eq!(done.rows()[0]["source"], "table");
    }
    folder.run("query zuma RRYYBBGGW RYBGW").exits(3);
    folder.run("stats zuma").exits(3);
}

#[test]
fn an_option_of_the_other_game_is_refused() {
    let folder = Folder::empty();
    folder.run("build flip --max-len 4 --max-board 3").exits(2).says("--max-board is for Zuma");
    folder.run("audit own-colour --max-len 4").exits(2).says("--max-len is for Flip");
    folder.run("info --threads 1 --quiet").exits(0);
}

#[test]
fn text_fits_a_terminal() {
    let folder = Folder::built("--max-board 12");
    for command in ["info", "stats zuma", "stats flip"] {
        let text = folder.run(command).exits(0).stdout;
        let widths: Vec<usize> = text.lines().map(|line| line.chars().count()).collect();
        assert!((1..40).contains(&widths.len()) && widths.iter().all(|&it| it <= 80), "{text}");
    }
}

//! The HTTP API. The page has its tests in `web/tests`.

use crate::plain;

use crate::common::Folder;
use crate::common::http::{Reply, Served};
use flipzuma::flip::Play;
use flipzuma::{Difficulty, Tablebase};
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

const LIMITS: &str = "--max-board 12 --max-len 30";

fn serve(folder: &Folder) -> Served {
    Served::start(&mut folder.command("serve"))
}

#[track_caller]
fn answered(reply: Reply) -> Value {
    assert_eq!(reply.status, 200, "{}", reply.body);
    serde_json::from_str(&reply.body).unwrap()
}

#[track_caller]
fn refused(reply: Reply, status: u16, words: &str) {
    let error: Value = serde_json::from_str(&reply.body).unwrap();
    assert_eq!(reply.status, status, "{error}");
    assert!(error["error"].as_str().unwrap().contains(words), "{error}");
    assert!(reply.head.contains("cache-control: no-store"));
}

/// It spends the whole budget of a search.
fn hard_search() -> String {
    format!("/api/flip?misere=true&solver=classes&board={}", "+".repeat(400))
}

#[test]
fn answers_are_those_of_the_command_line_with_tables_and_without() {
    for (folder, source) in [(Folder::built(LIMITS), "table"), (Folder::empty(), "search")] {
        let server = serve(&folder);
        let printed = |words| folder.run(&format!("query {words} --format jsonl")).rows().remove(0);
        let zuma = answered(server.get("/api/zuma?board=RRWWRRBBRR&hand=WB&line=true&moves=true"));
        assert_eq!(zuma, printed("zuma RRWWRRBBRR WB --line --moves"));
        assert_eq!(zuma["source"], source);
        let flip = answered(server.get("/api/flip?board=++++-++&misere=true&class=true"));
        assert_eq!(flip, printed("flip ++++-++ --misere --class"));
    }
}

#[test]
fn a_batch_keeps_its_order_with_errors_in_place() {
    let folder = Folder::built(LIMITS);
    let server = serve(&folder);
    let mut batch = vec![json!({"board": "RRYY", "hand": "RY", "id": 7}); 1500];
    let long = "RY".repeat(12);
    batch.extend([
        json!({"board": "RX", "hand": "R"}),
        json!(3),
        json!({"board": long, "hand": "R"}),
    ]);
    let rows = answered(server.post("/api/zuma", &json!(batch).to_string()));
    let rows = rows.as_array().unwrap();
    assert!(rows[..1500].iter().all(|row| row["steps"] == 2 && row["source"] == "table"));
    assert!(rows[1500]["error"].as_str().unwrap().contains('X') && rows[1501]["error"].is_string());
    assert_eq!((&rows[1502]["steps"], &rows[1502]["source"]), (&json!(-1), &json!("search")));

    let rows = answered(server.post("/api/flip?misere=true", r#"["++", {"board": "+"}]"#));
    assert_eq!([&rows[0]["win"], &rows[1]["win"]], [false, true]);
    assert_eq!(answered(server.post("/api/flip", "[]")), json!([]));
}

#[test]
fn a_pasted_line_may_be_code_or_hold_its_answer() {
    let server = serve(&Folder::empty());
    let read = |target| answered(server.get(target));
    assert_eq!(read("/api/flip/position?text=++++%20true"), json!({"board": "++++"}));
    let call = read("/api/zuma/position?text=s.findMinStep(%22WRRBBW%22,%22RB%22)");
    assert_eq!(call, json!({"board": "WRRBBW", "hand": "RB"}));
}

#[test]
fn a_plus_is_a_space_where_the_client_encodes_a_form() {
    let server = serve(&Folder::empty());
    let read = |target| answered(server.get(target));
    assert_eq!(read("/api/flip?board=%2B%2B%2B%2B+")["board"], "++++");
    assert_eq!(read("/api/flip?board=++++-+")["board"], "++++-+");
    assert_eq!(read("/api/flip/position?text=%2B%2B+true")["board"], "++");
    assert_eq!(read("/api/flip/position?text=currentState+%3D+%22--%22")["board"], "--");
    assert_eq!(read("/api/flip/game?board=++++&moves=0+2&at=2")["now"]["board"], "----");
}

#[test]
fn a_case_agrees_only_if_all_that_it_states_is_right() {
    let server = serve(&Folder::empty());
    let cases = "board,win,steps,line\n++++,true,1,1\n++++,true,7,\n++++,true,,0 2\n++++,,,";
    let cases = answered(server.post("/api/flip/cases", cases));
    let agrees: Value = cases.as_array().unwrap().iter().map(|it| it["agrees"].clone()).collect();
    assert_eq!(agrees, json!([true, false, false, null]));
}

#[test]
fn stalled_clients_shut_nobody_out_and_are_dropped() {
    let server = serve(&Folder::empty());
    let mut uploads: Vec<_> = (0..40).map(|_| server.connect()).collect();
    uploads.iter_mut().for_each(|it| _ = it.send("POST", "/api/flip", "content-length: 99", "["));
    let mut half_a_head = TcpStream::connect(&server.address).unwrap();
    half_a_head.write_all(b"GET /api/info HT").unwrap();
    answered(server.post("/api/flip", r#"["++++"]"#));

    // Each reply has 12 MiB, and nobody reads it.
    let large = json!(vec!["+".repeat(500); 45]).to_string();
    let ask_large = || {
        let (mut connection, length) =
            (server.connect(), format!("content-length: {}", large.len()));
        connection.send("POST", "/api/flip?moves=true", &length, &large);
        (connection.status(), connection)
    };
    let unread: Vec<_> = (0..12).map(|_| ask_large()).collect();
    assert_eq!((unread[0].0, unread[11].0), (200, 503));
    answered(server.post("/api/flip", r#"["++++"]"#));

    refused(uploads[0].reply(), 408, "did not arrive");
    half_a_head.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    half_a_head.read_to_end(&mut Vec::new()).unwrap();
    let has_room_again = (0..120).any(|_| {
        std::thread::sleep(Duration::from_millis(500));
        ask_large().0 == 200
    });
    assert!(has_room_again);
}

#[test]
fn refusals_have_their_status_and_cause() {
    let server = serve(&Folder::empty());
    refused(server.get("/api/zuma?board=RR"), 400, "hand");
    refused(server.get("/api/zuma?board=RR&hand=R&lines=true"), 400, "lines");
    refused(server.get("/api/zuma?board=RR&hand=R&solver=guess"), 400, "split-pair");
    refused(server.post("/api/zuma", "{}"), 400, "array");
    refused(server.get("/api/flip?board=++&line=1"), 400, "line");
    refused(server.get("/nowhere"), 404, "openapi");
    refused(server.post("/api/info", ""), 405, "method");
    let mut upload = server.connect();
    refused(upload.send("POST", "/api/zuma", "content-length: 9000000", "").reply(), 413, "8 MiB");
    refused(server.get("/api/zuma?board=RR&hand=R&solver=table"), 422, "no table on this server");
    refused(server.get(&format!("/api/flip/game?board={}", "+".repeat(501))), 422, "500");
    refused(server.post("/api/flip", &json!(vec![""; 100_001]).to_string()), 422, "100000");
    refused(server.post("/api/flip/cases", &"++\n".repeat(10_001)), 422, "10000");
    let wide = json!(vec!["+".repeat(500); 100]).to_string();
    refused(server.post("/api/flip?moves=true", &wide), 422, "16 MiB");
    refused(server.get(&hard_search()), 422, "too much work");
}

#[test]
fn a_damaged_table_is_an_error_that_names_no_path() {
    let folder = Folder::built("zuma --max-board 8");
    std::fs::write(folder.path().join("tables/zuma-8x5.fzt"), "no table").unwrap();
    let server = serve(&folder);
    let batch = server.post("/api/zuma", r#"[{"board": "RR", "hand": "R"}]"#);
    for reply in [server.get("/api/zuma?board=RR&hand=R"), batch] {
        assert!(!reply.body.contains('/'), "{}", reply.body);
        refused(reply, 500, "zuma-8x5.fzt is damaged");
    }
}

#[test]
fn a_full_queue_of_searches_turns_searches_away_and_no_lookup() {
    let folder = Folder::built(LIMITS);
    let server = Served::start(&mut folder.command("serve --threads 1"));
    let (replied, replies) = std::sync::mpsc::channel();
    for _ in 0..40 {
        let (mut connection, replied) = (server.connect(), replied.clone());
        // Those that find a place are still waiting when the test ends.
        std::thread::spawn(move || replied.send(connection.ask("GET", &hard_search(), "")).is_ok());
    }
    drop(replied);
    let busy = replies.iter().find(|reply| reply.status == 503).unwrap();
    assert!(busy.head.contains("retry-after"));
    refused(busy, 503, "busy");
    answered(server.get("/api/zuma?board=RR&hand=R&moves=true"));
    answered(server.post("/api/flip", r#"["++++"]"#));
    answered(server.get("/api/zuma?board=RR&hand=R&solver=search"));
    answered(server.post("/api/flip?misere=true", &json!(["+".repeat(40)]).to_string()));
}

#[test]
fn a_game_values_every_gap_as_the_plain_rules_do() {
    let server = serve(&Folder::empty());
    let game = answered(server.get("/api/zuma/game?board=RRWWRRBBRR&hand=WBR&moves=W2,B0&at=1"));
    assert_eq!(
        (&game["replay"]["first_mistake"], &game["now"]["board"]),
        (&json!(1), &json!("BBRR"))
    );
    assert_eq!(game["frames"].as_array().unwrap().len(), 3);
    let (options, mut solver) = (game["options"].as_array().unwrap(), plain::Zuma::default());
    assert_eq!(options.len(), 2 * 5);
    for option in options {
        let left = if option["colour"] == "B" { b"R" } else { b"B" };
        let steps = solver.steps(option["board"].as_str().unwrap().as_bytes(), left);
        assert_eq!(option["steps"], steps.map_or(-1, |steps| steps as i32 + 1), "{option}");
    }
    let game = answered(server.get("/api/flip/game?board=++++++-++++&moves=0"));
    let run = |start| json!({"start": start, "length": 4, "grundy": 2});
    assert_eq!(game["runs"], json!([run(2), run(7)]));
}

#[test]
fn puzzles_are_won_and_do_not_depend_on_the_tables() {
    let (tables, empty) = (Folder::built(LIMITS), Tablebase::empty());
    let tables = tables.tables();
    for (&difficulty, steps) in Difficulty::ALL.iter().zip([2, 3, 5]) {
        for length in 4..=32 {
            let puzzle = tables.zuma().puzzle(length, difficulty, 1).unwrap();
            assert_eq!(puzzle, empty.zuma().puzzle(length, difficulty, 1).unwrap());
            let found = empty.zuma().answer(&puzzle).unwrap().outcome.steps();
            assert_eq!(puzzle.board.len(), length);
            assert!(found.unwrap().abs_diff(steps) <= usize::from(length < 10), "{puzzle}");
        }
        for (length, play) in [(4, Play::Normal), (4, Play::Misere), (64, Play::Normal)] {
            let puzzle = tables.flip().play(play).puzzle(length, difficulty, 1).unwrap();
            assert_eq!(puzzle, empty.flip().play(play).puzzle(length, difficulty, 1).unwrap());
            assert!(empty.flip().play(play).answer(&puzzle).unwrap().outcome.win());
        }
    }
}

#[test]
fn every_described_route_answers_its_own_example() {
    let folder = Folder::built(LIMITS);
    let server = serve(&folder);
    let description = answered(server.get("/api/openapi.json"));
    let text = |value: &Value| value.as_str().map_or(value.to_string(), String::from);
    for (path, methods) in description["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            let mut target = format!("{}?", path.replace("{file}", "main.js"));
            for parameter in operation["parameters"].as_array().into_iter().flatten() {
                let shared =
                    parameter["$ref"].as_str().and_then(|it| description.pointer(&it[1..]));
                let parameter = shared.unwrap_or(parameter);
                if let Some(example) = parameter.get("example") {
                    target += &format!(
                        "{}={}&",
                        text(&parameter["name"]),
                        text(example).replace(' ', "%20")
                    );
                }
            }
            let content = operation["requestBody"]["content"].as_object();
            let body = content.map(|it| text(&it.values().next().unwrap()["example"]));
            let reply =
                server.connect().ask(&method.to_uppercase(), &target, &body.unwrap_or_default());
            assert!(operation["responses"].get(reply.status.to_string()).is_some(), "{target}");
            assert!(reply.head.contains("content-security-policy: default-src"), "{target}");
            assert!(reply.head.contains("cache-control"), "{target}");
        }
    }
}

#[test]
fn other_origins_are_let_in_only_by_name() {
    let folder = Folder::empty();
    let lets_in = |server: &Served, origin: &str| {
        let reply =
            server.connect().send("GET", "/api/info", &format!("origin: {origin}"), "").reply();
        reply.head.contains("access-control-allow-origin")
    };
    assert!(!lets_in(&serve(&folder), "https://a.example"));
    let server = Served::start(&mut folder.command("serve --allow-origin https://a.example"));
    assert!(lets_in(&server, "https://a.example") && !lets_in(&server, "https://b.example"));
    let server = Served::start(&mut folder.command("serve --allow-origin HTTPS://A.example:443/"));
    assert!(lets_in(&server, "https://a.example"));
    for origin in
        ["a.example", "https://*.a.example", "https://me@a.example", "https://a.example:x"]
    {
        folder
            .run(&format!("serve --listen 127.0.0.1:0 --allow-origin {origin}"))
            .exits(2)
            .says("no origin");
    }
}

#[test]
fn a_kept_reply_is_checked_by_its_tag() {
    let server = Served::start(&mut Folder::empty().command("serve"));
    let get = |header: &str| server.connect().send("GET", "/api/flip?board=++", header, "").reply();
    let head = get("accept: */*").head;
    let tag = head.lines().find_map(|line| line.strip_prefix("etag: ")).unwrap();
    assert!(head.contains("cache-control: no-cache"), "{head}");
    for (known, status) in [
        (format!("{tag}, \"0\""), 304),
        (format!("\"0\",W/{tag}"), 304),
        ("*".into(), 304),
        (format!("\"0{tag}"), 200),
    ] {
        assert_eq!(get(&format!("if-none-match: {known}")).status, status, "{known}");
    }
}

#[test]
fn a_bad_parameter_or_chunk_is_named_in_plain_words() {
    let server = Served::start(&mut Folder::empty().command("serve"));
    refused(
        server.get("/api/zuma/puzzle?length=1e1&difficulty=easy"),
        400,
        "`length` must be a whole number",
    );
    refused(server.get("/api/zuma/puzzle?length=9"), 400, "there is no `difficulty`");
    refused(server.get("/api/flip?board=++&misere=yes"), 400, "`misere` must be true or false");
    refused(server.get("/api/flip/position?text="), 400, "such as ++++");
    let mut connection = server.connect();
    assert_eq!(
        connection.send("POST", "/api/zuma", "transfer-encoding: chunked", "zz\r\n").reply().status,
        400
    );
}

#[test]
fn a_port_in_use_is_named() {
    let folder = Folder::empty();
    let server = serve(&folder);
    folder.run(&format!("serve --listen {}", server.address)).exits(2).says("is in use");
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_it_cleanly_while_requests_are_under_way() {
    let mut server = serve(&Folder::empty());
    let (mut search, mut upload) = (server.connect(), server.connect());
    search.send("GET", &hard_search(), "accept: */*", "");
    upload.send("POST", "/api/zuma", "content-length: 5", "[");
    assert_eq!(server.get("/api/health").status, 204);
    let id = server.process.id().to_string();
    std::process::Command::new("kill").args(["-INT", &id]).status().unwrap();
    assert_eq!(server.process.wait().unwrap().code(), Some(0));
}

//! A load test of `serve` on loopback: `cargo bench --bench load`. The clients share its cores.

#[allow(dead_code)]
#[path = "../tests/common/http.rs"]
mod http;

use http::Served;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

const WINS: usize = 1_000_000;
const BATCH: usize = 100_000;
const ROUNDS: usize = 5;

fn flipzuma(words: &str, tables: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_flipzuma"));
    command.args(words.split(' ')).arg("--quiet").env("FLIPZUMA_TABLES", tables);
    command
}

/// Requests a second, when some clients send these between them.
fn rate(server: &Served, clients: usize, method: &str, requests: &[(String, String)]) -> f64 {
    let started = Instant::now();
    std::thread::scope(|scope| {
        for share in requests.chunks(requests.len().div_ceil(clients)) {
            scope.spawn(move || {
                let mut connection = server.connect();
                for (target, body) in share {
                    assert!(connection.ask(method, target, body).status < 300);
                }
            });
        }
    });
    requests.len() as f64 / started.elapsed().as_secs_f64()
}

/// The medians of two measurements that take turns.
fn side_by_side(mut measure: impl FnMut() -> [f64; 2]) -> [f64; 2] {
    let rounds: Vec<_> = (0..ROUNDS).map(|_| measure()).collect();
    [0, 1].map(|which| {
        let mut values: Vec<f64> = rounds.iter().map(|round| round[which]).collect();
        values.sort_by(f64::total_cmp);
        values[ROUNDS / 2]
    })
}

/// The sorted times of lookups, while 32 clients keep asking for the hardest searches.
fn lookups_under_searches(server: &Served, lookups: &[(String, String)]) -> Vec<Duration> {
    let hard = [
        format!("/api/flip?misere=true&solver=classes&board={}", "+".repeat(400)),
        format!("/api/flip?solver=memo&board={}", "+".repeat(64)),
        format!("/api/flip/game?board={}", "+".repeat(500)),
        "/api/zuma?board=RRYBBWYYWWRRYYWYYWBYYBBYYBGGYYR&hand=WYWRGYRR&moves=true".into(),
    ];
    let ended = &AtomicBool::new(false);
    std::thread::scope(|scope| {
        for target in hard.iter().cycle().take(32) {
            scope.spawn(move || {
                while !ended.load(Ordering::Relaxed) {
                    server.get(target);
                    std::thread::sleep(Duration::from_millis(20));
                }
            });
        }
        let mut connection = server.connect();
        let timed = |(target, _): &(String, String)| {
            std::thread::sleep(Duration::from_millis(2));
            let started = Instant::now();
            assert_eq!(connection.ask("GET", target, "").status, 200);
            started.elapsed()
        };
        let mut times: Vec<Duration> = lookups.iter().take(5000).map(timed).collect();
        ended.store(true, Ordering::Relaxed);
        times.sort();
        times
    })
}

fn main() {
    let folder = &Path::new(env!("CARGO_TARGET_TMPDIR")).join("load");
    assert!(flipzuma("build", folder).status().unwrap().success());
    let export = format!("export zuma --win --sample {WINS} --format csv");
    let sheet = String::from_utf8(flipzuma(&export, folder).output().unwrap().stdout).unwrap();
    let wins: Vec<Vec<&str>> = sheet.lines().skip(1).map(|it| it.split(',').collect()).collect();
    let file = folder.join("wins.txt");
    fs::write(&file, wins.iter().map(|it| it[..2].join(" ") + "\n").collect::<String>()).unwrap();

    let lookup = |it: &Vec<&str>| (format!("/api/zuma?board={}&hand={}", it[0], it[1]), "".into());
    let lookups: Vec<_> = wins[..BATCH].iter().map(lookup).collect();
    let empty = vec![("/api/health".to_owned(), String::new()); BATCH];
    let batch = |wins: &[Vec<&str>]| {
        let object = |it: &Vec<&str>| format!(r#"{{"board":"{}","hand":"{}"}}"#, it[0], it[1]);
        let objects: Vec<String> = wins.iter().map(object).collect();
        ("/api/zuma".to_owned(), format!("[{}]", objects.join(",")))
    };
    let batches: Vec<_> = wins.chunks(BATCH).map(batch).collect();

    let server = &Served::start(&mut flipzuma("serve", folder));
    let [nothing, single] =
        side_by_side(|| [rate(server, 8, "GET", &empty), rate(server, 8, "GET", &lookups)]);
    println!("requests a second: {nothing:.0} to an empty route, {single:.0} lookups");
    let [by_file, by_batch] = side_by_side(|| {
        let (mut query, started) = (flipzuma("query zuma --format csv", folder), Instant::now());
        assert!(query.arg("--file").arg(&file).stdout(Stdio::null()).status().unwrap().success());
        let by_file = WINS as f64 / started.elapsed().as_secs_f64();
        [by_file, rate(server, 2, "POST", &batches) * BATCH as f64]
    });
    println!("positions a second: {by_file:.0} by query --file to CSV, {by_batch:.0} in batches");
    let times = lookups_under_searches(server, &lookups);
    let [median, high, worst] = [50, 99, 100].map(|share| times[(times.len() - 1) * share / 100]);
    println!("lookups beside hard searches: {median:.2?}, {high:.2?} at 99%, {worst:.2?} at worst");
    // Only Linux tells this.
    let status = fs::read_to_string(format!("/proc/{}/status", server.process.id()));
    if let Some(peak) = status.unwrap_or_default().lines().find_map(|it| it.strip_prefix("VmHWM:"))
    {
        println!("the server's peak memory: {}", peak.trim());
    }
}

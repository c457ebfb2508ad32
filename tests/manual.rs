//! The manual's examples give the output that it shows, and its links lead somewhere.

use crate::common::http::Served;
use crate::common::{Folder, finish};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<(PathBuf, String)> {
    let folders = ["", "tables", "docs", "docs/guide", "docs/reference", "docs/internals"];
    let files = folders.iter().flat_map(|it| Path::new(ROOT).join(it).read_dir().unwrap());
    let files = files.map(|file| file.unwrap().path());
    let pages = files.filter(|path| path.extension().is_some_and(|it| it == "md"));
    pages.map(|path| (path.clone(), read(&path))).collect()
}

fn read(page: &Path) -> String {
    std::fs::read_to_string(page).unwrap().replace("\r\n", "\n")
}

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language).filter(|rest| rest.starts_with('\n')))
}

/// `...` stands for any text.
fn matches(shown: &str, printed: &str) -> bool {
    let Some((start, rest)) = shown.split_once("...") else { return shown == printed };
    printed.strip_prefix(start).is_some_and(|printed| {
        (0..=printed.len()).filter_map(|skip| printed.get(skip..)).any(|it| matches(rest, it))
    })
}

/// What a line of the shell prints, on both streams, and whether it succeeds.
fn run(folder: &Folder, line: &str) -> (String, bool) {
    if line.starts_with("curl") {
        let quoted: Vec<&str> = line.split('\'').skip(1).step_by(2).collect();
        let target = quoted[0].strip_prefix("http://127.0.0.1:8488").unwrap();
        let server = Served::start(&mut folder.command("serve"));
        let reply = quoted.get(1).map_or_else(|| server.get(target), |it| server.post(target, it));
        return (reply.body, reply.status == 200);
    }
    let (flipzuma, mut shell) = (folder.command(""), Command::new("sh"));
    let script = format!("flipzuma() {{ \"$0\" \"$@\"; }}; exec 2>&1; {line}");
    shell.arg("-c").arg(script).arg(flipzuma.get_program()).current_dir(folder.path());
    for (name, value) in flipzuma.get_envs() {
        shell.env_remove(name).envs(value.map(|value| (name, value)));
    }
    let done = finish(shell.stdin(Stdio::piped()).stdout(Stdio::piped()), "");
    (done.stdout, done.status == 0)
}

#[test]
#[cfg(unix)]
fn examples_print_what_is_shown() {
    let has_python = Command::new("python3").arg("--version").output().is_ok();
    let (mut ran, mut wrong) = (0, Vec::new());
    for (path, page) in pages().iter().filter(|(_, page)| page.contains("```console")) {
        let builds = blocks(page, "console").any(|block| block.contains("$ flipzuma build"));
        let folder = if builds { Folder::empty() } else { Folder::built("--max-board 16") };
        std::os::unix::fs::symlink(format!("{ROOT}/examples"), folder.path().join("examples"))
            .unwrap();
        for example in blocks(page, "console").flat_map(|block| block.split("\n$ ").skip(1)) {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            if line.ends_with(".py") && !has_python {
                continue;
            }
            let (printed, succeeded) = run(&folder, line);
            ran += 1;
            // An example that shows no output only has to succeed.
            let holds = match shown.trim_end() {
                "" => succeeded,
                shown => shown != "..." && matches(shown, printed.trim_end()),
            };
            wrong.extend((!holds).then(|| format!("{}\n$ {line}\n{printed}", path.display())));
        }
    }
    assert!(ran > 20 && wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn examples_that_take_too_long_to_run_have_real_options() {
    let (folder, pages) = (Folder::empty(), pages());
    let lines = pages.iter().flat_map(|(_, page)| blocks(page, "sh")).flat_map(str::lines);
    let commands: Vec<&str> = lines.filter_map(|line| line.strip_prefix("flipzuma ")).collect();
    for command in &commands {
        let options = command.split(" -- ").flat_map(|it| it.split(['$', '#'])).next().unwrap();
        folder.run(&format!("{options} --help")).exits(0);
    }
    assert!(commands.len() > 5);
}

#[test]
fn links_lead_to_files_and_headings() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|it: char| !it.is_alphanumeric() && it != '-', "")
    };
    let mut broken = Vec::new();
    for (path, page) in pages() {
        let links = page.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let is_it = |line: &str| line.starts_with('#') && anchor(line) == heading;
            if !target.exists() || !(heading.is_empty() || read(&target).lines().any(is_it)) {
                broken.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

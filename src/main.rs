//! The `flipzuma` command.

fn main() -> std::process::ExitCode {
    flipzuma::cli::run()
}

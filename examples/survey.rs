//! Builds a small Zuma table, and then verifies, counts, samples and audits it:
//! `cargo run --release --example survey [FOLDER]`.

use flipzuma::analysis::{Depth, Filter};
use flipzuma::zuma::Rule;
use flipzuma::{Builder, Monitor, Scope, Tablebase};

fn main() -> flipzuma::Result<()> {
    let folder = std::env::args_os().nth(1).unwrap_or("tables".into());
    let (scope, monitor) = (Scope::default().max_board(11).max_hand(4), Monitor::default());
    let name = scope.zuma_table()?;
    Builder::new(&folder).build(name)?;
    let tables = Tablebase::open(&folder)?;

    println!("{name} has the SHA-256 {}", tables.info(name)?.sha256);
    for coverage in tables.verify(name, Depth::Exhaustive, monitor)?.checks {
        println!("{}: {} of {} entries", coverage.check, coverage.checked, coverage.entries);
    }

    let census = tables.zuma_census(scope)?;
    let wins: u128 = census.iter().filter(|row| row.steps.is_some()).map(|row| row.positions).sum();
    println!("{wins} positions can be won");

    let deepest = Filter::default().scope(scope).steps(4..);
    for position in tables.select_zuma(&deepest, monitor)?.sample(3, 488) {
        println!("{} takes all four balls", position?);
    }

    let audit = tables.audit(Rule::CompleteRun, scope, monitor)?;
    println!("{} misses {} of the wins", audit.rule, audit.missed_wins);
    Ok(())
}

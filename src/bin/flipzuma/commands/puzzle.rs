//! `puzzle`.

use crate::args::PuzzleArgs;
use crate::context::Context;
use crate::output::layout::{Layout, OutputRow};
use crate::output::sink::Sink;
use crate::status::{Status, Stop};
use flipzuma::analysis::PuzzleSet;
use flipzuma::input::RecordRow;
use flipzuma::numbers::grouped;
use flipzuma::rows::Detail;

pub fn run(context: &Context, options: &PuzzleArgs) -> Result<Status, Stop> {
    let &PuzzleArgs { game, count, unique, seed, line, raw, ref ranges, ref output } = options;
    let (tables, set) =
        (context.tables_for(&[game], ranges.needed_scope())?, PuzzleSet { count, unique, seed });
    let meter = context.console.meter("grading");
    let puzzles = meter.follow(|monitor| tables.puzzles(game, &ranges.filter(), set, monitor))?;
    let (given, query) = (puzzles.len(), tables.query().play(ranges.play.play()));
    let layout = Layout::new(output.format.into(), game);
    let mut sink = Sink::new(Layout { line, grade: true, guard_formulas: !raw, ..layout });
    for mut puzzle in puzzles {
        puzzle.line = query.detail(Detail::default().line(line)).row(&puzzle.position)?.line;
        sink.push(&OutputRow::new(&RecordRow::answered(puzzle)))?;
    }
    sink.flush()?;
    if given < count {
        let given = grouped(given as u64);
        context.console.note(format_args!(
            "fewer boards were found than are asked for, so these are all {given}"
        ));
    }
    Ok(Status::Done)
}

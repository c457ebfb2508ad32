//! Every match of a filter, as a stream of Arrow batches. The reader's own threads pull them, and
//! need no interpreter's lock.

use crate::errors::OrRaise;
use crate::handle::Handle;
use crate::sampling::Wish;
use crate::task::{Callback, pool};
use arrow_array::builder::BinaryBuilder;
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{
    ArrayRef, BooleanArray, Float64Array, Int32Array, RecordBatch, RecordBatchIterator, StringArray,
};
use arrow_schema::ffi::FFI_ArrowSchema;
use arrow_schema::{ArrowError, SchemaRef};
use flipzuma::analysis::Selection;
use flipzuma::flip::Play;
use flipzuma::rows::{Detail, Row};
use flipzuma::zuma::Position;
use flipzuma::{Game, Grade, Question, Split};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use std::sync::Arc;

#[pyclass(frozen, module = "flipzuma._native")]
pub struct Scan {
    handle: Py<Handle>,
    matches: Selection<Question>,
    shard: (u32, u32),
    play: Play,
    columns: Columns,
}

#[derive(Clone, Copy)]
struct Columns {
    game: Game,
    grade: bool,
    split: Option<Split>,
}

#[pymethods]
impl Scan {
    #[new]
    fn new<'py>(
        handle: Bound<'py, Handle>,
        wish: Wish,
        shard: (u32, u32),
        grade: bool,
        split: Option<Vec<f64>>,
        progress: Callback<'py>,
    ) -> PyResult<Self> {
        let split = split.map(|shares| Split::new(&shares, wish.seed)).transpose().or_raise()?;
        let matches =
            handle.get().study(handle.py(), "selecting", &progress, |tables, monitor| {
                tables.select(wish.game(), &wish.filter()?, monitor)
            })?;
        matches.shard(shard.0, shard.1).or_raise()?;
        let columns = Columns { game: wish.game(), grade, split };
        Ok(Self { handle: handle.unbind(), matches, shard, play: wish.play(), columns })
    }

    fn schema<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        let schema = FFI_ArrowSchema::try_from(&*self.columns.schema()?).map_err(runtime_error)?;
        PyCapsule::new_with_value(py, schema, c"arrow_schema")
    }

    /// Each stream starts from the first match.
    fn stream<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        let (&Self { play, columns, shard: (index, count), .. }, handle) =
            (self, self.handle.get());
        let (tables, pool) = (handle.tables()?, pool(handle.threads)?);
        let mut draws = self.matches.shard(index, count).or_raise()?;
        let detail = Detail::default().grade(columns.grade).split(columns.split);
        let next_batches = move || {
            let query = tables.query().play(play).detail(detail);
            Some(
                match pool
                    .install(|| draws.answer_next(query, usize::MAX, |rows| columns.batch(&rows)))?
                {
                    // Where matches are rare, an empty batch lets the reader hear Ctrl-C.
                    Ok(batches) if batches.is_empty() => vec![columns.batch(&[])],
                    Ok(batches) => batches,
                    Err(error) => vec![Err(ArrowError::ExternalError(error.into()))],
                },
            )
        };
        let reader =
            RecordBatchIterator::new(std::iter::from_fn(next_batches).flatten(), columns.schema()?);
        PyCapsule::new_with_value(
            py,
            FFI_ArrowArrayStream::new(Box::new(reader)),
            c"arrow_array_stream",
        )
    }
}

fn runtime_error(error: ArrowError) -> PyErr {
    PyRuntimeError::new_err(error.to_string())
}

type Column = (&'static str, ArrayRef);

impl Columns {
    fn schema(self) -> PyResult<SchemaRef> {
        Ok(self.batch(&[]).map_err(runtime_error)?.schema())
    }

    fn batch(self, rows: &[Row]) -> Result<RecordBatch, ArrowError> {
        let mut columns =
            if self.game == Game::Zuma { zuma_columns(rows)? } else { flip_columns(rows) };
        if self.grade {
            let grades: Vec<&Grade> = rows.iter().filter_map(|row| row.grade.as_deref()).collect();
            columns.push(("best_moves", numbers(&grades, |it| it.best_moves as i32)));
            if self.game == Game::Zuma {
                columns
                    .push(("solutions", numbers(&grades, |it| it.solutions.unwrap_or(0) as i32)));
            }
            columns.push((
                "chance",
                Arc::new(Float64Array::from_iter_values(grades.iter().map(|it| it.chance))),
            ));
        }
        if self.split.is_some() {
            let sides = rows.iter().map(|row| row.split.map(|it| it.name()));
            columns.push(("split", Arc::new(StringArray::from_iter(sides))));
        }
        RecordBatch::try_from_iter_with_nullable(
            columns.into_iter().map(|(name, values)| (name, values, true)),
        )
    }
}

fn numbers<T>(items: &[T], number: impl Fn(&T) -> i32) -> ArrayRef {
    Arc::new(Int32Array::from(Vec::from_iter(items.iter().map(number))))
}

fn letters(
    positions: &[&Position],
    append: impl Fn(&Position, &mut Vec<u8>),
) -> Result<ArrayRef, ArrowError> {
    let (mut column, mut cell) = (BinaryBuilder::with_capacity(positions.len(), 0), Vec::new());
    for position in positions {
        cell.clear();
        append(position, &mut cell);
        column.append_value(&cell);
    }
    Ok(Arc::new(StringArray::try_from_binary(column.finish())?))
}

fn zuma_columns(rows: &[Row]) -> Result<Vec<Column>, ArrowError> {
    let positions: Vec<&Position> = rows
        .iter()
        .filter_map(|row| if let Question::Zuma(it) = &row.position { Some(it) } else { None })
        .collect();
    Ok(vec![
        ("board", letters(&positions, |it, cell| it.board.append_letters(cell))?),
        ("hand", letters(&positions, |it, cell| it.hand.append_letters(cell))?),
        ("steps", numbers(rows, |row| row.outcome.signed_steps())),
        ("length", numbers(&positions, |it| it.board.len() as i32)),
        ("hand_size", numbers(&positions, |it| it.hand.len() as i32)),
        ("colours", numbers(&positions, |it| it.board.colours() as i32)),
    ])
}

fn flip_columns(rows: &[Row]) -> Vec<Column> {
    let boards: Vec<String> = rows.iter().map(|row| row.position.written().0).collect();
    let values = rows.iter().map(|row| row.grundy.map(|it| i32::from(it.get())));
    vec![
        ("board", Arc::new(StringArray::from_iter_values(&boards))),
        (
            "win",
            Arc::new(BooleanArray::from(Vec::from_iter(rows.iter().map(|row| row.outcome.win())))),
        ),
        ("steps", numbers(rows, |row| row.outcome.signed_steps())),
        ("length", numbers(&boards, |board| board.len() as i32)),
        ("grundy", Arc::new(Int32Array::from_iter(values))),
    ]
}

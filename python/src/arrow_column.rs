//! A column of any library that speaks Arrow's capsule protocol, read as Python's own values.

use arrow_array::cast::AsArray;
use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi};
use arrow_array::ffi_stream::ArrayStreamReader;
use arrow_array::{Array, ArrayRef, downcast_dictionary_array, downcast_integer_array, make_array};
use arrow_schema::DataType;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyDict, PyList};
use std::fmt::Display;

#[pyclass(frozen, module = "flipzuma._native")]
pub struct ArrowColumn(Vec<ArrayRef>);

fn unreadable(cause: impl Display) -> PyErr {
    PyValueError::new_err(format!("the Arrow column cannot be read: {cause}"))
}

#[pymethods]
impl ArrowColumn {
    #[new]
    fn new(column: &Bound<'_, PyAny>) -> PyResult<Self> {
        match column.hasattr("__arrow_c_array__")? {
            true => array_in(column.call_method0("__arrow_c_array__")?.extract()?)
                .map(|it| Self(vec![it])),
            false => chunks_in(column.call_method0("__arrow_c_stream__")?.cast()?).map(Self),
        }
    }

    fn __len__(&self) -> usize {
        self.0.iter().map(|chunk| chunk.len()).sum()
    }

    /// Up to `count` values from `start` on.
    fn piece<'py>(
        &self,
        py: Python<'py>,
        mut start: usize,
        count: usize,
    ) -> PyResult<Bound<'py, PyList>> {
        let piece = PyList::empty(py);
        for chunk in &self.0 {
            for place in (start..chunk.len()).take(count - piece.len()) {
                piece.append(value(py, chunk, place)?)?;
            }
            start = start.saturating_sub(chunk.len());
        }
        Ok(piece)
    }
}

#[allow(unsafe_code)]
fn array_in((schema, array): (Bound<'_, PyCapsule>, Bound<'_, PyCapsule>)) -> PyResult<ArrayRef> {
    let schema = schema.pointer_checked(Some(c"arrow_schema"))?.cast::<FFI_ArrowSchema>();
    let array = array.pointer_checked(Some(c"arrow_array"))?.cast::<FFI_ArrowArray>();
    // SAFETY: the protocol says that capsules of these names hold these structures. The array is
    // moved out of its capsule, and the schema's capsule outlives this call.
    let data = unsafe { from_ffi(FFI_ArrowArray::from_raw(array.as_ptr()), schema.as_ref()) };
    Ok(only_column(make_array(data.map_err(unreadable)?)))
}

#[allow(unsafe_code)]
fn chunks_in(stream: &Bound<'_, PyCapsule>) -> PyResult<Vec<ArrayRef>> {
    let stream = stream.pointer_checked(Some(c"arrow_array_stream"))?.cast();
    // SAFETY: a capsule of this name holds a stream, which is moved out of it.
    let chunks = unsafe { ArrayStreamReader::from_raw(stream.as_ptr()) }.map_err(unreadable)?;
    chunks.map(|chunk| chunk.map(only_column).map_err(unreadable)).collect()
}

/// A table of one column, such as the result of a query, stands for that column.
fn only_column(array: ArrayRef) -> ArrayRef {
    match array.as_struct_opt().filter(|it| it.null_count() == 0).map(|it| it.columns()) {
        Some([only]) => only.clone(),
        _ => array,
    }
}

/// The kinds of value that a board, a hand or a line of moves can be.
fn value<'py>(py: Python<'py>, array: &dyn Array, place: usize) -> PyResult<Bound<'py, PyAny>> {
    let list = |items: ArrayRef| {
        let values = (0..items.len()).map(|place| value(py, &items, place));
        values.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
    };
    match array.data_type() {
        kind if kind.is_null() || array.is_null(place) => Ok(py.None().into_bound(py)),
        DataType::Utf8 => array.as_string::<i32>().value(place).into_bound_py_any(py),
        DataType::LargeUtf8 => array.as_string::<i64>().value(place).into_bound_py_any(py),
        DataType::Utf8View => array.as_string_view().value(place).into_bound_py_any(py),
        DataType::Binary => array.as_binary::<i32>().value(place).into_bound_py_any(py),
        DataType::LargeBinary => array.as_binary::<i64>().value(place).into_bound_py_any(py),
        DataType::BinaryView => array.as_binary_view().value(place).into_bound_py_any(py),
        DataType::List(_) => list(array.as_list::<i32>().value(place)),
        DataType::LargeList(_) => list(array.as_list::<i64>().value(place)),
        DataType::FixedSizeList(..) => list(array.as_fixed_size_list().value(place)),
        DataType::Struct(fields) => {
            let members = PyDict::new(py);
            for (field, column) in fields.iter().zip(array.as_struct().columns()) {
                members.set_item(field.name(), value(py, column, place)?)?;
            }
            Ok(members.into_any())
        }
        DataType::Dictionary(..) => downcast_dictionary_array!(
            array => value(py, array.values(), array.key(place).unwrap_or(0)),
            kind => Err(unreadable(kind))
        ),
        _ => downcast_integer_array!(
            array => array.value(place).into_bound_py_any(py),
            kind => Err(unreadable(format_args!("it holds {kind}, and no text")))
        ),
    }
}

//! A Python file object as the reader's source, and the options that go with one.

use std::io::{self, Cursor, Read};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use reader::Column;

use super::arguments;
use crate::runtime::probing::type_name;
use crate::runtime::{exit_guard, interrupt};
use crate::wording::Audience;

/// A Python `read` method as a source of bytes.
pub struct PySource {
    read: Py<PyAny>,
    /// Text can come back as more bytes than were asked for.
    unread: Cursor<Vec<u8>>,
}

impl PySource {
    pub fn new(read: Py<PyAny>) -> Self {
        Self { read, unread: Cursor::default() }
    }

    fn fetch(&self, py: Python, size: usize) -> PyResult<Vec<u8>> {
        let data = exit_guard::call(self.read.bind(py), (size,))?;
        if let Ok(text) = data.cast::<PyString>() {
            Ok(text.to_string_lossy().into_owned().into_bytes())
        } else if let Ok(bytes) = data.cast::<PyBytes>() {
            Ok(bytes.as_bytes().to_vec())
        } else {
            Err(PyTypeError::new_err(format!(
                "the file's read method returned {}, not bytes or str",
                type_name(&data)?
            )))
        }
    }
}

impl Read for PySource {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64 {
            self.unread = Cursor::new(
                interrupt::attached(|py| self.fetch(py, out.len())).map_err(io::Error::other)?,
            );
        }
        self.unread.read(out)
    }
}

pub fn audience(for_shell: bool) -> Audience {
    if for_shell { Audience::Shell } else { Audience::Python }
}

pub fn chosen_column(column: Option<&Bound<PyAny>>) -> PyResult<Option<Column>> {
    let index =
        |column| arguments::at_least("column", column, 0).map(|it| Column::Index(it as usize));
    column.map(|it| it.extract().map(Column::Name).or_else(|_| index(it))).transpose()
}

//! Clues from plain Python data, and their figures to it.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use sudoku::clues::{Clue, Figure, Ink, Kind, Layer, Point, Value};
use sudoku::grid::Shape;

use super::errors::{board_error, raised};
use crate::runtime::probing::attempt;
use crate::wording::clues::{self, Stated};

/// A kind, cells by their numbers, and a value.
#[derive(FromPyObject)]
pub struct RawClue(PyBackedStr, Vec<usize>, #[pyo3(from_py_with = value)] Value);

/// Whether it lies over the grid's lines, its ink, its points, its size and its text.
pub type RawFigure = (bool, String, Vec<Point>, f32, String);

fn value(value: &Bound<PyAny>) -> PyResult<Value> {
    match value {
        _ if value.is_none() => Ok(Value::Absent),
        _ if value.is_instance_of::<pyo3::types::PyInt>() => value.extract().map(Value::Number),
        _ => match attempt(value.py(), value.extract())? {
            Some(numbers) => Ok(Value::Numbers(numbers)),
            None => value.extract().map(Value::Pairs),
        },
    }
}

/// Raises BoardError for the first that is wrong.
pub fn read(py: Python, stated: Vec<RawClue>, shape: Shape) -> PyResult<Vec<Clue>> {
    let clue = |(index, RawClue(name, cells, value)): (usize, &RawClue)| {
        let kind = Kind::named(name).ok_or_else(|| clues::unknown_kind(index, name))?;
        Clue::new(kind, cells.clone(), value.clone(), shape).map_err(|fault| {
            clues::fault(&Stated { index, kind: name, cells, value }, &fault, shape)
        })
    };
    let checked: Result<_, String> = stated.iter().enumerate().map(clue).collect();
    checked.map_err(|message| raised(board_error(py, &message)))
}

pub fn raw_figure(Figure { layer, ink, points, size, text }: Figure) -> RawFigure {
    let ink = match ink {
        Ink::Text => "ink".into(),
        Ink::Paper => "blank".into(),
        Ink::Black => "black".into(),
        Ink::White => "white".into(),
        Ink::Grey => "grey".into(),
        Ink::Wash(color) => format!("#{color:06x}"),
    };
    (layer == Layer::Badges, ink, points, size, text)
}

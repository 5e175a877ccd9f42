//! Clues as plain figures: strokes with round ends, and text. A dot is a stroke of no length.

use std::collections::{HashMap, HashSet};

use super::{Clue, Value};
use crate::grid::Shape;

/// Across and down from the grid's top left corner, in cells.
pub type Point = (f32, f32);

/// The width of a thin line, in cells.
pub(super) const THIN: f32 = 0.04;
/// How far beyond the edge the first label outside stands, and how much further each other one.
const OUTSIDE: (f32, f32) = (0.45, 0.75);

/// What a figure is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// The theme's colour for text.
    Text,
    /// The theme's background.
    Paper,
    /// The same in every theme.
    Black,
    /// The same in every theme.
    White,
    /// For thin lines that pass under digits.
    Grey,
    /// An RGB colour laid on thinly, so that it suits any theme and digits show through.
    Wash(u32),
}

/// From the bottom up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Layer {
    /// Under the grid's lines.
    Lines,
    /// The same, but hiding the thin lines that end in them. Washes still show.
    Rings,
    /// Over the grid's lines.
    Badges,
}

/// Something to draw.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// How high it lies.
    pub layer: Layer,
    /// Its colour.
    pub ink: Ink,
    /// The corners of a stroke, or the middle of some text.
    pub points: Vec<Point>,
    /// The stroke's width, or the font's size.
    pub size: f32,
    /// Empty for a stroke.
    pub text: String,
}

/// The picture of a puzzle's clues. A method that returns `None` has drawn nothing, since the cells
/// do not lie as it needs.
pub struct Sketch {
    /// In the order of drawing, within each layer.
    pub figures: Vec<Figure>,
    /// What the figures mean, and the clues that have none. They may repeat.
    pub notes: Vec<String>,
    /// The cells of the latest [`Self::lone_line`].
    pub(super) lone_cells: Vec<usize>,
    shape: Shape,
    /// The squares outside the grid that have a label.
    taken: HashSet<(i32, i32)>,
    /// The number of each rule that has a letter.
    lettered: HashMap<String, usize>,
}

impl Sketch {
    pub(super) fn new(shape: Shape) -> Self {
        Self {
            figures: Vec::new(),
            notes: Vec::new(),
            lone_cells: Vec::new(),
            shape,
            taken: HashSet::new(),
            lettered: HashMap::new(),
        }
    }

    pub(super) fn note(&mut self, note: impl Into<String>) -> Option<()> {
        self.notes.push(note.into());
        Some(())
    }

    /// Tells apart marks that look alike but stand for different rules.
    pub(super) fn letter_for(&mut self, rule: &str) -> String {
        let count = self.lettered.len();
        let number = *self.lettered.entry(rule.into()).or_insert(count);
        let letter = char::from(b'a' + (number % 26) as u8);
        if number < 26 { letter.into() } else { format!("{letter}{}", number / 26) }
    }

    pub(super) fn spell_out(&mut self, clue: &Clue) {
        let name =
            |&cell: &usize| format!("r{}c{}", cell / clue.size() + 1, cell % clue.size() + 1);
        let value = match &clue.value {
            Value::Absent => String::new(),
            Value::Number(number) => format!(" {number}"),
            Value::Numbers(numbers) => format!(" {numbers:?}"),
            Value::Pairs(pairs) => format!(" {pairs:?}"),
        };
        let cells: Vec<_> = clue.cells.iter().map(name).collect();
        let name = clue.name();
        self.note(format!("In each {name} clue, {}.", clue.kind.meaning));
        self.note(format!("The {name} clue{value} has the cells {}.", cells.join(" ")));
    }

    pub(super) fn stroke(&mut self, layer: Layer, ink: Ink, points: &[Point], size: f32) {
        self.figures.push(Figure {
            layer,
            ink,
            points: points.to_vec(),
            size,
            text: String::new(),
        });
    }

    /// A circle or a pill with a thin edge.
    pub(super) fn ring(&mut self, layer: Layer, fill: Ink, points: &[Point], size: f32) {
        self.stroke(layer, Ink::Text, points, size);
        self.stroke(layer, fill, points, size - 2.0 * 0.03);
    }

    pub(super) fn text(&mut self, ink: Ink, at: Point, size: f32, text: impl ToString) {
        let text = text.to_string();
        self.figures.push(Figure { layer: Layer::Badges, ink, points: vec![at], size, text });
    }

    /// The corners of an arrowhead that points away from `from`.
    pub(super) fn head(from: Point, tip: Point, length: f32) -> [Point; 3] {
        let back = (from.1 - tip.1).atan2(from.0 - tip.0);
        let barb = |turn: f32| {
            (tip.0 + length * (back + turn).cos(), tip.1 + length * (back + turn).sin())
        };
        [barb(-0.7), tip, barb(0.7)]
    }

    /// A coloured line through some cells, and what it means.
    pub(super) fn line(
        &mut self,
        cells: &[usize],
        color: u32,
        width: f32,
        meaning: impl Into<String>,
    ) -> Option<()> {
        self.stroke(Layer::Lines, Ink::Wash(color), &self.path(cells)?, width);
        self.note(meaning)
    }

    /// As [`Self::line`], for a kind of which two lines do not mean the same as one joined line.
    pub(super) fn lone_line(
        &mut self,
        cells: &[usize],
        color: u32,
        width: f32,
        meaning: &str,
    ) -> Option<()> {
        self.lone_cells = cells.into();
        self.line(cells, color, width, meaning)
    }

    /// A dot between each cell and the next, with its number if that is not the usual one.
    pub(super) fn dots(
        &mut self,
        cells: &[usize],
        [fill, ink]: [Ink; 2],
        number: Option<i32>,
    ) -> Option<()> {
        let borders = cells.windows(2).map(|pair| self.border(pair[0], pair[1]));
        for at in borders.collect::<Option<Vec<_>>>()? {
            self.ring(Layer::Badges, fill, &[at], if number.is_some() { 0.38 } else { 0.27 });
            number.inspect(|number| self.text(ink, at, 0.27, number));
        }
        Some(())
    }

    pub(super) fn middle(&self, cell: usize) -> Point {
        let (row, col) = self.shape.position(cell);
        (col as f32 + 0.5, row as f32 + 0.5)
    }

    pub(super) fn halfway(from: Point, to: Point) -> Point {
        ((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0)
    }

    /// The way from one cell to another, across and down.
    pub(super) fn step(&self, from: usize, to: usize) -> (i32, i32) {
        let (from, to) = (self.shape.position(from), self.shape.position(to));
        (to.1 as i32 - from.1 as i32, to.0 as i32 - from.0 as i32)
    }

    /// The middles of cells, each of which touches the next. A longer leg would seem to hold more.
    pub(super) fn path(&self, cells: &[usize]) -> Option<Vec<Point>> {
        let mut steps = cells.windows(2).map(|pair| self.step(pair[0], pair[1]));
        let touch = steps.all(|(across, down)| across.abs().max(down.abs()) == 1);
        touch.then(|| cells.iter().map(|&cell| self.middle(cell)).collect())
    }

    /// The middle of the side that two cells share.
    pub(super) fn border(&self, cell: usize, other: usize) -> Option<Point> {
        let ((across, down), (x, y)) = (self.step(cell, other), self.middle(cell));
        (across.abs() + down.abs() == 1).then_some((x + across as f32 / 2.0, y + down as f32 / 2.0))
    }

    /// Takes a place for a label before cells that run by `step` from one edge to another.
    pub(super) fn outside(&mut self, cells: &[usize], step: (i32, i32)) -> Option<Point> {
        let ((x, y), size) = (self.step(0, cells[0]), self.shape.size() as i32);
        let square = |steps: i32| (x + steps * step.0, y + steps * step.1);
        let is_inside = |(x, y): (i32, i32)| (0..size).contains(&x) && (0..size).contains(&y);
        let runs = (0..).zip(cells).all(|(steps, &cell)| self.step(0, cell) == square(steps));
        if !runs || is_inside(square(-1)) || is_inside(square(cells.len() as i32)) {
            return None;
        }
        let (x, y) = square(-1);
        // A label gives way along its own line, so that it still points at its cells.
        let depth = (0..).find(|&depth| self.taken.insert(square(-1 - depth)))?;
        let place = |line: i32, step: i32| {
            let nearest = match line {
                -1 => -OUTSIDE.0,
                _ if line == size => size as f32 + OUTSIDE.0,
                _ => line as f32 + 0.5,
            };
            nearest - OUTSIDE.1 * (depth * step) as f32
        };
        Some((place(x, step.0), place(y, step.1)))
    }

    /// The same, before a whole row or column.
    pub(super) fn before_line(&mut self, clue: &Clue) -> Option<Point> {
        let step = clue.is_whole_line().then(|| self.step(clue.cells[0], clue.cells[1]))?;
        self.outside(&clue.cells, step)
    }
}

//! Turning a complete draft into `Variant`'s arguments.

use sudoku::grid::{Grid, Shape};

use super::draft::{Draft, Name};
use crate::cells::to_line;
use crate::error::{PartFault, Place, VariantFault};
use crate::variant_forms::layout::Labels;
use crate::variant_forms::{Position, Value, cages, names};

/// A fault with no place is at the start of its variant.
type Checked<T> = Result<T, (Option<Place>, PartFault)>;

/// What one variant's lines state.
pub struct StatedVariant {
    /// The numbers of its first and last lines.
    pub lines: (u64, u64),
    /// A record of `Variant`'s arguments, or the reason that the lines give none.
    pub arguments: Result<Value, VariantFault>,
}

impl Draft {
    pub fn finish(mut self) -> StatedVariant {
        let (lines, start) = (self.lines, Place { line: self.lines.0, column: 1 });
        let located =
            |(place, fault): (Option<Place>, _)| VariantFault::Part(place.unwrap_or(start), fault);
        if self.cage_map.is_some() && self.totals.is_empty() && self.is_damaged_grid() {
            // Totals without their labels were taken for a damaged grid.
            self.fault = None;
        }
        let arguments =
            self.fault.take().map_or_else(|| self.into_arguments().map_err(located), Err);
        StatedVariant { lines, arguments }
    }

    fn into_arguments(mut self) -> Checked<Value> {
        if !self.is_whole && !self.has_givens() && !self.has_rule_data() {
            return Err((None, PartFault::NoPuzzle));
        }
        // A record or a link states all of its rules, whatever it is called.
        let states_all = self.argument("givens").is_some() && self.has_rule_data();
        let title = std::mem::take(&mut self.title).into_iter().filter(|_| !states_all);
        let names: Vec<_> = self.names.take().into_iter().flatten().chain(title).collect();
        let shape = self.shape().map_err(|fault| (None, fault))?;
        let mut cages = cages::from_zero(&self.cages, shape.unwrap_or(Shape::CLASSIC));
        if !self.is_whole && cages.iter().all(|(_, cells)| cells.len() == 1) && !cages.is_empty() {
            self.place(&std::mem::take(&mut cages), shape.unwrap_or(Shape::CLASSIC))?;
        }
        let size = shape.unwrap_or(Shape::CLASSIC).size();
        let is_outside = |cells: &[Position]| cells.iter().any(|&(row, col)| row.max(col) >= size);
        let outside = cages.iter().position(|(_, cells)| is_outside(cells));
        // Other arguments may show another size.
        if let Some(at) = outside.filter(|_| self.arguments.is_empty()) {
            return Err((Some(self.cages[at].place), PartFault::OffBoard(size)));
        }
        cages.extend(self.mapped_cages()?);
        let cages = cages.into_iter().map(|(total, cells)| Value::cage(total, cells));
        let regions = self.layout.take().map(|it| it.cells.into_iter().map(Value::Text).collect());
        let parts = [
            ("box", shape.filter(|_| self.argument("box").is_none()).map(Value::of_box)),
            ("givens", self.givens.take().map(|grid| Value::Text(to_line(grid.cells())))),
            ("regions", regions),
            ("cages", Some(cages.collect()).filter(has_content)),
        ];
        for (key, value) in parts {
            value.map_or(Ok(()), |value| self.set(key, value))?;
        }
        for Name { word, is_sure, place, source } in names {
            let has = |key| self.argument(key).is_some_and(has_content);
            match names::whole_rule(&word).filter(|_| is_sure) {
                Some(rule) => self.set("rules", Value::List(vec![rule.into()]))?,
                None if names::is_killer(&word) && has("cages") => {}
                None if names::is_jigsaw(&word) && has("regions") => {}
                None if states_all || has("clues") => {}
                None => return Err((Some(place), PartFault::Unread(source))),
            }
        }
        Ok(Value::Record(self.arguments))
    }

    /// The size that its parts show. Givens alone show none, since they may have lost some cells.
    fn shape(&self) -> Result<Option<Shape>, PartFault> {
        let mut shapes = ([&self.layout, &self.cage_map].into_iter().flatten().map(|it| it.shape))
            .chain(cages::size_covered(&self.cages))
            .chain(self.size);
        let (shape, given) = (shapes.next(), self.givens.as_ref().map(Grid::shape));
        match (shape, shapes.chain(given).find(|&other| Some(other) != shape)) {
            (Some(a), Some(b)) => Err(PartFault::Sizes(a.size(), b.size())),
            (None, Some(given)) if given != Shape::CLASSIC && self.arguments.is_empty() => {
                Err(PartFault::Size(given.size()))
            }
            _ => Ok(shape),
        }
    }

    /// Takes lines such as `r1c3=4` for givens.
    fn place(&mut self, digits: &[(usize, Vec<Position>)], shape: Shape) -> Checked<()> {
        let size = shape.size();
        let mut cells = self.givens.as_ref().map_or(vec![0; size * size], |it| it.cells().into());
        for (digit, (row, col)) in digits.iter().map(|(digit, cells)| (*digit, cells[0])) {
            let is_valid = row.max(col) < size && (1..=size).contains(&digit);
            match cells.get_mut(row * size + col).filter(|_| is_valid) {
                Some(cell) if [0, digit as u8].contains(cell) => *cell = digit as u8,
                _ => {
                    return Err((
                        None,
                        PartFault::Placement(format!("r{}c{}={digit}", row + 1, col + 1)),
                    ));
                }
            }
        }
        self.givens = Some(Grid::from_checked(shape, &cells));
        Ok(())
    }

    /// The cages of its map, each with its label's total. A dot is in no cage.
    fn mapped_cages(&self) -> Checked<Vec<(usize, Vec<Position>)>> {
        let place = self.cage_map.as_ref().map(|map| map.place);
        let groups = self.cage_map.as_ref().map(Labels::groups).unwrap_or_default();
        let is_spare = |(label, _): &&(String, _)| groups.iter().all(|(known, _)| known != label);
        if let Some((label, _)) = self.totals.iter().find(is_spare) {
            return Err((place, PartFault::SpareTotal(label.clone())));
        }
        let cage = |(label, cells): (&str, _)| match self
            .totals
            .iter()
            .filter(|(known, _)| known == label)
            .collect::<Vec<_>>()[..]
        {
            [&(_, total)] => Some(Ok((total, cells))),
            [] if label == "." => None,
            [] => Some(Err((place, PartFault::NoTotal(label.into())))),
            _ => Some(Err((place, PartFault::RepeatedTotal(label.into())))),
        };
        groups.into_iter().filter_map(cage).collect()
    }

    /// Gives it an argument, or more rules.
    fn set(&mut self, key: &str, value: Value) -> Checked<()> {
        match (self.arguments.iter_mut().find(|(known, _)| known == key), value) {
            (None, value) => self.arguments.push((key.into(), value)),
            (Some((_, old)), value) if !has_content(old) => *old = value,
            (Some((_, Value::List(old))), Value::List(more)) if key == "rules" => old.extend(more),
            _ => return Err((None, PartFault::Repeated(key.into()))),
        }
        Ok(())
    }
}

fn has_content(value: &Value) -> bool {
    *value != Value::Null && *value != Value::List(Vec::new())
}

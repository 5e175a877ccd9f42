//! Turning a complete entry into `Variant`'s arguments.

use sudoku::grid::{Grid, Shape};

use super::rules::keeps_cages;
use super::{Entry, Rules};
use crate::error::{FormFault, PartFault, Place, ReadError, ReadFault};
use crate::forms::cages::{self, Counted};
use crate::forms::fpuzzles::LeftOut;
use crate::forms::layout::Labels;
use crate::forms::value::{Named, Value};
use crate::words::names::{self, Name};

/// What `Variant` is to be given. It has yet to check them.
#[derive(Debug, PartialEq)]
pub struct Arguments {
    /// They give the size too.
    pub givens: Option<Grid>,
    /// All the rest.
    pub others: Named,
    /// If there is any, the variant stands only if it has one solution, which is the stored one.
    pub left_out: Option<LeftOut>,
}

impl Entry {
    /// With `is_partial`, what can be read of a link will do.
    pub fn into_arguments(self, is_partial: bool) -> Result<Arguments, ReadError> {
        let (start, is_whole) = (self.start, self.is_whole);
        let mut rules = self.rules.map_or_else(Rules::default, |rules| *rules);
        let unread = rules.unread.take().filter(|_| !is_partial);
        let unread = unread.map(|fault| ReadError::new(None, FormFault::Link(fault)));
        if let Some(fault) = rules.fault.take().or(unread) {
            return Err(fault);
        }
        // Totals without their labels pass for a damaged grid.
        let lacks_totals = rules.cage_map.is_some() && rules.totals.is_empty();
        let givens = self.givens.filter(|it| it.is_ok() || !lacks_totals).transpose()?;
        if !is_whole && givens.is_none() && !rules.have_data() {
            return Err(ReadError::new(start, ReadFault::MissingPuzzle));
        }
        let left_out = rules.left_out.take().filter(|_| !is_partial);
        let mut builder = Builder { start, givens, rules };
        builder.build(is_whole)?;
        Ok(Arguments { givens: builder.givens, others: builder.rules.arguments, left_out })
    }
}

struct Builder {
    start: Place,
    givens: Option<Grid>,
    rules: Rules,
}

impl Builder {
    fn build(&mut self, is_whole: bool) -> Result<(), ReadError> {
        // A link, or JSON with givens and rules, states all its rules, whatever it is called.
        let states_all = self.rules.is_all
            && self.givens.is_some()
            && (self.rules.have_data() || self.rules.stated.is_some());
        let stated_shape = self.shape()?;
        let shape = stated_shape.unwrap_or(Shape::CLASSIC);
        let mut cages = self.listed_cages(shape)?;
        if !is_whole && !cages.is_empty() && cages.iter().all(|(_, cells)| cells.len() == 1) {
            self.place(&std::mem::take(&mut cages), shape)?;
        }
        cages.extend(self.mapped_cages()?);
        let cages = cages.into_iter().map(|(total, cells)| Value::cage(total, cells)).collect();
        let layout = self.rules.layout.take().filter(|it| !it.is_boxes() || self.givens.is_none());
        let labels = layout.into_iter().flat_map(|it| it.cells);
        for (key, value) in
            Value::lists([("regions", labels.map(Value::Text).collect()), ("cages", cages)])
        {
            self.set(key, value)?;
        }
        match (&mut self.givens, stated_shape) {
            (Some(givens), Some(shape)) => *givens = Grid::from_checked(shape, givens.cells()),
            (None, Some(shape)) => {
                self.set("box", Value::pair(shape.box_rows(), shape.box_cols()))?
            }
            (_, None) => {}
        }
        if let Some((place, rule)) = self.rules.stated.take()
            && self.rules.awaits_cages
            && self.rules.argument("cages").is_none()
        {
            return Err(ReadError::new(place, PartFault::Unread(rule)));
        }
        let title = std::mem::take(&mut self.rules.title).into_iter().filter(|_| !states_all);
        let mut all_names = self.rules.names.take().into_iter().flatten().chain(title);
        all_names.try_for_each(|name| self.obey(name, states_all))
    }

    /// Adds the rule that a name says all of, or else checks that the rule's data is there.
    fn obey(&mut self, name: Name, states_all: bool) -> Result<(), ReadError> {
        let has = |key| self.rules.argument(key).is_some();
        match names::whole_rule(&name.word).filter(|_| name.is_sure) {
            Some(rule) => self.set("rules", Value::List(vec![rule.into()])),
            None if names::is_killer(&name.word) && has("cages") => Ok(()),
            None if names::is_jigsaw(&name.word) && has("regions") => Ok(()),
            None if states_all || has("clues") => Ok(()),
            None => Err(ReadError::new(name.place, PartFault::Unread(name.source))),
        }
    }

    /// The shape that its parts show. Givens alone show none, since they may have lost some cells.
    fn shape(&self) -> Result<Option<Shape>, ReadError> {
        let Rules { shape, layout, cage_map, cages, arguments, is_all, .. } = &self.rules;
        let maps = [layout, cage_map].into_iter().flatten().map(|it| it.shape);
        let given = self.givens.as_ref().map(Grid::shape);
        let confirmed =
            given.filter(|&it| it == Shape::CLASSIC || *is_all || !arguments.is_empty());
        let mut shapes =
            shape.iter().copied().chain(maps).chain(cages::size_covered(cages)).chain(confirmed);
        let first = shapes.next();
        let other = shapes.chain(given).find(|it| Some(it.size()) != first.map(Shape::size));
        match (first, other) {
            (Some(a), Some(b)) => {
                Err(ReadError::new(self.start, PartFault::Sizes(a.size(), b.size())))
            }
            (None, Some(given)) => Err(ReadError::new(self.start, PartFault::Size(given.size()))),
            _ => Ok(first),
        }
    }

    fn listed_cages(&self, shape: Shape) -> Result<Vec<Counted>, ReadError> {
        let (written, size) = (&self.rules.cages, shape.size());
        let mut readings = cages::readings(written, shape);
        // Other arguments may show another size.
        let is_outside =
            |(_, cells): &Counted| cells.iter().any(|&(row, col)| row.max(col) >= size);
        let outside = readings.last().and_then(|cages| cages.iter().position(is_outside));
        if let Some(at) = outside.filter(|_| self.rules.arguments.is_empty()) {
            return Err(ReadError::new(written[at].place, PartFault::OffBoard { size }));
        }
        if let (Some(givens), 2) = (&self.givens, readings.len()) {
            readings.retain(|cages| keeps_cages(givens, cages));
        }
        let only = readings.pop().filter(|_| readings.is_empty());
        only.ok_or_else(|| ReadError::new(written[0].place, PartFault::UnclearFirstIndex))
    }

    /// Takes lines such as `r1c3=4` for givens.
    fn place(&mut self, digits: &[Counted], shape: Shape) -> Result<(), ReadError> {
        let size = shape.size();
        let mut cells = self.givens.as_ref().map_or(vec![0; size * size], |it| it.cells().into());
        for (digit, (row, col)) in digits.iter().map(|(digit, cells)| (*digit, cells[0])) {
            let is_valid = row.max(col) < size && (1..=size).contains(&digit);
            match cells.get_mut(row * size + col).filter(|_| is_valid) {
                Some(cell) if [0, digit as u8].contains(cell) => *cell = digit as u8,
                _ => {
                    let text = format!("r{}c{}={digit}", row + 1, col + 1);
                    return Err(ReadError::new(self.start, PartFault::Placement(text)));
                }
            }
        }
        self.givens = Some(Grid::from_checked(shape, &cells));
        Ok(())
    }

    /// The cages of its map, each with its label's total. A dot is in no cage.
    fn mapped_cages(&self) -> Result<Vec<Counted>, ReadError> {
        let Rules { cage_map, totals, .. } = &self.rules;
        let error =
            |fault| ReadError::new(cage_map.as_ref().map_or(self.start, |it| it.place), fault);
        let groups = cage_map.as_ref().map(Labels::groups).unwrap_or_default();
        let is_spare = |(label, _): &&(String, _)| groups.iter().all(|(known, _)| known != label);
        if let Some((label, _)) = totals.iter().find(is_spare) {
            return Err(error(PartFault::SpareTotal(label.clone())));
        }
        let cage = |(label, cells): (&str, _)| {
            let mut own = totals.iter().filter(|(known, _)| known == label);
            match (own.next(), own.next()) {
                (Some(&(_, total)), None) => Some(Ok((total, cells))),
                (None, _) if label == "." => None,
                (None, _) => Some(Err(error(PartFault::NoTotal(label.into())))),
                _ => Some(Err(error(PartFault::RepeatedTotal(label.into())))),
            }
        };
        groups.into_iter().filter_map(cage).collect()
    }

    /// Gives it an argument, or more rules.
    fn set(&mut self, key: &'static str, value: Value) -> Result<(), ReadError> {
        match (self.rules.arguments.iter_mut().find(|(known, _)| *known == key), value) {
            (None, value) => self.rules.arguments.push((key, value)),
            (Some((_, Value::List(old))), Value::List(more)) if key == "rules" => old.extend(more),
            _ => return Err(ReadError::new(self.start, PartFault::Repeated(key.into()))),
        }
        Ok(())
    }
}

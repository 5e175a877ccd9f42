//! Turning a complete entry into `Variant`'s arguments.

use itertools::Itertools;
use serde_json::{Value, json};
use sudoku::grid::{Grid, Shape};

use super::rules::keeps_cages;
use super::{Entry, Rules};
use crate::error::{Place, ReadError, ReadFault, RuleFault, StatedRule};
use crate::forms::cages::{self, Counted};
use crate::forms::value::filled;
use crate::forms::{Arguments, Labels};
use crate::words::names::{is_jigsaw, is_killer, whole_rule};

/// A fault with no place is at the start of its variant.
type Checked<T> = Result<T, (Option<Place>, RuleFault)>;

impl Entry {
    /// With `is_partial`, what can be read of a link will do.
    pub fn into_arguments(self, is_partial: bool) -> Result<Arguments, ReadError> {
        let mut rules = self.rules.map_or_else(Rules::default, |rules| *rules);
        // With no map, a few are a script's own, as `N = 9` is.
        if rules.cage_map.is_none() && rules.totals.len() < 4 {
            rules.totals.clear();
        }
        let left_out = rules.left_out.take().filter(|_| !is_partial);
        let unread = left_out.as_ref().and_then(|it| it.unread.clone()).map(RuleFault::Link);
        rules.fault.take().or(unread.map(|it| ReadError::new(None, it))).map_or(Ok(()), Err)?;
        // Totals without their labels pass for a damaged grid.
        let lacks_totals = rules.cage_map.is_some() && rules.totals.is_empty();
        let mut givens = self.givens.filter(|it| it.is_ok() || !lacks_totals).transpose()?;
        if !self.is_whole && givens.is_none() && !rules.have_data() {
            return Err(ReadError::new(self.start, ReadFault::MissingPuzzle));
        }
        let gathered = rules.gather(&mut givens, self.is_whole);
        gathered.map_err(|(place, fault)| ReadError::new(place.unwrap_or(self.start), fault))?;
        Ok(Arguments { givens, others: rules.arguments, left_out })
    }
}

impl Rules {
    /// Moves all that they state into their `arguments`.
    fn gather(&mut self, givens: &mut Option<Grid>, is_whole: bool) -> Checked<()> {
        // A link, or JSON with givens and rules, states all its rules, whatever it is called.
        let states_all = self.is_all && givens.is_some() && self.stated.is_some();
        let shown = self.shown_shape(givens.as_ref()).map_err(|fault| (None, fault))?;
        let shape = shown.unwrap_or_default();
        let mut cages = self.listed_cages(givens.as_ref(), shape)?;
        let may_be_moves = !is_whole || self.stated.is_none() && givens.is_some();
        if may_be_moves && !cages.is_empty() && cages.iter().all(|(_, cells)| cells.len() == 1) {
            let board = givens.take().unwrap_or_else(|| Grid::empty(shape));
            *givens = Some(with_digits(&board, std::mem::take(&mut cages))?);
        }
        cages.extend(self.mapped_cages()?);
        let layout = self.layout.take().filter(|it| !it.is_boxes() || givens.is_none());
        let (labels, cages) = (layout.map(|it| it.cells).into(), json!(cages));
        let sides = shown.filter(|_| givens.is_none()).map(|it| [it.box_rows(), it.box_cols()]);
        for (key, value) in filled([("regions", labels), ("cages", cages), ("box", sides.into())]) {
            self.set(key, value)?;
        }
        givens.iter_mut().for_each(|it| *it = Grid::from_checked(shape, it.cells()));
        let awaited = self.stated.take().filter(|_| self.awaits_cages && !self.has("cages"));
        awaited.map_or(Ok(()), |(place, rule)| Err((Some(place), RuleFault::Unread(rule))))?;
        let names = self.names.take().into_iter().flatten().chain(std::mem::take(&mut self.title));
        for name in names.filter(|it| !states_all || !matches!(it.source, StatedRule::Title(_))) {
            match whole_rule(&name.word).filter(|_| name.is_sure) {
                Some(rule) => self.set("rules", json!([rule]))?,
                None if is_killer(&name.word) && self.has("cages") => {}
                None if is_jigsaw(&name.word) && self.has("regions") => {}
                None if states_all || self.has("clues") => {}
                None => return Err((Some(name.place), RuleFault::Unread(name.source))),
            }
        }
        Ok(())
    }

    /// Givens alone show no shape but 9x9, since they may have lost some cells.
    fn shown_shape(&self, givens: Option<&Grid>) -> Result<Option<Shape>, RuleFault> {
        let given = givens.map(Grid::shape);
        let is_sure =
            |&it: &Shape| it == Shape::CLASSIC || self.is_all || !self.arguments.is_empty();
        let maps = self.layout.iter().chain(&self.cage_map).map(|it| it.shape);
        let mut shapes = self.shape.into_iter().chain(maps).chain(cages::size_covered(&self.cages));
        let first = shapes.next().or(given.filter(is_sure));
        match (first, shapes.chain(given).find(|it| Some(it.size()) != first.map(Shape::size))) {
            (Some(a), Some(b)) => Err(RuleFault::Sizes(a.size(), b.size())),
            (None, Some(given)) => Err(RuleFault::Size(given.size())),
            _ => Ok(first),
        }
    }

    fn listed_cages(&self, givens: Option<&Grid>, shape: Shape) -> Checked<Vec<Counted>> {
        let (mut readings, size) = (cages::readings(&self.cages, shape), shape.size());
        let is_outside = |(_, cells): &Counted| cells.iter().any(|it| it.0.max(it.1) >= size);
        let outside = readings.last().and_then(|cages| cages.iter().position(is_outside));
        // Other arguments may show another size.
        if let Some(at) = outside.filter(|_| self.arguments.is_empty()) {
            return Err((Some(self.cages[at].place), RuleFault::OffBoard { size }));
        } else if let (Some(givens), 2) = (givens, readings.len()) {
            readings.retain(|cages| keeps_cages(givens, cages));
        }
        let only = readings.into_iter().exactly_one();
        only.map_err(|_| (Some(self.cages[0].place), RuleFault::UnclearFirstIndex))
    }

    /// The cages of its map, each with its label's total. A dot is in no cage.
    fn mapped_cages(&self) -> Checked<Vec<Counted>> {
        let place = self.cage_map.as_ref().map(|map| map.place);
        let groups = self.cage_map.as_ref().map(Labels::groups).unwrap_or_default();
        if let Some(spare) = self.totals.iter().find(|it| groups.iter().all(|own| own.0 != it.0)) {
            return Err((place, RuleFault::SpareTotal(spare.0.clone())));
        }
        let total = |label: &str| self.totals.iter().filter(|it| it.0 == label).at_most_one().ok();
        let cage = |(label, cells): (&str, _)| match total(label) {
            Some(Some(&(_, total))) => Some(Ok((total, cells))),
            Some(None) => (label != ".").then(|| Err((place, RuleFault::NoTotal(label.into())))),
            None => Some(Err((place, RuleFault::RepeatedTotal(label.into())))),
        };
        groups.into_iter().filter_map(cage).collect()
    }

    /// Gives it an argument, or more rules.
    fn set(&mut self, key: &'static str, value: Value) -> Checked<()> {
        match (self.arguments.iter_mut().find(|(known, _)| *known == key), value) {
            (None, value) => self.arguments.push((key, value)),
            (Some((_, Value::Array(old))), Value::Array(new)) if key == "rules" => old.extend(new),
            _ => return Err((None, RuleFault::Repeated(key))),
        }
        Ok(())
    }
}

/// Takes lines such as `r1c3=4` for givens.
fn with_digits(board: &Grid, digits: Vec<Counted>) -> Checked<Grid> {
    let (size, mut cells) = (board.shape().size(), board.cells().to_vec());
    for (digit, (row, col)) in digits.into_iter().map(|(digit, cells)| (digit, cells[0])) {
        let fault = || (None, RuleFault::Placement(format!("r{}c{}={digit}", row + 1, col + 1)));
        let is_valid = row.max(col) < size && (1..=size).contains(&digit);
        let is_free = |cell: &&mut u8| is_valid && [0, digit as u8].contains(cell);
        *cells.get_mut(row * size + col).filter(is_free).ok_or_else(fault)? = digit as u8;
    }
    Ok(Grid::from_checked(board.shape(), &cells))
}

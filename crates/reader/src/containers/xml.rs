//! XML and HTML. Attributes are records, tables are tables, and other text is read as loose lines.

use super::field::{Field, PuzzlePicker, labelled};
use super::html_table::HtmlTable;
use super::markup::{Attribute, Markup, Piece, Tag};
use super::table::no_such_column;
use super::{Options, saved_game};
use crate::error::{MAX_DEPTH, MAX_LINE_BYTES, Place, ReadError, ReadFault, StatedRule, Stretch};
use crate::labels::{self, Label};
use crate::loose::{CellRun, Loose};
use crate::span::Text;
use crate::variant_forms::keys::KeyMeaning;
use crate::variant_forms::link;

/// Elements that only style the text around them.
pub const INLINE: [&str; 10] = ["a", "b", "i", "u", "em", "strong", "span", "code", "font", "tt"];
/// Elements that HTML never closes.
const VOID: [&str; 8] = ["br", "hr", "img", "meta", "link", "input", "col", "wbr"];
pub const CELLS: [&str; 4] = ["td", "th", "cell", "c"];
const ROWS: [&str; 3] = ["row", "r", "line"];

struct Element {
    name: String,
    place: Place,
    /// Whether it has held any text, attribute with a grid, or other element.
    has_content: bool,
}

pub struct Xml {
    options: Options,
    markup: Markup,
    open: Vec<Element>,
    /// The text since the last line break or block element.
    text: Option<Text>,
    table: HtmlTable,
    /// With a column to look for: whether it has been met, and the names that have.
    has_met_column: bool,
    other_names: Vec<String>,
}

impl Xml {
    pub fn new(options: Options) -> Self {
        Self {
            options,
            markup: Markup::default(),
            open: Vec::new(),
            text: None,
            table: HtmlTable::default(),
            has_met_column: false,
            other_names: Vec::new(),
        }
    }

    pub fn read(&mut self, place: Place, line: &str, loose: &mut Loose) -> Result<(), ReadError> {
        self.markup.read(place, line).into_iter().try_for_each(|piece| self.take(piece, loose))?;
        let text = self.text.as_ref().map(Text::span).filter(|text| text.len() > MAX_LINE_BYTES);
        let (start, stretch) = match (self.table.overlong_row(), text) {
            (Some(start), _) => (start, Stretch::TableRow),
            (_, Some(text)) => (text.place, Stretch::ElementText),
            _ => return Ok(()),
        };
        Err(ReadError::new(start, ReadFault::TooLong(stretch)))
    }

    pub fn finish(&mut self, loose: &mut Loose) -> Result<(), ReadError> {
        self.markup.finish().into_iter().try_for_each(|piece| self.take(piece, loose))?;
        self.close_from(0, loose)?;
        let (missed, names) =
            (self.options.column.as_ref().filter(|_| !self.has_met_column), &self.other_names);
        missed
            .map_or(Ok(()), |it| Err(ReadError::new(None, no_such_column(it, names, names.len()))))
    }

    fn take(&mut self, (place, piece): (Place, Piece), loose: &mut Loose) -> Result<(), ReadError> {
        match piece {
            Piece::Start(tag) if self.is_inline(&tag) => Ok(()),
            Piece::Start(tag) => self.start(tag, place, loose),
            Piece::End(name) => {
                let opened = self.open.iter().rposition(|element| element.name == name);
                opened.map_or(Ok(()), |depth| self.close_from(depth, loose))
            }
            Piece::Text(text) if self.is_in_cell() => {
                self.table.add_text(place, &text);
                Ok(())
            }
            Piece::Text(text) => self.add_text(place, &text, loose),
        }
    }

    fn start(&mut self, tag: Tag, place: Place, loose: &mut Loose) -> Result<(), ReadError> {
        let Tag { name, attributes, is_empty } = tag;
        let is_cell = CELLS.contains(&&*name);
        if name == "tr" || is_cell {
            // HTML may leave out the end tags of cells and rows.
            let is_sibling = |open: &Element| open.name == name || CELLS.contains(&&*open.name);
            let inner = self.open.iter().rposition(|open| open.name == "table").unwrap_or(0);
            let sibling = self.open[inner..].iter().position(is_sibling);
            sibling.map_or(Ok(()), |at| self.close_from(inner + at, loose))?;
        }
        self.break_line(loose)?;
        self.meet(&name);
        let has_content = self.read_attributes(&name, attributes, place, loose);
        if let Some(parent) = self.open.last_mut() {
            parent.has_content = true;
        }
        if is_cell {
            self.table.start_cell(place, name == "th");
        } else if self.is_in_cell() {
            self.table.add_text(place, "\n");
        }
        if VOID.contains(&&*name) && !self.is_column(&name) {
            return Ok(());
        }
        // Past the limit, the outermost element is forgotten: HTML leaves many unclosed.
        self.open.drain(..(self.open.len() + 1).saturating_sub(MAX_DEPTH));
        self.open.push(Element { name, place, has_content });
        if is_empty { self.close_from(self.open.len() - 1, loose) } else { Ok(()) }
    }

    /// Ends the open elements from a depth inward.
    fn close_from(&mut self, depth: usize, loose: &mut Loose) -> Result<(), ReadError> {
        self.break_line(loose)?;
        for Element { name, place, has_content } in self.open.split_off(depth).into_iter().rev() {
            if CELLS.contains(&&*name) || self.is_in_cell() {
                continue;
            }
            if self.table.has_cells() {
                self.table.end_row(place, &self.options, loose)?;
                self.has_met_column |= self.table.has_begun();
            } else if !has_content && self.holds_puzzle(&name) {
                let nothing = Field::of_grids(String::new(), Vec::new());
                loose.add(labelled(Label::Puzzle, nothing.demand(place, self.options.shape)));
            } else if !ROWS.contains(&&*name) {
                loose.gap();
            }
            if name == "table" {
                self.table = HtmlTable::default();
            }
        }
        Ok(())
    }

    /// Reads a tag's attributes as a record, and returns whether that gave anything.
    fn read_attributes(
        &mut self,
        element: &str,
        attributes: Vec<Attribute>,
        tag: Place,
        loose: &mut Loose,
    ) -> bool {
        let (shape, has_choice, mut fields) =
            (self.options.shape, self.options.column.is_some(), Vec::new());
        let (has_attributes, mut rule) = (!attributes.is_empty(), None);
        let mut has_puzzle = false;
        for Attribute { name, value, place } in attributes {
            self.meet(&name);
            let text = Text::new(&value, place);
            let field = match saved_game::read(&value, place, shape) {
                Some(grid) => Field::of_grids(name, vec![grid]),
                None => Field::of_text(name, text.span(), shape),
            };
            if self.is_column(&field.name)
                || !has_choice && (element, &*field.name) == ("game", "data")
            {
                loose.add(labelled(Label::Puzzle, field.demand(tag, shape)));
                return true;
            }
            has_puzzle |= field.has_good_grid();
            if rule.is_none() && !field.has_good_grid() {
                rule = KeyMeaning::of(&field.name).rule_in(
                    &field.name,
                    text.span(),
                    shape,
                    self.options.added,
                );
            }
            // Styles, paths and links are full of digits, and are no damaged puzzles.
            let is_named = labels::is_puzzle_name(&field.name) || labels::is_puzzle_name(element);
            let is_link = link::has_code(text.span());
            if !has_choice && (is_named || is_link || field.grids.iter().any(Result::is_ok)) {
                fields.push(field);
            }
        }
        let is_clue = has_attributes && KeyMeaning::of(element) == KeyMeaning::Rule;
        let rule = is_clue.then(|| StatedRule::Key(element.into())).or(rule);
        match rule.filter(|_| !has_choice) {
            Some(rule) if has_puzzle => {
                let refusal = Err(ReadError::new(tag, ReadFault::Rule(rule)));
                fields = vec![Field::of_grids("puzzle".into(), vec![refusal])];
            }
            Some(rule) if is_clue || labels::is_puzzle_name(element) => {
                loose.lone_rule(tag, rule);
                return true;
            }
            _ => {}
        }
        let mut found = PuzzlePicker::new(shape).pick(fields, tag);
        if labels::is_solution_name(element) {
            found.iter_mut().for_each(|(label, _)| *label = Label::Solution);
        }
        let has_any = !found.is_empty();
        loose.add(found);
        has_any
    }

    fn add_text(
        &mut self,
        mut place: Place,
        text: &str,
        loose: &mut Loose,
    ) -> Result<(), ReadError> {
        for piece in text.split_inclusive('\n') {
            let line = piece.trim_end_matches('\n');
            self.text.get_or_insert_with(|| Text::new("", place)).push_str(line);
            if line.len() < piece.len() {
                self.break_line(loose)?;
            }
            place = place.after(piece);
        }
        Ok(())
    }

    /// Reads the text so far as one line.
    fn break_line(&mut self, loose: &mut Loose) -> Result<(), ReadError> {
        let Some(text) = self.text.take() else { return Ok(()) };
        let (line, shape) = (text.span(), self.options.shape);
        let Some(element) = self.open.last_mut() else { return loose.read(line) };
        if line.trim().is_empty() {
            return Ok(());
        }
        element.has_content = true;
        let field = Field::of_text(element.name.clone(), line, shape);
        let name = &*field.name;
        if self.options.column.is_some() {
            if self.is_column(name) {
                loose.add(labelled(Label::Puzzle, field.demand(line.place, shape)));
            }
            return Ok(());
        }
        if ["script", "style"].contains(&name) && field.grids.iter().all(Result::is_err) {
            return Ok(());
        }
        if field.grids.is_empty()
            && let Some(rule) = KeyMeaning::of(name).rule_in(name, line, shape, self.options.added)
        {
            loose.lone_rule(line.place, rule);
            return Ok(());
        }
        if self.open.iter().any(|element| labels::is_solution_name(&element.name)) {
            loose.mark(Label::Solution);
        }
        // Elsewhere, a word or a number alone is a name, a date or an id, and no damaged row.
        let is_grid_text = ROWS.contains(&name)
            || name == "pre"
            || self.holds_puzzle(name)
            || !field.grids.is_empty()
            || !loose.is_at_rest()
            || CellRun::from_line(line, shape).is_some_and(|run| run.cells.is_ok());
        if !is_grid_text {
            loose.title(line);
            return Ok(());
        }
        loose.read(line)
    }

    /// Whether a tag only styles its text.
    fn is_inline(&self, tag: &Tag) -> bool {
        let holds_puzzle = |it: &Attribute| link::has_code(Text::new(&it.value, it.place).span());
        INLINE.contains(&&*tag.name)
            && !self.is_column(&tag.name)
            && !tag.attributes.iter().any(holds_puzzle)
    }

    fn is_in_cell(&self) -> bool {
        self.open.iter().any(|element| CELLS.contains(&&*element.name))
    }

    fn is_column(&self, name: &str) -> bool {
        self.options.column.as_ref().is_some_and(|column| column.is(usize::MAX, name))
    }

    /// Notes the name of an element or attribute, in case the column asked for is never met.
    fn meet(&mut self, name: &str) {
        self.has_met_column |= self.is_column(name);
        if self.other_names.len() < 20 && self.other_names.iter().all(|known| known != name) {
            self.other_names.push(name.into());
        }
    }

    /// Whether an element of this name must hold one puzzle.
    fn holds_puzzle(&self, name: &str) -> bool {
        match self.options.column {
            Some(_) => self.is_column(name),
            None => labels::is_puzzle_word(name) && !name.ends_with('s'),
        }
    }
}

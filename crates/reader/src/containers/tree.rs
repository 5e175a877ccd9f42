//! Finding the puzzles in a JSON document, however it nests its lists and records.

use sudoku::grid::Shape;

use super::field::{Field, Grids, PuzzlePicker, labelled};
use super::table::no_such_column;
use super::{Column, Options, spelt_out};
use crate::error::{Place, ReadError, ReadFault, StatedRule};
use crate::json::Node;
use crate::labels::{Label, LabelledGrid, is_puzzle_word};
use crate::lookalike::PuzzleRank;
use crate::span::Span;
use crate::variant_forms::names::AddedRules;
use crate::variant_forms::record::{rule_in, states_rules};

/// Of records that wait to learn which key holds the puzzles.
const MOST_UNCLEAR_BYTES: usize = 1 << 20;

/// Reads one document after another.
pub struct TreeReader {
    options: Options,
    picker: PuzzlePicker,
    /// The first records, while none has shown which key holds the puzzles. Theirs may be missing.
    unclear: Vec<(Vec<Field>, Place)>,
    unclear_bytes: usize,
    /// With a column to look for: whether a record has had it, and the keys of one that had not.
    has_met_column: bool,
    other_keys: Option<(Place, Vec<String>)>,
}

impl TreeReader {
    pub fn new(options: Options) -> Self {
        let picker = PuzzlePicker::new(options.shape);
        Self {
            options,
            picker,
            unclear: Vec::new(),
            unclear_bytes: 0,
            has_met_column: false,
            other_keys: None,
        }
    }

    /// Reads a document whose text is of this many bytes.
    pub fn read(&mut self, mut root: Node, bytes: usize) -> Result<Vec<LabelledGrid>, ReadError> {
        root.name_columns();
        let finder = GridFinder { shape: self.options.shape, added: self.options.added };
        if let Some(column) = self.options.column.clone() {
            let mut grids = self.chosen(&root, &column, finder);
            if grids.is_empty() && self.has_met_column {
                grids.push(Err(ReadError::new(root.place, ReadFault::MissingPuzzle)));
            } else if grids.is_empty() && finder.grids(&root).iter().any(Result::is_ok) {
                return self.finish().and(Err(ReadError::new(root.place, ReadFault::NotATable)));
            }
            return Ok(labelled(Label::Puzzle, grids));
        }
        let (label, grids) = match spelt_out::grids(finder.shape, &root) {
            Some(grids) => (Label::Unmarked, grids),
            None if root.is_list() && !root.is_empty_object() => {
                (Label::Puzzle, finder.list(&root))
            }
            None => return Ok(self.record(finder.fields(&root), root.place, bytes)),
        };
        Ok(labelled(label, grids))
    }

    fn record(&mut self, fields: Vec<Field>, place: Place, bytes: usize) -> Vec<LabelledGrid> {
        self.picker.learn(&fields);
        let has_grid = fields.iter().any(|field| field.rank().is_some());
        let is_unclear = !self.picker.has_learnt()
            && (!has_grid || fields.iter().any(Field::is_empty))
            && !fields.iter().any(|field| is_puzzle_word(&field.name));
        if is_unclear && self.unclear_bytes + bytes <= MOST_UNCLEAR_BYTES {
            self.unclear_bytes += bytes;
            self.unclear.push((fields, place));
            return Vec::new();
        }
        let mut found = self.take_unclear();
        found.extend(self.picker.pick(fields, place));
        found
    }

    /// Reads the records that were waiting. One with none of the puzzles' key may be a title.
    pub fn take_unclear(&mut self) -> Vec<LabelledGrid> {
        self.unclear_bytes = 0;
        let read = |(fields, place): (Vec<Field>, Place)| {
            if fields.is_empty() || fields.iter().any(|field| self.picker.is_usual(field)) {
                self.picker.pick(fields, place)
            } else {
                PuzzlePicker::new(self.options.shape).pick(fields, place)
            }
        };
        std::mem::take(&mut self.unclear).into_iter().flat_map(read).collect()
    }

    /// Fails if a column was asked for and no record had it.
    pub fn finish(&self) -> Result<(), ReadError> {
        match (&self.options.column, &self.other_keys) {
            (Some(column), Some((place, keys))) if !self.has_met_column => {
                Err(ReadError::new(*place, no_such_column(column, keys, keys.len())))
            }
            _ => Ok(()),
        }
    }

    /// What the outermost records that have the column hold in it.
    fn chosen(&mut self, node: &Node, column: &Column, finder: GridFinder) -> Grids {
        let is_frame = node.child("data").is_some() && node.children.len() <= 4;
        let is_positional = matches!(column, Column::Index(_)) && node.key.is_none();
        let is_record =
            if node.is_list() { is_positional && node.scalars().is_some() } else { true };
        let mut members = node.children.iter().enumerate().filter(|_| is_record);
        let member = members.find(|(index, child)| column.is(*index, &child.name(*index)));
        if let Some((index, member)) = member.filter(|_| !(is_frame && is_positional)) {
            self.has_met_column = true;
            return finder.field(member, index).demand(node.place, finder.shape);
        }
        if is_record && !node.children.is_empty() && !is_frame {
            let keys =
                || node.children.iter().enumerate().map(|(at, child)| child.name(at)).collect();
            self.other_keys.get_or_insert_with(|| (node.place, keys()));
        }
        let inner =
            node.children.iter().filter(|child| !is_frame || child.key.as_deref() == Some("data"));
        let mut each: Vec<_> =
            inner.map(|child| (child, self.chosen(child, column, finder))).collect();
        if node.is_list() && each.iter().any(|(_, grids)| !grids.is_empty()) {
            for (child, grids) in each.iter_mut().filter(|(_, grids)| grids.is_empty()) {
                grids.push(Err(ReadError::new(child.place, ReadFault::MissingPuzzle)));
            }
        }
        each.into_iter().flat_map(|(_, grids)| grids).collect()
    }
}

/// The plain puzzles anywhere in a value.
pub fn grids_in(node: &Node, shape: Shape) -> Grids {
    GridFinder { shape, added: AddedRules::default() }.grids(node)
}

#[derive(Clone, Copy)]
struct GridFinder {
    shape: Shape,
    added: AddedRules,
}

impl GridFinder {
    fn grids(self, node: &Node) -> Grids {
        self.field(node, 0).grids
    }

    fn field(self, node: &Node, index: usize) -> Field {
        let name = node.name(index);
        if let Some(text) = node.span() {
            return Field::of_text(name, text, self.shape);
        }
        let grids = spelt_out::grids(self.shape, node).unwrap_or_else(|| {
            if node.is_list() {
                return self.list(node);
            }
            let found = PuzzlePicker::new(self.shape).pick(self.fields(node), node.place);
            found.into_iter().map(|(_, grid)| grid).collect()
        });
        Field::of_grids(name, grids)
    }

    fn fields(self, record: &Node) -> Vec<Field> {
        let refused = |place, fault| {
            vec![Field::of_grids("puzzle".into(), vec![Err(ReadError::new(place, fault))])]
        };
        if states_rules(record) {
            let layout = record.child("regions").and_then(|it| rule_in(it, self.shape, self.added));
            let jigsaw = layout.filter(StatedRule::is_jigsaw).map(ReadFault::Rule);
            return refused(record.place, jigsaw.unwrap_or(ReadFault::VariantRecord));
        }
        let members = || record.children.iter().enumerate();
        let mut fields: Vec<_> = members().map(|(index, child)| self.field(child, index)).collect();
        let mut others =
            record.children.iter().zip(&fields).filter(|(_, field)| !field.has_good_grid());
        if fields.iter().any(Field::has_good_grid)
            && let Some((place, rule)) = others.find_map(|(member, _)| {
                Some((member.place, rule_in(member, self.shape, self.added)?))
            })
        {
            return refused(place, ReadFault::Rule(rule));
        }
        // Beside a column of 81 puzzles, a column of 81 digits is no grid.
        if fields.iter().any(|field| field.grids.len() == self.shape.cell_count()) {
            fields.retain(|field| field.grids.len() != 1);
        }
        fields
    }

    /// The puzzles of a list's items. Once some are puzzles, the rest are damaged ones.
    fn list(self, list: &Node) -> Grids {
        let is_record =
            |item: &Node| item.text.is_none() && spelt_out::grids(self.shape, item).is_none();
        let fields_of = |item: &Node| match is_record(item) {
            true => self.fields(item),
            false => {
                let mut field = self.field(item, 0);
                field.name.clear();
                vec![field]
            }
        };
        let mut records: Vec<_> =
            list.children.iter().map(|item| (item, fields_of(item))).collect();
        if !list.is_unkeyed() {
            // The keys may number a frame's columns, of which one solves the one before.
            records.dedup_by(|(_, later), (_, earlier)| {
                let solves =
                    |(a, b): (&Field, &Field)| a.rank() == Some(PuzzleRank::Full) && a.extends(b);
                later.iter().zip(earlier.iter()).filter(|&pair| solves(pair)).count() * 2
                    > later.len()
            });
        }
        let mut picker = PuzzlePicker::new(self.shape);
        records.iter().for_each(|(_, fields)| picker.learn(fields));
        // Numbers and a title may stand among the puzzles of a list.
        let is_aside = |index: usize, item: &Node, fields: &[Field]| {
            let is_title =
                index == 0 && list.key.is_none() && item.span().is_some_and(Span::has_letters);
            let is_plain = |field: &Field| field.rank().is_none() && !field.is_empty();
            item.text.is_some() && (!item.is_string || is_title) && fields.iter().all(is_plain)
        };
        let mut index = 0..;
        records.retain(|(item, fields)| !is_aside(index.next().unwrap_or(0), item, fields));
        let found = records.into_iter().flat_map(|(item, fields)| picker.pick(fields, item.place));
        found.map(|(_, grid)| grid).collect()
    }
}

//! One record: which of its members are puzzles, and the rules that the others add.

use sudoku::grid::Shape;

use super::key::Key;
use super::member::{self, Likeness, Member};
use super::{Column, Found, Records, Run, as_json, cell_lists, demand, wide};
use crate::containers::Node;
use crate::entry::{Entry, Rank, Rules};
use crate::error::{FormFault, Limit, ReadError, StatedRule};
use crate::forms::cells::{extends, read_grid};
use crate::span::{Span, Text, is_blank_word};
use crate::words::keys::{self, ARGUMENTS, KeyMeaning};
use crate::words::names::Name;
use crate::words::roles::Role;
use crate::words::titles;

/// In a record with more grids than this, solutions are known only by their names.
const MOST_COMPARED: usize = 64;

/// A member that holds puzzles, or what may be.
struct Holder {
    at: usize,
    /// Whether its key, the caller or earlier records say that it does.
    is_expected: bool,
    rank: Rank,
    entries: Vec<Entry>,
}

/// What a record's members state.
#[derive(Default)]
struct Stated {
    holders: Vec<Holder>,
    rules: Vec<Entry>,
    title: Vec<Name>,
}

impl Records {
    /// A record's members make one puzzle, or else each of its puzzles takes the rules beside them.
    pub(super) fn record(
        &mut self,
        record: &Node,
        column: Option<&Column>,
        run: &mut Run,
    ) -> Found {
        let likeness = likeness(record);
        if let Some(key) = repeated_argument(record, likeness) {
            return Ok(vec![Entry::of_form(
                Err(FormFault::RepeatedKey(key.into())),
                None,
                record.place,
            )]);
        }
        let chosen = column.and_then(|it| it.position_in(record));
        self.has_met_column |= chosen.is_some();
        if let (Some(column), None, None) = (column, chosen, &self.no_such_column) {
            let keys = record.children.iter().map(|it| it.key.as_deref());
            self.no_such_column =
                record.scalars().map(|_| column.missing(keys, Some(record.place)));
        }
        let Stated { mut holders, mut rules, title } =
            self.members(record, column, chosen, likeness, run)?;
        let has_rule_data = rules.iter().any(|it| it.rules().have_data());
        self.drop_companions(&mut holders, has_rule_data, run.is_table);
        run.learn(
            record,
            &holders.iter().map(|it| (it.at, it.is_expected, it.rank)).collect::<Vec<_>>(),
        )?;
        let has_puzzle = holders.iter().any(|it| it.is_expected || it.rank > Rank::FarOff);
        if !has_puzzle && !has_rule_data && (chosen.is_some() || column.is_none()) {
            let lacking = chosen.or_else(|| self.lacking(record, likeness));
            if let Some(at) = lacking.filter(|_| rules.iter().all(Entry::is_intact)) {
                return Ok(vec![demand(Some(&record.children[at]), record.place, self.shape)]);
            }
            if holders.is_empty() && column.is_none() {
                rules.extend(misspelt(record).filter(|_| rules.is_empty() && !run.has_begun()));
                if rules.is_empty() && title.is_empty() {
                    return self.solutions(record);
                }
            }
        }
        let mut puzzles = holders
            .into_iter()
            .map(|it| it.entries)
            .reduce(|mut all, more| {
                all.extend(more);
                all
            })
            .unwrap_or_default();
        if let Some(candidates) = record.child("candidates").filter(|_| likeness < Likeness::Own)
            && puzzles
                .iter()
                .all(|it| it.grid().is_some_and(|it| member::are_implied(candidates, it)))
            && !puzzles.is_empty()
        {
            rules.retain(|it| it.rules().argument("candidates").is_none());
        }
        puzzles = combined(puzzles, rules)?;
        if puzzles.is_empty() && !title.is_empty() {
            puzzles.push(Entry::of_names(title, record.place));
        } else {
            puzzles.iter_mut().for_each(|it| it.entitle(&title));
        }
        if let [only] = &mut puzzles[..] {
            only.start = only.start.min(record.place);
            if likeness >= Likeness::Near
                && (only.rules().have_data()
                    || only.grid().is_none_or(|it| it.shape() != Shape::CLASSIC))
            {
                (only.is_whole, only.rules_mut().is_all) = (true, true);
            }
        }
        Ok(puzzles)
    }

    fn members(
        &mut self,
        record: &Node,
        column: Option<&Column>,
        chosen: Option<usize>,
        likeness: Likeness,
        run: &mut Run,
    ) -> Result<Stated, ReadError> {
        let (mut stated, shape) = (Stated::default(), self.shape);
        let cells = if column.is_none() { self.wide(record, run, &mut stated) } else { Vec::new() };
        // Records under names, as in `{"monday": {...}}`, are a list of their own.
        let mut named = Run::among_others();
        for (at, node) in record.children.iter().enumerate() {
            let name = node.key.as_deref().unwrap_or_default();
            if cells.binary_search(&at).is_ok() {
                continue;
            }
            let key = self.keys.of(name);
            let is_expected =
                chosen.map_or(key.names_puzzle || run.is_usual(node, at), |it| it == at);
            if !is_expected && (key.names_solution || chosen.is_some() && self.is_column_alone) {
                continue;
            }
            if key.meaning == KeyMeaning::Title && node.text.is_some() {
                stated.title.extend(node.span().into_iter().flat_map(titles::names_in));
            }
            let search = column.filter(|_| chosen.is_none());
            let mut found =
                self.member(Member { node, name, key, likeness, shape }, search, &mut named)?;
            if node.is_object
                && !key.holds_details
                && found.iter().all(|it| it.givens.is_some() || it.is_whole)
            {
                let (given, is_chosen) = (std::mem::take(&mut found), search.is_some());
                named.take(node, given, is_chosen, shape, &mut found);
                found.iter_mut().for_each(|it| it.is_whole = true);
            }
            let is_puzzle = |it: &Entry| it.givens.is_some() || it.is_whole;
            if !found.iter().all(is_puzzle) {
                if record.repeated.is_some_and(|count| at > count) {
                    // It bears on the items that have been handed on already.
                    return Err(Limit::Document.error(record.place));
                }
                stated.rules.extend(found.extract_if(.., |it| !is_puzzle(it)));
            }
            let is_wanted = (is_expected || chosen.is_none())
                && record.repeated.is_none_or(|count| at >= count);
            if !found.is_empty() && is_wanted {
                stated.holders.push(holder(at, node, key, is_expected, found, shape));
            }
        }
        let mut rest = Vec::new();
        named.finish(false, &mut rest);
        stated.holders.extend((!rest.is_empty()).then(|| Holder {
            at: 0,
            is_expected: false,
            rank: Rank::Full,
            entries: rest,
        }));
        if chosen.is_some()
            && stated.holders.iter().any(|it| it.entries.iter().any(|it| it.is_whole))
        {
            stated.rules.clear();
        }
        Ok(stated)
    }

    /// What a member states. With a column to `search` for, its own text holds no puzzle.
    fn member(&mut self, member: Member, search: Option<&Column>, named: &mut Run) -> Found {
        // A table's field may hold any argument as JSON.
        let is_text = member.likeness == Likeness::Table && member.key.argument.is_some();
        let inner = member.node.span().filter(|_| is_text).and_then(as_json);
        let member = match &inner {
            Some(node) => Member { node, likeness: Likeness::Json, ..member },
            None => member,
        };
        if let Some(stated) = member.by_key() {
            return Ok(Vec::from_iter(stated));
        }
        let is_note = member.key.is_note && member.node.text.is_none() && !member.node.is_object;
        let mut found = if is_note && !member.key.names_puzzle {
            Vec::new()
        } else {
            self.read(member.node, search, named)?
        };
        if member.name == "givens"
            && member.likeness >= Likeness::Near
            && found.iter().any(|it| it.givens.is_none())
        {
            // They only look like a layout.
            found = Vec::from_iter(member.as_argument());
        }
        Ok(member.by_content(found))
    }

    /// Reads the grid of a record that has a member for each cell, and returns those members.
    fn wide(&mut self, record: &Node, run: &mut Run, stated: &mut Stated) -> Vec<usize> {
        let known = run.cell_columns.clone().filter(|(width, _)| *width == record.children.len());
        let Some(columns) =
            known.map(|(_, it)| Ok(it)).or_else(|| wide::cell_columns(record, self.shape))
        else {
            return Vec::new();
        };
        let grid = columns
            .as_ref()
            .map_err(|fault| ReadError::new(record.place, fault.clone()))
            .and_then(|columns| {
                run.cell_columns = Some((record.children.len(), columns.clone()));
                let cells = columns[..self.shape.cell_count()]
                    .iter()
                    .filter_map(|&at| record.children[at].span());
                read_grid(&cells.collect::<Vec<_>>(), record.place, self.shape)
            });
        let entries = vec![Entry::of_grid(grid, record.place)];
        stated.holders.push(Holder {
            at: usize::MAX,
            is_expected: true,
            rank: Rank::Puzzle,
            entries,
        });
        columns.unwrap_or_else(|_| (0..record.children.len()).collect())
    }

    /// Leaves out what stands beside a puzzle: its solution, a player's progress, a hash or a source.
    fn drop_companions(&self, holders: &mut Vec<Holder>, has_rule_data: bool, is_table: bool) {
        if let [only] = &holders[..]
            && (!has_rule_data || only.is_expected)
        {
            return;
        }
        // Such as givens beside a killer line, or beside a link to the same puzzle with its rules.
        if let [a, b] = &mut holders[..]
            && let ([x], [y]) = (&mut a.entries[..], &mut b.entries[..])
            && x.is_whole != y.is_whole
            && a.rank.min(b.rank) > Rank::FarOff
        {
            let (whole, givens) = if x.is_whole { (x, y) } else { (y, x) };
            let is_link = matches!(whole.rules().stated, Some((_, StatedRule::Link)));
            if givens.grid().is_some()
                && !givens.is_full()
                && (whole.givens.is_none() && whole.is_intact() || is_link)
            {
                if whole.rules().have_data() {
                    whole.givens.get_or_insert_with(|| givens.givens.clone().unwrap());
                    *givens = whole.clone();
                }
                *whole = givens.clone();
                holders.sort_by_key(|it| !it.is_expected);
                holders.truncate(1);
                holders[0].rank = Rank::Puzzle;
                return;
            }
        }
        let best = holders.iter().map(|it| it.rank).max().unwrap_or(Rank::Full);
        let has_expected =
            holders.iter().any(|it| it.is_expected && it.rank >= best.min(Rank::Damaged));
        let is_companion = |holder: &Holder| {
            let is_extension = holders.len() <= MOST_COMPARED
                && holders.iter().any(|it| extends_each(&holder.entries, &it.entries));
            let is_nested = holder.entries[0].is_whole;
            match holder.rank {
                _ if holder.is_expected
                    && (holder.rank > Rank::FarOff || !has_expected || holder.rank == best) =>
                {
                    false
                }
                _ if is_table && has_expected || is_extension => true,
                _ if is_nested && holder.rank != Rank::FarOff => false,
                Rank::Full => {
                    has_rule_data
                        || has_expected
                        || best == Rank::Damaged
                        || best == Rank::FarOff
                        || is_table && best > Rank::Full
                }
                Rank::FarOff => {
                    has_expected
                        || best > Rank::FarOff
                        || has_rule_data && holder.entries[0].grid().is_none()
                }
                Rank::Damaged => is_table && best == Rank::Puzzle,
                Rank::Puzzle => false,
            }
        };
        let kept: Vec<_> = holders.iter().map(|it| !is_companion(it)).collect();
        let mut kept = kept.into_iter();
        holders.retain(|_| kept.next().unwrap_or(true));
        if is_table {
            holders.dedup_by(|a, b| {
                a.entries[0].grid().is_some() && a.entries[0].grid() == b.entries[0].grid()
            });
        }
    }

    /// The member that is named for a puzzle and holds none, but not one that only describes it.
    fn lacking(&mut self, record: &Node, likeness: Likeness) -> Option<usize> {
        let has_grid = record.children.iter().any(|it| it.weight() > self.shape.cell_count());
        let is_remnant = |text: Span| is_blank_word(text) || text.len() > 8 && !text.has_letters();
        let is_lacking = |member: &Node| {
            self.keys.of(member.key.as_deref().unwrap_or_default()).is_puzzle_word
                && member.span().is_some_and(|text| match likeness {
                    Likeness::Own => member.has_content(),
                    _ => has_grid || is_remnant(text),
                })
        };
        record.children.iter().position(is_lacking)
    }

    /// The grids that a record with no puzzle calls solutions. Its neighbours may show that they are.
    fn solutions(&mut self, record: &Node) -> Found {
        let mut found = Vec::new();
        for member in &record.children {
            if self.keys.of(member.key.as_deref().unwrap_or_default()).names_solution {
                found.extend(self.read(member, None, &mut Run::default())?);
            }
        }
        found.retain(|it| it.rank(self.shape) > Some(Rank::FarOff) || it.is_full());
        found.iter_mut().for_each(|it| it.role = Role::Solution);
        Ok(found)
    }
}

fn holder(
    at: usize,
    node: &Node,
    key: Key,
    is_expected: bool,
    mut entries: Vec<Entry>,
    shape: Shape,
) -> Holder {
    // Lists may be keyed by their kind of puzzle.
    if key.is_title {
        let names = titles::names_in(Text::new(&node.name(at), node.place).span());
        entries.iter_mut().for_each(|it| it.entitle(&names));
    }
    let rank = |it: &Entry| match it.rank(shape) {
        // A link under such a key says only where the puzzle came from.
        _ if key.is_note && it.is_whole && node.text.is_some() => Rank::FarOff,
        Some(Rank::FarOff) if key.is_puzzle_word || it.is_whole => Rank::Damaged,
        rank => rank.unwrap_or(Rank::Puzzle),
    };
    let rank = entries.iter().map(rank).max().unwrap_or(Rank::Full);
    Holder { at, is_expected, rank, entries }
}

fn likeness(record: &Node) -> Likeness {
    let is_argument = |it: &Node| it.key.as_deref().is_some_and(|key| ARGUMENTS.contains(&key));
    let is_telling = |it: &Node| match it.key.as_deref() {
        Some("givens") => true,
        Some("cages" | "extra_regions") => !it.children.is_empty(),
        key => key == Some("clues") && it.children.iter().any(cell_lists::is_clue),
    };
    match &record.children {
        _ if !record.is_object => Likeness::Table,
        members if members.iter().all(is_argument) => Likeness::Own,
        members if members.iter().any(is_telling) => Likeness::Near,
        _ => Likeness::Json,
    }
}

fn repeated_argument(record: &Node, likeness: Likeness) -> Option<&'static str> {
    let count = |key| record.children.iter().filter(|it| it.key.as_deref() == Some(key)).count();
    ARGUMENTS.into_iter().find(|&key| likeness >= Likeness::Near && count(key) > 1)
}

/// The fault of a record that holds nothing, if a key is nearly one of `Variant`'s arguments.
fn misspelt(record: &Node) -> Option<Entry> {
    let mut keys =
        record.children.iter().filter(|it| it.text.is_none()).filter_map(|it| it.key.as_deref());
    let key = keys.find(|key| keys::is_misspelt(key))?;
    let fault = Some(ReadError::new(None, FormFault::UnknownKey(key.into())));
    Some(Entry::of_rules(Rules { fault, ..Rules::default() }, None, record.place).whole())
}

/// Whether each of some grids is another's with more filled in.
pub fn extends_each(later: &[Entry], earlier: &[Entry]) -> bool {
    let mut pairs =
        later.iter().zip(earlier).filter_map(|(a, b)| a.grid().zip(b.grid())).peekable();
    later.len() == earlier.len()
        && pairs.peek().is_some()
        && pairs.all(|(a, b)| a != b && extends(a.cells(), b.cells()))
}

/// Each puzzle with all the rules. With no puzzle, rules that clash are each a variant.
fn combined(mut puzzles: Vec<Entry>, rules: Vec<Entry>) -> Found {
    let could_stand_alone = |it: &Entry| it.is_puzzle() || !it.is_intact();
    let clash = |pair: &[Entry]| pair[0].clashes(&pair[1]);
    if puzzles.is_empty() && rules.windows(2).any(clash) && rules.iter().all(could_stand_alone) {
        return Ok(rules);
    }
    match Entry::joined(rules) {
        Some(rules) if puzzles.is_empty() => puzzles.push(rules),
        Some(rules) => {
            // Each takes a copy. Names are small, and may be of any number of puzzles.
            let weight = rules.rules().weight() - rules.rules().names.as_ref().map_or(0, Vec::len);
            Limit::Variant.check(weight.saturating_mul(puzzles.len()), rules.start)?;
            for puzzle in &mut puzzles {
                let (start, last_line) = (puzzle.start, puzzle.last_line);
                puzzle.add(rules.clone());
                (puzzle.start, puzzle.last_line) = (start, last_line);
            }
        }
        None => {}
    }
    Ok(puzzles)
}

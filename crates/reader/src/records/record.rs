//! One record: which of its members are puzzles, and the rules that the others add.

use std::cmp::Ordering::{Greater, Less};

use itertools::Itertools;
use sudoku::grid::Shape;

use super::member::{Likeness, Member};
use super::{Records, Run, as_json, column, demand};
use crate::containers::Node;
use crate::entry::{Entry, Held, Rank, choose};
use crate::error::{Limit, ReadFault, RuleFault};
use crate::lines::lookalike::has_grid;
use crate::span::{Span, Text, is_blank_word};
use crate::words::keys::{ARGUMENTS, Key};
use crate::words::{Role, titles};

/// The grids and whole variants in a record, and the rules beside them.
type Contents = (Vec<Held>, Vec<Entry>);

impl Records {
    /// A record's members make one puzzle, or else each of its puzzles takes the rules beside them.
    pub(super) fn record(&mut self, record: &Node, run: &mut Run) -> Vec<Entry> {
        let (likeness, place, column) = (Likeness::of(record), record.place, run.column.as_ref());
        let keys = record.children.iter().map(Node::name).filter(|it| ARGUMENTS.contains(it));
        if likeness >= Likeness::Near
            && let Some(key) = keys.duplicates().next()
        {
            return vec![Entry::of_fault(RuleFault::RepeatedKey(key.into()), None, place).whole()];
        }
        let chosen = column.and_then(|it| it.position_in(record));
        self.has_met_column |= chosen.is_some();
        if !self.has_met_column && self.no_such_column.is_none() && record.scalars().is_some() {
            self.no_such_column = column.map(|it| it.missing(record));
        }
        let (mut held, mut rules) = self.members(record, likeness, chosen, run);
        // Rules in a record of their own, as under `options`, are those of the puzzle beside it.
        let is_record = |it: &Node| it.is_object || it.is_text(|it| it.starts_with("{"));
        let is_nested = |it: &Held| record.children.get(it.at).is_some_and(is_record);
        let is_own = |it: &Held| it.entry.givens.is_some() && (it.is_expected || !is_nested(it));
        let has_puzzle = held.iter().any(is_own);
        let is_bare =
            |it: &Entry| it.givens.is_none() && (it.is_intact() || it.rules().have_data());
        let is_rule =
            |it: &mut Held| has_puzzle && is_bare(&it.entry) && !it.is_expected && is_nested(it);
        rules.extend(held.extract_if(.., is_rule).map(|it| it.entry));
        let has_data = rules.iter().any(|it| it.rules().have_data());
        let is_companion = |it: &Held| {
            it.rank == Rank::Full || it.rank == Rank::FarOff && it.entry.grid().is_none()
        };
        held.retain(|it| !has_data || it.is_expected || !is_companion(it));
        choose(&mut held, run.is_table);
        held.dedup_by(|a, b| run.is_table && a.entry.grid() == b.entry.grid());
        if run.is_table && !run.has_begun() && held.len() > 1 && held[0].at != held[1].at {
            let columns = held.iter().map(|it| column::describe(record, it.at)).collect();
            return vec![Entry::of_damage(ReadFault::AmbiguousColumns(columns), place).whole()];
        }
        run.learn(record, &held);
        let is_empty =
            held.iter().all(|it| !it.is_expected && it.rank <= Rank::FarOff) && !has_data;
        if is_empty && rules.iter().all(Entry::is_intact) {
            let lacking =
                if run.column.is_some() { chosen } else { self.lacking(record, likeness) };
            if let Some(at) = lacking {
                return vec![demand(Some(&record.children[at]), place, self.shape)];
            }
        }
        let mut puzzles = combined(held.into_iter().map(|it| it.entry).collect(), rules);
        if let [only] = &mut puzzles[..] {
            only.start = only.start.min(place);
            let is_classic = only.grid().is_some_and(|it| it.shape() == Shape::CLASSIC);
            if likeness >= Likeness::Near && (only.rules().have_data() || !is_classic) {
                (only.is_whole, only.rules_mut().is_all) = (true, true);
            }
        }
        puzzles
    }

    fn members(
        &mut self,
        record: &Node,
        likeness: Likeness,
        chosen: Option<usize>,
        run: &mut Run,
    ) -> Contents {
        let shape = self.shape;
        let (mut held, mut rules, mut solutions) = (Vec::new(), Vec::new(), Vec::new());
        let wide = run.column.is_none().then(|| run.wide_grid(record)).flatten();
        let (grid, cells) = wide.map_or((None, Vec::new()), |(grid, cells)| (Some(grid), cells));
        held.extend(grid.map(|grid| Held::new(grid, usize::MAX, true, shape)));
        // Records under names, as in `{"monday": {...}}`, are a list of their own.
        let mut named = Run::new(shape, run.column.clone().filter(|_| chosen.is_none()));
        named.is_among_others = true;
        let mut cells = cells.into_iter().peekable();
        let is_other = |(at, _): &(usize, &Node)| cells.next_if_eq(at).is_none();
        for (at, node) in record.children.iter().enumerate().filter(is_other) {
            let member = Member::new(node, self.keys.of(node.name()), record, likeness);
            let is_expected = run.expects(node, member.key, at, chosen);
            let is_passed = !is_expected && self.passes_over(member.key, chosen);
            solutions
                .extend((is_passed && run.column.is_none() && held.is_empty()).then_some(node));
            if is_passed && (chosen.is_some() || !member.may_hold_more(shape)) {
                continue;
            }
            let mut found = self.member(member, &mut named);
            found.retain(|it| !is_passed || it.grid().is_some() && !it.is_full());
            // Such as a killer line beside its givens, or a link to the same puzzle with its rules.
            let is_aside =
                matches!(&found[..], [it] if it.is_whole) && node.text.is_some() && !is_expected;
            let is_rule = is_aside && !member.key.is_note && chosen.is_none();
            let order = record.repeated.map(|count| at.cmp(&count));
            for entry in found {
                if is_rule && entry.rules().have_data() || entry.givens.is_none() && !entry.is_whole
                {
                    // After a long list, it bears on the items that have been handed on already.
                    let too_late = || Entry::of_fatal(Limit::Document.error(record.place));
                    rules.push(if order == Some(Greater) { too_late() } else { entry });
                } else if order != Some(Less) && (is_expected || chosen.is_none()) {
                    let mut new = Held::new(entry, at, is_expected, shape);
                    new.rank = match new.rank {
                        _ if is_aside => Rank::FarOff,
                        Rank::FarOff if member.was_grid(run.is_table) => Rank::Damaged,
                        rank => rank,
                    };
                    held.push(new);
                }
            }
        }
        let mut rest = Vec::new();
        named.finish(false, &mut rest);
        if held.is_empty() && rules.is_empty() {
            // Its neighbours may show what these are solutions of.
            let found = solutions.into_iter().filter_map(|node| self.form(node)).flatten();
            rest.extend(found.filter(Entry::is_full).map(|it| it.with_role(Role::Solution)));
        }
        held.extend(rest.into_iter().map(|entry| Held::new(entry, 0, false, shape)));
        (held, rules)
    }

    /// Whether a member beside the puzzle's is not read at all.
    pub(super) fn passes_over(&self, key: Key, chosen: Option<usize>) -> bool {
        key.role == Role::Solution || chosen.is_some() && self.is_column_alone
    }

    /// What a member states. While a column is searched for, its own text holds no puzzle.
    fn member(&mut self, member: Member, named: &mut Run) -> Vec<Entry> {
        // A table's field may hold JSON.
        let inner = member.node.span().filter(|_| named.column.is_none()).and_then(as_json);
        let inner = inner.map(|it| Node { key: member.node.key.clone(), ..it });
        let member = Member { node: inner.as_ref().unwrap_or(member.node), ..member };
        let (node, key) = (member.node, member.key);
        let title = node
            .span()
            .filter(|&it| member.may_be_title() && !has_grid(it, self.shape))
            .map(titles::names_in);
        if let Some(names) = title.filter(|names| !names.is_empty()) {
            return vec![Entry::of_title(&names, node.place)];
        } else if let Some(stated) = member.by_key() {
            return stated;
        }
        let is_note =
            key.is_note && key.role != Role::Puzzle && node.text.is_none() && !node.is_object;
        let mut found = if is_note { Vec::new() } else { self.read(node, named) };
        if key.argument == Some("givens") && found.iter().any(|it| it.rules().layout.is_some()) {
            // They only look like a layout.
            return member.as_argument();
        }
        found = member.by_content(found);
        // Lists may be keyed by their kind of puzzle.
        if !found.is_empty() && !key.is_puzzle_word {
            let names = titles::names_in(Text::new(node.name(), node.place).span());
            found.iter_mut().filter(|it| it.givens.is_some()).for_each(|it| it.entitle(&names));
        }
        let are_puzzles = found.iter().all(|it| it.givens.is_some() || it.is_whole);
        if node.is_object && !key.holds_details && key.role != Role::Solution && are_puzzles {
            named.take(node, std::mem::take(&mut found), &mut found);
        }
        found
    }

    /// The member that is named for a puzzle and holds none, but not one that only describes it.
    fn lacking(&mut self, record: &Node, likeness: Likeness) -> Option<usize> {
        let has_grid = record.children.iter().any(|it| it.weight() > self.shape.cell_count());
        let is_lacking = |text: Span| match likeness {
            Likeness::Own => !is_blank_word(text),
            _ => has_grid || is_blank_word(text) || text.len() > 8 && !text.has_letters(),
        };
        let is_named = |it: &Node| self.keys.of(it.name()).is_puzzle_word && it.is_text(is_lacking);
        record.children.iter().position(is_named)
    }
}

/// Each puzzle with all the rules. With no puzzle, rules that clash are each a variant.
fn combined(mut puzzles: Vec<Entry>, rules: Vec<Entry>) -> Vec<Entry> {
    let clash = |pair: &[Entry]| pair[0].rules().clashes(pair[1].rules());
    if puzzles.is_empty() && rules.windows(2).any(clash) && rules.iter().all(Entry::is_puzzle) {
        return rules;
    }
    let Some(mut rules) = Entry::joined(rules) else { return puzzles };
    if puzzles.is_empty() || rules.damage().is_some() {
        return vec![rules];
    } else if puzzles.len() > 1
        && rules.rules().weight().saturating_mul(puzzles.len()) > Limit::Variant.most()
    {
        return vec![Entry::of_fatal(Limit::Variant.error(rules.start))];
    }
    let own = rules.grid().cloned();
    for puzzle in puzzles.iter_mut().filter(|it| own.is_none() || it.grid() == own.as_ref()) {
        (rules.start, rules.last_line) = (puzzle.start, puzzle.last_line);
        puzzle.add(rules.clone());
    }
    puzzles
}

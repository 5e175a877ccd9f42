//! Files composed from known puzzles. The Python tests have the worded examples.

mod agreement;
#[path = "../../dlx/tests/seeding/mod.rs"]
mod seeding;

use std::io::{self, Read, Write};

use flate2::{Compression, write::GzEncoder};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use reader::{AddedRules, Column, Reader, VariantReader};
use sudoku::grid::symbols::to_line;
use sudoku::grid::{Grid, Shape};

use crate::agreement::assert_agreement;
use crate::seeding::seeded;

/// Hands out a few bytes at a time, so that every character and line end gets split somewhere.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = out.len().min(1 + self.0.len() % 37);
        self.0.read(&mut out[..count])
    }
}

fn read(bytes: &[u8], shape: Shape) -> Vec<Option<Grid>> {
    Reader::new(Trickle(bytes), shape, None, AddedRules::NONE, || Ok(())).map(Result::ok).collect()
}

/// A puzzle and a full grid that completes it. No two neighbours are alike, as they are in a layout.
fn pair(shape: Shape) -> impl Strategy<Value = (Grid, Grid)> {
    let (size, count) = (shape.size(), shape.cell_count());
    let names = Just(Vec::from_iter(1..=size as u8)).prop_shuffle();
    (names, vec(any::<bool>(), count)).prop_map(move |(names, mut is_given)| {
        (is_given[1], is_given[count - 5]) = (false, true);
        let shift = |row: usize| row * shape.box_cols() + row / shape.box_rows();
        let full: Vec<_> = (0..count).map(|at| names[(at + shift(at / size)) % size]).collect();
        let givens: Vec<_> = full.iter().zip(is_given).map(|(&it, is)| it * u8::from(is)).collect();
        (Grid::new(shape, &givens).unwrap(), Grid::new(shape, &full).unwrap())
    })
}

/// A file is a start, an item for each puzzle, and an end. In an item, `@` stands for the puzzle,
/// `$` for its solution and `%` for its number.
#[derive(Clone, Copy, Debug)]
struct Container {
    parts: [&'static str; 4],
    /// The text before a puzzle, between its cells, between its rows, and after it.
    spelling: [&'static str; 4],
}

const LINE: [&str; 4] = ["", "", "", ""];
const ROWS: [&str; 4] = ["", "", "\n", ""];
const SPACED: [&str; 4] = ["", " ", "\n", ""];
const LISTS: [&str; 4] = ["[[\"", "\", \"", "\"], [\"", "\"]]"];

#[rustfmt::skip]
const CONTAINERS: &[([&str; 4], [&str; 4])] = &[
    (["", "@", "\n", ""], LINE),
    (["", "@ $ 1.2", "\n", ""], LINE),
    (["", "<Game %>\n@", "\n", ""], LINE),
    (["", "Grid %\n@", "\n", ""], ROWS),
    (["", "### Puzzle %\n@\n\n### Solution\n$", "\n\n", ""], SPACED),
    (["", "@", "\n\n", ""], ["", ";", "\n", ""]),
    (["", "┌─────┐\n@\n└─────┘ (hard)", "\n", ""], ["│ ", " ", " │\n│ ", " │"]),
    (["", "board = @", "\n", ""], ["{{'", "', '", "'},\n  {'", "'}}"]),
    (["", "Input: board = @\nOutput: $", "\n", ""], LISTS),
    (["ID,Puzzle,Solution\n", "%,@,$", "\n", "\n3 puzzles generated in 0.1 seconds."], LINE),
    (["#;answer;quiz;note\n", "# %;$;\"@\";\"two\nlines\"", "\n", ""], LINE),
    (["a\tb\n", "\"@\"\t\"$\"", "\n", ""], ROWS),
    (["", "{\"id\": %, \"puzzle\": \"@\", \"sol\": \"$\"}", "\n", ""], LINE),
    (["", "{\"x\": \"$\", \"puzzle\": \"@\"}", "\n", ""], ["", "", "\\n", ""]),
    (["[\n", " {\n  \"name\": \"Day %\",\n  \"board\": @,\n  \"answer\": $\n }", ",\n", "\n]"], LISTS),
    (["{\"puzzles\": [", "\"@\"", ", ", "]}"], LINE),
    (["[", "[%, \"@\", \"$\"]", ",", "]"], LINE),
    (["[\n", "'@'", ",\n", ",\n]"], LINE),
    (["<opensudoku>\n", "<game data=\"@\"/>", "\n", "\n</opensudoku>"], LINE),
    (["<all>", "<item><id>%</id><puzzle>@</puzzle><solution>$</solution></item>", "", "</all>"], LINE),
    (["<all>\n", "<grid>\n@\n</grid>", "\n", "\n</all>"], ["<row>", "", "</row>\n<row>", "</row>"]),
    (["<all><name>Set</name>", "<q>@</q><a>$</a>", "\n", "</all>"], LINE),
    (["puzzles:\n", "- id: %\n  q: '@'\n  a: '$'", "\n", ""], LINE),
    (["", "id: %\nq: |\n@", "\n---\n", ""], ["  ", " ", "\n  ", ""]),
    (["", "[[day]]\nid = %\nq = @\na = $", "\n\n", ""], LISTS),
    (["const all = [\n", "  {id: %, q: '@', a: '$'},", "\n", "\n];"], LINE),
    (["<table><tr><th></th><th>puzzle</th></tr>", "<tr><th>%</th><td>@</td></tr>", "\n", "</table>"], LINE),
    (["<body>", "<h2>No. %</h2><table>@</table>", "\n", ""], ["<tr><td>", "<td>", "<tr><td>", ""]),
];

/// As a container's parts, where `!` stands for a kind of puzzle.
#[rustfmt::skip]
const RULED: &[[&str; 4]] = &[
    ["", "type: !\n@", "\n", ""],
    ["", "@\ntype: !", "\n", ""],
    ["", "@ type=!", "\n", ""],
    ["", "! Sudoku\n@", "\n\n", ""],
    ["type,puzzle\n", "!,@", "\n", ""],
    ["", "{\"puzzle\": \"@\", \"meta\": {\"variant\": \"!\"}}", "\n", ""],
    ["[\n", " {\"rules\": [\"!\"], \"q\": \"@\"}", ",\n", "\n]"],
    ["data = [", "{'puzzle': '@', 'type': '!'}", ", ", "]"],
    ["<all>", "<game type=\"!\" data=\"@\"/>", "\n", "</all>"],
    ["<all>", "<item><puzzle>@</puzzle><type>!</type></item>", "", "</all>"],
    ["<all>", "<puzzle>@</puzzle><type>!</type>", "", "</all>"],
    ["", "- q: @\n  rules:\n  - !", "\n", ""],
    ["", "type: !\nq: @", "\n---\n", ""],
    ["", "[[day]]\nq = '@'\ntype = '!'", "\n", ""],
    ["<table><tr><th>puzzle<th>variant", "<tr><td>@<td>!", "\n", "</table>"],
];

fn container() -> impl Strategy<Value = Container> {
    select(CONTAINERS).prop_map(|(parts, spelling)| Container { parts, spelling })
}

impl Container {
    fn spell(&self, grid: &Grid, damage: Option<&str>) -> String {
        let [before, between_cells, between_rows, after] = self.spelling;
        let mut cells: Vec<_> = to_line(grid.cells()).chars().map(String::from).collect();
        if let Some(damage) = damage {
            cells[grid.cells().len() - 5] = damage.into();
        }
        let row = |cells: &[String]| {
            let cells = cells.iter().filter(|cell| !cell.is_empty());
            cells.cloned().collect::<Vec<_>>().join(between_cells)
        };
        let rows: Vec<_> = cells.chunks(grid.shape().size()).map(row).collect();
        [before, &rows.join(between_rows), after].concat()
    }

    /// `damage` takes the place of one given in the puzzle at its index.
    fn write(&self, pairs: &[(Grid, Grid)], damage: Option<(usize, &str)>) -> String {
        let [start, item, between, end] = self.parts;
        let write_item = |(index, (puzzle, solution)): (usize, &(Grid, Grid))| {
            let damage = damage.filter(|&(at, _)| at == index).map(|(_, damage)| damage);
            item.replace('%', &(index + 1).to_string())
                .replace('@', &self.spell(puzzle, damage))
                .replace('$', &self.spell(solution, None))
        };
        [start, &pairs.iter().enumerate().map(write_item).collect::<Vec<_>>().join(between), end]
            .concat()
    }
}

/// How some editor, system or archiver saves text.
#[derive(Clone, Copy, Debug)]
struct Saving {
    title: &'static str,
    ending: &'static str,
    encoding: u8,
    is_gzip: bool,
}

fn saving() -> impl Strategy<Value = Saving> {
    let title = select(&["", "# a comment\n", "\n\n", "Mes sudokus d'été\n\n", "<Set 1>\n"][..]);
    (title, select(&["\n", "\r\n", "\r", "  \n"][..]), 0..5_u8, prop::bool::weighted(0.2))
        .prop_map(|(title, ending, encoding, is_gzip)| Saving { title, ending, encoding, is_gzip })
}

impl Saving {
    fn save(self, text: &str) -> Vec<u8> {
        let text = [self.title, text].concat().replace('\n', self.ending);
        let marked = format!("\u{FEFF}{text}\n");
        let bytes: Vec<u8> = match self.encoding {
            0 => marked.into(),
            1 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            2 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into(),
        };
        if !self.is_gzip {
            return bytes;
        }
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(&bytes).unwrap();
        encoder.finish().unwrap()
    }
}

fn pairs_of_any_size() -> impl Strategy<Value = Vec<(Grid, Grid)>> {
    let shape = prop_oneof![Just(Shape::CLASSIC), select(Shape::usual().collect::<Vec<_>>())];
    shape.prop_flat_map(|shape| vec(pair(shape), 1..4))
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn every_puzzle_comes_back_in_order_and_nothing_else(
        pairs in pairs_of_any_size(), container in container(), saving in saving(),
    ) {
        let text = container.write(&pairs, None);
        let expected: Vec<_> = pairs.iter().map(|(puzzle, _)| Some(puzzle.clone())).collect();
        prop_assert!(read(&saving.save(&text), pairs[0].0.shape()) == expected, "{}", text);
    }

    #[test]
    fn a_rule_stays_with_its_puzzle_for_both_readers(
        pairs in vec((pair(Shape::CLASSIC), 0..3_usize), 1..6), form in select(RULED), saving in saving(),
    ) {
        let [start, item, between, end] = form;
        let write = |((puzzle, _), kind): &((Grid, Grid), usize)| {
            item.replace('@', &to_line(puzzle.cells())).replace('!', ["classic", "windoku", "thermo"][*kind])
        };
        let text = [start, &pairs.iter().map(write).collect::<Vec<_>>().join(between), end].concat();
        let bytes = saving.save(&text);
        let found = VariantReader::new(Trickle(&bytes), None, false, || Ok(()));
        let found = found.map(|it| it.unwrap().arguments.ok().map(|it| (it.givens.unwrap(), it.others.len())));
        let expected = pairs.iter().map(|((puzzle, _), kind)| (*kind < 2).then(|| (puzzle.clone(), *kind)));
        prop_assert!(found.eq(expected), "{}", text);
        let plain: Vec<_> = pairs.iter().map(|((puzzle, _), kind)| (*kind == 0).then(|| puzzle.clone())).collect();
        // This reader lets givens go when their source pauses, so it gets no trickle.
        let found = Reader::new(&bytes[..], Shape::CLASSIC, None, AddedRules::NONE, || Ok(()));
        prop_assert!(found.map(Result::ok).eq(plain), "{}", text);
    }

    #[test]
    fn a_damaged_puzzle_is_reported_and_spares_the_others(
        pairs in vec(pair(Shape::CLASSIC), 3), container in container(), saving in saving(),
        at in 0..3_usize, damage in select(&["", "55", "q", "x"][..]),
    ) {
        let text = container.write(&pairs, Some((at, damage)));
        let expected: Vec<_> = (0..3).map(|index| (index != at).then(|| pairs[index].0.clone())).collect();
        prop_assert!(read(&saving.save(&text), Shape::CLASSIC) == expected, "{}", text);
        assert_agreement(text.as_bytes());
    }

    #[test]
    fn arbitrary_bytes_give_grids_or_errors_but_never_nothing(
        pairs in vec(pair(Shape::CLASSIC), 1..3), container in container(), saving in saving(),
        changes in vec((any::<Index>(), prop_oneof![any::<u8>(), select(&b"\n[]{}<>\",|-: "[..])]), 0..30),
        column in prop::option::weighted(0.2, 0..3_usize),
    ) {
        let mut bytes = saving.save(&container.write(&pairs, None));
        changes.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
        let column = column.map(Column::Index);
        prop_assert!(VariantReader::new(&bytes[..], column.clone(), false, || Ok(())).count() > 0);
        prop_assert!(Reader::new(&bytes[..], Shape::CLASSIC, column, AddedRules::NONE, || Ok(())).count() > 0);
        assert_agreement(&bytes);
    }
}

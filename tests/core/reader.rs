//! Seeded property tests of the reader. `tests/python/test_reading.py` has the worded examples.

use std::io::{self, Read, Write};

use flate2::{Compression, write::GzEncoder};
use sudoku_dlx::grid::{Grid, Shape};
use sudoku_dlx::random::Random;
use sudoku_dlx::text::{Column, ReadError, Reader, to_line};

/// Hands out a few bytes at a time, so that every character and line end gets split somewhere.
struct Trickle<'a>(&'a [u8], Random);

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = out.len().min(1 + self.1.below(40));
        self.0.read(&mut out[..count])
    }
}

fn read(bytes: &[u8], shape: Shape) -> Vec<Result<Grid, ReadError>> {
    Reader::new(Trickle(bytes, Random::new(0)), shape, None).collect()
}

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len())]
}

/// The reader does not care whether digits clash.
fn random_grid(random: &mut Random, shape: Shape) -> Grid {
    let mut cells: Vec<_> = (0..shape.cell_count())
        .map(|_| (random.below(2) * (1 + random.below(shape.size()))) as u8)
        .collect();
    cells[1] = 0;
    Grid::new(shape, &cells).unwrap()
}

const FORMS: usize = 9;

/// Writes grids in one of the forms, each as its own list of lines.
fn write(grids: &[Grid], form: usize, random: &mut Random) -> Vec<String> {
    let blank = if grids[0].shape().size() > 9 { "." } else { pick(random, &[".", "0"]) };
    let (delimiter, quote) = (pick(random, &[",", ";", "\t"]), pick(random, &["\"", "'", "”", ""]));
    let (open, close) = pick(random, &[("[", "]"), ("{", "}"), ("(", ")")]);
    let (gap, wrap) = (pick(random, &["", "\n"]), pick(random, &["", "\n  "]));
    let write_one = |(number, grid): (usize, &Grid)| {
        let line = to_line(grid.cells()).replace('.', blank);
        let symbols: Vec<_> = line.chars().map(String::from).collect();
        let rows = |each: &dyn Fn(&[String]) -> String, between: &str| {
            symbols.chunks(grid.shape().size()).map(each).collect::<Vec<_>>().join(between)
        };
        match form {
            0 => line,
            1 => format!("{:012x} {line}  {}.2", number * 0x9E37_79B9, number + 1),
            2 => format!(
                "{}{number}{delimiter}\"{line}\"{delimiter}easy",
                if number == 0 {
                    format!("ID{delimiter}Puzzle{delimiter}Level\n")
                } else {
                    String::new()
                }
            ),
            3 => format!("Grid {number}\n{}", rows(&|row| row.concat(), "\n")),
            4 => rows(&|row| row.join(" "), "\n") + gap,
            5 => rows(&|row| row.join(delimiter), "\n") + "\n",
            6 => {
                let boxes = |row: &[String]| {
                    row.chunks(grid.shape().box_cols())
                        .map(|cells| cells.join(" "))
                        .collect::<Vec<_>>()
                        .join(" │ ")
                };
                format!(
                    "┌─────┐\n{}\n└─────┘{gap}",
                    rows(&|row| format!("│ {} │", boxes(row)), "\n")
                )
            }
            7 => format!(
                "board = {open}{}{close}",
                rows(
                    &|row| format!(
                        "{open}{quote}{}{quote}{close}",
                        row.join(&format!("{quote}, {quote}"))
                    ),
                    &format!(",{wrap}")
                )
            ),
            _ => format!(
                "{}<game data=\"{line}\"/>",
                if number == 0 { "<opensudoku>\n" } else { "" }
            ),
        }
    };
    grids.iter().enumerate().map(write_one).collect()
}

/// Saves text as some editor, system or archiver might.
fn save(text: &str, random: &mut Random) -> Vec<u8> {
    let text = format!(
        "{}{text}{}",
        pick(random, &["", "# a comment\n", "\n\n", "Mes sudokus d'été\n\n"]),
        pick(random, &["", "\n", "\n\n"])
    );
    let text = text.replace('\n', pick(random, &["\n", "\r\n", "\r", "  \n"]));
    let marked = format!("\u{FEFF}{text}");
    let bytes: Vec<u8> = match random.below(5) {
        0 => marked.into(),
        1 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        2 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into(),
    };
    if random.below(4) > 0 {
        return bytes;
    }
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(&bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn what_is_written_and_varied_reads_back() {
    let (mut random, shapes) = (Random::new(4), Shape::usual().collect::<Vec<_>>());
    for case in 0..3000 {
        let shape = if case % 2 == 0 { Shape::CLASSIC } else { pick(&mut random, &shapes) };
        let grids: Vec<_> =
            (0..1 + random.below(3)).map(|_| random_grid(&mut random, shape)).collect();
        // Beside a grid of 16 cells, a hash of 12 digits is a fair rival.
        let form = if shape.size() < 6 && case % FORMS == 1 { 0 } else { case % FORMS };
        let text = write(&grids, form, &mut random).join("\n");
        let found: Result<Vec<_>, _> = read(&save(&text, &mut random), shape).into_iter().collect();
        assert_eq!(found.map_err(|error| format!("{error:?}")), Ok(grids), "{text}");
    }
}

#[test]
fn damage_to_one_puzzle_is_reported_and_spares_the_others() {
    let mut random = Random::new(5);
    for case in 0..3000 {
        let grids: Vec<_> = (0..3).map(|_| random_grid(&mut random, Shape::CLASSIC)).collect();
        let mut texts = write(&grids, case % FORMS, &mut random);
        // The second half of a puzzle's text holds only cells, apart from its last few characters.
        let text = &mut texts[1];
        let digits: Vec<_> = text
            .match_indices(|c| ('1'..='9').contains(&c))
            .map(|(at, _)| at)
            .filter(|at| (text.len() / 2..text.len() - 8).contains(at))
            .collect();
        let at = pick(&mut random, &digits);
        text.replace_range(at..=at, pick(&mut random, &["", "55", "q", "x"]));
        let text = texts.join("\n");
        let found: Vec<_> =
            read(text.as_bytes(), Shape::CLASSIC).into_iter().map(Result::ok).collect();
        assert_eq!(found, [Some(grids[0].clone()), None, Some(grids[2].clone())], "{text}");
    }
}

#[test]
fn arbitrary_bytes_give_grids_or_errors_but_never_nothing() {
    let (mut random, shapes) = (Random::new(6), Shape::usual().collect::<Vec<_>>());
    for case in 0..10_000 {
        let shape = pick(&mut random, &shapes[..5]);
        let text = write(&[random_grid(&mut random, shape)], case % FORMS, &mut random).concat();
        let mut bytes = save(&text, &mut random);
        for _ in 0..random.below(30) {
            let (at, any) = (random.below(bytes.len()), random.below(256) as u8);
            bytes[at] = pick(
                &mut random,
                &[any, any, b'\n', b'[', b']', b'"', b',', b'|', b' ', b'-', b':'],
            );
        }
        let column = (case % 7 == 0).then(|| Column::Index(random.below(3)));
        let messages: Vec<_> = Reader::new(&bytes[..], shape, column)
            .map(|item| item.map_err(|error| format!("{error:?}")))
            .collect();
        assert!(!messages.is_empty());
    }
}

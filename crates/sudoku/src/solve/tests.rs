//! The searches that a puzzle reaches only after long work, started at once.

use dlx::random::Random;

use super::learning::Learner;
use super::renaming::RenamingSearch;
use super::sum_team::SumTeam;
use super::*;
use crate::clues::{Ban, Clue, KINDS, Kind, Value};
use crate::puzzle::{Cage, Pattern, Rules};

/// With `is_restless`, the searches swap after every solution for as long as they may.
fn solutions(puzzle: &Puzzle, engine: Engine, is_restless: bool) -> Vec<Vec<u8>> {
    let (mut solver, mut found) = (Solver::new(puzzle, engine), Vec::new());
    while solver.advance(&mut Stop::never()) == Ok(true) {
        found.push(solver.solution().cells().to_vec());
        if is_restless && found.len() < 16 {
            solver.has_solution = false;
            solver.remember_solution();
            solver.begin_again();
            assert!(matches!(solver.fallback, Fallback::TakeTurns(_)));
        }
    }
    found.sort_unstable();
    found
}

#[test]
fn searches_that_take_turns_give_each_solution_once() {
    let cages = [(9, vec![0, 9, 20]), (12, vec![5, 14, 33]), (7, vec![17, 24])];
    let cages = cages.map(|(total, cells)| Cage { total, cells });
    for count in 1..=cages.len() {
        let (patterns, cages) = (vec![Pattern::Diagonal], cages[..count].to_vec());
        let rules = Rules { patterns, cages, ..Rules::default() };
        let puzzle = Puzzle::variant(Grid::empty(Shape::new(2, 3).unwrap()), rules).unwrap();
        let expected = solutions(&puzzle, Engine::Links, false);
        assert!(expected.len() > 1);
        assert_eq!(solutions(&puzzle, Engine::Auto, true), expected);
    }
}

/// Every solution of a killer in order, by trying each digit in each cell. It shares no code with the searches.
fn brute_force(puzzle: &Puzzle) -> Vec<Vec<u8>> {
    let (shape, cages, size) = (puzzle.shape(), puzzle.cages(), puzzle.shape().size());
    let box_of = |it: usize| (it / size / shape.box_rows(), it % size / shape.box_cols());
    let sees = |a: usize, b: usize| {
        let is_caged = cages.iter().any(|it| it.cells.contains(&a) && it.cells.contains(&b));
        a != b
            && (a / size == b / size || a % size == b % size || box_of(a) == box_of(b) || is_caged)
    };
    let mut grids = vec![puzzle.givens().cells().to_vec()];
    for cell in 0..size * size {
        let peers: Vec<_> = (0..size * size).filter(|&other| sees(cell, other)).collect();
        let closed: Vec<_> = cages.iter().filter(|it| it.cells.last() == Some(&cell)).collect();
        for mut grid in std::mem::take(&mut grids) {
            for digit in if grid[cell] == 0 { 1..=size as u8 } else { grid[cell]..=grid[cell] } {
                grid[cell] = digit;
                let total =
                    |cage: &Cage| cage.cells.iter().map(|&it| u32::from(grid[it])).sum::<u32>();
                if peers.iter().all(|&peer| grid[peer] != digit)
                    && closed.iter().all(|it| it.total == total(it))
                {
                    grids.push(grid.clone());
                }
            }
        }
    }
    grids
}

/// Cages that may overlap, on nearby cells of a full grid. Now and then a total is wrong.
fn random_killer(shape: Shape, givens: usize, cages: usize, random: &mut Random) -> Puzzle {
    let (size, count, mut names) = (shape.size(), shape.cell_count(), Vec::new());
    (1..=size as u8).for_each(|digit| names.insert(random.below(digit.into()), digit));
    let pattern =
        |cell: usize| cell + cell / size * shape.box_cols() + cell / size / shape.box_rows();
    let full: Vec<_> = (0..count).map(|cell| names[pattern(cell) % size]).collect();
    let mut cage = |_| {
        let start = random.below(count);
        let mut cells: Vec<_> = (0..2 + random.below(4))
            .map(|_| (start + random.below(3) + size * random.below(2)).min(count - 1))
            .collect();
        cells.sort_unstable_by_key(|&cell| full[cell]);
        cells.dedup_by_key(|cell| full[*cell]);
        cells.sort_unstable();
        let error = u32::from(random.below(4 * cages) == 0);
        Cage { total: cells.iter().map(|&cell| u32::from(full[cell])).sum::<u32>() + error, cells }
    };
    let cages = (0..cages).map(&mut cage).collect();
    let givens: Vec<_> =
        full.iter().map(|&it| if random.below(count) < givens { it } else { 0 }).collect();
    Puzzle::variant(Grid::from_checked(shape, &givens), Rules { cages, ..Rules::default() })
        .unwrap()
}

fn solutions_from(start: fn(&Puzzle) -> State, puzzle: &Puzzle) -> Vec<Vec<u8>> {
    let mut solver = Solver::starting(puzzle.shape(), start(puzzle), Fallback::Nothing, u64::MAX);
    let mut found = Vec::new();
    // Such a small budget also makes it pause and resume.
    loop {
        match solver.advance(&mut Stop::after(200)) {
            Ok(true) => found.push(solver.solution().cells().to_vec()),
            Ok(false) => break,
            Err(Stopped) => {}
        }
    }
    found.sort_unstable();
    found
}

fn team_or_learner(puzzle: &Puzzle) -> State {
    SumTeam::new(puzzle).map_or_else(|| State::Learning(Learner::new(puzzle)), State::SumTeam)
}

/// Returns how many of the puzzles had no solution, and how many had several.
fn check_against_brute_force(
    start: fn(&Puzzle) -> State,
    puzzles: impl Iterator<Item = Puzzle>,
) -> (usize, usize) {
    let (mut none, mut several) = (0, 0);
    for puzzle in puzzles {
        let found = solutions_from(start, &puzzle);
        assert_eq!(found, brute_force(&puzzle), "{puzzle:?}");
        none += usize::from(found.is_empty());
        several += usize::from(found.len() > 1);
    }
    (none, several)
}

#[test]
fn learning_and_a_team_on_sums_agree_with_brute_force() {
    let random = &mut Random::from_bytes(b"learning");
    for (rows, cols, givens, cages, count) in
        [(2, 2, 1, 3, 300), (2, 3, 5, 10, 200), (3, 3, 34, 10, 40)]
    {
        let shape = Shape::new(rows, cols).unwrap();
        let puzzles: Vec<_> =
            (0..count).map(|_| random_killer(shape, givens, cages, random)).collect();
        check_against_brute_force(team_or_learner, puzzles.iter().cloned());
        assert!(puzzles.iter().filter_map(SumTeam::new).count() > count / 2);
        let (none, several) =
            check_against_brute_force(|it| State::Learning(Learner::new(it)), puzzles.into_iter());
        assert!(none > count / 20 && several > count / 8, "{none}, {several}");
    }
}

#[test]
fn renaming_agrees_with_brute_force() {
    let random = &mut Random::from_bytes(b"renaming");
    for (cols, givens, cages, count) in [(2, 1, 2, 400), (3, 3, 7, 3)] {
        let shape = Shape::new(2, cols).unwrap();
        let puzzles = (0..count).map(|_| random_killer(shape, givens, cages, random));
        let (_, several) =
            check_against_brute_force(|it| State::Renaming(RenamingSearch::new(it)), puzzles);
        assert!(several > count / 4);
    }
}

/// Tries cells and values at random until the kind takes them.
fn random_clue(kind: &'static Kind, shape: Shape, random: &mut Random) -> Clue {
    let size = shape.size();
    loop {
        let (start, step) =
            (random.below(shape.cell_count()), [1, size, size + 1, size + 3][random.below(4)]);
        let cells = (0..=random.below(size)).map(|place| start + place * step).collect();
        let form = random.below(4);
        let mut digit = || 1 + random.below(size) as i32;
        let value = match form {
            0 => Value::Absent,
            1 => Value::Number(random.below(3 * size) as i32),
            2 => Value::Numbers(vec![digit(), digit()]),
            _ => Value::Pairs((0..3 * size).map(|_| (digit(), digit())).collect()),
        };
        if let Ok(clue) = Clue::new(kind, cells, value, shape) {
            return clue;
        }
    }
}

/// The Python tests hold plain links to a brute force, but never run long enough to reach these.
#[test]
fn later_searches_agree_with_plain_links_on_every_kind_of_clue() {
    let (shape, random) = (Shape::new(2, 3).unwrap(), &mut Random::from_bytes(b"clues"));
    for &kind in KINDS {
        let mut solvable = 0;
        for turn in 0..1000 {
            if solvable == 10 {
                break;
            }
            let kinds = [kind, kind, KINDS[random.below(KINDS.len())]];
            let clues =
                kinds[..1 + turn % 3].iter().map(|it| random_clue(it, shape, random)).collect();
            // A dense skeleton has few fillings, for renaming to try.
            let mut patterns = vec![[Pattern::Diagonal, Pattern::AntiKnight][turn % 2]];
            patterns.extend((turn == 9).then_some(Pattern::Ban(Ban::Double)));
            let givens = Grid::empty(shape);
            let puzzle =
                Puzzle::variant(givens, Rules { patterns, clues, ..Rules::default() }).unwrap();
            let puzzle = puzzle.with_givens([(random.below(36), 1 + random.below(6) as u8)]);
            let expected = solutions(&puzzle, Engine::Links, false);
            let puzzle = puzzle.with_implied_regions();
            assert_eq!(
                solutions_from(|it| State::Learning(Learner::new(it)), &puzzle),
                expected,
                "{puzzle:?}"
            );
            assert_eq!(
                solutions_from(|it| State::Renaming(RenamingSearch::new(it)), &puzzle),
                expected,
                "{puzzle:?}"
            );
            assert_eq!(solutions_from(team_or_learner, &puzzle), expected, "{puzzle:?}");
            solvable += usize::from(!expected.is_empty());
        }
        assert_eq!(solvable, 10, "{}", kind.name);
    }
}

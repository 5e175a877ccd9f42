//! What the two readers must agree on, for any bytes. The fuzzer checks it too.

use reader::{AddedRules, Arguments, ReadFault, Reader, Value, VariantReader};
use sudoku::grid::Shape;

/// A sentence under `rules` is left for `Variant` to refuse.
fn is_prose(key: &str, value: &Value) -> bool {
    let is_sentence = |it: &Value| it.as_str().is_none_or(|it| it.split_whitespace().count() != 1);
    key == "rules" && value.as_array().is_some_and(|all| all.iter().any(is_sentence))
}

/// Each puzzle or error of the plain reader has its twin among the variants, in order. The reader
/// of variants may also report remarks that could be meant as rules, and take a player's moves.
pub fn assert_agreement(bytes: &[u8]) {
    let puzzles = Reader::new(bytes, Shape::CLASSIC, None, AddedRules::NONE, || Ok(()));
    let variants = VariantReader::new(bytes, None, true, || Ok(()));
    let mut variants = variants.map(|variant| variant.and_then(|it| it.arguments));
    for puzzle in puzzles.filter(|it| !it.as_ref().is_err_and(|error| error.is_fatal())) {
        let has_twin = variants.any(|variant| match (&puzzle, variant) {
            (Ok(puzzle), Ok(Arguments { givens, others, .. })) => {
                givens.is_some_and(|givens| puzzle.is_kept_by(givens.cells()))
                    && others
                        .iter()
                        .all(|(key, value)| *key == "candidates" || is_prose(key, value))
            }
            // Only a doubt about its rules can refuse a plain puzzle.
            (Ok(_), Err(error)) => matches!(*error.fault, ReadFault::Rule(_)),
            (Err(error), variant) => match *error.fault {
                ReadFault::HasRule { is_variant, .. } => is_variant == variant.is_ok(),
                // Another size, or no givens at all, may still be a variant.
                ReadFault::CellCount { .. } | ReadFault::MissingPuzzle => true,
                _ => variant.is_err(),
            },
        });
        assert!(has_twin, "{puzzle:?} has no twin in {:?}", String::from_utf8_lossy(bytes));
    }
}

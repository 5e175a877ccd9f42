//! A line of HoDoKu's library: `:technique:digits:grid:removed candidates:`, and perhaps more.

use crate::text::span::Span;

/// Whether a line lists candidates that are gone, each as its digit, row and column.
pub fn has_removed_candidates(line: Span) -> bool {
    line.split(':').windows(4).any(|fields| {
        let (technique, removed) = (fields[0].chars, fields[3]);
        technique.first_chunk::<4>().is_some_and(|code| code.iter().all(char::is_ascii_digit))
            && fields[2].len() >= 81
            && removed.words().next().is_some()
            && removed.words().all(|word| word.len() == 3 && word.is_number())
    })
}

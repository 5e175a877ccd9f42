//! The edge where the core's data becomes English. Nothing reads these words back.

pub mod clues;
pub mod names;
pub mod puzzles;
pub mod steps;
pub mod text;
pub mod variant_text;

/// Who a message is for, which decides how it spells an option.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// `box=(2, 3)`
    Python,
    /// `--box 2x3`
    Shell,
}

/// Such as "1, 2 and 3". A word that comes again is left out.
pub fn listed(words: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut distinct: Vec<String> = Vec::new();
    for word in words {
        if !distinct.contains(&word) {
            distinct.push(word);
        }
    }
    match distinct.pop() {
        Some(last) if !distinct.is_empty() => {
            format!("{} {conjunction} {last}", distinct.join(", "))
        }
        last => last.unwrap_or_default(),
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

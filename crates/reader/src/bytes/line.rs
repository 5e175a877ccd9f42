//! One line's bytes as characters.

use std::borrow::Cow;

use encoding_rs::WINDOWS_1252;

use crate::error::Place;

/// A line without its ending.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub place: Place,
    pub bytes: &'a [u8],
}

impl<'a> Line<'a> {
    /// As UTF-8, or failing that as Windows-1252.
    pub fn text(self) -> Cow<'a, str> {
        // The end-of-file mark of DOS editors, or what an odd byte at the end of UTF-16 becomes.
        let marks = ["\x1A", "\u{FFFD}"];
        let bytes = marks.iter().find_map(|mark| self.bytes.strip_suffix(mark.as_bytes()));
        let bytes = bytes.unwrap_or(self.bytes);
        match str::from_utf8(bytes) {
            Ok(text) => text.trim_start_matches('\u{FEFF}').into(),
            Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
        }
    }

    /// As [`Self::text`], with [`plain`] characters.
    pub fn decode_into(self, chars: &mut Vec<char>) {
        chars.clear();
        match self.text() {
            text if text.is_ascii() => chars.extend(text.bytes().map(char::from)),
            text => chars.extend(text.chars().map(plain)),
        }
    }
}

/// The plain character that one looks like. It is one for one, so that columns stay true.
pub fn plain(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - 0xFEE0) as u8),
        '“' | '”' | '„' | '″' | '«' | '»' => '"',
        '‘' | '’' | '‚' | '′' => '\'',
        '·' | '•' | '∙' | '⋅' | '・' | '。' => '.',
        '、' => ',',
        '–' | '—' | '−' => '-',
        '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => '|',
        '─'..='╿' => '=',
        '\u{200B}'..='\u{200F}' | '\u{FEFF}' => ' ',
        _ if !character.is_ascii() && character.is_whitespace() => ' ',
        _ => character,
    }
}

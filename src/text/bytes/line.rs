//! One line's bytes as characters.

use std::borrow::Cow;

use crate::text::error::Place;

/// A line without its ending.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub place: Place,
    pub bytes: &'a [u8],
}

impl<'a> Line<'a> {
    /// As UTF-8, or failing that as Windows-1252.
    pub fn text(self) -> Cow<'a, str> {
        // The end-of-file mark of DOS editors.
        let bytes = self.bytes.strip_suffix(b"\x1A").unwrap_or(self.bytes);
        match str::from_utf8(bytes) {
            Ok(text) => text.trim_start_matches('\u{FEFF}').into(),
            Err(_) => bytes.iter().copied().map(windows_1252).collect(),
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

/// Exact for the characters that can matter to a puzzle; other legacy text is only ever a title.
fn windows_1252(byte: u8) -> char {
    match byte {
        0x91..=0x94 => '”',
        0x95 => '•',
        0x96 | 0x97 => '–',
        _ => byte.into(),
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

//! From bytes as stored to characters: gzip, encodings, and look-alike characters.

use std::io::{self, Cursor, Read};

use flate2::read::MultiGzDecoder;

/// Any source of bytes.
pub type Source<'a> = Box<dyn Read + Send + 'a>;

/// Wraps a source so that gzip and UTF-16 come out as UTF-8, and says whether it was gzip.
pub fn unwrap(source: Source<'_>) -> io::Result<(Source<'_>, bool)> {
    let (start, source) = peek(source)?;
    let is_gzip = start.starts_with(&[0x1F, 0x8B]);
    let (start, source) =
        if is_gzip { peek(Box::new(MultiGzDecoder::new(source)))? } else { (start, source) };
    let unit = match start[..] {
        [0xFF, 0xFE, ..] | [1..=255, 0, 1..=255, 0] => u16::from_le_bytes,
        [0xFE, 0xFF, ..] | [0, 1..=255, 0, 1..=255] => u16::from_be_bytes,
        _ => return Ok((source, is_gzip)),
    };
    Ok((
        Box::new(Utf16 { source, unit, undecoded: Vec::new(), decoded: Cursor::default() }),
        is_gzip,
    ))
}

/// The first four bytes, and a source that still begins with them.
fn peek(mut source: Source<'_>) -> io::Result<(Vec<u8>, Source<'_>)> {
    let mut start = Vec::new();
    source.by_ref().take(4).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(source))))
}

struct Utf16<'a> {
    source: Source<'a>,
    unit: fn([u8; 2]) -> u16,
    undecoded: Vec<u8>,
    decoded: Cursor<Vec<u8>>,
}

impl Read for Utf16<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.decoded.position() == self.decoded.get_ref().len() as u64 {
            let at_end = self.source.by_ref().take(1 << 14).read_to_end(&mut self.undecoded)? == 0;
            let mut units: Vec<u16> =
                self.undecoded.as_chunks().0.iter().map(|&pair| (self.unit)(pair)).collect();
            // Half a surrogate pair waits for its other half.
            if !at_end && units.len() > 1 {
                units.pop_if(|unit| (0xD800..0xDC00).contains(unit));
            }
            self.undecoded.drain(..2 * units.len());
            self.decoded = Cursor::new(String::from_utf16_lossy(&units).into_bytes());
        }
        self.decoded.read(out)
    }
}

/// Decodes a line as UTF-8, or failing that as Windows-1252, and puts plain characters in place of
/// their look-alikes, one for one so that columns stay true.
pub fn decode_line(bytes: &[u8], line: &mut Vec<char>) {
    line.clear();
    if bytes.is_ascii() {
        line.extend(bytes.iter().map(|&byte| char::from(byte)));
    } else if let Ok(text) = str::from_utf8(bytes) {
        line.extend(text.trim_start_matches('\u{FEFF}').chars().map(plain));
    } else {
        line.extend(bytes.iter().map(|&byte| plain(windows_1252(byte))));
    }
    // The end-of-file mark of DOS editors.
    line.pop_if(|last| *last == '\u{1A}');
}

/// Exact for the characters that can matter to a puzzle; other legacy text is only ever a title.
fn windows_1252(byte: u8) -> char {
    match byte {
        0x91..=0x94 => '"',
        0x95 => '•',
        0x96 | 0x97 => '–',
        _ => byte.into(),
    }
}

fn plain(character: char) -> char {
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

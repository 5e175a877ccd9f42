//! Links that carry an f-puzzles puzzle as a code: lz-string in base 64, over JSON.

use percent_encoding::percent_decode_str;

use super::fpuzzles::{self, Published};
use crate::containers;
use crate::error::{LinkFault, Place};
use crate::span::{Span, Text};

/// The most characters in a code.
pub const MAX_CODE_LENGTH: usize = 1 << 14;
/// The most characters that a code may unpack to.
pub const MAX_UNPACKED_LENGTH: usize = 1 << 19;
/// What `{"` is packed to, and so how every code starts.
const CODE_START: [char; 4] = ['N', '4', 'I', 'g'];
/// A code may cling to these, as it does in SudokuPad's links. The last is an escaped `=`.
const PREFIXES: [&str; 3] = ["fpuzzles", "fpuz", "%3D"];
/// Sites that keep puzzles, or links to them, under short names.
const HOSTS: [&str; 6] = [
    "f-puzzles.com/",
    "sudokupad.app/",
    "crackingthecryptic.com/",
    "cracking-the-cryptic.web.app/",
    "tinyurl.com/",
    "bit.ly/",
];

fn code_starts(line: Span) -> impl Iterator<Item = usize> {
    let starts = line.chars.windows(4).enumerate().filter(|(_, it)| *it == CODE_START);
    starts.map(|(at, _)| at).filter(move |&at| {
        let follows = |it: &&str| at >= it.len() && line.from(at - it.len()).starts_with(it);
        at == 0 || !line.chars[at - 1].is_alphanumeric() || PREFIXES.iter().any(follows)
    })
}

pub fn has_code(line: Span) -> bool {
    line.contains('N') && code_starts(line).next().is_some()
}

/// Whether a line only says where a puzzle came from.
pub fn is_source(line: Span) -> bool {
    line.trim().starts_with("source")
}

/// Whether a line is more of a wrapped link. A short word is, only if the code needs it.
pub fn wraps(link: Span, line: Span) -> bool {
    let is_part = |it: &char| it.is_ascii_alphanumeric() || "+/=%>".contains(*it);
    let has = |case: fn(&char) -> bool| line.chars.iter().any(case);
    let is_code =
        line.len() >= 20 && has(char::is_ascii_uppercase) && has(char::is_ascii_lowercase);
    let completes =
        || is_cut(link) && !is_cut(Text::new(&(link.text() + &line.text()), link.place).span());
    link.len() <= 2 * MAX_CODE_LENGTH
        && line.chars.iter().all(is_part)
        && !line.chars.starts_with(&CODE_START)
        && (is_code || line.chars.ends_with(&['=']) || completes())
}

/// Whether a line has one code, which does not unpack.
pub fn is_cut(link: Span) -> bool {
    read(link) == [Err(LinkFault::Damaged)]
}

/// The puzzle in each code of a line.
pub fn read(line: Span) -> Vec<Result<Published, LinkFault>> {
    if line.text().contains("sudokumaker.app/") {
        return vec![Err(LinkFault::SudokuMaker)];
    }
    let bounds: Vec<_> = code_starts(line).chain([line.len()]).collect();
    let mut found = Vec::new();
    for ends in bounds.windows(2) {
        found.push(unpack(line.slice(ends[0]..ends[1])));
        // Each may have cost as much as the longest code.
        let is_bad =
            |it: &&Result<_, _>| matches!(it, Err(LinkFault::TooLong | LinkFault::Damaged));
        if found.iter().rev().take(2).filter(is_bad).count() == 2 {
            break;
        }
    }
    // Markdown may show a link as its own text, whole or cut short.
    found.dedup();
    if found.len() == 2 && line.text().contains("](") && found[0] == Err(LinkFault::Damaged) {
        found.drain(..1);
    }
    found
}

/// Why a line's link to a puzzle site gives no puzzle, if it has such a link and no code.
pub fn without_code(line: Span) -> Option<LinkFault> {
    let text = line.contains('/').then(|| line.text().to_lowercase())?;
    let path = HOSTS.iter().find_map(|host| Some(text.split_once(host)?.1))?;
    match path {
        _ if ["scln4ig", "ctcn4ig"].iter().any(|it| path.contains(it)) => Some(LinkFault::Drawing),
        _ if ["load=", "fpuz"].iter().any(|it| path.contains(it)) => Some(LinkFault::Damaged),
        _ => path
            .starts_with(|it: char| it.is_alphanumeric() || it == '?')
            .then_some(LinkFault::Short),
    }
}

/// A code marks its own end, so any words after it do no harm.
fn unpack(text: Span) -> Result<Published, LinkFault> {
    let is_part = |it: &char| it.is_ascii_alphanumeric() || "+/ ".contains(*it);
    // JSON and Markdown may put a backslash before `/` or `+`.
    let escaped = text.text().replace('\\', "");
    let decoded = percent_decode_str(&escaped).decode_utf8_lossy();
    let code = decoded.chars().take_while(is_part).collect::<String>().replace(' ', "+");
    // The library takes no limit, but n characters unpack to fewer than n² / 7.
    let Some(units) = lz_str::decompress_from_base64(&code[..code.len().min(MAX_CODE_LENGTH)])
    else {
        let is_long = code.len() > MAX_CODE_LENGTH;
        return Err(if is_long { LinkFault::TooLong } else { LinkFault::Damaged });
    };
    if units.len() > MAX_UNPACKED_LENGTH {
        return Err(LinkFault::TooLong);
    }
    let root = containers::parse(&String::from_utf16_lossy(&units), Place::START);
    fpuzzles::read(&root.ok_or(LinkFault::Damaged)?)
}

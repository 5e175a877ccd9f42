//! Links that carry an f-puzzles puzzle as a code: lz-string in base 64, over JSON.

use itertools::Itertools;
use percent_encoding::percent_decode_str;

use super::{Arguments, fpuzzles};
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
    line.chars.windows(4).positions(|it| it == CODE_START).filter(move |&at| {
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
pub fn read(line: Span) -> Vec<Result<Arguments, LinkFault>> {
    if line.text().contains("sudokumaker.app/") {
        return vec![Err(LinkFault::SudokuMaker)];
    }
    let (mut found, mut was_bad) = (Vec::new(), false);
    for (start, end) in code_starts(line).chain([line.len()]).tuple_windows() {
        found.push(unpack(line.slice(start..end)));
        // Each may have cost as much as the longest code.
        let is_bad = matches!(found.last(), Some(Err(LinkFault::TooLong | LinkFault::Damaged)));
        if std::mem::replace(&mut was_bad, is_bad) && is_bad {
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
    let has = |words: [&str; 2], fault| words.iter().any(|it| path.contains(it)).then_some(fault);
    let is_named = path.starts_with(|it: char| it.is_alphanumeric() || it == '?');
    has(["scln4ig", "ctcn4ig"], LinkFault::Drawing)
        .or(has(["load=", "fpuz"], LinkFault::Damaged))
        .or(is_named.then_some(LinkFault::Short))
}

/// A code marks its own end, so any words after it do no harm.
fn unpack(text: Span) -> Result<Arguments, LinkFault> {
    let is_part = |it: &char| it.is_ascii_alphanumeric() || "+/ ".contains(*it);
    // JSON and Markdown may put a backslash before `/` or `+`.
    let escaped = text.text().replace('\\', "");
    let decoded = percent_decode_str(&escaped).decode_utf8_lossy();
    let code = decoded.chars().take_while(is_part).collect::<String>().replace(' ', "+");
    let fault = if code.len() > MAX_CODE_LENGTH { LinkFault::TooLong } else { LinkFault::Damaged };
    // The library takes no limit, but n characters unpack to fewer than n² / 7.
    let start = &code[..code.len().min(MAX_CODE_LENGTH)];
    let units = lz_str::decompress_from_base64(start).ok_or(fault)?;
    if units.len() > MAX_UNPACKED_LENGTH {
        return Err(LinkFault::TooLong);
    }
    let root =
        containers::parse(Text::new(&String::from_utf16_lossy(&units), Place::START).span().trim());
    fpuzzles::read(&root.ok_or(LinkFault::Damaged)?)
}

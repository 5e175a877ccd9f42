//! The tags and LaTeX in an answer: those that mark it, and those that only decorate it.

use std::ops::Range;

use memchr::memmem;

use crate::span::plain;

/// What opens and closes a marked answer, the surest first.
const MARKS: [(&str, &str); 7] = [
    ("<answer>", "</answer>"),
    ("<final_answer>", "</final_answer>"),
    ("[answer]", "[/answer]"),
    ("<final>", "</final>"),
    ("\\boxed", "}"),
    ("<solution>", "</solution>"),
    ("<output>", "</output>"),
];

/// A stretch of text that is marked as the answer.
pub struct Marked {
    pub range: Range<usize>,
    /// Whether it is a tag with an end tag. `\boxed` and a lone tag have other uses too.
    pub is_tag_pair: bool,
    pub is_closed: bool,
}

/// The marks of a text in lower case: by their kinds, and the last of each kind first.
pub fn marks(text: &str) -> impl Iterator<Item = Marked> {
    MARKS.into_iter().flat_map(move |(opening, closing)| {
        let mut limit = text.len();
        memmem::rfind_iter(text.as_bytes(), opening).map(move |at| {
            // A mark ends at the next one at the latest, so that no text is searched twice.
            let (start, end) = (at + opening.len(), std::mem::replace(&mut limit, at));
            let (inner, is_tag) = (&text[start..end], closing != "}");
            let length = if is_tag { inner.find(closing) } else { closing_brace(inner) };
            let range = start..length.map_or(end, |length| start + length);
            Marked { range, is_tag_pair: is_tag && length.is_some(), is_closed: length.is_some() }
        })
    })
}

fn closing_brace(text: &str) -> Option<usize> {
    let mut depth = 0;
    text.bytes().position(|byte| {
        depth += isize::from(byte == b'{') - isize::from(byte == b'}');
        byte == b'}' && depth <= 0
    })
}

/// With spaces for tags and LaTeX's commands, and line breaks where those stand for one.
pub fn undecorated(text: &str) -> String {
    let (mut bare, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(at) = rest.find(['<', '\\']) {
        bare.extend(rest[..at].chars().map(plain));
        let after = &rest[at + 1..];
        let (length, stand_in) = if rest[at..].starts_with('<') {
            let name = after.strip_prefix('/').unwrap_or(after);
            let is_tag = name.starts_with(|c: char| c.is_ascii_alphabetic());
            let end = after.bytes().take(200).position(|byte| b"<>\n".contains(&byte));
            let end = end.filter(|&end| is_tag && after[end..].starts_with('>'));
            let is_in_row = ["td", "th", "b>", "i>", "strong", "span", "cell"]
                .iter()
                .any(|it| name.starts_with(it));
            end.map_or((0, ' '), |end| (end + 1, if is_in_row { ' ' } else { '\n' }))
        } else {
            match after.bytes().take_while(u8::is_ascii_alphabetic).count() {
                0 if after.starts_with('\\') => (1, '\n'),
                1 if after.starts_with('n') => (1, '\n'),
                letters => (letters, ' '),
            }
        };
        bare.push(stand_in);
        rest = &after[length..];
    }
    bare.extend(rest.chars().map(plain));
    bare
}

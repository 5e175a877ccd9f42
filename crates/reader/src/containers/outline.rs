//! YAML, TOML and assignments in source code: keys, which indentation, dashes and headings nest.
//!
//! Plain lists have such lines too, so their text is kept. A value is left as the text that it is.

use super::documents::Stretch;
use super::node::Node;
use super::tree::Tree;
use crate::error::{Limit, Place};
use crate::span::{Span, is_bracket, is_opener, is_quote};

/// The level of a key at the margin. TOML's tables have those below it.
const MARGIN: usize = 64;
const LONGEST_KEY: usize = 60;

pub struct Outline {
    pub tree: Tree,
    pub stretch: Stretch,
    /// Whether it has more than keys at the margin.
    pub is_nested: bool,
    /// That of each open element. A dash is deeper than a key in the same column.
    levels: Vec<usize>,
    /// The brackets that are open in the last value.
    brackets: usize,
    /// That of its first line.
    indent: usize,
}

impl Outline {
    /// Starts one, if a line can be its first. Unless it follows one, "Monday: Sudoku X" and
    /// `[Puzzle]` are titles.
    pub fn new(line: Span, follows_one: bool) -> Option<Self> {
        let is_item = line.trim().starts_with("- ") || line.starts_with("[[");
        // `class Solution:` is source code.
        let pair = key_and_value(line.trim_by(|it| "- ".contains(it)));
        let key =
            || pair.filter(|(key, value)| !key.contains(' ') || !value.is_empty()).map(|it| it.0);
        let name = table_path(line.trim())
            .or_else(key)
            .filter(|it| it.all(|it| is_in_name(it) || it == ' '))?;
        let is_key =
            !" \"'".contains(line.chars[0]) && (follows_one || !name.chars[0].is_uppercase());
        let (tree, is_nested, levels, brackets) = Default::default();
        let indent = line.offset_of(line.trim());
        let stretch = Stretch { start: line.place, text: String::new() };
        (is_key || is_item).then_some(Self { tree, stretch, is_nested, levels, brackets, indent })
    }

    /// Returns false if a line is no part of it.
    pub fn read(&mut self, line: Span) -> bool {
        let code =
            if line.trim().starts_with("#") { line.slice(0..0) } else { line.without_comment() };
        let (bare, indent) = (code.trim(), code.offset_of(code.trim()));
        let has_text = self.tree.open.last().is_some_and(|it| it.text.is_some());
        let is_deeper = self.levels.last() < Some(&(MARGIN + 2 * indent));
        let is_name_first = bare.chars.first().is_some_and(|it| it.is_alphabetic());
        let is_in_brackets =
            self.brackets > 0 && (is_deeper || !is_name_first || key_and_value(bare).is_none());
        if has_text && (is_deeper || is_in_brackets || bare.is_empty()) {
            self.tree.write(&format!("\n{}", code.text()), code.place);
            self.brackets = if is_in_brackets { brackets_after(self.brackets, code) } else { 0 };
        } else if let Some(path) = table_path(bare) {
            self.start_path(path, 0);
        } else if !bare.is_empty() && (indent < self.indent || !self.read_keys(code, has_text)) {
            return false;
        }
        // Records in braces nest too.
        let braced = code.from(code.find('{').unwrap_or(code.len()));
        let is_long = self.brackets > 0 || braced.len() > LONGEST_KEY;
        self.is_nested |= is_long && (braced.contains(':') || braced.contains('='));
        self.tree.bytes += line.len() + 1;
        self.stretch.text.extend(line.chars.iter().chain(&['\n']));
        true
    }

    /// Starts the last of some dotted names. Those before it may be open already.
    fn start_path(&mut self, path: Span, level: usize) {
        let names = if path.contains(' ') { vec![path] } else { path.split('.') };
        let open = self.tree.names().skip(self.levels.partition_point(|&it| it < level));
        let kept = open.zip(&names[..names.len() - 1]).take_while(|(open, it)| it.is(open)).count();
        (kept..names.len())
            .for_each(|at| self.start(names[at].text(), names[at].place, level + at));
        self.is_nested |= level != MARGIN;
    }

    /// Returns false unless a line has dashes or a key, or is the value of the key above it.
    fn read_keys(&mut self, line: Span, follows_value: bool) -> bool {
        let mut rest = line.trim();
        let level = |part: Span| MARGIN + 2 * line.offset_of(part);
        let first = level(rest);
        while rest.starts_with("- ") || rest.is("-") {
            self.start("item".into(), rest.place, level(rest) + 1);
            (rest, self.is_nested) = (rest.from(1).trim(), true);
        }
        if let Some((key, value)) = key_and_value(rest) {
            self.start_path(key, level(rest));
            rest = value;
        } else if level(rest) == MARGIN {
            return false;
        } else if level(rest) == first && follows_value {
            // What cannot be parsed stays in its record.
            self.start(String::new(), rest.place, first);
        }
        // An anchor only names the value that follows.
        let anchor = rest.words().next().filter(|it| it.starts_with("&"));
        rest = rest.from(anchor.map_or(0, Span::len)).trim();
        if let Some(&start) = rest.chars.first() {
            self.tree.write(&rest.text(), rest.place);
            self.brackets =
                if is_opener(start) || is_quote(start) { brackets_after(0, rest) } else { 0 };
        }
        true
    }

    /// Whether it has only keys at the margin, and the last value is complete.
    pub fn is_at_rest(&self) -> bool {
        let last = self.stretch.text.lines().next_back().unwrap_or_default().trim_end();
        let is_block =
            last.ends_with([':', '|', '>']) || last.starts_with(' ') && !last.ends_with(']');
        !self.is_nested && self.brackets == 0 && !is_block
    }

    /// Past the limit of depth, an element takes the place of the innermost.
    fn start(&mut self, key: String, place: Place, level: usize) {
        self.levels.retain(|&open| open < level);
        self.levels.truncate(Limit::Depth.most());
        self.tree.end_to(self.levels.len());
        self.tree.start(Node { key: Some(key), ..Node::parent(place) });
        self.levels.push(level);
    }
}

/// How many brackets are open after some text. Three quotes count as one.
fn brackets_after(open: usize, text: Span) -> usize {
    let is_triple = |it: &&[char]| is_quote(it[0]) && it[1..] == [it[0]; 2];
    let triples = text.chars.windows(3).filter(is_triple).count();
    match text.trim().chars {
        _ if triples > 0 => (open + triples) % 2,
        [first, ..] if is_quote(*first) && open == 0 => 0,
        _ => (open + 2 * text.count(is_opener)).saturating_sub(text.count(is_bracket)),
    }
}

/// The two sides of a line such as `type: killer` or `size = 9`. A number is a key only by itself.
fn key_and_value(line: Span) -> Option<(Span, Span)> {
    let is_sign = |&at: &usize| matches!(line.chars[at..], [':'] | [':', ' ', ..] | ['=', ..]);
    let at = (0..line.len().min(LONGEST_KEY)).find(is_sign)?;
    let (key, value) = (line.slice(0..at).unquoted(), line.from(at + 1).trim());
    let is_name = key.chars.first()?.is_alphabetic() && !key.contains('/')
        || key.is_number() && value.is_empty()
        || key.is("<<");
    is_name.then_some((key, value))
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || "._-".contains(character)
}

/// The names in a heading such as `[[puzzles.cages]]`.
fn table_path(line: Span) -> Option<Span> {
    let path = matches!(line.chars, ['[', .., ']']).then(|| line.trim_by(is_bracket))?;
    let is_path = path.all(is_in_name) && path.len() < MARGIN;
    (is_path && path.chars.first()?.is_alphabetic()).then_some(path)
}

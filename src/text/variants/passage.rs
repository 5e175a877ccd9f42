//! One variant's lines: where they end, and which form they have.

use super::{StatedVariant, pasted};
use crate::text::bytes::{Line, Lines};
use crate::text::error::{
    MAX_LINE_BYTES, NotJson, Place, ReadError, ReadFault, Stretch, VariantFault,
};
use crate::text::json::{Document, Node};
use crate::text::span::{Span, Text};
use crate::text::variant_forms::{Value, killer, marks, record};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Record,
    Killer,
    /// Whatever opens as no other does.
    Marks,
}

impl Form {
    fn opening(line: Span) -> Self {
        match line.trim() {
            line if line.starts_with("{") => Self::Record,
            line if killer::starts_at(line) => Self::Killer,
            _ => Self::Marks,
        }
    }
}

/// Whether text opens as a variant's JSON or a killer line does.
pub fn starts_variant(text: &str) -> bool {
    Form::opening(Text::new(text, Place::START).span()) != Form::Marks
}

#[derive(Default)]
pub struct Passage {
    /// Without their fences, and none blank. Each is kept as it was written too, for JSON.
    lines: Vec<(Text, String)>,
    /// How the first opens.
    form: Option<Form>,
    bytes: usize,
    colons: usize,
    rows_of_marks: usize,
}

impl Passage {
    /// A passage of one line, or of none if it is blank or a border.
    pub fn of(line: Line) -> Self {
        let written = pasted::unfenced(&line.text());
        let text = Text::new(&written, line.place);
        let bare = text.span().trim();
        if bare.is_empty() || pasted::is_border(bare) {
            return Self::default();
        }
        Self {
            form: Some(Form::opening(bare)),
            bytes: line.bytes.len(),
            colons: bare.chars.iter().filter(|&&character| character == ':').count(),
            rows_of_marks: marks::is_full_row(bare).into(),
            lines: vec![(text, written)],
        }
    }

    pub fn whole(mut lines: Lines) -> Result<Self, ReadError> {
        let mut passage = Self::default();
        while let Some(line) = lines.next_line()? {
            passage.append(Self::of(line))?;
        }
        Ok(passage)
    }

    pub fn append(&mut self, next: Self) -> Result<(), ReadError> {
        self.lines.extend(next.lines);
        self.form = self.form.or(next.form);
        self.bytes += next.bytes + usize::from(self.bytes > 0 && next.bytes > 0);
        self.colons += next.colons;
        self.rows_of_marks += next.rows_of_marks;
        if self.bytes > MAX_LINE_BYTES {
            let start = self.lines[0].0.span().place;
            return Err(ReadError::new(start, ReadFault::TooLong(Stretch::Variant)));
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn is_comment(&self) -> bool {
        self.lines().all(|line| line.starts_with("#"))
    }

    fn lines(&self) -> impl DoubleEndedIterator<Item = Span<'_>> {
        self.lines.iter().map(|(text, _)| text.span().trim())
    }

    /// A variant is one line, unless it plainly goes on: open JSON, a wrapped killer, rows of marks.
    pub fn is_open(&self) -> bool {
        match self.form.zip(self.lines().next_back()) {
            None => true,
            Some((Form::Record, last)) => !last.chars.contains(&'}'),
            Some((Form::Killer, _)) => self.colons < killer::COLONS,
            Some((Form::Marks, last)) => self.rows_of_marks < 9 && marks::is_row(last),
        }
    }

    /// Whether the next line can be no part of this open passage.
    pub fn is_ended_by(&self, next: &Self) -> bool {
        match self.form.zip(next.lines().next()) {
            None => false,
            Some(_) if next.form != Some(Form::Marks) => true,
            Some((Form::Record, line)) => marks::is_row(line),
            Some((Form::Killer, line)) => next.colons == 0 && !(line.is_number() && line.len() < 6),
            Some((Form::Marks, line)) => !marks::is_row(line),
        }
    }

    pub fn read(&self, key: Option<&str>) -> StatedVariant {
        let number = |line: Option<Span>| line.map_or(1, |line| line.place.line);
        let arguments = key.map_or_else(|| self.arguments(), |key| self.member(key));
        StatedVariant {
            lines: (number(self.lines().next()), number(self.lines().next_back())),
            arguments,
        }
    }

    fn arguments(&self) -> Result<Value, VariantFault> {
        let is_record = |line: Span| Form::opening(line.unquoted()) == Form::Record;
        let first =
            self.lines().position(|line| is_record(line) || pasted::content(line).is_some());
        if let Some(first) = first.filter(|&first| is_record(self.lines[first].0.span())) {
            return record::read(&self.json(first)?);
        }
        let content: Vec<_> = self.lines().filter_map(pasted::content).collect();
        if !content.first().is_some_and(|&first| killer::starts_at(first)) {
            return marks::read(content);
        }
        let joined: String =
            content.iter().flat_map(|it| it.words()).flat_map(|it| it.chars).collect();
        killer::read(Text::new(&joined, Place::START).span())
    }

    fn member(&self, key: &str) -> Result<Value, VariantFault> {
        let record = self.json(0).ok();
        match record.as_ref().and_then(|record| record.child(key)) {
            None => Err(VariantFault::NoMember(key.into())),
            Some(member) if member.is_object => record::read(member),
            Some(member) => {
                let text = member.span().map(Span::text).unwrap_or_default();
                // It is shorter than the record, which was within the limit.
                let inner = Self::whole(Lines::new(Box::new(text.as_bytes())));
                inner.unwrap_or_default().arguments()
            }
        }
    }

    /// The one value in the lines from `first` on.
    fn json(&self, first: usize) -> Result<Node, VariantFault> {
        let (mut document, mut lines) = (Document::new(), self.lines[first..].iter());
        while let Some((text, written)) = lines.next() {
            if let Some(root) =
                document.read(text.span().place, written).map_err(VariantFault::NotJson)?
            {
                let more = lines.next().map(|(text, _)| NotJson::TextAfterEnd(text.span().place));
                return more.map_or(Ok(root), |more| Err(VariantFault::NotJson(more)));
            }
        }
        Err(VariantFault::UnfinishedJson)
    }
}

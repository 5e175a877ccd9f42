//! What can go wrong in reading: a fault and a place.

use std::io;

use sudoku::grid::{Grid, Shape};

use super::binary::BinaryFormat;

/// The longest line that is read, in bytes. It also bounds what is gathered from several lines.
pub const MAX_LINE_BYTES: usize = 1 << 22;
/// The deepest nesting of brackets that is read.
pub const MAX_DEPTH: usize = 32;
/// The longest code in a link, and the most characters that it may unpack to.
pub const MAX_CODE_LENGTH: usize = 1 << 14;
/// See [`MAX_CODE_LENGTH`].
pub const MAX_UNPACKED_LENGTH: usize = 1 << 19;

/// A position in text. Both numbers count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line.
    pub line: u64,
    /// The column.
    pub column: usize,
}

impl Place {
    pub(super) const START: Self = Self { line: 1, column: 1 };

    /// Where some text that starts here ends.
    pub(super) fn after(self, text: &str) -> Self {
        text.chars().fold(self, |Self { line, column }, character| match character {
            '\n' => Self { line: line + 1, column: 1 },
            _ => Self { line, column: column + 1 },
        })
    }
}

/// Why text could not be read.
#[derive(Debug)]
#[allow(missing_docs, reason = "bindings/wording/text.rs describes each one")]
pub enum ReadFault {
    CellCount {
        found: usize,
        shape: Shape,
        may_have_lost_zeros: bool,
    },
    RowLength {
        found: usize,
        shape: Shape,
        may_have_lost_zeros: bool,
    },
    RowCount {
        found: usize,
        shape: Shape,
    },
    BadCell {
        text: String,
        shape: Shape,
    },
    MixedBlanks {
        odd: String,
        usual: String,
    },
    UnevenGroups,
    PencilMarks,
    KillerLine,
    VariantLink,
    VariantRecord,
    Rule(StatedRule),
    /// A rule that stands apart from its puzzle, with the grid that it could be taken for.
    LoneRule(StatedRule, Option<Grid>),
    Scientific(String),
    Rounded,
    HexadecimalZero,
    UnclearEmptyRows,
    NotAPuzzle(String),
    MissingPuzzle,
    BrokenRecord,
    BrokenSavedGame,
    UnclearOrientation,
    SeveralOnLine,
    SeveralPuzzles,
    NoPuzzle(Shape),
    NoVariant,
    AmbiguousColumns(Vec<String>),
    NoSuchColumn {
        wanted: String,
        present: Vec<String>,
    },
    NotATable,
    TooLong(Stretch),
    TooManyParts(usize),
    NestedTooDeep,
    Binary(BinaryFormat),
    Gzip(io::Error),
    Io(io::Error),
}

impl ReadFault {
    /// Whether the text has several digits for a cell, or a place for every digit of each.
    pub fn shows_pencil_marks(&self) -> bool {
        match *self {
            Self::CellCount { found, shape, .. } => found == shape.cell_count() * shape.size(),
            _ => matches!(self, Self::PencilMarks),
        }
    }
}

/// What has to be in memory at once, and so has a limit.
#[derive(Clone, Copy, Debug)]
pub enum Stretch {
    /// One line.
    Line,
    /// A row of an HTML table.
    TableRow,
    /// Text that only tags break.
    ElementText,
    /// One variant's lines.
    Variant,
}

/// What shows that a puzzle has more rules than a plain one.
#[derive(Clone, Debug)]
pub enum StatedRule {
    /// A label for each cell.
    Layout {
        /// The cells that share each label.
        regions: Vec<Vec<usize>>,
        /// The grid's size. A jigsaw has that many regions, and a killer has more.
        size: usize,
    },
    /// A total and its cells.
    Cage,
    /// A key, column or element that is named for a rule.
    Key(String),
    /// A value that names a variant, under a key such as `type`.
    Kind(String),
    /// A title that names a variant.
    Title(String),
    /// A link whose address has these words.
    Link(String),
    /// HoDoKu's list of the candidates that are gone.
    RemovedCandidates,
}

impl StatedRule {
    /// Whether it is a layout of regions, rather than of cages. One label may be a slip.
    pub fn is_jigsaw(&self) -> bool {
        matches!(self, Self::Layout { regions, size } if regions.len() <= size + 1)
    }
}

/// Why some lines state no variant. Cells count from 0, in reading order.
#[derive(Debug)]
#[allow(missing_docs, reason = "bindings/wording/variant_text.rs describes each one")]
pub enum VariantFault {
    /// The reader of plain puzzles found this.
    Plain(ReadError),
    /// A part that is written on its own is wrong.
    Part(Place, PartFault),
    Link(LinkFault),
    Several,
    NoForm {
        characters: usize,
    },
    NotJson(NotJson),
    UnfinishedJson,
    NoMember(String),
    UnknownKey(String),
    RepeatedKey(String),
    KillerHead(String),
    KillerLength(usize),
    KillerCut,
    KillerNumber {
        text: String,
        cell: usize,
    },
    MisplacedMark {
        found: char,
        index: usize,
    },
    MarkRow {
        line: u64,
        groups: usize,
    },
    MarkCount {
        rows: usize,
        groups: usize,
    },
    MarkGroup {
        text: String,
        cell: usize,
    },
}

/// Why a part of a variant, such as a cage or a layout, cannot be used.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "bindings/wording/variant_text.rs describes each one")]
pub enum PartFault {
    UnclearCage(String),
    CageRecord,
    /// A cage has a cell outside a grid of this size.
    OffBoard(usize),
    BareCages,
    Scattered,
    LabelCount {
        found: usize,
        expected: usize,
    },
    RowCount {
        found: usize,
        expected: usize,
    },
    NoTotal(String),
    SpareTotal(String),
    RepeatedTotal(String),
    Candidate(String),
    Placement(String),
    /// The text states this rule, but not in a form that is read.
    Unread(StatedRule),
    NoPuzzle,
    Repeated(String),
    Size(usize),
    Sizes(usize, usize),
}

/// Why a link, or the JSON in it, gives no variant.
#[derive(Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "bindings/wording/variant_text.rs describes each one")]
pub enum LinkFault {
    Short,
    Drawing,
    Damaged,
    TooLong,
    Size,
    UnknownRule(String),
    Entry(String),
}

/// Why text is no JSON value.
#[derive(Debug)]
pub enum NotJson {
    /// The parser complains, in these words.
    Syntax(Place, String),
    /// More follows the value.
    TextAfterEnd(Place),
    /// It is nested deeper than [`MAX_DEPTH`].
    TooDeep,
    /// It has more values than are held at once.
    TooLarge,
}

/// A fault, and where it is unless it concerns the whole text.
#[derive(Debug)]
pub struct ReadError {
    /// Where.
    pub place: Option<Place>,
    /// What.
    pub fault: Box<ReadFault>,
}

impl ReadError {
    pub(super) fn new(place: impl Into<Option<Place>>, fault: ReadFault) -> Self {
        Self { place: place.into(), fault: Box::new(fault) }
    }

    /// Whether the whole text is unreadable, rather than one puzzle damaged.
    pub fn is_fatal(&self) -> bool {
        use ReadFault::*;
        matches!(
            *self.fault,
            NoPuzzle(_)
                | NoVariant
                | AmbiguousColumns(_)
                | NoSuchColumn { .. }
                | NotATable
                | TooLong(_)
                | TooManyParts(_)
                | NestedTooDeep
                | Binary(_)
                | Gzip(_)
                | Io(_)
        )
    }
}

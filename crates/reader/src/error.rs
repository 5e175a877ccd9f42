//! What can go wrong in reading: a fault and a place.

use std::io;
use std::sync::Arc;

use sudoku::grid::Shape;

/// What has to be in memory at once, and so is bounded. Text past one is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// The bytes of a line.
    Line,
    /// The bytes of a row of an HTML table.
    TableRow,
    /// The bytes of text that only tags break.
    ElementText,
    /// The bytes of one variant's lines.
    Variant,
    /// The bytes of a document in JSON, XML, YAML or TOML that is no long list.
    Document,
    /// The values in such a document.
    Values,
    /// The characters of a quoted field.
    QuotedField,
    /// How deep brackets are nested.
    Depth,
    /// One variant's cages, totals and names. It is far more than `Variant` takes.
    Parts,
    /// The grids from a puzzle to its marked solution.
    GridsApart,
}

impl Limit {
    /// The most that is read.
    pub const fn most(self) -> usize {
        match self {
            Self::Line | Self::TableRow | Self::ElementText | Self::Variant => 1 << 22,
            Self::Document => 1 << 24,
            Self::Values => 1 << 21,
            Self::QuotedField => 1 << 16,
            Self::Depth => 32,
            Self::Parts => 20_000,
            Self::GridsApart => 4096,
        }
    }

    pub(crate) fn error(self, place: Place) -> ReadError {
        ReadError::new(place, ReadFault::PastLimit(self))
    }

    pub(crate) fn check(self, amount: usize, place: Place) -> Result<(), ReadError> {
        if amount > self.most() { Err(self.error(place)) } else { Ok(()) }
    }
}

/// A position in text. Both numbers count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// The line.
    pub line: u64,
    /// The column.
    pub column: usize,
}

impl Place {
    pub(crate) const START: Self = Self { line: 1, column: 1 };

    /// Where some text that starts here ends.
    pub(crate) fn after(self, text: &str) -> Self {
        text.chars().fold(self, |Self { line, column }, character| match character {
            '\n' => Self { line: line + 1, column: 1 },
            _ => Self { line, column: column + 1 },
        })
    }
}

/// Why text could not be read.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "src/wording/text.rs describes each one")]
pub enum ReadFault {
    CellCount { found: usize, shape: Shape, may_have_lost_zeros: bool },
    RowLength { found: usize, shape: Shape, may_have_lost_zeros: bool },
    RowCount { found: usize, shape: Shape },
    BadCell { text: String, shape: Shape },
    MixedBlanks { odd: String, usual: String },
    UnevenGroups,
    SeveralDigits,
    Scientific(String),
    Rounded,
    HexadecimalZero,
    UnclearEmptyRows,
    UnclearOrientation,
    UnclearExtraColumn,
    NotAPuzzle(String),
    MissingPuzzle,
    BrokenSavedGame,
    SeveralOnLine,
    HasRule { rule: StatedRule, is_variant: bool },
    Rule(RuleFault),
    SeveralPuzzles,
    SeveralVariants,
    NoPuzzle(Shape),
    NoVariant,
    AmbiguousColumns(Vec<String>),
    NoSuchColumn { wanted: String, present: Vec<String> },
    NotATable,
    PastLimit(Limit),
    Binary(BinaryFormat),
    Gzip(String),
    Io(Arc<io::Error>),
}

impl ReadFault {
    pub(crate) fn cell_count(found: usize, shape: Shape) -> Self {
        Self::CellCount { found, shape, may_have_lost_zeros: false }
    }

    /// Whether the text has several digits for a cell, or a place for every digit of each.
    pub fn shows_pencil_marks(&self) -> bool {
        match *self {
            Self::CellCount { found, shape, .. } => found == shape.cell_count() * shape.size(),
            Self::HasRule { ref rule, .. } => *rule == StatedRule::PencilMarks,
            _ => matches!(self, Self::SeveralDigits),
        }
    }
}

/// What shows that a puzzle has more rules than a plain one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StatedRule {
    /// A label for each cell, which draws regions.
    Jigsaw,
    /// A label for each cell, which draws cages.
    CageMap,
    /// A total and its cells.
    Cage,
    /// A key, column or element that is named for a rule.
    Key(String),
    /// A value that names a variant, under a key such as `type`.
    Kind(String),
    /// A title that names a variant.
    Title(String),
    /// A link whose address has these words.
    Address(String),
    /// HoDoKu's list of the candidates that are gone.
    RemovedCandidates,
    /// The candidates of each cell.
    PencilMarks,
    /// A line that starts `3x3::k:`.
    KillerLine,
    /// An f-puzzles link, or the JSON in one.
    Link,
    /// `Variant`'s arguments, in JSON.
    Arguments,
}

/// Why the rules that a text states make no variant. Cells count from 0, in reading order.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "src/wording/variant_text.rs describes each one")]
pub enum RuleFault {
    UnclearCage(String),
    UnclearFirstIndex,
    UnclearOwner,
    AfterList,
    Misfit { layout_line: u64 },
    CageRecord,
    OffBoard { size: usize },
    BareCages,
    Scattered,
    LabelCount { found: usize, expected: usize },
    RowCount { found: usize, expected: usize },
    NoTotal(String),
    SpareTotal(String),
    RepeatedTotal(String),
    Candidate(String),
    Placement(String),
    Unread(StatedRule),
    Repeated(&'static str),
    Size(usize),
    Sizes(usize, usize),
    Link(LinkFault),
    NoForm { characters: usize },
    NotJson(NotJson),
    UnknownKey(String),
    RepeatedKey(String),
    KillerHead(String),
    KillerLength(usize),
    KillerCut,
    KillerNumber { text: String, cell: usize },
    MisplacedMark { found: char, index: usize },
    MarkRow { line: u64, groups: usize },
    MarkCount { rows: usize, groups: usize },
    MarkGroup { text: String, cell: usize },
}

/// Why a link, or the JSON in it, gives no variant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "src/wording/variant_text.rs describes each one")]
pub enum LinkFault {
    Short,
    Drawing,
    SudokuMaker,
    Damaged,
    TooLong,
    Size,
    UnknownRule(String),
    Entry(String),
}

/// Why text is no JSON value.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "src/wording/variant_text.rs describes each one")]
pub enum NotJson {
    Syntax(Place, String),
    CutShort,
    TooDeep,
}

/// A kind of file that the reader does not open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is a format's name")]
pub enum BinaryFormat {
    Parquet,
    Arrow,
    NumPy,
    NumPyArchive,
    Spreadsheet,
    Hdf5,
    Pickle,
    Sqlite,
    Zip,
    Bzip2,
    Xz,
    Zstandard,
    Pdf,
    Image,
}

/// A fault, and where it is unless it concerns a whole variant or the whole text.
#[derive(Clone, Debug)]
pub struct ReadError {
    /// Where.
    pub place: Option<Place>,
    /// What.
    pub fault: Box<ReadFault>,
    /// Whether the text there has bytes that are not UTF-8, which may be the cause.
    pub is_misencoded: bool,
}

impl ReadError {
    pub(crate) fn new(place: impl Into<Option<Place>>, fault: impl Into<ReadFault>) -> Self {
        Self { place: place.into(), fault: Box::new(fault.into()), is_misencoded: false }
    }

    /// Whether the whole text is unreadable, rather than one puzzle damaged.
    pub fn is_fatal(&self) -> bool {
        use ReadFault::*;
        matches!(*self.fault, NoPuzzle(_) | NoVariant | PastLimit(_) | Binary(_) | Gzip(_) | Io(_))
            || matches!(*self.fault, AmbiguousColumns(_) | NoSuchColumn { .. } | NotATable)
    }

    /// The error of the source or the checkpoint, if that is what ended the reading.
    pub fn into_io(self) -> Result<io::Error, Self> {
        match *self.fault {
            ReadFault::Io(error) => Ok(Arc::try_unwrap(error).unwrap_or_else(io::Error::other)),
            _ => Err(self),
        }
    }
}

impl From<RuleFault> for ReadFault {
    fn from(fault: RuleFault) -> Self {
        Self::Rule(fault)
    }
}

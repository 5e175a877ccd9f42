//! Why text could not be read.

use reader::{BinaryFormat, Limit, Place, ReadError, ReadFault, StatedRule};
use sudoku::grid::Shape;

use super::{Audience, counted, variant_text};

const KEEP_AS_TEXT: &str = "export the column as text";
const PENCIL_MARKS: &str =
    "a cell holds several digits, as in a pencil-mark grid; expected one digit or a blank in each";

pub fn read_error(error: &ReadError, audience: Audience) -> String {
    let place = error.place.map(|Place { line, column }| format!("line {line}, column {column}: "));
    let advice = error
        .is_misencoded
        .then_some("; some of this text is not UTF-8, so save the file as UTF-8");
    format!(
        "{}{}{}",
        place.unwrap_or_default(),
        fault(&error.fault, audience),
        advice.unwrap_or_default()
    )
}

impl Audience {
    fn option(self, name: &str) -> String {
        match self {
            Self::Python => format!("{name}="),
            Self::Shell => format!("--{name}"),
        }
    }

    pub(super) fn partial(self) -> &'static str {
        match self {
            Self::Python => "to read the rest alone, pass partial=True",
            Self::Shell => "to read the rest alone, pass --partial",
        }
    }

    fn for_variants(self, fault: &str) -> String {
        match self {
            Self::Python => {
                format!("{fault}; read_variants and Variant.from_text read such text")
            }
            Self::Shell => {
                format!("{fault}; solve, check, sheet and trace read such text with --variants")
            }
        }
    }

    fn box_option(self, shape: Shape) -> String {
        let (rows, cols) = (shape.box_rows(), shape.box_cols());
        match self {
            Self::Python => format!("box=({rows}, {cols})"),
            Self::Shell => format!("--box {rows}x{cols}"),
        }
    }
}

fn fault(fault: &ReadFault, audience: Audience) -> String {
    match fault {
        &ReadFault::CellCount { found, shape, may_have_lost_zeros } => {
            let longer_row = Shape::for_size(found).filter(|_| found > shape.size());
            let hint = if fault.shows_pencil_marks() {
                format!("; {}", audience.for_variants(PENCIL_MARKS))
            } else {
                cause(may_have_lost_zeros, Shape::for_cell_count(found).or(longer_row), audience)
            };
            format!("found {}, expected {}{hint}", counted(found, "cell"), shape.cell_count())
        }
        &ReadFault::RowLength { found, shape, may_have_lost_zeros } => format!(
            "found {} in this row, expected {}{}",
            counted(found, "cell"),
            shape.size(),
            cause(may_have_lost_zeros, Shape::for_size(found), audience)
        ),
        &ReadFault::RowCount { found, shape } => format!(
            "found {} from here, expected {} for each puzzle",
            counted(found, "row"),
            shape.size()
        ),
        ReadFault::BadCell { text, shape } => format!(
            "found {text:?}, expected a digit from 1 to {} or a blank such as \".\"",
            shape.size()
        ),
        ReadFault::MixedBlanks { odd, usual } => format!(
            "found {odd:?}, expected a digit or {usual:?}, which marks this puzzle's other blanks"
        ),
        ReadFault::UnevenGroups => {
            "the cells are grouped unevenly, so some may be missing or extra".into()
        }
        ReadFault::SeveralDigits => audience.for_variants(PENCIL_MARKS),
        ReadFault::HasRule { rule, is_variant } => {
            let fault = match rule {
                StatedRule::PencilMarks => PENCIL_MARKS.into(),
                StatedRule::KillerLine | StatedRule::Link | StatedRule::Arguments => {
                    stated_rule(rule)
                }
                _ => format!("{}, so the givens alone are not the puzzle", stated_rule(rule)),
            };
            if *is_variant { audience.for_variants(&fault) } else { fault }
        }
        ReadFault::Rule(fault) => variant_text::rule_fault(fault, audience),
        ReadFault::Scientific(text) => format!(
            "a spreadsheet seems to have turned this puzzle into the number {text}; {KEEP_AS_TEXT}"
        ),
        ReadFault::Rounded => {
            format!("a spreadsheet seems to have rounded this puzzle to 15 digits; {KEEP_AS_TEXT}")
        }
        ReadFault::HexadecimalZero => "\"0\" could be a hexadecimal digit or a blank; \
                                   write digits as 1-9 then letters, and blanks as \".\""
            .into(),
        ReadFault::UnclearEmptyRows => {
            "an empty row here could belong to a puzzle or stand between \
                                    two; write blanks as \".\" or 0"
                .into()
        }
        ReadFault::NotAPuzzle(text) => format!("found {text:?}, expected a puzzle"),
        ReadFault::MissingPuzzle => "the puzzle is missing here".into(),
        ReadFault::UnclearExtraColumn => {
            "this row has a column more than a puzzle has cells, and either end could be the extra \
             one; add a header that numbers the cells"
                .into()
        }
        ReadFault::BrokenSavedGame => {
            "this saved game is damaged, or of a version other than OpenSudoku's 1 to 5".into()
        }
        ReadFault::UnclearOrientation => {
            "the outer keys here could number the rows or the columns; \
                                      export with orient=\"values\""
                .into()
        }
        ReadFault::Binary(kind) => binary(*kind),
        ReadFault::SeveralOnLine => "found several puzzles on this line, expected one".into(),
        ReadFault::SeveralPuzzles => {
            "found several puzzles, expected one; read_puzzles reads a list of them".into()
        }
        ReadFault::SeveralVariants => {
            "found several puzzles, expected one; read_variants reads a list of them".into()
        }
        ReadFault::NoPuzzle(shape) => format!(
            "found no puzzle; expected {} cells in one line or in {1} rows \
             (a size other than {1}x{1} needs {2})",
            shape.cell_count(),
            shape.size(),
            audience.option("box")
        ),
        ReadFault::NoVariant => "found no variant".into(),
        ReadFault::AmbiguousColumns(names) => format!(
            "columns {} each hold a puzzle; choose one with {}",
            names.join(" and "),
            audience.option("column")
        ),
        ReadFault::NoSuchColumn { wanted, present } => {
            format!("there is no column {wanted}; the columns are {}", present.join(", "))
        }
        ReadFault::NotATable => {
            "a column was asked for, but this is not a table with a puzzle in each row".into()
        }
        ReadFault::PastLimit(limit) => past(*limit),
        ReadFault::Gzip(error) => format!("the gzip data is damaged or cut short ({error})"),
        ReadFault::Io(error) => error.to_string(),
    }
}

fn past(limit: Limit) -> String {
    let most = limit.most();
    let too_long = |name| format!("this {name} is longer than the limit of {} MiB", most >> 20);
    match limit {
        Limit::Line => {
            too_long("line") + "; if it is JSON, write a record on each line, as JSON Lines"
        }
        Limit::TableRow => too_long("table row"),
        Limit::ElementText => too_long("element's text"),
        Limit::Variant => too_long("variant's text"),
        Limit::Document => {
            too_long("XML, YAML, TOML or JSON document")
                + "; write a record on each line, as JSON Lines"
        }
        Limit::Values => format!("this document has more values than the limit of {most}"),
        Limit::QuotedField => format!(
            "this quoted field is longer than the limit of {most} characters; is its closing quote missing?"
        ),
        Limit::Depth => format!("brackets are nested deeper than the limit of {most}"),
        Limit::Parts => {
            format!("this variant lists more cages, totals or rules than the limit of {most}")
        }
        Limit::GridsApart => format!(
            "a marked solution is further from its puzzle than the limit of {most} grids; \
             put each solution beside its puzzle, or in a file of its own"
        ),
    }
}

/// What shows that a puzzle has more rules.
pub fn stated_rule(rule: &StatedRule) -> String {
    match rule {
        StatedRule::Jigsaw => "this is a jigsaw layout".into(),
        StatedRule::CageMap => "this is a map of a killer's cages".into(),
        StatedRule::Cage => "this is a killer's cage".into(),
        StatedRule::Key(key) => format!("{key:?} states a variant's rule"),
        StatedRule::Kind(name) => format!("{name:?} names a variant"),
        StatedRule::Title(title) => format!("the title {title:?} names a variant"),
        StatedRule::Address(word) if word.contains("jigsaw") => {
            "this link is to a jigsaw, whose layout it does not hold".into()
        }
        StatedRule::Address(word) if word.contains("sudokux") || word == "xsudoku" => {
            "this link is to a Sudoku X, which has the rule \"diagonal\"".into()
        }
        StatedRule::Address(word) => format!("this link is to a variant, {word:?}"),
        StatedRule::RemovedCandidates => "this HoDoKu line has removed candidates".into(),
        StatedRule::PencilMarks => "these are pencil marks".into(),
        StatedRule::KillerLine => "this is a killer line, not a plain puzzle".into(),
        StatedRule::Link => "this is an f-puzzles link or its code".into(),
        StatedRule::Arguments => "this record has a variant's rules".into(),
    }
}

fn binary(kind: BinaryFormat) -> String {
    let load = |call: &str| format!("load it with {call}, and pass the puzzles to solve_many");
    let unpack = |module: &str| format!("unpack it, or pass read_puzzles what {module} opens");
    let (name, advice) = match kind {
        BinaryFormat::Parquet => ("a Parquet file", load("pandas.read_parquet(path)")),
        BinaryFormat::Arrow => ("an Arrow or Feather file", load("pandas.read_feather(path)")),
        BinaryFormat::NumPy => ("a NumPy .npy file", load("numpy.load(path)")),
        BinaryFormat::NumPyArchive => ("a NumPy .npz archive", load("numpy.load(path)[name]")),
        BinaryFormat::Spreadsheet => {
            ("an Excel or OpenDocument workbook", load("pandas.read_excel(path, dtype=str)"))
        }
        BinaryFormat::Hdf5 => ("an HDF5 file", load("pandas.read_hdf(path)")),
        BinaryFormat::Pickle => {
            ("a Python pickle", load("pandas.read_pickle(path) if you trust it"))
        }
        BinaryFormat::Sqlite => ("an SQLite database", load("pandas.read_sql(query, connection)")),
        BinaryFormat::Zip => ("a zip archive", unpack("zipfile.ZipFile(path).open(name)")),
        BinaryFormat::Bzip2 => ("a bzip2 file", unpack("bz2.open(path)")),
        BinaryFormat::Xz => ("an xz file", unpack("lzma.open(path)")),
        BinaryFormat::Zstandard => ("a Zstandard file", unpack("compression.zstd.open(path)")),
        BinaryFormat::Pdf => ("a PDF document", "copy its puzzles out as text".into()),
        BinaryFormat::Image => ("an image", "type its puzzle in as text".into()),
    };
    format!("this is {name}, not text; {advice}")
}

/// What may explain a wrong number of cells.
fn cause(may_have_lost_zeros: bool, other: Option<Shape>, audience: Audience) -> String {
    let zeros = format!("; if a spreadsheet stripped its leading zeros, {KEEP_AS_TEXT}");
    let size = other.map(|other| {
        format!("; for a {0}x{0} puzzle, pass {1}", other.size(), audience.box_option(other))
    });
    may_have_lost_zeros.then_some(zeros).into_iter().chain(size).collect()
}

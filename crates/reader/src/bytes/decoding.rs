//! Taking off what text is wrapped in: gzip, and the encoding that a byte-order mark names.

use std::io::{self, Cursor, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytes;
use flate2::read::MultiGzDecoder;

use crate::error::BinaryFormat;

/// Any source of bytes.
pub type Source<'a> = Box<dyn Read + Send + 'a>;

/// The bytes that it takes to be sure of any format.
const SIGNATURE_BYTES: u64 = 16;
/// Enough of a zip file to hold the names of its first members.
const ZIP_START: u64 = 1 << 16;

/// A source of UTF-8, and whether it is the given one with nothing taken off.
pub fn decoded(source: Source<'_>) -> io::Result<Result<(Source<'_>, bool), BinaryFormat>> {
    let (start, source) = peek(source)?;
    let is_gzip = start.starts_with(&[0x1F, 0x8B]);
    let (start, source) =
        if is_gzip { peek(Box::new(MultiGzDecoder::new(source)))? } else { (start, source) };
    let is_utf16 = Encoding::for_bom(&start).is_some_and(|(encoding, _)| encoding != UTF_8);
    let source = if is_utf16 { Box::new(DecodeReaderBytes::new(source)) } else { source };
    Ok(binary_format(&start).map_or(Ok((source, !is_gzip && !is_utf16)), Err))
}

/// The first bytes, and a source that still begins with them.
fn peek(mut source: Source<'_>) -> io::Result<(Vec<u8>, Source<'_>)> {
    let mut start = Vec::new();
    source.by_ref().take(SIGNATURE_BYTES).read_to_end(&mut start)?;
    if start.starts_with(b"PK\x03\x04") {
        source.by_ref().take(ZIP_START).read_to_end(&mut start)?;
    }
    Ok((start.clone(), Box::new(Cursor::new(start).chain(source))))
}

/// A file that is not text is known by its first bytes, so that a refusal can name it.
fn binary_format(bytes: &[u8]) -> Option<BinaryFormat> {
    use BinaryFormat::*;
    let holds = |name: &str| memchr::memmem::find(bytes, name.as_bytes()).is_some();
    Some(match bytes {
        [b'P', b'A', b'R', b'1', 0x15, ..] => Parquet,
        [b'A', b'R', b'R', b'O', b'W', b'1', 0, ..] | [0xFF, 0xFF, 0xFF, 0xFF, ..] => Arrow,
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => NumPy,
        [b'P', b'K', 3, 4, ..] if holds(".npy") => NumPyArchive,
        [b'P', b'K', 3, 4, ..] if holds("xl/") || holds("opendocument.spreadsheet") => Spreadsheet,
        [b'P', b'K', 3, 4, ..] => Zip,
        [0xD0, 0xCF, 0x11, 0xE0, ..] => Spreadsheet,
        [0x89, b'H', b'D', b'F', ..] => Hdf5,
        [0x80, 2..=5, ..] => Pickle,
        _ if bytes.starts_with(b"SQLite format 3\0") => Sqlite,
        [b'B', b'Z', b'h', b'1'..=b'9', b'1', b'A', b'Y', ..] => Bzip2,
        [0xFD, b'7', b'z', b'X', b'Z', ..] => Xz,
        [0x28, 0xB5, 0x2F, 0xFD, ..] => Zstandard,
        [b'%', b'P', b'D', b'F', b'-', ..] => Pdf,
        [0x89, b'P', b'N', b'G', ..]
        | [0xFF, 0xD8, 0xFF, ..]
        | [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Image,
        _ => return None,
    })
}

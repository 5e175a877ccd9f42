//! Taking off what text is wrapped in: gzip, and the encoding that a byte-order mark names.

use std::io::{self, Cursor, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytes;
use flate2::read::MultiGzDecoder;

use crate::error::BinaryFormat;

/// Any source of bytes.
pub type Source<'a> = Box<dyn Read + Send + 'a>;

/// Enough of a zip file to hold the names of its first members.
const ZIP_START: u64 = 1 << 16;

/// A source of UTF-8, and whether it is the given one with nothing taken off.
pub fn decoded(source: Source<'_>) -> io::Result<Result<(Source<'_>, bool), BinaryFormat>> {
    let (start, source) = peek(source)?;
    let is_gzip = start.starts_with(&[0x1F, 0x8B]);
    let (start, source) =
        if is_gzip { peek(Box::new(MultiGzDecoder::new(source)))? } else { (start, source) };
    Ok(match (BinaryFormat::starting(&start), Encoding::for_bom(&start)) {
        (Some(binary), _) => Err(binary),
        (_, Some((encoding, _))) if encoding != UTF_8 => {
            Ok((Box::new(DecodeReaderBytes::new(source)), false))
        }
        _ => Ok((source, !is_gzip)),
    })
}

/// The first bytes, and a source that still begins with them.
fn peek(mut source: Source<'_>) -> io::Result<(Vec<u8>, Source<'_>)> {
    let mut start = Vec::new();
    source.by_ref().take(BinaryFormat::SIGNATURE_BYTES).read_to_end(&mut start)?;
    if start.starts_with(b"PK\x03\x04") {
        source.by_ref().take(ZIP_START).read_to_end(&mut start)?;
    }
    Ok((start.clone(), Box::new(Cursor::new(start).chain(source))))
}

//! Taking off what text is wrapped in: gzip and UTF-16.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;

use crate::binary::BinaryFormat;

/// Any source of bytes.
pub type Source<'a> = Box<dyn Read + Send + 'a>;

/// Enough of a zip file to hold the names of its first members.
const ZIP_START: u64 = 1 << 16;

/// The outermost thing that text was wrapped in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wrapping {
    Nothing,
    Gzip,
    Utf16,
}

/// Wraps a source so that gzip and UTF-16 come out as UTF-8.
pub fn decoded(source: Source<'_>) -> io::Result<Result<(Source<'_>, Wrapping), BinaryFormat>> {
    let (start, source) = peek(source)?;
    let is_gzip = start.starts_with(&[0x1F, 0x8B]);
    let (start, source) = if is_gzip {
        peek(Box::new(Gzip(Some(GzDecoder::new(BufReader::new(source))))))?
    } else {
        (start, source)
    };
    if let Some(binary) = BinaryFormat::starting(&start) {
        return Ok(Err(binary));
    }
    let outer = is_gzip.then_some(Wrapping::Gzip);
    let encoding = match start[..] {
        [0xFF, 0xFE, ..] | [1..=255, 0, 1..=255, 0, ..] => UTF_16LE,
        [0xFE, 0xFF, ..] | [0, 1..=255, 0, 1..=255, ..] => UTF_16BE,
        _ => return Ok(Ok((source, outer.unwrap_or(Wrapping::Nothing)))),
    };
    let text = DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(source);
    Ok(Ok((Box::new(text), outer.unwrap_or(Wrapping::Utf16))))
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

/// Gzip members end to end. Zeros may pad them, as tapes and some archivers leave.
struct Gzip<'a>(Option<GzDecoder<BufReader<Source<'a>>>>);

impl Read for Gzip<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(out)?;
            if count > 0 || out.is_empty() {
                return Ok(count);
            }
            let rest = member.get_mut().fill_buf()?;
            match rest.iter().take_while(|&&byte| byte == 0).count() {
                _ if rest.is_empty() => self.0 = None,
                0 => self.0 = self.0.take().map(|ended| GzDecoder::new(ended.into_inner())),
                zeros => member.get_mut().consume(zeros),
            }
        }
        Ok(0)
    }
}

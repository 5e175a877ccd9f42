//! Taking off what text is wrapped in: gzip and UTF-16.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use flate2::bufread::GzDecoder;

use crate::text::binary::Binary;

/// Any source of bytes.
pub type Source<'a> = Box<dyn Read + Send + 'a>;

/// Enough of a zip file to hold the names of its first members.
const ZIP_START: u64 = 1 << 16;

/// Wraps a source so that gzip and UTF-16 come out as UTF-8, and says whether it was gzip.
pub fn unwrap(source: Source<'_>) -> io::Result<Result<(Source<'_>, bool), Binary>> {
    let (start, source) = peek(source)?;
    let is_gzip = start.starts_with(&[0x1F, 0x8B]);
    let (start, source) = if is_gzip {
        peek(Box::new(Gzip(Some(GzDecoder::new(BufReader::new(source))))))?
    } else {
        (start, source)
    };
    if let Some(binary) = Binary::starting(&start) {
        return Ok(Err(binary));
    }
    let unit = match start[..] {
        [0xFF, 0xFE, ..] | [1..=255, 0, 1..=255, 0, ..] => u16::from_le_bytes,
        [0xFE, 0xFF, ..] | [0, 1..=255, 0, 1..=255, ..] => u16::from_be_bytes,
        _ => return Ok(Ok((source, is_gzip))),
    };
    let text = Utf16 { source, unit, undecoded: Vec::new(), decoded: Cursor::default() };
    Ok(Ok((Box::new(text), is_gzip)))
}

/// The first bytes, and a source that still begins with them.
fn peek(mut source: Source<'_>) -> io::Result<(Vec<u8>, Source<'_>)> {
    let mut start = Vec::new();
    source.by_ref().take(Binary::SIGNATURE_BYTES).read_to_end(&mut start)?;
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

struct Utf16<'a> {
    source: Source<'a>,
    unit: fn([u8; 2]) -> u16,
    undecoded: Vec<u8>,
    decoded: Cursor<Vec<u8>>,
}

impl Read for Utf16<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.decoded.position() == self.decoded.get_ref().len() as u64 {
            let at_end = self.source.by_ref().take(1 << 14).read_to_end(&mut self.undecoded)? == 0;
            let mut units: Vec<u16> =
                self.undecoded.as_chunks().0.iter().map(|&pair| (self.unit)(pair)).collect();
            // Half a surrogate pair waits for its other half.
            if !at_end && units.len() > 1 {
                units.pop_if(|unit| (0xD800..0xDC00).contains(unit));
            }
            self.undecoded.drain(..2 * units.len());
            self.decoded = Cursor::new(String::from_utf16_lossy(&units).into_bytes());
        }
        self.decoded.read(out)
    }
}

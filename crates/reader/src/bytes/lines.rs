//! Splitting a stream into lines, in bounded memory.

use std::borrow::Cow;
use std::io::{self, ErrorKind};

use super::decoding::{Source, decoded};
use crate::error::{Limit, Place, ReadError, ReadFault};

const LARGEST_READ: usize = 1 << 16;

/// Called now and then, so that the caller can end the reading with an error.
pub type Checkpoint = fn() -> io::Result<()>;

/// A line without its ending.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub place: Place,
    pub bytes: &'a [u8],
}

impl<'a> Line<'a> {
    /// With U+FFFD for whatever is not UTF-8.
    pub fn text(self) -> Cow<'a, str> {
        // The end-of-file mark of DOS editors, and the mark of each file that was joined to others.
        let bytes = self.bytes.strip_suffix(b"\x1A").unwrap_or(self.bytes);
        encoding_rs::UTF_8.decode_with_bom_removal(bytes).0
    }
}

/// The lines of a source. They may end in LF, CRLF or CR.
pub struct Lines<'a> {
    checkpoint: Checkpoint,
    source: Source<'a>,
    /// Whether the source is neither packed nor UTF-16. It is `None` until the first read.
    is_plain: Option<bool>,
    /// Whether the last read took all that a plain source had, as one from a pipe or a keyboard may.
    is_drained: bool,
    buffer: Vec<u8>,
    /// Where the next line starts in `buffer`.
    start: usize,
    after_cr: bool,
    at_end: bool,
    number: u64,
}

impl<'a> Lines<'a> {
    pub fn new(source: Source<'a>, checkpoint: Checkpoint) -> Self {
        let (is_plain, is_drained, buffer, start, after_cr, at_end, number) = Default::default();
        Self { checkpoint, source, is_plain, is_drained, buffer, start, after_cr, at_end, number }
    }

    /// The next line, if there is one.
    #[inline(always)]
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        self.number += 1;
        let place = Place { line: self.number, column: 1 };
        let mut searched = 0;
        loop {
            if self.after_cr && self.start < self.buffer.len() {
                self.start += usize::from(self.buffer[self.start] == b'\n');
                self.after_cr = false;
            }
            let rest = &self.buffer[self.start..];
            let ending = memchr::memchr2(b'\n', b'\r', &rest[searched..]).map(|at| searched + at);
            let length = ending.unwrap_or(rest.len());
            Limit::Line.check(length, place)?;
            if ending.is_some() || self.at_end {
                let (first, exists) = (self.start, !rest.is_empty());
                self.after_cr = rest.get(length) == Some(&b'\r');
                self.start += length + usize::from(ending.is_some());
                let bytes = &self.buffer[first..first + length];
                return Ok(exists.then_some(Line { place, bytes }));
            }
            searched = length;
            if self.is_plain.is_none() {
                self.open(place)?;
            }
            self.read_more().map_err(|error| self.error_at(place, error))?;
        }
    }

    /// Whether there is more text at hand than any usual line has.
    #[inline]
    pub fn has_plenty(&self) -> bool {
        self.buffer.len() - self.start > LARGEST_READ / 16
    }

    /// Whether the next line may have to wait for whoever writes the text.
    #[inline]
    pub fn may_wait(&self) -> bool {
        let rest = &self.buffer[self.start..];
        self.is_drained && (rest.is_empty() || self.after_cr && rest == b"\n")
    }

    fn open(&mut self, place: Place) -> Result<(), ReadError> {
        let wrapped = std::mem::replace(&mut self.source, Box::new(io::empty()));
        let opened = decoded(wrapped).map_err(|error| self.error_at(place, error))?;
        let (source, is_plain) =
            opened.map_err(|kind| ReadError::new(None, ReadFault::Binary(kind)))?;
        (self.source, self.is_plain) = (source, Some(is_plain));
        Ok(())
    }

    fn read_more(&mut self) -> io::Result<()> {
        (self.checkpoint)()?;
        self.buffer.drain(..std::mem::take(&mut self.start));
        // Reads start small, since most texts are one puzzle.
        let (filled, wanted) = (self.buffer.len(), self.buffer.capacity().clamp(512, LARGEST_READ));
        self.buffer.resize(filled + wanted, 0);
        let count = self.source.read(&mut self.buffer[filled..])?;
        self.buffer.truncate(filled + count);
        self.at_end = count == 0;
        self.is_drained = count < wanted && self.is_plain == Some(true);
        Ok(())
    }

    /// Our sources report their own failures as `Other`, so these kinds are the decoder's.
    fn error_at(&self, place: Place, error: io::Error) -> ReadError {
        let is_corrupt = matches!(
            error.kind(),
            ErrorKind::InvalidInput | ErrorKind::InvalidData | ErrorKind::UnexpectedEof
        );
        if is_corrupt && self.is_plain != Some(true) {
            ReadError::new(place, ReadFault::Gzip(error.to_string()))
        } else {
            ReadError::new(place, ReadFault::Io(error.into()))
        }
    }
}

//! Splitting a stream into lines, in bounded memory.

use std::io::{self, ErrorKind};

use super::decoding::{Source, Wrapping, decoded};
use super::line::Line;
use crate::error::{MAX_LINE_BYTES, Place, ReadError, ReadFault, Stretch};

const LARGEST_READ: usize = 1 << 16;

/// Called now and then, so that the caller can end the reading with an error.
pub type Checkpoint = fn() -> io::Result<()>;

/// The lines of a source. They may end in LF, CRLF or CR.
pub struct Lines<'a> {
    pub checkpoint: Checkpoint,
    source: Source<'a>,
    /// `None` until the first read.
    wrapping: Option<Wrapping>,
    /// Whether the last read took all that a plain source had, as one from a pipe or a keyboard may.
    is_drained: bool,
    buffer: Vec<u8>,
    /// Where the next line starts in `buffer`.
    start: usize,
    after_carriage_return: bool,
    at_end: bool,
    number: u64,
}

impl<'a> Lines<'a> {
    pub fn new(source: Source<'a>) -> Self {
        Self {
            checkpoint: || Ok(()),
            source,
            wrapping: None,
            is_drained: false,
            buffer: Vec::new(),
            start: 0,
            after_carriage_return: false,
            at_end: false,
            number: 0,
        }
    }

    /// The next line, if there is one.
    #[inline(always)]
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        self.number += 1;
        let place = Place { line: self.number, column: 1 };
        let mut searched = 0;
        loop {
            if self.after_carriage_return && self.start < self.buffer.len() {
                self.start += usize::from(self.buffer[self.start] == b'\n');
                self.after_carriage_return = false;
            }
            let rest = &self.buffer[self.start..];
            let ending = memchr::memchr2(b'\n', b'\r', &rest[searched..]).map(|at| searched + at);
            let length = ending.unwrap_or(rest.len());
            if length > MAX_LINE_BYTES {
                return Err(ReadError::new(place, ReadFault::TooLong(Stretch::Line)));
            }
            if ending.is_some() || self.at_end {
                let (first, exists) = (self.start, !rest.is_empty());
                self.after_carriage_return = rest.get(length) == Some(&b'\r');
                self.start += length + usize::from(ending.is_some());
                return Ok(
                    exists.then(|| Line { place, bytes: &self.buffer[first..first + length] })
                );
            }
            searched = length;
            if self.wrapping.is_none() {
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
        self.is_drained && (rest.is_empty() || self.after_carriage_return && rest == b"\n")
    }

    fn open(&mut self, place: Place) -> Result<(), ReadError> {
        let wrapped = std::mem::replace(&mut self.source, Box::new(io::empty()));
        let opened = decoded(wrapped).map_err(|error| self.error_at(place, error))?;
        let (source, wrapping) =
            opened.map_err(|kind| ReadError::new(None, ReadFault::Binary(kind)))?;
        (self.source, self.wrapping) = (source, Some(wrapping));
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
        self.is_drained = count < wanted && self.wrapping == Some(Wrapping::Nothing);
        Ok(())
    }

    /// Our sources report their own failures as `Other`, so these kinds are the decoder's.
    fn error_at(&self, place: Place, error: io::Error) -> ReadError {
        let is_corrupt = matches!(
            error.kind(),
            ErrorKind::InvalidInput | ErrorKind::InvalidData | ErrorKind::UnexpectedEof
        );
        let is_gzip = is_corrupt && self.wrapping.is_none_or(|it| it == Wrapping::Gzip);
        ReadError::new(place, if is_gzip { ReadFault::Gzip(error) } else { ReadFault::Io(error) })
    }
}

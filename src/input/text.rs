//! Bytes as lines of text, with a view ahead. What it gives never depends on how the bytes arrive.

use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, ErrorKind, Read};

/// The longest record. A Flip board of a million Unicode minus signs takes three quarters of it.
pub const MOST_RECORD_BYTES: usize = 4 << 20;
/// How far a longer line is skipped, before the input is given up.
const MOST_SKIPPED_BYTES: usize = 64 << 20;
const READ_BYTES: usize = 256 << 10;

/// UTF-8 with no NUL, whose lines all end in LF.
pub struct Text<'a> {
    input: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    after_return: bool,
    /// The NULs since any other byte. They are dropped, and a device may send them for ever.
    nuls: usize,
    /// Why the input ended early, if it did.
    pub error: Option<io::Error>,
    at_end: bool,
    /// The line that the unread text starts in, counted from 1.
    pub line: u64,
}

impl<'a> Text<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).strip_bom(true);
        let decoded =
            decoder.build_with_buffer(Prompt { input, read: 0, nudge: false }, vec![0; READ_BYTES]);
        let input = Box::new(decoded.expect("the buffer holds more than a character"));
        let (buffer, start, end, after_return, nuls, error, at_end) = Default::default();
        Self { input, buffer, start, end, after_return, nuls, error, at_end, line: 1 }
    }

    /// What has arrived and is not consumed.
    #[inline]
    pub fn unread(&mut self) -> &mut [u8] {
        &mut self.buffer[self.start..self.end]
    }

    /// Waits for more, unless the input has ended or more than a record is unread.
    pub fn fill(&mut self) -> bool {
        if self.at_end || self.end - self.start > MOST_RECORD_BYTES {
            return false;
        }
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        self.buffer.resize(self.buffer.len().max(self.end + READ_BYTES), 0);
        let read = match self.nuls {
            ..=MOST_SKIPPED_BYTES => self.input.read(&mut self.buffer[self.end..]),
            _ => {
                Err(io::Error::new(ErrorKind::InvalidData, "it holds endless NUL bytes, not text"))
            }
        };
        match read {
            Ok(0) => self.at_end = true,
            Ok(read) => self.take_in(read),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            // A line that was cut short must not pass for a whole one.
            Err(error) => (self.error, self.at_end, self.end) = (Some(error), true, 0),
        }
        true
    }

    fn take_in(&mut self, read: usize) {
        let fresh = self.end..self.end + read;
        if !self.after_return && memchr::memchr2(0, b'\r', &self.buffer[fresh.clone()]).is_none() {
            return (self.end, self.nuls) = (fresh.end, 0);
        }
        for at in fresh {
            let byte = self.buffer[at];
            self.nuls = if byte == 0 { self.nuls + 1 } else { 0 };
            self.buffer[self.end] = if byte == b'\r' { b'\n' } else { byte };
            self.end += usize::from(byte != 0 && !(byte == b'\n' && self.after_return));
            self.after_return = byte == b'\r' || byte == 0 && self.after_return;
        }
    }

    /// The line that starts `offset` bytes into the unread text, with its LF. It is empty at the
    /// end of the input, and `None` if it would end past the longest record.
    #[inline]
    pub fn line_at(&mut self, offset: usize) -> Option<&[u8]> {
        let mut searched = offset.min(self.end - self.start);
        let end = loop {
            if let Some(length) = memchr::memchr(b'\n', &self.unread()[searched..]) {
                break searched + length + 1;
            }
            searched = self.end - self.start;
            if !self.fill() || self.error.is_some() {
                break self.end - self.start;
            }
        };
        (end <= MOST_RECORD_BYTES).then(|| &self.unread()[offset.min(end)..end])
    }

    /// The same as a string, which is empty for a line that is too long.
    pub fn string_at(&mut self, offset: usize) -> String {
        String::from_utf8_lossy(self.line_at(offset).unwrap_or_default()).into_owned()
    }

    #[inline]
    pub fn consume_line(&mut self, bytes: usize) {
        (self.start, self.line) = (self.start + bytes, self.line + 1);
    }

    pub fn consume(&mut self, bytes: usize) {
        let bytes = bytes.min(self.end - self.start);
        self.line += memchr::memchr_iter(b'\n', &self.unread()[..bytes]).count() as u64;
        self.start += bytes;
    }

    /// Drops a line without holding it, and says whether its end was in sight.
    pub fn skip_long_line(&mut self) -> bool {
        let mut skipped = 0;
        loop {
            let end = memchr::memchr(b'\n', self.unread()).map(|at| at + 1);
            let bytes = end.unwrap_or(self.end - self.start);
            self.consume(bytes);
            skipped += bytes;
            if skipped > MOST_SKIPPED_BYTES || end.is_some() || !self.fill() {
                return skipped <= MOST_SKIPPED_BYTES;
            }
        }
    }
}

/// The decoder waits for three bytes, and the question `+` with its line end has two. A NUL, which
/// is no character, makes up the number.
struct Prompt<R> {
    input: R,
    read: usize,
    nudge: bool,
}

impl<R: Read> Read for Prompt<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if std::mem::take(&mut self.nudge) {
            return (&[0][..]).read(buffer);
        }
        let read = self.input.read(buffer)?;
        self.read = self.read.saturating_add(read);
        self.nudge = self.read == 2 && matches!(buffer[..read], [.., b'\n' | b'\r']);
        Ok(read)
    }
}

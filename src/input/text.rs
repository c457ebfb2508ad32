//! Bytes as lines of text, with a view ahead. What it gives never depends on how the bytes arrive.

use crate::error::Error;
use std::io::{self, ErrorKind, Read};
use std::str::FromStr;

/// The longest record. A Flip board of a million Unicode minus signs takes three quarters of it.
pub const MOST_RECORD_BYTES: usize = 4 << 20;
/// How far a longer line is skipped, before the input is given up.
const MOST_SKIPPED_BYTES: usize = 64 << 20;
const READ_BYTES: usize = 256 << 10;

/// The encoding of a file, by a label such as `windows-1252`, `utf-16le` or `gbk`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Default for Encoding {
    fn default() -> Self {
        Self(encoding_rs::UTF_8)
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self, Error> {
        let unknown = || {
            Error::bad_input(format!(
                "{label:?} is no encoding; some are windows-1252, utf-16le and gbk"
            ))
        };
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
            .map(Self)
            .ok_or_else(unknown)
    }
}

/// UTF-8 whose lines all end in LF. Bytes that do not decode are U+FFFD in it.
pub struct Text<'a> {
    input: Box<dyn Read + 'a>,
    /// Unlike a reader around it, it does not wait for three bytes, which a first line may not have.
    decoder: encoding_rs::Decoder,
    undecoded: Vec<u8>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    after_return: bool,
    /// Why the input ended early, if it did.
    pub error: Option<io::Error>,
    at_end: bool,
    /// The line that the unread text starts in, counted from 1.
    pub line: u64,
}

impl<'a> Text<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        let (input, decoder) = (Box::new(input), Encoding::default().0.new_decoder());
        let (undecoded, buffer, start, end, after_return, error, at_end) = Default::default();
        Self { input, decoder, undecoded, buffer, start, end, after_return, error, at_end, line: 1 }
    }

    /// A byte order mark overrules it.
    pub fn set_encoding(&mut self, encoding: Encoding) {
        self.decoder = encoding.0.new_decoder();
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
        // A short input, such as an argument, gets short buffers.
        self.undecoded.resize((4 * self.undecoded.len()).clamp(4096, READ_BYTES), 0);
        match self.input.read(&mut self.undecoded) {
            Ok(read) => self.take_in(read),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            // A line that was cut short must not pass for a whole one.
            Err(error) => (self.error, self.at_end, self.end) = (Some(error), true, 0),
        }
        true
    }

    fn take_in(&mut self, read: usize) {
        let room = self.decoder.max_utf8_buffer_length(read).unwrap_or(0);
        self.buffer.resize(self.buffer.len().max(self.end + room), 0);
        self.at_end = read == 0;
        let (_, _, written, _) = self.decoder.decode_to_utf8(
            &self.undecoded[..read],
            &mut self.buffer[self.end..],
            self.at_end,
        );
        let fresh = self.end..self.end + written;
        if !self.after_return && memchr::memchr(b'\r', &self.buffer[fresh.clone()]).is_none() {
            return self.end = fresh.end;
        }
        for at in fresh {
            let byte = self.buffer[at];
            self.buffer[self.end] = if byte == b'\r' { b'\n' } else { byte };
            self.end += usize::from(!(byte == b'\n' && self.after_return));
            self.after_return = byte == b'\r';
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

    /// The same as a string.
    pub fn whole_line_at(&mut self, offset: usize) -> Option<String> {
        // Lines are cut at ASCII, so each is whole UTF-8.
        self.line_at(offset).map(|line| str::from_utf8(line).unwrap_or_default().to_owned())
    }

    /// The same, but empty for a line that is too long.
    pub fn string_at(&mut self, offset: usize) -> String {
        self.whole_line_at(offset).unwrap_or_default()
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

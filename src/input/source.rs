//! Bytes in any common encoding, buffered and cut into lines, without ever blocking unasked.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::borrow::Cow;
use std::io::{self, Cursor, ErrorKind, Read};

/// The longest record. A Flip board of a million Unicode minus signs takes three quarters of it.
pub const MOST_RECORD_BYTES: usize = 4 << 20;
/// How far past that a line is skipped, before the input is given up.
const MOST_SKIPPED_BYTES: usize = 64 << 20;
const READ_BYTES: usize = 256 << 10;

pub enum Line<'a> {
    Text(&'a [u8]),
    TooLong { endless: bool },
    NeedsInput,
    End,
}

pub struct Source<'a> {
    input: Box<dyn Read + 'a>,
    sniffed: bool,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    pub at_end: bool,
    /// The lines that are consumed.
    pub lines: u64,
    after_return: bool,
    skipped: usize,
}

impl<'a> Source<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        let (sniffed, buffer, start, end, at_end, lines, after_return, skipped) =
            Default::default();
        Self {
            input: Box::new(input),
            sniffed,
            buffer,
            start,
            end,
            at_end,
            lines,
            after_return,
            skipped,
        }
    }

    /// Reads once more. This is the only call that can block.
    pub fn fill(&mut self) -> io::Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        self.buffer.resize(self.buffer.len().max(self.end + READ_BYTES), 0);
        let read = loop {
            match self.input.read(&mut self.buffer[self.end..self.end + READ_BYTES]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                read => break read?,
            }
        };
        self.end += read;
        self.at_end = read == 0;
        let undecided = matches!(self.buffer[..self.end], [_] | [0xEF, 0xBB]) && !self.at_end;
        if !self.sniffed && !undecided {
            self.sniffed = true;
            self.choose_encoding()?;
        }
        Ok(())
    }

    fn choose_encoding(&mut self) -> io::Result<()> {
        let encoding: &'static Encoding = match self.buffer[..self.end] {
            [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
                return refuse("it is UTF-32; save it as UTF-8");
            }
            [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] => {
                return refuse("it is a workbook or a zip archive; save the sheet as CSV");
            }
            [0x1F, 0x8B, ..] => return refuse("it is compressed; unpack it first"),
            [0xFF, 0xFE, ..] | [1..=127, 0, ..] => UTF_16LE,
            [0xFE, 0xFF, ..] | [0, 1..=127, ..] => UTF_16BE,
            [0xEF, 0xBB, 0xBF, ..] => {
                self.start = 3;
                return Ok(());
            }
            _ => return Ok(()),
        };
        let seen = Cursor::new(self.buffer[..std::mem::take(&mut self.end)].to_vec());
        let all = seen.chain(std::mem::replace(&mut self.input, Box::new(io::empty())));
        let mut decoder = DecodeReaderBytesBuilder::new();
        self.input = Box::new(decoder.encoding(Some(encoding)).strip_bom(true).build(all));
        self.fill()
    }

    /// What has been read and not consumed.
    pub fn buffered(&self) -> &[u8] {
        if self.sniffed { &self.buffer[self.start..self.end] } else { &[] }
    }

    /// Consumes bytes that need not end with a line.
    pub fn consume(&mut self, bytes: usize) {
        for &byte in &self.buffer[self.start..self.start + bytes] {
            self.lines += u64::from(byte == b'\r' || byte == b'\n' && !self.after_return);
            self.after_return = byte == b'\r';
        }
        self.start += bytes;
    }

    /// The next line, which LF, CRLF or CR ends.
    #[inline]
    pub fn line(&mut self) -> Line<'_> {
        if self.after_return && self.buffered().first() == Some(&b'\n') {
            self.consume(1);
        }
        let rest = self.buffered().len();
        let (length, ending) = match memchr::memchr2(b'\n', b'\r', self.buffered()) {
            Some(length) => (length, 1),
            None if self.at_end && rest + self.skipped == 0 => return Line::End,
            None if self.at_end => (rest, 0),
            None if self.skipped + rest > MOST_SKIPPED_BYTES => {
                self.lines += 1;
                return Line::TooLong { endless: true };
            }
            None if self.skipped + rest > MOST_RECORD_BYTES => {
                (self.skipped, self.start) = (self.skipped + rest, self.end);
                return Line::NeedsInput;
            }
            None => return Line::NeedsInput,
        };
        let line = self.start..self.start + length;
        self.after_return = ending == 1 && self.buffer[line.end] == b'\r';
        self.start = line.end + ending;
        self.lines += 1;
        match std::mem::take(&mut self.skipped) + length {
            ..=MOST_RECORD_BYTES => Line::Text(&self.buffer[line]),
            _ => Line::TooLong { endless: false },
        }
    }
}

fn refuse(cause: &str) -> io::Result<()> {
    Err(io::Error::new(ErrorKind::InvalidData, cause))
}

/// UTF-8, or else the code page in which Windows saves curly quotes and dashes.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed)
}

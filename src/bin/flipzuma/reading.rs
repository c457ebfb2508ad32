//! Reads a file's records on a thread of its own, and hands them over in batches.

use crate::args::FileArgs;
use flipzuma::Error;
use flipzuma::input::{Game, Reader, Record};
use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

/// The most records in a batch.
const BATCH: usize = 1 << 13;

pub enum Delivery {
    Records(Vec<Record>),
    End { is_document: bool },
    Failure(Error),
}

struct Outbox {
    records: RefCell<Vec<Record>>,
    sender: SyncSender<Delivery>,
}

impl Outbox {
    /// Fails once nobody listens.
    fn send_records(&self) -> io::Result<()> {
        let count = self.records.borrow().len();
        if count == 0 {
            return Ok(());
        }
        let records = self.records.replace(Vec::with_capacity(count));
        self.sender.send(Delivery::Records(records)).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }
}

/// The writer may be waiting for answers before it sends more, so records go out before each read.
struct SendBeforeReading<'a, R>(R, &'a Outbox);

impl<R: Read> Read for SendBeforeReading<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.send_records()?;
        self.0.read(buffer)
    }
}

/// `-` is standard input.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

pub fn read(
    path: &Path,
    game: Game,
    FileArgs { form, encoding }: FileArgs,
    keep_columns: bool,
) -> Result<Receiver<Delivery>, Error> {
    let name = name(path);
    let unreadable =
        move |error: io::Error| Error::bad_input(format!("cannot read {name}: {error}"));
    let input: Box<dyn Read + Send> = match path == Path::new("-") {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path).map_err(&unreadable)?),
    };
    let (sender, receiver) = sync_channel(1);
    let cannot_start = unreadable.clone();
    let reading = move || {
        let outbox = Outbox { records: RefCell::default(), sender };
        let reader = Reader::new(SendBeforeReading(input, &outbox), game, form);
        let mut reader = reader.encoding(encoding).keep_columns(keep_columns);
        let mut read_all = || {
            while let Some(record) = reader.next().transpose()? {
                outbox.records.borrow_mut().push(record);
                reader.add_ready(&mut outbox.records.borrow_mut(), BATCH);
                if outbox.records.borrow().len() == BATCH {
                    outbox.send_records()?;
                }
            }
            Ok(())
        };
        let read: io::Result<()> = read_all();
        let last = match read.and(outbox.send_records()) {
            Ok(()) => Delivery::End { is_document: reader.is_document() },
            Err(error) => Delivery::Failure(unreadable(error)),
        };
        // Nobody listens if the command has failed already.
        let _ = outbox.sender.send(last);
    };
    std::thread::Builder::new().spawn(reading).map_err(cannot_start)?;
    Ok(receiver)
}

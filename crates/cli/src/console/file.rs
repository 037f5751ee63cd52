//! Reads all of a file or a stream, up to a limit.

use std::io::Read;

use tilewise::{Error, ErrorKind, Result};

/// An error calls the stream `what`.
pub(crate) fn read_all(input: impl Read, most_bytes: u64, what: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match input.take(most_bytes + 1).read_to_end(&mut bytes) {
        Ok(length) => check_size(length as u64, most_bytes, what).map(|()| bytes),
        Err(error) => Err(Error::of(ErrorKind::Io, format!("cannot read {what}: {error}"))),
    }
}

pub(crate) fn check_size(bytes: u64, most_bytes: u64, what: &str) -> Result<()> {
    let cause = || format!("{what} is over the limit of {} MiB", most_bytes >> 20);
    if bytes > most_bytes { Err(Error::of(ErrorKind::Limit, cause())) } else { Ok(()) }
}

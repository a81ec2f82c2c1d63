//! Standard output and standard error.

use std::io::{self, Write};

use crate::error::Error;

pub struct Terminal {
    color: clap::ColorChoice,
}

impl Terminal {
    pub fn new(color: clap::ColorChoice) -> Self {
        Self { color }
    }

    /// Writes a result to standard output. A closed pipe is no error.
    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        let mut out = io::BufWriter::new(io::stdout().lock());
        match write(&mut out).and_then(|()| out.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Error::io("standard output", error)),
            _ => Ok(()),
        }
    }

    /// Writes a result to standard output as indented JSON.
    pub fn json(&self, value: &impl serde::Serialize) -> Result<(), Error> {
        self.write(|out| {
            serde_json::to_writer_pretty(&mut *out, value)?;
            writeln!(out)
        })
    }

    /// Tells the user something on standard error.
    pub fn note(&self, note: &str) {
        let _ = writeln!(io::stderr(), "note: {note}");
    }

    pub fn error(&self, error: &Error) {
        let _ = writeln!(io::stderr(), "error: {error}");
    }
}

//! Standard output and standard error.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use clap::ColorChoice;
use indicatif::{ProgressBar, ProgressStyle};
use terminal_size::{Width, terminal_size};

use crate::diagnostic::Note;
use crate::error::Error;
use crate::report::{Theme, human, write_json};

/// For logs and pipes, which have no width of their own.
const DEFAULT_WIDTH: usize = 120;
const MIN_WIDTH: usize = 40;
const BUFFER_BYTES: usize = 64 * 1024;
/// A shorter run shows no progress bar, which would only flicker.
const LONG_RUN: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(80);

pub struct Terminal {
    color: ColorChoice,
}

impl Terminal {
    pub fn new(color: ColorChoice) -> Self {
        Self { color }
    }

    /// Writes a result to standard output. A closed pipe is no error.
    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        let mut out = io::BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock());
        match write(&mut out).and_then(|()| out.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Error::io("standard output", error)),
            _ => Ok(()),
        }
    }

    /// Writes a result to standard output as indented JSON.
    pub fn json(&self, value: &impl serde::Serialize) -> Result<(), Error> {
        self.write(|out| write_json(out, value))
    }

    /// Writes to standard error. If that fails, there is nowhere left to say so.
    pub fn tell(&self, write: impl FnOnce(&mut dyn Write, Theme) -> io::Result<()>) {
        let _ = write(&mut io::BufWriter::new(io::stderr().lock()), self.theme(io::stderr().is_terminal()));
    }

    /// Tells the user something on standard error.
    pub fn note(&self, note: &str) {
        self.tell(|out, theme| human::write_note(out, note, &theme));
    }

    pub fn notes(&self, notes: impl IntoIterator<Item = Note>) {
        notes.into_iter().for_each(|note| self.note(&note.message));
    }

    pub fn error(&self, error: &Error) {
        self.tell(|out, theme| human::write_error(out, error, &theme));
    }

    /// How text is shown on standard output.
    pub fn stdout_theme(&self) -> Theme {
        self.theme(io::stdout().is_terminal())
    }

    pub fn theme(&self, on_terminal: bool) -> Theme {
        let colour = match self.color {
            ColorChoice::Always => true,
            ColorChoice::Never => false,
            ColorChoice::Auto => on_terminal && !is_dumb() && env::var_os("NO_COLOR").is_none_or(|set| set.is_empty()),
        };
        let size = on_terminal.then(terminal_size).flatten();
        Theme::new(colour, size.map_or(DEFAULT_WIDTH, |(Width(columns), _)| usize::from(columns).max(MIN_WIDTH)))
    }

    /// Does `work`, with a progress bar if it turns out long and someone is watching.
    pub fn with_progress<T>(&self, work: impl FnOnce(Option<&(dyn Fn(usize, usize) + Sync)>) -> T) -> T {
        if !io::stderr().is_terminal() || is_dumb() {
            return work(None);
        }
        let (done, all) = (&AtomicUsize::new(0), &AtomicUsize::new(0));
        let (running, finished) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                show_progress(done, all, |wait| finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout))
            });
            let _running = running;
            work(Some(&|done_now, all_now| {
                done.store(done_now, Relaxed);
                all.store(all_now, Relaxed);
            }))
        })
    }
}

fn show_progress(done: &AtomicUsize, all: &AtomicUsize, still_runs_after: impl Fn(Duration) -> bool) {
    if !still_runs_after(LONG_RUN) {
        return;
    }
    let bar = ProgressBar::no_length();
    while still_runs_after(TICK) {
        let all = all.load(Relaxed);
        let template = if all == 0 { "{spinner} Reading" } else { "{spinner} Checking {wide_bar} {percent:>3}%" };
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style.progress_chars("━╸ "));
        }
        bar.update(|state| {
            state.set_len(all as u64);
            state.set_pos(done.load(Relaxed) as u64);
        });
    }
    bar.finish_and_clear();
}

fn is_dumb() -> bool {
    env::var_os("TERM").is_some_and(|name| name == "dumb")
}

//! Ctrl-C. The first ends the run at its next safe point; a second ends the program at once.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use crate::error::{Error, ErrorKind, Result};

static PRESSED: AtomicBool = AtomicBool::new(false);
/// Set while the program waits for a line, and so cannot look for [`PRESSED`].
static READING: AtomicBool = AtomicBool::new(false);

pub fn catch() {
    // Without a handler Ctrl-C still ends the program, only with no message.
    let _ = ctrlc::set_handler(|| {
        if PRESSED.swap(true, SeqCst) || READING.load(SeqCst) {
            std::process::exit(130);
        }
    });
}

pub fn check() -> Result<()> {
    if PRESSED.load(SeqCst) {
        Err(Error::new(ErrorKind::Interrupted, "interrupted"))
    } else {
        Ok(())
    }
}

pub fn sleep(time: Duration) -> Result<()> {
    const NAP: Duration = Duration::from_millis(20);
    let start = Instant::now();
    while let Some(left) = time.checked_sub(start.elapsed()) {
        check()?;
        std::thread::sleep(left.min(NAP));
    }
    Ok(())
}

/// A line of standard input, or `None` at its end.
pub fn read_line() -> Result<Option<String>> {
    READING.store(true, SeqCst);
    let line = io::stdin().lines().next().transpose();
    READING.store(false, SeqCst);
    Ok(line?)
}

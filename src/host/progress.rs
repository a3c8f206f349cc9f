//! Shows that a long computation is still going on.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use super::terminal;
use crate::engine::Control;

/// Work that ends sooner shows nothing.
const PATIENCE: Duration = Duration::from_millis(300);
const TICK: Duration = Duration::from_millis(100);

/// The work to come is unknown, so the bar sweeps to and fro. The last frame is for a finished bar.
const FRAMES: [&str; 9] = [
    "===     ", " ===    ", "  ===   ", "    === ", "     ===", "    === ", "  ===   ", " ===    ",
    "========",
];

/// Does the work, with a bar if there is a terminal to show it on.
pub fn with_progress<T>(control: &Control, work: impl FnOnce() -> T) -> T {
    if terminal::is_watched() { with_progress_told(control, |_| {}, work) } else { work() }
}

/// As [`with_progress`], and also tells `listener` what the bar says.
pub(super) fn with_progress_told<T>(
    control: &Control,
    listener: impl Fn(&str) + Send,
    work: impl FnOnce() -> T,
) -> T {
    let (started, steps_before) = (Instant::now(), control.steps());
    let (working, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let mut bar = None;
            while finished.recv_timeout(if bar.is_some() { TICK } else { PATIENCE })
                == Err(RecvTimeoutError::Timeout)
            {
                let steps = HumanCount(control.steps() - steps_before);
                let message = format!("Computing: {steps} steps in {} s", started.elapsed().as_secs());
                listener(&message);
                let bar = bar.get_or_insert_with(new_bar);
                bar.set_message(message);
                bar.tick();
            }
            bar.inspect(ProgressBar::finish_and_clear);
        });
        let _working = working;
        work()
    })
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("[{spinner}] {msg}")
        .unwrap_or_else(|_| ProgressStyle::default_spinner());
    ProgressBar::new_spinner().with_style(style.tick_strings(&FRAMES))
}

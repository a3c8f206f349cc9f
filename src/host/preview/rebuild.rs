//! Compiles each snapshot that is still the latest, and publishes the result to the server.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Instant;

use tokio::sync::watch::Sender;

use super::State;
use crate::diagnostic::render;
use crate::engine::Control;
use crate::host::progress::with_progress_told;
use crate::host::read::Snapshot;
use crate::host::scan::{file_error, in_file};
use crate::host::terminal;
use crate::paths::CONFIGURATION;
use crate::site::{self, Cache, Compiled, Options};

pub struct Job {
    pub snapshot: Snapshot,
    pub version: String,
    /// Cancelled when a later job changes what is computed.
    pub control: Control,
}

pub fn rebuild(queue: &Receiver<Job>, options: &Options, publisher: &Sender<State>) {
    let mut cache = Cache::default();
    for job in queue.iter().map(|job| queue.try_iter().last().unwrap_or(job)) {
        let started = Instant::now();
        let tell = |progress: &str| publisher.send_modify(|state| state.progress = Some(progress.to_owned()));
        let Some(mut compiled) =
            with_progress_told(&job.control, tell, || compile(&job, options, &mut cache))
        else {
            continue;
        };
        let diagnostics = std::mem::take(&mut compiled.diagnostics);
        let summary = compiled.summary.to_string();
        let earlier = Arc::clone(&publisher.borrow().edition);
        let edition = Arc::new(earlier.followed_by(compiled, &diagnostics, job.version));
        publisher.send_replace(State { edition, progress: None });

        let milliseconds = started.elapsed().as_millis();
        let faults = render::tally(&diagnostics).map(|tally| format!(": {tally}")).unwrap_or_default();
        terminal::report(&diagnostics);
        terminal::say(format!("{summary} in {milliseconds} ms{faults}"));
    }
}

/// Nothing if the job was abandoned. A bug must not leave old pages on show as if they were current.
fn compile(job: &Job, options: &Options, cache: &mut Cache) -> Option<Compiled> {
    match catch_unwind(AssertUnwindSafe(|| site::compile(&job.snapshot.inputs, options, cache, &job.control)))
    {
        Ok(compiled) => compiled.ok().map(|compiled| job.snapshot.complete(compiled)),
        Err(_) => {
            *cache = Cache::default();
            let fault = file_error("Sente failed while compiling the site")
                .note("this is a bug in Sente, and the terminal has the details");
            Some(Compiled { diagnostics: vec![in_file(fault, CONFIGURATION)], ..Compiled::default() })
        }
    }
}

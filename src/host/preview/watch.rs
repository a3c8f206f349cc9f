//! Notices that the site has changed, and hands a new snapshot to the compiler.
//!
//! An event says only when to look. What has changed is found by reading the site again, so an
//! event that is lost, merged or oddly described cannot leave a page stale.

use std::collections::{BTreeMap, HashSet};
use std::ffi::OsString;
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use notify::{Config, ErrorKind, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::rebuild::Job;
use crate::engine::Control;
use crate::host::read::{Reader, Snapshot};
use crate::host::terminal;
use crate::site::{Inputs, computes_alike};

/// The events of one save come closer together than this.
const QUIET: Duration = Duration::from_millis(2);
/// A stream of events is acted on after this long, even if it has not ended.
const LONGEST_WAIT: Duration = Duration::from_millis(150);
/// Some editors remove or empty a file for about this long as they save it.
const MID_SAVE: Duration = Duration::from_millis(40);
const POLL: Duration = Duration::from_millis(200);
/// A missing file may be mended where nothing is watching: at the far end of a link, say.
const RETRY: Duration = Duration::from_millis(500);

pub fn watch(root: &Path, polls: bool, jobs: &Sender<Job>) {
    let mut reader = Reader::new(root);
    let mut watches = Watches::new(polls);
    let (mut version, mut filled) = (String::new(), 0);
    let (mut earlier, mut controls) = (Inputs::default(), Vec::<Control>::new());
    loop {
        let mut snapshot = watches.read(&mut reader);
        if filled_files(&snapshot) < filled && watches.wait(Some(MID_SAVE)) {
            snapshot = watches.read(&mut reader);
        }
        filled = filled_files(&snapshot);
        let is_incomplete = snapshot.is_incomplete();
        let latest = version_of(&snapshot);
        if latest != version {
            version = latest;
            let (inputs, control) = (snapshot.inputs.clone(), Control::default());
            if jobs.send(Job { snapshot, version: version.clone(), control: control.clone() }).is_err() {
                return;
            }
            // To abandon a long computation for an edit to the prose would only start it again.
            if !computes_alike(&earlier, &inputs) {
                controls.drain(..).for_each(|control| control.cancel());
            }
            earlier = inputs;
            controls.push(control);
        }
        watches.wait(if watches.watcher.is_none() { Some(POLL) } else { is_incomplete.then_some(RETRY) });
    }
}

fn filled_files(snapshot: &Snapshot) -> usize {
    snapshot.inputs.files.values().filter(|file| !file.bytes.is_empty()).count()
}

/// Equal for equal sites, so that an open page survives a restart of the preview.
fn version_of(snapshot: &Snapshot) -> String {
    let files = snapshot.inputs.files.iter().map(|(path, file)| (path, file.hash.as_bytes().as_slice()));
    let faults = snapshot.diagnostics.iter().map(|each| (&each.source.path, each.fault.message.as_bytes()));
    let mut hasher = blake3::Hasher::new();
    for (path, contents) in files.chain(faults) {
        hasher.update(path.as_bytes()).update(b"\0").update(contents);
    }
    hasher.finalize().to_hex()[..16].to_owned()
}

struct Watches {
    /// None when polling.
    watcher: Option<RecommendedWatcher>,
    events: Receiver<notify::Result<Event>>,
    /// Keeps `events` open when there is no watcher.
    _sender: Sender<notify::Result<Event>>,
    sources: Vec<PathBuf>,
    watched: BTreeMap<PathBuf, RecursiveMode>,
    /// A watch dies with its folder, so one that was moved, removed or made is watched anew.
    is_outdated: bool,
    touched: HashSet<OsString>,
}

impl Watches {
    fn new(polls: bool) -> Self {
        let (sender, events) = mpsc::channel();
        // Reads are not events, or the preview would wake itself. Links' targets are watched apart.
        let config = Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        let start = || RecommendedWatcher::new(sender.clone(), config).inspect_err(warn_of_polling).ok();
        Self {
            watcher: if polls { None } else { start() },
            events,
            _sender: sender,
            sources: Vec::new(),
            watched: BTreeMap::new(),
            is_outdated: false,
            touched: HashSet::new(),
        }
    }

    /// A snapshot, every source of which was being watched before it was read.
    fn read(&mut self, reader: &mut Reader) -> Snapshot {
        loop {
            if mem::take(&mut self.is_outdated)
                && let Err(error) = self.watch_sources()
            {
                warn_of_polling(&error);
                self.watcher = None;
            }
            let snapshot = reader.read(&mem::take(&mut self.touched));
            let mut sources = snapshot.sources.clone();
            sources.sort();
            sources.dedup();
            if sources == self.sources || self.watcher.is_none() {
                return snapshot;
            }
            (self.sources, self.is_outdated) = (sources, true);
        }
    }

    /// Watches each source folder in depth, and the folder round each source for its replacement.
    fn watch_sources(&mut self) -> notify::Result<()> {
        let Some(watcher) = &mut self.watcher else { return Ok(()) };
        for folder in mem::take(&mut self.watched).keys() {
            watcher.unwatch(folder).ok();
        }
        let parents = self.sources.iter().filter_map(|source| source.parent());
        let folders =
            self.sources.iter().filter(|source| source.symlink_metadata().is_ok_and(|found| found.is_dir()));
        self.watched.extend(parents.map(|parent| (parent.to_owned(), RecursiveMode::NonRecursive)));
        self.watched.extend(folders.map(|folder| (folder.clone(), RecursiveMode::Recursive)));
        for (folder, &mode) in &self.watched {
            match watcher.watch(folder, mode) {
                Err(error) if !matches!(error.kind, ErrorKind::PathNotFound) && folder.exists() => {
                    return Err(error);
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Waits for a change and for the burst of events to end. False if the time ran out first.
    fn wait(&mut self, timeout: Option<Duration>) -> bool {
        if !self.next_change(timeout) {
            return false;
        }
        let started = Instant::now();
        while started.elapsed() < LONGEST_WAIT && self.next_change(Some(QUIET)) {}
        true
    }

    fn next_change(&mut self, timeout: Option<Duration>) -> bool {
        let started = Instant::now();
        loop {
            let received = match timeout {
                Some(timeout) => self.events.recv_timeout(timeout.saturating_sub(started.elapsed())),
                None => self.events.recv().map_err(RecvTimeoutError::from),
            };
            match received {
                Ok(Ok(event)) if !event.need_rescan() => {
                    if self.note(&event) {
                        return true;
                    }
                }
                Ok(_) => {
                    self.is_outdated = true;
                    return true;
                }
                Err(_) => return false,
            }
        }
    }

    /// Records an event, and says whether it concerns the site.
    fn note(&mut self, event: &Event) -> bool {
        let mut is_relevant = false;
        for path in &event.paths {
            let holds_source = self.sources.iter().any(|source| source.starts_with(path));
            if holds_source || self.sources.iter().any(|source| path.starts_with(source)) {
                is_relevant = true;
                self.is_outdated |= holds_source && !path.is_file();
                self.touched.extend(path.file_name().map(ToOwned::to_owned));
            }
        }
        is_relevant
    }
}

fn warn_of_polling(error: &notify::Error) {
    terminal::warn(format!("the system cannot report changes ({error}), so the preview will poll for them"));
}

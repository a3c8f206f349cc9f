//! Essays as people type and save them, read by the real program.

mod files;
mod notation;
mod unchecked;
mod words;

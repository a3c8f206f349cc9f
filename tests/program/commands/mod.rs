//! The commands, the output folder and the preview.

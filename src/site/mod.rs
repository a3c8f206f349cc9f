//! Compiles a site's inputs to its pages.

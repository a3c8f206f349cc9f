//! The pages of a built site.

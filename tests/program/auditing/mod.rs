//! `check --audit` and `check --coverage`.

mod coverage;
mod reports;

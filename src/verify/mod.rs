//! Evaluates every definition, figure and claim of a site, and gives each its verdict.

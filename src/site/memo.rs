//! Remembers the results of pure steps from one compile to the next.

use std::ops::Deref;
use std::sync::Arc;

/// A shared value that equals only itself. Steps hand on the same one while their inputs are
/// unchanged, so later steps compare their inputs without reading them.
#[derive(Debug)]
pub struct Same<T>(pub Arc<T>);

impl<T> Same<T> {
    pub fn new(value: T) -> Self {
        Self(Arc::new(value))
    }
}

impl<T> Clone for Same<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Same<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// The last result of one step, with all that the step was given.
pub struct Memo<Given, Made>(Option<(Given, Made)>);

impl<Given, Made> Default for Memo<Given, Made> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Given: PartialEq, Made: Clone> Memo<Given, Made> {
    pub fn get(&mut self, given: Given, make: impl FnOnce(&Given) -> Made) -> Made {
        if let Some((_, made)) = self.0.as_ref().filter(|(known, _)| *known == given) {
            return made.clone();
        }
        let made = make(&given);
        self.0 = Some((given, made.clone()));
        made
    }
}

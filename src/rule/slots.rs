//! The numbers of the caches that a run keeps for its rules.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Rules are compiled at different times and by different workers, and all draw from one of these.
#[derive(Default)]
pub struct Slots {
    /// For each slot, whether its content is the same for all projects of a root.
    are_root_wide: Mutex<Vec<bool>>,
}

impl Slots {
    pub(super) fn add(&self, is_root_wide: bool) -> usize {
        let mut all = self.all();
        all.push(is_root_wide);
        all.len() - 1
    }

    pub fn count(&self) -> usize {
        self.all().len()
    }

    /// In rising order.
    pub fn root_wide(&self) -> Vec<usize> {
        self.all().iter().enumerate().filter(|(_, is_root_wide)| **is_root_wide).map(|(slot, _)| slot).collect()
    }

    fn all(&self) -> MutexGuard<'_, Vec<bool>> {
        self.are_root_wide.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

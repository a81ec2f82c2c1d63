//! A cache that workers share.

use std::hash::Hash;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

/// A map whose values are made once, outside its lock.
pub struct Memo<K, V>(RwLock<FxHashMap<K, Arc<OnceLock<V>>>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<K: Hash + Eq, V> Memo<K, V> {
    pub fn known(&self, key: &K) -> Option<Arc<OnceLock<V>>> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).get(key).cloned()
    }

    pub fn cell(&self, key: K) -> Arc<OnceLock<V>> {
        let add = |key| Arc::clone(self.0.write().unwrap_or_else(PoisonError::into_inner).entry(key).or_default());
        self.known(&key).unwrap_or_else(|| add(key))
    }

    pub fn retain(&mut self, is_kept: impl Fn(&K) -> bool) {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).retain(|key, _| is_kept(key));
    }

    /// `make` must not ask for the same key, or it would wait for itself.
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> V
    where
        V: Clone,
    {
        let known = self.0.read().unwrap_or_else(PoisonError::into_inner).get(&key).and_then(|it| it.get().cloned());
        known.unwrap_or_else(|| self.cell(key).get_or_init(make).clone())
    }
}

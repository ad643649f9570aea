//! Interning: equal texts and equal formulas share one id.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

#[derive(Debug)]
pub struct Pool<T: ?Sized> {
    items: Vec<Option<Arc<T>>>,
    ids: FxHashMap<Arc<T>, u32>,
    free: Vec<u32>,
}

impl<T: ?Sized + Eq + Hash> Pool<T> {
    pub fn intern(&mut self, item: Arc<T>) -> u32 {
        *self.ids.entry(item).or_insert_with_key(|item| {
            let id = self.free.pop().unwrap_or_else(|| {
                self.items.push(None);
                self.items.len() as u32 - 1
            });
            self.items[id as usize] = Some(item.clone());
            id
        })
    }

    #[inline]
    pub fn get(&self, id: u32) -> &Arc<T> {
        self.items[id as usize].as_ref().expect("an id is reclaimed only when no cell holds it")
    }

    /// How many items are interned.
    pub fn count(&self) -> usize {
        self.ids.len()
    }

    /// One past the greatest id.
    pub fn id_limit(&self) -> usize {
        self.items.len()
    }

    /// Frees each id that is not marked.
    pub fn reclaim(&mut self, used: &[bool]) {
        for (_, id) in self.ids.extract_if(|_, id| !used[*id as usize]) {
            self.items[id as usize] = None;
            self.free.push(id);
        }
    }
}

impl<T: ?Sized> Default for Pool<T> {
    fn default() -> Self {
        Self { items: Vec::new(), ids: FxHashMap::default(), free: Vec::new() }
    }
}

impl<T: ?Sized> Clone for Pool<T> {
    fn clone(&self) -> Self {
        Self { items: self.items.clone(), ids: self.ids.clone(), free: self.free.clone() }
    }
}

//! A list for each entity, with no allocation for any one of them.

use std::iter::successors;

use cranelift_entity::{EntityRef, SecondaryMap};

/// Singly linked lists in one vector. Links count from 1, and 0 ends a list.
pub struct Lists<Key: EntityRef, Item> {
    heads: SecondaryMap<Key, u32>,
    links: Vec<(Item, u32)>,
}

impl<Key: EntityRef, Item> Default for Lists<Key, Item> {
    fn default() -> Self {
        Lists { heads: SecondaryMap::new(), links: Vec::new() }
    }
}

impl<Key: EntityRef, Item: Copy> Lists<Key, Item> {
    pub fn clear(&mut self) {
        self.heads.clear();
        self.links.clear();
    }

    pub fn push(&mut self, key: Key, item: Item) {
        self.links.push((item, self.heads[key]));
        self.heads[key] = self.links.len() as u32;
    }

    /// The items of `key`, newest first.
    pub fn iter(&self, key: Key) -> impl Iterator<Item = Item> + '_ {
        let follow = |link: u32| link.checked_sub(1).map(|index| self.links[index as usize]);
        successors(follow(self.heads[key]), move |&(_, next)| follow(next)).map(|(item, _)| item)
    }

    pub fn newest(&self, key: Key) -> Option<Item> {
        self.iter(key).next()
    }
}

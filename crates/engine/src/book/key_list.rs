//! Numbers keys in the order of their arrival, in little more memory than the keys take.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

pub struct KeyList {
    key_bytes: usize,
    bytes: Vec<u8>,
    index: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl KeyList {
    pub fn new(key_bytes: usize) -> Self {
        Self { key_bytes, bytes: Vec::new(), index: HashTable::new(), hasher: DefaultHashBuilder::default() }
    }

    pub fn len(&self) -> usize {
        self.bytes.len() / self.key_bytes
    }

    pub fn get(&self, number: u32) -> &[u8] {
        &self.bytes[number as usize * self.key_bytes..][..self.key_bytes]
    }

    pub fn find(&self, key: &[u8]) -> Option<u32> {
        self.index.find(self.hasher.hash_one(key), |&number| self.get(number) == key).copied()
    }

    /// The number of `key`, which is added if it is new.
    pub fn insert(&mut self, key: &[u8]) -> u32 {
        self.find(key).unwrap_or_else(|| {
            let (number, mut index) = (self.len() as u32, std::mem::take(&mut self.index));
            self.bytes.extend_from_slice(key);
            let hash = |&number: &u32| self.hasher.hash_one(self.get(number));
            index.insert_unique(hash(&number), number, hash);
            self.index = index;
            number
        })
    }

    /// From then on, only [`Self::get`] works.
    pub fn drop_index(&mut self) {
        self.index = HashTable::new();
    }
}

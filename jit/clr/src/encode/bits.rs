//! A stream of bits, the least significant first.

#[derive(Default)]
pub struct Bits {
    words: Vec<u64>,
    len: usize,
}

impl Bits {
    pub fn len(&self) -> usize {
        self.len
    }

    /// `value` has no bits beyond `count`, which is at most 64.
    pub fn push(&mut self, value: u64, count: u32) {
        let used = self.len as u32 % 64;
        if let Some(last) = self.words.last_mut().filter(|_| used > 0) {
            *last |= value << used;
        }
        self.len += count as usize;
        if self.len > 64 * self.words.len() {
            self.words.push(value >> ((64 - used) % 64));
        }
    }

    pub fn flag(&mut self, flag: bool) {
        self.push(flag.into(), 1);
    }

    /// The first `count` bits of `words`, which has no others set.
    pub fn extend(&mut self, words: &[u64], count: usize) {
        for (word, start) in words.iter().zip((0..count).step_by(64)) {
            self.push(*word, (count - start).min(64) as u32);
        }
    }

    /// Digits of `base` bits, each followed by whether there is another.
    pub fn unsigned(&mut self, mut value: u32, base: u32) {
        while value >> base != 0 {
            self.push(u64::from(value & ((1 << base) - 1) | 1 << base), base + 1);
            value >>= base;
        }
        self.push(value.into(), base + 1);
    }

    /// As [`Bits::unsigned`], with the sign in the top bit of the last digit.
    pub fn signed(&mut self, mut value: i32, base: u32) {
        loop {
            let is_last = matches!(value >> (base - 1), 0 | -1);
            self.push((value & ((1 << base) - 1)) as u64 | u64::from(!is_last) << base, base + 1);
            if is_last {
                return;
            }
            value >>= base;
        }
    }

    /// Adds another stream, from the next whole byte on.
    pub fn append_aligned(&mut self, other: &Bits) {
        self.push(0, (self.len.next_multiple_of(8) - self.len) as u32);
        self.extend(&other.words, other.len);
    }

    /// Whole words, as the runtime reads them.
    pub fn into_bytes(self) -> Vec<u8> {
        self.words.into_iter().flat_map(u64::to_le_bytes).collect()
    }
}

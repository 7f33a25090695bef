//! The model's lists, which hand out tokens.

use std::hash::{BuildHasher, Hash};
use std::ops::{Index, IndexMut};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::*;

/// Something that a token can name.
pub trait Item {
    /// The token of row 0.
    const BASE: Token;
}

macro_rules! items {
    ($($item:ty => $table:ident,)*) => {
        $(impl Item for $item {
            const BASE: Token = Token::new(Table::$table, 0);
        })*
    };
}

items! {
    TypeDef => TypeDef,
    FieldDef => Field,
    MethodDef => MethodDef,
    AssemblyName => AssemblyRef,
    ModuleRef => ModuleRef,
    TypeRef => TypeRef,
    Type => TypeSpec,
    MemberRef => MemberRef,
    MethodSpec => MethodSpec,
    MethodSig => StandAloneSig,
    File => File,
    ExportedType => ExportedType,
}

impl Item for Vec<u16> {
    const BASE: Token = Token::user_string(0);
}

/// Items that only grow in number. Indexing by a token that `get` rejects panics.
#[derive(Clone, Debug)]
pub struct List<T> {
    items: Vec<T>,
    /// Interned items by hash, so that they need not be stored twice.
    by_hash: FxHashMap<u64, Token>,
}

impl<T> Default for List<T> {
    fn default() -> Self {
        List { items: Vec::new(), by_hash: FxHashMap::default() }
    }
}

impl<T: Item> List<T> {
    fn token(index: usize) -> Token {
        Token(T::BASE.0 + index as u32 + 1)
    }

    fn position(token: Token) -> usize {
        token.0.wrapping_sub(T::BASE.0 + 1) as usize
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// The token that the next `push` will give.
    pub fn next_token(&self) -> Token {
        Self::token(self.items.len())
    }

    pub fn push(&mut self, item: T) -> Token {
        let token = self.next_token();
        self.items.push(item);
        token
    }

    /// The token of an equal item interned before, or else of this one.
    pub fn intern(&mut self, item: T) -> Token
    where
        T: Hash + Eq,
    {
        let mut hash = FxBuildHasher.hash_one(&item);
        while let Some(&token) = self.by_hash.get(&hash) {
            if self[token] == item {
                return token;
            }
            hash = hash.wrapping_add(1);
        }
        self.by_hash.insert(hash, self.next_token());
        self.push(item)
    }

    /// `None` for a token of another table, too.
    pub fn get(&self, token: Token) -> Option<&T> {
        self.items.get(Self::position(token))
    }

    pub fn get_mut(&mut self, token: Token) -> Option<&mut T> {
        self.items.get_mut(Self::position(token))
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Token, &T)> + DoubleEndedIterator {
        self.items.iter().enumerate().map(|(index, item)| (Self::token(index), item))
    }

    pub fn iter_mut(&mut self) -> impl ExactSizeIterator<Item = (Token, &mut T)> {
        self.items.iter_mut().enumerate().map(|(index, item)| (Self::token(index), item))
    }
}

impl<T: Item> Index<Token> for List<T> {
    type Output = T;

    fn index(&self, token: Token) -> &T {
        &self.items[Self::position(token)]
    }
}

impl<T: Item> IndexMut<Token> for List<T> {
    fn index_mut(&mut self, token: Token) -> &mut T {
        &mut self.items[Self::position(token)]
    }
}

impl<T> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        List { items: items.into_iter().collect(), ..List::default() }
    }
}

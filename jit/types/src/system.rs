//! The arenas and caches behind a [`TypeSystem`].

use std::cell::{Cell, OnceCell, RefCell};
use std::hash::Hash;
use std::num::NonZeroU32;
use std::sync::Arc;

use elsa::FrozenVec;
use rustc_hash::FxHashMap;
use tatsu_cil::Table;

use crate::arena::{Arena, DenseCache};
use crate::limits::MAX_LOAD_DEPTH;
use crate::members::{FieldRecord, MethodKey, MethodRecord};
use crate::types::{ListRecord, TypeRecord};
use crate::{
    Assembly, FieldId, LoadError, MethodId, ModuleId, Resolver, Result, Signature, TypeId,
    TypeKind, TypeList, WellKnown,
};

pub(crate) type Cache<K, V> = RefCell<FxHashMap<K, V>>;

/// Every type, method and field that has been loaded, for one pointer width.
///
/// Queries take `&self`, do their work on first use and lend out the result. A type system
/// belongs to one thread; the [`Assembly`]s and the [`Resolver`] under it are shared.
pub struct TypeSystem {
    pointer_size: u32,
    pub(crate) resolver: Arc<Resolver>,
    modules: FrozenVec<Box<LoadedModule>>,
    pub(crate) types: Interner<TypeKind, TypeRecord>,
    pub(crate) methods: Interner<MethodKey, MethodRecord>,
    pub(crate) fields: Interner<(TypeId, u32), FieldRecord>,
    pub(crate) lists: Arena<ListRecord>,
    pub(crate) list_ids: Cache<smallvec::SmallVec<[TypeId; 4]>, TypeList>,
    pub(crate) missing: FrozenVec<Box<LoadError>>,
    pub(crate) missing_ids: Cache<String, u32>,
    pub(crate) well_known: [Cell<Option<TypeId>>; WellKnown::COUNT],
    pub(crate) casts: Cache<(TypeId, TypeId), bool>,
    pub(crate) dispatches: Cache<(TypeId, MethodId), MethodId>,
    depth: Cell<u32>,
}

pub(crate) struct LoadedModule {
    pub assembly: Arc<Assembly>,
    /// What each row of each table means, in open form and packed.
    pub tokens: [DenseCache<NonZeroU32>; Table::COUNT],
    /// By row: the members of definitions, which are most of all, kept out of the interners' tables.
    pub methods: Rows,
    pub fields: Rows,
    /// Open method signatures, by the address and length of their blob, which many rows share.
    pub signatures: Cache<(usize, usize), Signature>,
}

/// The index of a record for each row of a table.
pub(crate) type Rows = DenseCache<NonZeroU32>;

impl ModuleId {
    /// The core library, whether built in or the framework's.
    pub fn core() -> ModuleId {
        ModuleId::from_u32(0)
    }
}

impl TypeSystem {
    /// `pointer_size` is 4 or 8.
    pub fn new(resolver: Arc<Resolver>, pointer_size: u32) -> TypeSystem {
        let system = TypeSystem {
            pointer_size,
            modules: FrozenVec::new(),
            types: Interner::new(),
            methods: Interner::new(),
            fields: Interner::new(),
            lists: Arena::default(),
            list_ids: Cache::default(),
            missing: FrozenVec::new(),
            missing_ids: Cache::default(),
            well_known: [const { Cell::new(None) }; WellKnown::COUNT],
            casts: Cache::default(),
            dispatches: Cache::default(),
            depth: Cell::new(0),
            resolver,
        };
        system.lists.push(ListRecord::default());
        system.add_assembly(system.resolver.core());
        system
    }

    pub fn pointer_size(&self) -> u32 {
        self.pointer_size
    }

    /// Makes an assembly's types available. Adding it again gives the same id.
    pub fn add_assembly(&self, assembly: &Arc<Assembly>) -> ModuleId {
        let known = self.modules.iter().position(|module| Arc::ptr_eq(&module.assembly, assembly));
        let index = known.unwrap_or_else(|| {
            let module = LoadedModule {
                assembly: assembly.clone(),
                tokens: std::array::from_fn(|_| DenseCache::default()),
                methods: Rows::default(),
                fields: Rows::default(),
                signatures: Cache::default(),
            };
            self.modules.push(Box::new(module));
            self.modules.len() - 1
        });
        ModuleId::from_u32(index as u32)
    }

    pub fn assembly(&self, module: ModuleId) -> &Assembly {
        &self.module(module).assembly
    }

    #[inline]
    pub(crate) fn module(&self, module: ModuleId) -> &LoadedModule {
        &self.modules[module.index()]
    }

    pub fn modules(&self) -> impl Iterator<Item = ModuleId> {
        (0..self.modules.len() as u32).map(ModuleId::from_u32)
    }

    /// Every [`TypeId`] so far has an index below this, and likewise for the next two.
    pub fn type_count(&self) -> usize {
        self.types.records.next_index() as usize
    }

    pub fn method_count(&self) -> usize {
        self.methods.records.next_index() as usize
    }

    pub fn field_count(&self) -> usize {
        self.fields.records.next_index() as usize
    }

    #[inline]
    pub(crate) fn data(&self, ty: TypeId) -> &TypeRecord {
        &self.types.records[ty.index()]
    }

    #[inline]
    pub(crate) fn method_record(&self, method: MethodId) -> &MethodRecord {
        &self.methods.records[method.index()]
    }

    #[inline]
    pub(crate) fn field_record(&self, field: FieldId) -> &FieldRecord {
        &self.fields.records[field.index()]
    }

    /// Fills a cache of `ty` on first use. A computation that needs its own result runs into
    /// the depth limit.
    pub(crate) fn cached<'a, T>(
        &self,
        ty: TypeId,
        cache: &'a OnceCell<T>,
        compute: impl FnOnce() -> Result<T>,
    ) -> Result<&'a T> {
        if let Some(value) = cache.get() {
            return Ok(value);
        }
        let value = self.nested(|| self.type_name(self.definition(ty)), compute)?;
        Ok(cache.get_or_init(|| value))
    }

    /// Runs one step of a recursion that metadata drives.
    pub(crate) fn nested<T>(
        &self,
        subject: impl FnOnce() -> String,
        step: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let depth = self.depth.get();
        if depth >= MAX_LOAD_DEPTH {
            let subject = format!("{} is defined in terms of itself, or", subject());
            return Err(LoadError::limit(subject, "nested definitions", MAX_LOAD_DEPTH));
        }
        self.depth.set(depth + 1);
        let result = step();
        self.depth.set(depth);
        result
    }
}

/// Gives each distinct key a dense index and a record that never moves.
pub(crate) struct Interner<K, R> {
    ids: Cache<K, u32>,
    records: Arena<R>,
}

impl<K: Copy + Eq + Hash, R> Interner<K, R> {
    /// Enough for a small program, so that it never rehashes.
    const INITIAL_CAPACITY: usize = 100;

    fn new() -> Self {
        let ids = FxHashMap::with_capacity_and_hasher(Self::INITIAL_CAPACITY, Default::default());
        Interner { ids: RefCell::new(ids), records: Arena::default() }
    }

    pub fn find(&self, key: &K) -> Option<u32> {
        self.ids.borrow().get(key).copied()
    }

    /// Finds a key's record or adds it. A key that has a `row` of its own is found there, unless
    /// damaged metadata has given that row to another key, which `is_own` tells.
    #[inline]
    pub fn intern<E>(
        &self,
        key: K,
        row: Option<(&Rows, usize)>,
        is_own: impl FnOnce(&R) -> bool,
        record: impl FnOnce() -> Result<R, E>,
    ) -> Result<u32, E> {
        if let Some((rows, row)) = row {
            let Some(known) = rows.get(row) else {
                let index = self.records.push(record()?);
                rows.set(row, NonZeroU32::MIN.saturating_add(index));
                return Ok(index);
            };
            if is_own(&self.records[known.get() as usize - 1]) {
                return Ok(known.get() - 1);
            }
        }
        match self.find(&key) {
            Some(known) => Ok(known),
            None => record().map(|record| self.insert(key, |_| record)),
        }
    }

    /// Adds a key that [`Interner::find`] did not find. `record` is given its own index.
    pub fn insert(&self, key: K, record: impl FnOnce(u32) -> R) -> u32 {
        let index = self.records.push(record(self.records.next_index()));
        self.ids.borrow_mut().insert(key, index);
        index
    }
}

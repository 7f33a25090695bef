//! Everything about a run that is not a frame: memory, classes, handles, literals and output.

use std::io::Write;

use rustc_hash::FxHashMap;
use tatsu_corelib::{ArrayShape, Clock, DataBlock, Guest, Library, Outcome, State, Stop, Stream};
use tatsu_types::{FieldHome, FieldId, MethodId, ModuleId, TypeId, TypeSystem};

use crate::code::NO_OFFSET;
use crate::limits::{BYTES_PER_STEP, Limits};
use crate::memory::{Memory, Width};
use crate::trap::{Result, Trap};

// Handles are numbered in the order of first use, in ranges where there is no memory.
const CLASS_HANDLES: u64 = 0x8000_0000;
const MEMBER_HANDLES: u64 = 0xC000_0000;
const HANDLE_STRIDE: u64 = 8;

/// A type that the run has mentioned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClassId(u32);

impl ClassId {
    pub fn handle(self) -> u64 {
        CLASS_HANDLES + u64::from(self.0) * HANDLE_STRIDE
    }
}

#[derive(Clone, Copy)]
pub enum Initialization {
    /// This static constructor has not started.
    Pending(MethodId),
    /// With one thread, a constructor that is running counts as one that has finished.
    Started,
    /// Every further use throws this exception.
    Failed(u64),
}

pub struct Class {
    pub ty: TypeId,
    pub array: Option<ArrayShape>,
    initialization: Initialization,
}

impl Class {
    pub fn is_usable(&self) -> bool {
        matches!(self.initialization, Initialization::Started)
    }
}

/// What a function pointer or a member's handle stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Member {
    Method(MethodId),
    Field(FieldId),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum StaticBlock {
    Shared(TypeId, FieldHome),
    Data((ModuleId, u32)),
}

pub struct World<'a> {
    pub types: &'a TypeSystem,
    pub memory: Memory,
    pub pointer: Width,
    /// Why a method was first found invalid.
    pub first_refusal: Option<String>,
    pub leeway: crate::Leeway,
    /// The start and end of every object, in order of address.
    pub objects: Vec<(u32, u32)>,
    steps_left: u64,
    pub state: State,
    /// For each thread that waits, its copy of each block of thread-static fields, by address.
    waiting_threads: Vec<FxHashMap<u64, u64>>,
    output: &'a mut dyn Write,
    errors: &'a mut dyn Write,
    classes: Vec<Class>,
    class_ids: FxHashMap<TypeId, ClassId>,
    members: Vec<Member>,
    member_handles: FxHashMap<Member, u64>,
    statics: FxHashMap<StaticBlock, u64>,
    literals: FxHashMap<Vec<u16>, u64>,
    identities: FxHashMap<u64, u32>,
}

impl<'a> World<'a> {
    pub fn new(
        types: &'a TypeSystem,
        limits: Limits,
        output: &'a mut dyn Write,
        errors: &'a mut dyn Write,
    ) -> World<'a> {
        World {
            types,
            memory: Memory::new(limits.heap_bytes),
            pointer: if types.pointer_size() == 4 { Width::Four } else { Width::Eight },
            first_refusal: None,
            leeway: Default::default(),
            objects: Vec::new(),
            steps_left: limits.steps,
            state: State::new(Clock::repeatable()),
            waiting_threads: Vec::new(),
            output,
            errors,
            classes: Vec::new(),
            class_ids: FxHashMap::default(),
            members: Vec::new(),
            member_handles: FxHashMap::default(),
            statics: FxHashMap::default(),
            literals: FxHashMap::default(),
            identities: FxHashMap::default(),
        }
    }

    pub fn library(&mut self) -> Library<'_> {
        Library::new(self.types, self)
    }

    pub fn steps_left(&self) -> u64 {
        self.steps_left
    }

    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<()> {
        match self.steps_left.checked_sub(steps) {
            Some(left) => self.steps_left = left,
            None => return Err(Outcome::OutOfBudget.into()),
        }
        Ok(())
    }

    #[inline]
    pub fn spend_on_bytes(&mut self, size: u64) -> Result<()> {
        self.spend(size / BYTES_PER_STEP)
    }

    /// Truncates to the width of a pointer.
    #[inline]
    pub fn wrap_pointer(&self, value: u64) -> u64 {
        if self.pointer == Width::Four { (value as u32).into() } else { value }
    }

    pub fn allocate_bytes(&mut self, size: u64) -> Result<u64> {
        self.spend_on_bytes(size)?;
        Ok(self.memory.allocate(size).ok_or(Outcome::OutOfMemory)?)
    }

    pub fn copy_bytes(&mut self, to: (u64, u32), from: (u64, u32), size: u64) -> Result<()> {
        self.memory.copy(to, from, size)?;
        self.spend_on_bytes(size)
    }

    pub fn fill_bytes(&mut self, (base, offset): (u64, u32), byte: u8, size: u64) -> Result<()> {
        self.memory.write(base, offset, size)?.fill(byte);
        self.spend_on_bytes(size)
    }

    pub fn class_id(&mut self, ty: TypeId) -> Result<ClassId> {
        if let Some(&id) = self.class_ids.get(&ty) {
            return Ok(id);
        }
        let constructor = self.types.class_constructor(ty)?;
        let initialization = constructor.map_or(Initialization::Started, Initialization::Pending);
        let array = if self.types.is_open(ty) { None } else { ArrayShape::of(self.types, ty)? };
        let id = ClassId(self.classes.len() as u32);
        self.classes.push(Class { ty, array, initialization });
        self.class_ids.insert(ty, id);
        Ok(id)
    }

    #[inline]
    pub fn class(&self, id: ClassId) -> &Class {
        &self.classes[id.0 as usize]
    }

    #[inline]
    pub fn class_with_handle(&self, handle: u64) -> Result<&Class> {
        let class = handle_index(handle, CLASS_HANDLES).and_then(|index| self.classes.get(index));
        class.ok_or(Trap::Undefined("something else is used as an object or a type handle"))
    }

    /// Gives the state that the class was in. One that was pending has now started.
    pub fn start_initialization(&mut self, id: ClassId) -> Initialization {
        let state = self.class(id).initialization;
        if let Initialization::Pending(_) = state {
            self.set_initialization(id, Initialization::Started);
        }
        state
    }

    pub fn set_initialization(&mut self, id: ClassId, state: Initialization) {
        self.classes[id.0 as usize].initialization = state;
    }

    pub fn member_handle(&mut self, member: Member) -> u64 {
        *self.member_handles.entry(member).or_insert_with(|| {
            self.members.push(member);
            MEMBER_HANDLES + (self.members.len() as u64 - 1) * HANDLE_STRIDE
        })
    }

    pub fn member(&self, handle: u64) -> Option<Member> {
        self.members.get(handle_index(handle, MEMBER_HANDLES)?).copied()
    }

    /// The address and size of each block of thread-static fields.
    fn thread_blocks(&self) -> Result<Vec<(u64, u64)>> {
        let mut blocks = Vec::new();
        for (&block, &address) in &self.statics {
            if let StaticBlock::Shared(owner, FieldHome::ThreadStatic) = block {
                blocks.push((address, self.types.thread_statics(owner)?.size.into()));
            }
        }
        Ok(blocks)
    }

    /// Threads take turns with one copy of a thread-static field, so its address is fixed too.
    pub fn static_address(&mut self, field: FieldId) -> Result<u64> {
        let (types, owner) = (self.types, self.types.field_owner(field));
        let (block, size, contents, offset) = match types.field_home(field) {
            FieldHome::Data => {
                let DataBlock { key, bytes, offset } = DataBlock::of(types, field)?;
                (StaticBlock::Data(key), bytes.len() as u32, bytes, offset)
            }
            home => {
                let is_per_thread = home == FieldHome::ThreadStatic;
                let layout =
                    if is_per_thread { types.thread_statics(owner) } else { types.statics(owner) };
                (
                    StaticBlock::Shared(owner, home),
                    layout?.size,
                    &[][..],
                    types.field_offset(field)?,
                )
            }
        };
        if !self.statics.contains_key(&block) {
            let address = self.allocate_bytes(size.into())?;
            self.write(address, contents)?;
            self.statics.insert(block, address);
        }
        Ok(self.statics[&block] + u64::from(offset))
    }

    /// Equal literals are one object, whichever assembly they come from.
    pub fn literal(&mut self, units: Vec<u16>) -> Result<u64> {
        if let Some(&string) = self.literals.get(&units) {
            return Ok(string);
        }
        let string = self.library().new_string(units.iter().copied())?;
        self.literals.insert(units, string);
        Ok(string)
    }

    /// Names an instruction for a message.
    pub fn place(&self, method: MethodId, offset: u32) -> String {
        let name = self.types.method_name(method);
        if offset == NO_OFFSET { name } else { format!("{name} at IL_{offset:04x}") }
    }
}

#[inline]
fn handle_index(handle: u64, first: u64) -> Option<usize> {
    let distance = handle.checked_sub(first)?;
    distance.is_multiple_of(HANDLE_STRIDE).then_some((distance / HANDLE_STRIDE) as usize)
}

impl Guest for World<'_> {
    fn read(&mut self, address: u64, bytes: &mut [u8]) -> Result<(), Stop> {
        let size = bytes.len() as u64;
        bytes.copy_from_slice(self.memory.read(address, size).map_err(Trap::from)?);
        Ok(self.spend_on_bytes(size)?)
    }

    fn write(&mut self, address: u64, bytes: &[u8]) -> Result<(), Stop> {
        let size = bytes.len() as u64;
        self.memory.write(address, 0, size).map_err(Trap::from)?.copy_from_slice(bytes);
        Ok(self.spend_on_bytes(size)?)
    }

    fn write_reference(&mut self, address: u64, object: u64) -> Result<(), Stop> {
        Ok(self.memory.store(address, 0, self.pointer, object).map_err(Trap::from)?)
    }

    fn copy(&mut self, destination: u64, source: u64, size: u64) -> Result<(), Stop> {
        if size != 0 {
            self.copy_bytes((destination, 0), (source, 0), size)?;
        }
        Ok(())
    }

    fn allocate(&mut self, ty: TypeId, length: u32) -> Result<u64, Stop> {
        let class = self.class_id(ty)?;
        Ok(self.new_object(class, length)?)
    }

    fn type_handle(&mut self, ty: TypeId) -> Result<u64, Stop> {
        Ok(self.class_id(ty)?.handle())
    }

    fn type_from_handle(&mut self, handle: u64) -> Result<TypeId, Stop> {
        Ok(self.class_with_handle(handle)?.ty)
    }

    fn field_from_handle(&mut self, handle: u64) -> Result<FieldId, Stop> {
        match self.member(handle) {
            Some(Member::Field(field)) => Ok(field),
            _ => Err(Trap::Undefined("something else is used as a field handle").into()),
        }
    }

    fn field_data_address(&mut self, field: FieldId) -> Result<u64, Stop> {
        Ok(self.static_address(field)?)
    }

    fn method_address(&mut self, method: MethodId) -> Result<u64, Stop> {
        Ok(self.member_handle(Member::Method(method)))
    }

    fn method_at(&self, address: u64) -> Option<MethodId> {
        match self.member(address)? {
            Member::Method(method) => Some(method),
            _ => None,
        }
    }

    fn allocate_unmanaged(&mut self, size: u64) -> Result<u64, Stop> {
        Ok(self.allocate_bytes(size)?)
    }

    fn state(&mut self) -> &mut State {
        &mut self.state
    }

    fn enter_thread(&mut self) -> Result<(), Stop> {
        let mut copies = FxHashMap::default();
        for (block, size) in self.thread_blocks()? {
            let copy = self.allocate_bytes(size)?;
            self.copy(copy, block, size)?;
            self.fill_bytes((block, 0), 0, size)?;
            copies.insert(block, copy);
        }
        self.waiting_threads.push(copies);
        Ok(())
    }

    fn leave_thread(&mut self) -> Result<(), Stop> {
        let copies = self.waiting_threads.pop().unwrap_or_default();
        self.thread_blocks()?.into_iter().try_for_each(|(block, size)| match copies.get(&block) {
            Some(&copy) => self.copy(block, copy, size),
            None => Ok(self.fill_bytes((block, 0), 0, size)?),
        })
    }

    fn identity(&mut self, object: u64) -> u32 {
        let next = self.identities.len() as u32 + 1;
        *self.identities.entry(object).or_insert(next)
    }

    fn request_collection(&mut self) {}

    fn output(&mut self, stream: Stream, text: &[u8]) {
        let sink = match stream {
            Stream::Output => &mut self.output,
            Stream::Error => &mut self.errors,
        };
        // Like .NET's console, a program goes on when nobody reads what it writes.
        sink.write_all(text).ok();
    }
}

//! Allocates, casts and stores into objects, for the helpers and for the core library.

use tatsu_corelib::{Fault, Guest, Library, MAX_ARRAY_LENGTH, Outcome, State, Stop, Stream};
use tatsu_types::{FieldId, MethodId, TypeId, WellKnown};

use super::Process;
use super::fast_paths::SLOW_SIZE;
use super::helpers::Completion;
use super::roots::Stopped;
use crate::failure::{Result, crash};
use crate::heap::{Header, Shape};
use crate::host::Referent;

impl<'a> Process<'a> {
    /// The pointer that objects of `ty` start with.
    pub(super) fn type_pointer(&mut self, ty: TypeId) -> Result<u64> {
        if let Some(&pointer) = self.type_pointers.get(&ty) {
            return Ok(pointer);
        }
        // A type without a valid vtable can still be named. Its error waits for an allocation.
        let slots = self.types.vtable(ty).map_or(0, <[_]>::len) as u64;
        let size = Header::SIZE + slots * self.memory.pointer_size();
        let pointer = self.data.allocate(size)? + Header::SIZE;
        self.classes.add(&self.memory, ty, pointer)?;
        self.tables.add_column(pointer)?;
        if let Some(fast_paths) = self.fast_paths {
            Header::Size.write(&self.memory, pointer, SLOW_SIZE)?;
            Header::Casts.write(&self.memory, pointer, fast_paths.unknown_casts)?;
        }
        self.type_pointers.insert(ty, pointer);
        Ok(pointer)
    }

    #[inline]
    pub(super) fn type_at(&self, pointer: u64) -> Result<TypeId> {
        Ok(self.classes.get(&self.memory, pointer)?.ty)
    }

    #[inline]
    pub(super) fn type_of(&self, object: u64) -> Result<TypeId> {
        self.type_at(self.memory.read_pointer(object)?)
    }

    /// The size of an object of `class`, and whether it has a length. The first object of a
    /// class makes it ready.
    #[inline]
    fn measure(&mut self, class: u64, length: u32) -> Result<(u64, bool)> {
        let measure = |shape: &Shape| (shape.extent(length), shape.has_length());
        let known = self.classes.get(&self.memory, class)?;
        if let Some(shape) = &known.shape {
            return Ok(measure(shape));
        }
        let ty = known.ty;
        let shape = Shape::of(self.types, ty)?;
        self.fill_vtable(ty, class)?;
        self.describe_allocation(class, &shape)?;
        Ok(measure(self.classes.get_mut(&self.memory, class)?.shape.insert(shape)))
    }

    #[inline]
    fn write_header(&self, object: u64, class: u64, length: Option<u32>) -> Result<u64> {
        self.memory.write_pointer(object, class)?;
        if let Some(length) = length {
            self.memory.write_u32(object + self.memory.pointer_size(), length)?;
        }
        Ok(object)
    }

    /// A zeroed object. Nothing moves until the call into the runtime has returned.
    #[inline]
    pub(super) fn new_object(&mut self, class: u64, length: u32) -> Result<u64> {
        let (size, has_length) = self.measure(class, length)?;
        let object = self.heap.allocate(size)?.ok_or_else(|| Stop::from(Outcome::OutOfMemory))?;
        self.refill_window()?;
        self.collection_requested |= self.heap.is_due_after(0)
            || self.stress.as_mut().is_some_and(|stress| stress.takes_opportunity());
        self.write_header(object, class, has_length.then_some(length))
    }

    /// `newarr`, from a frame that holds no reference that its tables leave out.
    pub(super) fn new_array(&mut self, class: u64, length: u64) -> Result<u64> {
        if length >> (8 * self.memory.pointer_size() - 1) != 0 {
            return Err(Fault::Overflow.into());
        }
        let length = u32::try_from(length).ok().filter(|&length| length <= MAX_ARRAY_LENGTH);
        let length = length.ok_or(Fault::OutOfMemory)?;
        // Collecting first makes room for a large array, and saves copying it at once.
        let (size, _) = self.measure(class, length)?;
        if self.heap.is_due_after(size) {
            self.collect(Stopped::Calling)?;
        }
        self.new_object(class, length)
    }

    /// The one string with these characters that literals use. It is outside the heap.
    pub(super) fn literal(&mut self, utf16: &'a [u8]) -> Result<u64> {
        if let Some(&string) = self.literals.get(utf16) {
            return Ok(string);
        }
        let class = self.type_pointer(self.types.well_known(WellKnown::String))?;
        let length = (utf16.len() / size_of::<u16>()) as u32;
        let (size, _) = self.measure(class, length)?;
        let string = self.data.allocate(size)?;
        self.write_header(string, class, Some(length))?;
        self.memory.write(string + self.memory.pointer_size() + size_of::<u32>() as u64, utf16)?;
        self.literals.insert(utf16, string);
        Ok(string)
    }

    /// Whether `object`, which is not null, can be cast to `class`.
    #[inline]
    pub(super) fn is_instance(&mut self, object: u64, class: u64) -> Result<bool> {
        let from = self.memory.read_pointer(object)?;
        if let Some(&answer) = self.casts.get(&(from, class)) {
            return Ok(answer);
        }
        let answer = self.types.can_cast(self.type_at(from)?, self.type_at(class)?)?;
        self.casts.insert((from, class), answer);
        self.remember_cast(from, class, answer)?;
        Ok(answer)
    }

    pub(super) fn invalid_cast(&mut self, object: u64, to: TypeId) -> Result<Completion> {
        let from = self.type_of(object)?;
        Library::new(self.types, self).invalid_cast(from, to).map(Completion::Throw)
    }

    pub(super) fn unbox(&mut self, class: u64, object: u64) -> Result<Completion> {
        let (from, to) = (self.type_of(object)?, self.type_at(class)?);
        if from != to && !self.types.can_unbox(from, to) {
            return self.invalid_cast(object, to);
        }
        Ok(Completion::Return(object + self.memory.pointer_size()))
    }

    pub(super) fn unbox_nullable(
        &mut self,
        result: u64,
        class: u64,
        object: u64,
    ) -> Result<Completion> {
        let nullable = self.type_at(class)?;
        if object != 0 && Some(self.type_of(object)?) != self.types.nullable_value(nullable) {
            return self.invalid_cast(object, nullable);
        }
        let value = Library::new(self.types, self).unbox_nullable(nullable, object)?;
        self.memory.copy(result, value, self.types.size_of(nullable)?.into())?;
        Ok(Completion::Return(0))
    }

    /// The address of an element, and the array's element type.
    #[inline]
    fn element(&self, array: u64, index: u64) -> Result<(u64, TypeId)> {
        let shape = self.classes.shape(&self.memory, self.memory.read_pointer(array)?);
        let Some(shape) = shape.and_then(|shape| shape.array) else {
            return Err(crash(format!("{array:#x} is used as an array, and is none")));
        };
        if index >= self.memory.read_u32(array + self.memory.pointer_size())?.into() {
            return Err(Fault::IndexOutOfRange.into());
        }
        Ok((array + shape.element_offset(index), shape.element))
    }

    pub(super) fn store_element(&mut self, array: u64, index: u64, value: u64) -> Result<()> {
        let (address, element) = self.element(array, index)?;
        let element = self.type_pointer(element)?;
        if value != 0 && !self.is_instance(value, element)? {
            return Err(Fault::ArrayTypeMismatch.into());
        }
        self.store_reference(address, value)
    }

    pub(super) fn element_address(&self, array: u64, index: u64, class: u64) -> Result<u64> {
        let (address, element) = self.element(array, index)?;
        if element == self.type_at(class)? {
            Ok(address)
        } else {
            Err(Fault::ArrayTypeMismatch.into())
        }
    }

    pub(super) fn store_reference(&self, address: u64, object: u64) -> Result<()> {
        self.memory.write_pointer(address, object)?;
        self.heap.record_store(address, self.memory.pointer_size())
    }

    pub(super) fn copy_references(&self, to: u64, from: u64, size: u64) -> Result<()> {
        self.memory.copy(to, from, size)?;
        self.heap.record_store(to, size)
    }
}

impl Guest for Process<'_> {
    fn read(&mut self, address: u64, bytes: &mut [u8]) -> Result<()> {
        Ok(self.memory.read(address, bytes)?)
    }

    fn write(&mut self, address: u64, bytes: &[u8]) -> Result<()> {
        Ok(self.memory.write(address, bytes)?)
    }

    fn write_reference(&mut self, address: u64, object: u64) -> Result<()> {
        self.store_reference(address, object)
    }

    fn copy(&mut self, destination: u64, source: u64, size: u64) -> Result<()> {
        self.copy_references(destination, source, size)
    }

    fn allocate(&mut self, ty: TypeId, length: u32) -> Result<u64> {
        let class = self.type_pointer(ty)?;
        self.new_object(class, length)
    }

    fn type_handle(&mut self, ty: TypeId) -> Result<u64> {
        self.type_pointer(ty)
    }

    fn type_from_handle(&mut self, handle: u64) -> Result<TypeId> {
        if handle == 0 { Err(Fault::NullReference.into()) } else { self.type_at(handle) }
    }

    fn field_from_handle(&mut self, handle: u64) -> Result<FieldId> {
        self.field_at(handle)
    }

    fn field_data_address(&mut self, field: FieldId) -> Result<u64> {
        self.link(Referent::FieldData(field))
    }

    fn method_address(&mut self, method: MethodId) -> Result<u64> {
        self.link(Referent::MethodEntry(self.host.virtual_entry(method)?))
    }

    fn method_at(&self, address: u64) -> Option<MethodId> {
        self.host.method_of(*self.links.entries.get(&address)?)
    }

    fn allocate_unmanaged(&mut self, size: u64) -> Result<u64> {
        self.data.allocate(size)
    }

    fn state(&mut self) -> &mut State {
        &mut self.state
    }

    fn enter_thread(&mut self) -> Result<()> {
        let own = self.switch_thread(Vec::new())?;
        self.waiting_threads.push(own);
        Ok(())
    }

    fn leave_thread(&mut self) -> Result<()> {
        let waiting = self.waiting_threads.pop().unwrap_or_default();
        self.switch_thread(waiting).map(drop)
    }

    fn identity(&mut self, object: u64) -> u32 {
        self.heap.identity(object)
    }

    fn request_collection(&mut self) {
        self.collection_requested = true;
    }

    fn output(&mut self, stream: Stream, text: &[u8]) {
        self.observer.output(stream, text);
    }
}

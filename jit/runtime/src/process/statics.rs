//! Static fields, and when static constructors run.
//!
//! Each instantiation has a block of fields that never moves. Compiled code asks for the
//! constructor wherever it may be due, unless the type's flag says that it has finished.

use tatsu_corelib::Library;
use tatsu_types::{Layout, TypeId};

use super::Process;
use super::helpers::Completion;
use super::stack::Purpose;
use crate::failure::Result;
use crate::heap::{Header, reference_offsets};

#[derive(Clone, Copy, Default)]
pub struct Statics {
    /// Made when it is first needed.
    fields: Option<u64>,
    /// A constructor that is still running counts as run, so that cycles end.
    started: bool,
    /// The cell with the exception that every later use throws.
    failure: Option<u64>,
}

/// Each type pointer whose thread-static fields a thread has used, and its block of them.
pub type ThreadStatics = Vec<(u64, u64)>;

impl Process<'_> {
    fn statics_of(&mut self, ty: TypeId) -> &mut Statics {
        self.statics.entry(ty).or_default()
    }

    fn allocate_fields(&mut self, layout: &Layout) -> Result<u64> {
        let block = self.data.allocate(layout.size.into())?;
        self.static_roots.extend(reference_offsets(layout).map(|at| block + u64::from(at)));
        Ok(block)
    }

    pub(super) fn static_fields(&mut self, ty: TypeId) -> Result<u64> {
        if let Some(block) = self.statics_of(ty).fields {
            return Ok(block);
        }
        let block = self.allocate_fields(self.types.statics(ty)?)?;
        Ok(*self.statics_of(ty).fields.insert(block))
    }

    pub(super) fn thread_statics(&mut self, class: u64) -> Result<u64> {
        let ty = self.type_at(class)?;
        if Header::ThreadStatics.read(&self.memory, class)? == 0 {
            let block = self.allocate_fields(self.types.thread_statics(ty)?)?;
            Header::ThreadStatics.write(&self.memory, class, block)?;
            self.thread_statics.push((class, block));
        }
        Header::ThreadStatics.read(&self.memory, class)
    }

    /// Puts another thread's blocks in place, and gives those of the thread that was running.
    pub(super) fn switch_thread(&mut self, next: ThreadStatics) -> Result<ThreadStatics> {
        let removed = self.thread_statics.iter().map(|&(class, _)| (class, 0));
        for (class, block) in removed.chain(next.iter().copied()) {
            Header::ThreadStatics.write(&self.memory, class, block)?;
        }
        Ok(std::mem::replace(&mut self.thread_statics, next))
    }

    pub(super) fn done_flag(&mut self, ty: TypeId) -> Result<u64> {
        Ok(Header::Initialized.address(self.type_pointer(ty)?))
    }

    /// Runs the static constructor of `ty`, unless it has been started.
    pub(super) fn initialize(&mut self, ty: TypeId) -> Result<Completion> {
        if let Some(cell) = self.statics_of(ty).failure {
            return Ok(Completion::Throw(self.memory.read_pointer(cell)?));
        }
        if !self.start_initializer(ty) {
            return Ok(Completion::Return(0));
        }
        let Some(constructor) = self.types.class_constructor(ty)? else {
            return self.mark_initialized(ty).and(Ok(Completion::Return(0)));
        };
        let code = self.compile_exact(constructor)?;
        self.push_transition(Purpose::Initializer(ty), 0, None)?;
        self.enter(code).and(Ok(Completion::Deferred))
    }

    /// Whether the static constructor had not been started before.
    pub(super) fn start_initializer(&mut self, ty: TypeId) -> bool {
        !std::mem::replace(&mut self.statics_of(ty).started, true)
    }

    pub(super) fn mark_initialized(&mut self, ty: TypeId) -> Result<()> {
        let flag = self.done_flag(ty)?;
        Ok(self.memory.write(flag, &[1])?)
    }

    /// Returns the `TypeInitializationException` for a constructor that threw `exception`.
    pub(super) fn initializer_failed(&mut self, ty: TypeId, exception: u64) -> Result<u64> {
        let failure = Library::new(self.types, self).initializer_failure(ty, exception)?;
        let cell = self.data.allocate_cell(failure)?;
        self.static_roots.push(cell);
        self.statics_of(ty).failure = Some(cell);
        Ok(failure)
    }
}

//! Finds the references that are held outside the heap, and collects.
//!
//! The stack is read only where the compiler's tables point. A reference that they leave out
//! goes stale, and whatever they point to must be a reference.

use tatsu_compiler::ir::Field;
use tatsu_compiler::output::{GcKind, RoutineKind};
use tatsu_compiler::target::Reg;
use tatsu_corelib::Stop;

use super::Process;
use super::stack::{Frame, Purpose, Running};
use crate::failure::{Result, crash, never_raises};
use crate::heap::{Misreport, Root};
use crate::machine::Registers;

/// How a frame is stopped, which decides the tables that hold for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stopped {
    /// Between two instructions, with all its registers.
    Interrupted,
    /// In a call, so with only its callee-saved registers.
    Calling,
    /// Where it threw. It can go on only from a catch, to which no tracked value survives.
    Abandoned,
}

/// Where a root is kept.
#[derive(Clone, Copy)]
enum Place {
    Memory(u64),
    /// In the registers of the frames at this [`Frame::depth`].
    Register {
        depth: usize,
        reg: Reg,
    },
    /// In the transition with this index.
    Exception(usize),
}

/// The roots of one collection. The buffers serve the next one too.
#[derive(Default)]
pub struct Roots {
    roots: Vec<Root>,
    /// The place of each root, and the program counter of the frame that reported it, or zero.
    sources: Vec<(Place, u64)>,
    frames: u64,
}

impl Process<'_> {
    /// Collects with the top frame stopped as `top`.
    pub(super) fn collect(&mut self, top: Stopped) -> Result<()> {
        let mut found = std::mem::take(&mut self.roots);
        found.roots.clear();
        found.sources.clear();
        found.frames = 0;
        never_raises("the collector", self.collect_with(&mut found, top))?;
        self.roots = found;
        self.collection_requested = false;
        self.collections += 1;
        Ok(())
    }

    fn collect_with(&mut self, found: &mut Roots, top: Stopped) -> Result<()> {
        for &address in &self.static_roots {
            self.add(found, Place::Memory(address), GcKind::Object, false, 0)?;
        }
        self.add_fields(found, self.tail_calls.pending_references())?;
        self.add_stack(found, top)?;
        self.close_window()?;

        let live = match self.heap.collect(&self.classes, &mut found.roots) {
            Ok(live) => live,
            Err(misreport) => return Err(self.explain(misreport, found)),
        };
        for (root, &(place, _)) in found.roots.iter().zip(&found.sources) {
            match place {
                Place::Memory(address) => self.memory.write_pointer(address, root.value)?,
                Place::Register { depth, reg } => match self.transitions.get_mut(depth) {
                    Some(transition) => transition.caller.set(reg, root.value),
                    None => self.registers.set(reg, root.value),
                },
                Place::Exception(index) => match &mut self.transitions[index].purpose {
                    Purpose::Filter(search) => search.exception = root.value,
                    Purpose::Handler(handler) => handler.exception = root.value,
                    _ => unreachable!("no other transition has an exception"),
                },
            }
        }
        if let Some(stress) = &mut self.stress {
            stress.charge(found.frames, found.roots.len() as u64, live);
        }
        Ok(())
    }

    fn registers_at(&self, depth: usize) -> &Registers {
        self.transitions.get(depth).map_or(&self.registers, |transition| &transition.caller)
    }

    fn add(
        &self,
        found: &mut Roots,
        place: Place,
        kind: GcKind,
        pinned: bool,
        pc: u64,
    ) -> Result<()> {
        let value = match place {
            Place::Memory(address) => self.memory.read_pointer(address)?,
            Place::Register { depth, reg } => self.registers_at(depth).get(reg),
            Place::Exception(index) => match &self.transitions[index].purpose {
                Purpose::Filter(search) => search.exception,
                Purpose::Handler(handler) => handler.exception,
                _ => 0,
            },
        };
        if value != 0 {
            found.roots.push(Root { value, kind, pinned });
            found.sources.push((place, pc));
        }
        Ok(())
    }

    fn add_fields(
        &self,
        found: &mut Roots,
        fields: impl Iterator<Item = (u64, Field)>,
    ) -> Result<()> {
        for (base, Field { offset, scalar }) in fields {
            let is_object = scalar == tatsu_compiler::ir::Scalar::Ref;
            let kind = if is_object { GcKind::Object } else { GcKind::Interior };
            self.add(found, Place::Memory(base + u64::from(offset)), kind, false, 0)?;
        }
        Ok(())
    }

    fn add_stack(&self, found: &mut Roots, top: Stopped) -> Result<()> {
        let (mut frame, mut stopped) = (self.top_frame(), top);
        // Where the frames walked so far have saved each register, if they have.
        let mut saved: [Option<u64>; Reg::COUNT] = [None; Reg::COUNT];
        loop {
            found.frames += 1;
            match self.running(&frame)? {
                Running::Method(code, offset) => {
                    if stopped != Stopped::Abandoned && !code.compiled.gc.can_stop_at(offset) {
                        let place = self.describe(code, offset);
                        return Err(crash(format!("there is no GC information for {place}")));
                    }
                    self.add_frame(found, &frame, code, stopped, &saved)?;
                    let (caller, unwound) = self.unwind(&frame, code, offset)?;
                    for (reg, address) in unwound.saved {
                        saved[reg.index()] = Some(address);
                    }
                    (frame, stopped) = (caller, Stopped::Calling);
                }
                Running::Runtime(transition) => {
                    self.check_callee_saved(|reg| match saved[reg.index()] {
                        Some(address) => self.convention.read_saved(reg, address),
                        None => Ok(self.registers_at(frame.depth).get_wide(reg)),
                    })?;
                    self.add(found, Place::Exception(frame.depth - 1), GcKind::Object, false, 0)?;
                    stopped = match &transition.purpose {
                        Purpose::Main => return Ok(()),
                        Purpose::Initializer(_) => Stopped::Calling,
                        Purpose::Filter(_) | Purpose::Handler(_) => Stopped::Abandoned,
                        Purpose::TailCalls(calls) => {
                            self.add_fields(found, calls.copied_references(frame.stack_pointer))?;
                            Stopped::Calling
                        }
                    };
                    frame = self.frame_beyond(&frame);
                    saved = [None; Reg::COUNT];
                }
            }
        }
    }

    fn add_frame(
        &self,
        found: &mut Roots,
        frame: &Frame,
        code: &super::code::Code,
        stopped: Stopped,
        saved: &[Option<u64>],
    ) -> Result<()> {
        let Frame { pc, stack_pointer, frame_pointer, depth, .. } = *frame;
        let (gc, offset) = (&code.compiled.gc, (pc - code.address) as u32);
        if code.compiled.routine_at(offset).kind == RoutineKind::Body {
            for slot in &gc.untracked {
                let place = Place::Memory(slot.address.resolve(stack_pointer, frame_pointer));
                self.add(found, place, slot.kind, slot.pinned, pc)?;
            }
        }
        if stopped == Stopped::Abandoned {
            return Ok(());
        }
        for (address, kind) in gc.tracked_at(offset) {
            let place = Place::Memory(address.resolve(stack_pointer, frame_pointer));
            self.add(found, place, kind, false, pc)?;
        }
        for (reg, kind) in gc.registers_at(offset) {
            if stopped == Stopped::Interrupted || self.convention.file.callee_saved.contains(reg) {
                let place =
                    saved[reg.index()].map_or(Place::Register { depth, reg }, Place::Memory);
                self.add(found, place, kind, false, pc)?;
            }
        }
        Ok(())
    }

    #[cold]
    fn explain(&self, misreport: Misreport, found: &Roots) -> Stop {
        let field = |class, offset| {
            let class = self.classes.get(&self.memory, class);
            let name = class.map(|class| self.types.type_name(class.ty)).unwrap_or_default();
            format!("offset {offset} of a {name}")
        };
        crash(match misreport {
            Misreport::Other(stop) => return stop,
            Misreport::Barrier { class, offset } => {
                format!("{} was stored without a write barrier", field(class, offset))
            }
            Misreport::Field { class, offset, value } => {
                format!("{} holds {value:#x}, which is no object", field(class, offset))
            }
            Misreport::Root(index) => {
                let (value, (place, pc)) = (found.roots[index].value, found.sources[index]);
                let place = match place {
                    Place::Memory(address) => format!("the slot at {address:#x}"),
                    Place::Register { reg, .. } => reg.name(self.convention.target.isa()),
                    Place::Exception(_) => "the exception".into(),
                };
                let owner = self.code.find(pc).map(|(code, offset)| self.describe(code, offset));
                let owner = owner.unwrap_or_else(|| "the runtime".into());
                format!("{place} is a reference for {owner}, but {value:#x} is no object")
            }
        })
    }
}

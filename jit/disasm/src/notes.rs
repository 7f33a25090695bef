//! The comments of a listing: what the method's tables say about places in its code.

use tatsu_compiler::output::{
    CompiledMethod, EhKind, FrameAddress, FrameBase, GcInfo, GcKind, RoutineKind,
};
use tatsu_compiler::target::Target;

use crate::{Annotations, SymbolNames};

/// Where a note goes among the lines of one offset.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Closing,
    Heading,
    /// Labels come just before this.
    Opening,
}

pub struct Note {
    pub offset: u32,
    pub rank: Rank,
    pub text: String,
}

/// In the order that they are printed.
pub fn collect(method: &CompiledMethod, names: SymbolNames, show: Annotations) -> Vec<Note> {
    let mut notes = Vec::new();
    let mut add = |offset, rank, text| notes.push(Note { offset, rank, text });
    handlers(method, names, &mut add);
    if show.il_offsets {
        for mapping in &method.il_offsets {
            add(mapping.code, Rank::Opening, format!("IL_{:04x}", mapping.il));
        }
    }
    if show.gc {
        references(method.target, &method.gc, &mut add);
    }
    notes.sort_by_key(|note| (note.offset, note.rank));
    notes
}

fn handlers(method: &CompiledMethod, names: SymbolNames, add: &mut impl FnMut(u32, Rank, String)) {
    let start = |routine: u32| method.routines[routine as usize].code.start;
    for (index, clause) in method.clauses.iter().enumerate() {
        let kind = match clause.kind {
            EhKind::Catch(class) => format!("catch {}", names(class)),
            EhKind::Filter { routine } => {
                debug_assert_eq!(method.routines[routine as usize].kind, RoutineKind::Filter);
                add(start(routine), Rank::Heading, format!("filter of try {index}"));
                "filtered catch".to_owned()
            }
            EhKind::Finally => "finally".to_owned(),
            EhKind::Fault => "fault".to_owned(),
        };
        add(start(clause.handler), Rank::Heading, format!("handler of try {index}: {kind}"));
        for range in &clause.protected {
            add(range.end, Rank::Closing, format!("end of try {index}"));
        }
    }
    // Clauses are listed innermost first, and open outermost first.
    for (index, clause) in method.clauses.iter().enumerate().rev() {
        for range in &clause.protected {
            add(range.start, Rank::Opening, format!("try {index}"));
        }
    }
}

fn references(target: Target, gc: &GcInfo, add: &mut impl FnMut(u32, Rank, String)) {
    let marked =
        |place: String, kind| if kind == GcKind::Interior { format!("&{place}") } else { place };
    let slot = |address: FrameAddress, kind| {
        let base = match address.base {
            FrameBase::StackPointer => target.registers().stack_pointer,
            FrameBase::FramePointer => target.registers().frame_pointer,
        };
        marked(format!("[{}{:+}]", base.name(target.isa()), address.offset), kind)
    };
    let stops = if gc.interruptible { "at any instruction" } else { "at calls" };
    add(0, Rank::Heading, format!("gc: stops {stops}"));
    for untracked in &gc.untracked {
        let pinned = if untracked.pinned { ", pinned" } else { "" };
        add(
            0,
            Rank::Heading,
            format!("gc: always {}{pinned}", slot(untracked.address, untracked.kind)),
        );
    }
    for range in &gc.uninterruptible {
        add(range.start, Rank::Opening, "gc: off".to_owned());
        add(range.end, Rank::Closing, "gc: on".to_owned());
    }
    for entry in &gc.registers {
        let live =
            gc.registers_at(entry.offset).map(|(reg, kind)| marked(reg.name(target.isa()), kind));
        add(
            entry.offset,
            Rank::Opening,
            format!("gc: {{{}}}", live.collect::<Vec<_>>().join(", ")),
        );
    }
    for tracked in &gc.tracked {
        let slot = slot(tracked.address, tracked.kind);
        add(tracked.live.start, Rank::Opening, format!("gc: {slot} lives"));
        add(tracked.live.end, Rank::Closing, format!("gc: {slot} dies"));
    }
}

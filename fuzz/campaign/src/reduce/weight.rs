//! What is left of a program, and how far that is from being simple.
//!
//! Reduction accepts only a lighter program, so it ends. Instructions that tie code to other
//! code weigh more, which lets an edit of equal length count as progress.

use rustc_hash::FxHashSet;
use tatsu_cil::flags::MethodFlags;
use tatsu_cil::il::{Instruction, instructions};
use tatsu_cil::model::{Assembly, MethodDef};
use tatsu_cil::{Op, Table, Token};

const DEFINITION: usize = 12;
const PARAMETER: usize = 6;

pub fn is_live(assembly: &Assembly, ty: Token) -> bool {
    let mut nesting = std::iter::successors(Some(ty), |&it| assembly.types.get(it)?.enclosing);
    !nesting.any(|it| assembly.removed.contains(&it))
}

pub fn live_methods(assembly: &Assembly) -> impl Iterator<Item = (Token, &MethodDef)> {
    let methods = assembly.methods.iter();
    methods.filter(|(token, it)| !assembly.removed.contains(token) && is_live(assembly, it.owner))
}

fn code_of(method: &MethodDef) -> impl Iterator<Item = Instruction<'_>> {
    method.body.iter().flat_map(|body| instructions(&body.code.il).flatten())
}

pub fn instruction_count(assembly: &Assembly) -> usize {
    live_methods(assembly).map(|(_, method)| code_of(method).count()).sum()
}

pub fn weight(assembly: &Assembly) -> usize {
    let of_instruction = |instruction: Instruction| match instruction.op {
        Op::LoadInt32(0) | Op::LoadInt64(0) | Op::LoadFloat32(0.0) | Op::LoadFloat64(0.0) => 4,
        Op::LoadNull | Op::Pop => 4,
        Op::LoadInt32(_) | Op::LoadInt64(_) | Op::LoadFloat32(_) | Op::LoadFloat64(_) => 5,
        Op::LoadArg(_) | Op::LoadArgAddress(_) | Op::StoreLocal(_) | Op::StoreArg(_) => 8,
        Op::LoadStatic(_) | Op::LoadStaticAddress(_) | Op::StoreStatic(_) => 9,
        Op::Call(callee) if !callee.is(Table::MemberRef) => 12,
        _ => 6,
    };
    let of_method = |(_, method): (Token, &MethodDef)| {
        let body =
            method.body.iter().map(|it| it.locals.len() + DEFINITION * it.code.clauses.len());
        let code = code_of(method).map(of_instruction).chain(body).sum::<usize>();
        DEFINITION + PARAMETER * method.signature.params.len() + method.attributes.len() + code
    };
    let types = assembly.types.iter().filter(|&(token, _)| is_live(assembly, token));
    let types =
        types.map(|(_, it)| 1 + it.interfaces.len() + it.attributes.len() + it.properties.len());
    let fields = assembly.fields.iter();
    let fields = fields
        .filter(|(token, it)| !assembly.removed.contains(token) && is_live(assembly, it.owner));
    let attributes = assembly.manifest.iter().map(|manifest| manifest.attributes.len());
    live_methods(assembly).map(of_method).chain(types).chain(attributes).sum::<usize>()
        + fields.count()
}

/// The members that code names. A member of a generic type is known only by its name.
#[derive(Default)]
pub struct Uses<'a> {
    tokens: FxHashSet<Token>,
    names: FxHashSet<&'a str>,
}

impl<'a> Uses<'a> {
    pub fn of(assembly: &'a Assembly) -> Uses<'a> {
        let mut uses = Uses::default();
        live_methods(assembly).for_each(|(_, method)| uses.add_code(assembly, method));
        uses
    }

    pub fn has(&self, member: Token, name: &str) -> bool {
        self.tokens.contains(&member) || self.names.contains(name)
    }

    fn add_code(&mut self, assembly: &'a Assembly, method: &MethodDef) {
        use Op::*;
        for instruction in code_of(method) {
            if let Call(it)
            | CallVirtual(it)
            | NewObject(it)
            | JumpToMethod(it)
            | LoadFunction(it)
            | LoadVirtualFunction(it)
            | LoadToken(it)
            | LoadField(it)
            | LoadFieldAddress(it)
            | StoreField(it)
            | LoadStatic(it)
            | LoadStaticAddress(it)
            | StoreStatic(it) = instruction.op
            {
                self.add(assembly, it);
            }
        }
    }

    fn add(&mut self, assembly: &'a Assembly, member: Token) {
        let member = assembly.method_specs.get(member).map_or(member, |spec| spec.method);
        self.tokens.insert(member);
        let reference = assembly.member_refs.get(member).filter(|it| !it.parent.is(Table::TypeRef));
        self.names.extend(reference.map(|reference| reference.name.as_str()));
    }
}

/// Removes the methods that nothing can call.
pub fn prune(assembly: &mut Assembly) {
    let mut uses = Uses::default();
    uses.tokens.extend(assembly.entry_point);
    for (_, ty) in assembly.types.iter().filter(|&(token, _)| is_live(assembly, token)) {
        ty.overrides.iter().for_each(|it| uses.add(assembly, it.body));
        let properties = ty.properties.iter().flat_map(|property| &property.accessors);
        let accessors = properties.chain(ty.events.iter().flat_map(|event| &event.accessors));
        uses.tokens.extend(accessors.map(|&(_, accessor)| accessor));
    }
    let needs_no_caller = |method: &MethodDef| {
        let owner = assembly.types.get(method.owner);
        method.flags.contains(MethodFlags::VIRTUAL)
            || method.body.is_none()
            || method.name == ".cctor"
            || owner.is_some_and(|owner| owner.name.ends_with("Attribute"))
    };
    let mut unused: Vec<_> = live_methods(assembly).collect();
    loop {
        let is_used = |(token, it): &mut (Token, &MethodDef)| {
            uses.has(*token, &it.name) || needs_no_caller(it)
        };
        let used: Vec<_> = unused.extract_if(.., is_used).collect();
        if used.is_empty() {
            break;
        }
        used.into_iter().for_each(|(_, method)| uses.add_code(assembly, method));
    }
    let unused: Vec<_> = unused.into_iter().map(|(token, _)| token).collect();
    assembly.removed.extend(unused);
}

//! The ways to make a program smaller that reach beyond one method.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use tatsu_cil::Token;
use tatsu_cil::flags::MethodFlags;
use tatsu_cil::il::{Label, Prefix};
use tatsu_cil::model::{Assembly, MemberSig, MethodDef};
use tatsu_cil::sig::Type;

use super::edits::{Edit, outlines, rewrite};
use super::outline::Outline;
use super::routine::{Line, Op, Routine};
use super::typing::{Typing, on_stack};
use super::values::{is_printable, print, zero};
use super::weight::{Uses, is_live, live_methods};

/// Removes attributes, properties and events.
pub fn strip_metadata(_: &Assembly) -> Vec<Edit> {
    let strip = |keeps_layout: bool| -> Edit {
        Box::new(move |assembly| {
            assembly.other_attributes.clear();
            assembly.manifest.iter_mut().for_each(|manifest| manifest.attributes.clear());
            for (_, ty) in assembly.types.iter_mut() {
                (ty.properties, ty.events) = Default::default();
                ty.attributes.retain(|_| keeps_layout);
            }
            assembly.fields.iter_mut().for_each(|(_, it)| it.attributes.retain(|_| keeps_layout));
            for (_, method) in assembly.methods.iter_mut() {
                (method.attributes, method.params) = Default::default();
            }
            Some(())
        })
    };
    vec![strip(false), strip(true)]
}

/// Removes the types and members that no code names, and the interfaces of types.
pub fn remove_definitions(assembly: &Assembly) -> Vec<Edit> {
    let uses = Uses::of(assembly);
    let remove = |tokens: Vec<Token>| -> Edit {
        Box::new(move |assembly| {
            assembly.removed.extend(&tokens);
            for (_, ty) in assembly.types.iter_mut() {
                ty.overrides.retain(|it| !tokens.contains(&it.body));
            }
            Some(())
        })
    };
    let types =
        || assembly.types.iter().skip(1).rev().filter(|&(token, _)| is_live(assembly, token));
    let mut edits: Vec<_> = types().map(|(token, _)| remove(vec![token])).collect();

    // A virtual method goes together with those that override it.
    let mut names = FxHashSet::default();
    for (token, method) in live_methods(assembly).filter(|(token, it)| !uses.has(*token, &it.name))
    {
        if method.flags.contains(MethodFlags::VIRTUAL) && names.insert(&method.name) {
            let family = live_methods(assembly).filter(|(_, other)| other.name == method.name);
            edits.push(remove(family.map(|(token, _)| token).collect()));
        }
        if method.body.is_some() && Some(token) != assembly.entry_point {
            edits.push(remove(vec![token]));
        }
    }
    for (owner, ty) in assembly.types.iter().filter(|&(token, _)| is_live(assembly, token)) {
        let fields = assembly.fields.iter().filter(|&(token, field)| {
            field.owner == owner
                && !assembly.removed.contains(&token)
                && !uses.has(token, &field.name)
        });
        let fields: Vec<_> = fields.map(|(token, _)| token).collect();
        let groups = [&fields[..]].into_iter().chain(fields.chunks(1));
        edits.extend(groups.filter(|group| !group.is_empty()).map(|group| remove(group.to_vec())));
        edits.extend((0..ty.interfaces.len()).map(|index| -> Edit {
            Box::new(move |assembly| {
                assembly.types[owner].interfaces.remove(index);
                Some(())
            })
        }));
    }
    edits
}

/// Removes a parameter that its method ignores, with the argument at each call.
pub fn remove_parameters(assembly: &Assembly) -> Vec<Edit> {
    let outlines = Arc::new(outlines(assembly));
    let mut edits: Vec<Edit> = Vec::new();
    for outline in outlines.iter() {
        let (method, mut lines) = (outline.routine.method, outline.routine.lines.clone());
        let used: Vec<u16> = lines.iter_mut().filter_map(|it| it.argument_mut().copied()).collect();
        let signature = &assembly.methods[method].signature;
        for parameter in (0..signature.params.len()).rev() {
            if !used.contains(&(parameter as u16 + u16::from(signature.has_this))) {
                let outlines = outlines.clone();
                edits.push(Box::new(move |it| remove_parameter(it, &outlines, method, parameter)));
            }
        }
    }
    edits
}

fn remove_parameter(
    assembly: &mut Assembly,
    outlines: &[Arc<Outline>],
    method: Token,
    parameter: usize,
) -> Option<()> {
    let aliases = references_to(assembly, method);
    let overrides = assembly.types.iter().flat_map(|(_, ty)| &ty.overrides);
    let is_bound = |it| it == method || aliases.contains(&it);
    if overrides.flat_map(|it| [it.declaration, it.body]).any(is_bound) {
        return None;
    }
    for &alias in &aliases {
        if let MemberSig::Method(signature) = &mut assembly.member_refs[alias].signature {
            signature.params.remove(parameter);
        }
    }
    let definition = &mut assembly.methods[method];
    let from_end = definition.signature.params.len() - parameter;
    let argument = parameter as u16 + u16::from(definition.signature.has_this);
    definition.signature.params.remove(parameter);
    definition.params.clear();
    if definition.flags.contains(MethodFlags::VIRTUAL) {
        return None;
    }
    for outline in outlines {
        let mut routine = outline.routine.clone();
        let is_callee = |it| is_bound(assembly.method_specs.get(it).map_or(it, |spec| spec.method));
        let mut doomed = vec![false; routine.lines.len()];
        for (index, line) in routine.lines.iter().enumerate() {
            match line.op() {
                Some(Op::Call(it) | Op::CallVirtual(it) | Op::NewObject(it)) if is_callee(it) => {
                    let operands = &outline.operands[index];
                    let starts = &operands[operands.len().checked_sub(from_end)?..];
                    doomed[starts[0]?..starts.get(1).copied().unwrap_or(Some(index))?].fill(true);
                }
                Some(Op::LoadFunction(it) | Op::JumpToMethod(it)) if is_callee(it) => return None,
                _ => {}
            }
        }
        if routine.method == method {
            let arguments = routine.lines.iter_mut().filter_map(Line::argument_mut);
            arguments.filter(|other| **other > argument).for_each(|other| *other -= 1);
        }
        let mut doomed = doomed.into_iter();
        routine.lines.retain(|line| doomed.next() == Some(false) || line.label().is_some());
        if routine.lines != outline.routine.lines {
            routine.store(assembly)?;
        }
    }
    Some(())
}

/// The tokens that name a method of a generic type.
fn references_to(assembly: &Assembly, method: Token) -> Vec<Token> {
    let MethodDef { owner, name, signature, .. } = &assembly.methods[method];
    let is_owner = |parent| match assembly.type_specs.get(parent) {
        Some(Type::Generic { definition, .. }) => definition == owner,
        _ => false,
    };
    let references = assembly.member_refs.iter().filter(|(_, it)| {
        let has_signature = matches!(&it.signature, MemberSig::Method(its) if its == signature);
        it.name == *name && has_signature && is_owner(it.parent)
    });
    references.map(|(token, _)| token).collect()
}

/// Makes the entry point do nothing but call one method with zeros, in place of whatever led there.
pub fn call_directly(assembly: &Assembly) -> Vec<Edit> {
    let Some(entry) = assembly.entry_point else { return Vec::new() };
    let is_callable = |(token, it): &(Token, &MethodDef)| {
        let is_generic = !it.generic_params.is_empty()
            || assembly.types.get(it.owner).is_none_or(|owner| !owner.generic_params.is_empty());
        *token != entry && it.body.is_some() && it.name != ".cctor" && !is_generic
    };
    let edit = |(callee, _): (Token, &MethodDef)| -> Edit {
        Box::new(move |assembly| {
            let routine = Routine::of(assembly, callee)?;
            let typing = Typing { assembly, routine: &routine };
            let shape = assembly.methods[callee].signature.call_shape();
            let mut main = Routine::of(assembly, entry)?;
            (main.clauses, main.locals) = Default::default();
            let mut lines = Vec::new();
            for index in 0..shape.arguments as u16 {
                lines.extend(zero(&mut main, &typing.argument(index)?));
            }
            lines.push(Line::Op(Op::Call(callee)));
            let result = on_stack(assembly.methods[callee].signature.return_type.clone());
            if is_printable(&result) {
                lines.push(print(assembly, result));
            } else if shape.returns_value {
                lines.push(Line::Op(Op::Pop));
            }
            lines.extend(zero(&mut main, &assembly.methods[entry].signature.return_type));
            lines.push(Line::Op(Op::Return));
            Routine { lines, ..main }.store(assembly)
        })
    };
    live_methods(assembly).filter(is_callable).map(edit).collect()
}

/// Calls a method itself, in place of a pointer or a delegate that is made for one call.
pub fn bind_calls(assembly: &Assembly) -> Vec<Edit> {
    let mut edits = Vec::new();
    for outline in outlines(assembly) {
        let lines = &outline.routine.lines;
        for (index, line) in lines.iter().enumerate() {
            let operands = &outline.operands[index];
            let start = match line.op() {
                Some(Op::CallIndirect(_)) => operands.last(),
                Some(Op::CallVirtual(_)) => operands.first(),
                _ => None,
            };
            let Some(&Some(start)) = start else { continue };
            let (callee, length) = match lines[start..index] {
                [Line::Op(Op::LoadFunction(callee))] => (callee, 1),
                [Line::Op(Op::LoadNull), Line::Op(Op::LoadFunction(callee)), ..] => (callee, 3),
                _ => continue,
            };
            edits.push(rewrite(&outline, move |routine, _| {
                routine.lines[index] = Line::Op(Op::Call(callee));
                routine.replace(start..start + length, []);
                Some(())
            }));
        }
    }
    edits
}

/// Puts a method's body in the place of a call.
pub fn inline_calls(assembly: &Assembly) -> Vec<Edit> {
    let mut edits = Vec::new();
    for outline in outlines(assembly) {
        for (index, line) in outline.routine.lines.iter().enumerate() {
            if let Some(Op::Call(callee) | Op::CallVirtual(callee)) = line.op()
                && assembly.methods.get(callee).is_some()
            {
                edits.push(rewrite(&outline, move |caller, it| inline(it, caller, index, callee)));
            }
        }
    }
    edits
}

fn inline(assembly: &Assembly, caller: &mut Routine, call: usize, callee: Token) -> Option<()> {
    let mut callee = Routine::numbered_from(assembly, callee, caller.label_count)?;
    let typing = Typing { assembly, routine: &callee };
    let arguments = assembly.methods[callee.method].signature.call_shape().arguments as u16;
    let types = (0..arguments).map(|index| typing.argument(index)).collect::<Option<Vec<_>>>()?;
    let first_argument = u16::try_from(caller.locals.len()).ok()?;
    let first_local = first_argument.checked_add(arguments)?;
    let end = Label::from(callee.label_count);
    caller.label_count = callee.label_count + 1;
    caller.locals.extend(types.into_iter().chain(callee.locals));
    caller.init_locals = true;
    caller.clauses.splice(0..0, callee.clauses);

    for line in &mut callee.lines {
        if let Some(local) = line.local_mut() {
            *local = local.checked_add(first_local)?;
        } else if let Line::Op(op) = line {
            *op = match *op {
                Op::LoadArg(index) => Op::LoadLocal(first_argument + index),
                Op::LoadArgAddress(index) => Op::LoadLocalAddress(first_argument + index),
                Op::StoreArg(index) => Op::StoreLocal(first_argument + index),
                Op::Return => Op::Branch(end),
                Op::JumpToMethod(_) => return None,
                other => other,
            };
        }
    }
    callee.lines.retain(|line| *line != Line::Op(Op::Prefix(Prefix::Tail)));
    let stores = (first_argument..first_local).rev().map(|local| Line::Op(Op::StoreLocal(local)));
    let prefixes = caller.lines[..call].iter().rev();
    let prefixes = prefixes.take_while(|line| matches!(line, Line::Op(Op::Prefix(_)))).count();
    caller.replace(call - prefixes..call + 1, stores.chain(callee.lines).chain([Line::Label(end)]));
    Some(())
}

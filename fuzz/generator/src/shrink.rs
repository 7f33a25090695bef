//! Shrinks a typed program while it keeps a property, such as showing a fault.
//!
//! Edits keep types right but may remove guards, so the property must also demand that the
//! program lowers, is valid and has a defined result.

use cranelift_entity::EntitySet;

use crate::program::*;

/// The smallest program that single edits lead to. `program` should have the property itself.
pub fn shrink(program: Program, has_property: impl FnMut(&Program) -> bool) -> Program {
    let mut shrinker = Shrinker { program, has_property, progressed: true };
    while std::mem::take(&mut shrinker.progressed) {
        // Coarse edits go first everywhere, as they remove most of what fine ones would visit.
        for grain in [Grain::Method, Grain::Statement, Grain::Expression] {
            for method in shrinker.program.methods.keys() {
                shrinker.shrink_method(method, grain);
            }
        }
    }
    shrinker.program
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Grain {
    Method,
    Statement,
    Expression,
}

/// What became of a request for a node's edit of some number.
#[derive(PartialEq, Eq)]
enum Edit {
    Made,
    NotApplicable,
    NoMore,
}

impl From<bool> for Edit {
    fn from(made: bool) -> Edit {
        if made { Edit::Made } else { Edit::NotApplicable }
    }
}

struct Shrinker<F> {
    program: Program,
    has_property: F,
    progressed: bool,
}

impl<F: FnMut(&Program) -> bool> Shrinker<F> {
    fn shrink_method(&mut self, id: MethodId, grain: Grain) {
        // Without its test for NaN, the checksum of a float would differ between processors.
        let method = &self.program.methods[id];
        let takes_float = |it: &Parameter| it.ty.scalar().is_some_and(Scalar::is_float);
        if grain != Grain::Method
            && method.name == "Mix"
            && method.parameters.iter().any(takes_float)
        {
            return;
        }
        let (mut position, mut number) = (0, 0);
        while let Some(mut body) = self.program.methods[id].body.clone() {
            let edit = match grain {
                Grain::Method => {
                    (number == 0).then(|| empty(&mut body, self.program.methods[id].result))
                }
                _ => edit_node(&self.program, &mut body, grain, position, number),
            };
            match edit {
                None => return,
                Some(Edit::NoMore) => (position, number) = (position + 1, 0),
                // After a success the same number names another edit.
                Some(Edit::Made) if self.accept(id, body) => {}
                Some(_) => number += 1,
            }
        }
    }

    fn accept(&mut self, id: MethodId, body: Body) -> bool {
        let previous = self.program.methods[id].body.replace(body);
        let accepted = (self.has_property)(&self.program);
        if accepted {
            self.progressed = true;
            // A fault of the compiler may lie in a method that nothing calls.
            let pruned = without_unused_methods(&mut self.program);
            if let Some(pruned) = pruned.filter(&mut self.has_property) {
                self.program = pruned;
            }
        } else {
            self.program.methods[id].body = previous;
        }
        accepted
    }
}

/// Leaves a method nothing to do but return zero.
fn empty(body: &mut Body, result: Ty) -> Edit {
    if body.statements.len() <= 1 {
        return Edit::NotApplicable;
    }
    body.locals.clear();
    body.zeroes_locals = true;
    let value = (result != Ty::VOID).then(|| zeroed_local(body, result));
    body.statements = vec![Stmt::Return(value)];
    Edit::Made
}

fn zeroed_local(body: &mut Body, ty: Ty) -> Expr {
    Place::new(ty, PlaceKind::Local(body.locals.push(Local { ty, pinned: false }))).into_value()
}

/// Edits the node at `position` among those of this grain, or gives `None` if there are fewer.
fn edit_node(
    program: &Program,
    body: &mut Body,
    grain: Grain,
    position: usize,
    number: usize,
) -> Option<Edit> {
    let (mut seen, mut edit) = (0, None);
    let spare = body.locals.next_key();
    let mut spare_type = None;
    body.walk(|node| {
        let counts = match node {
            Node::Block(_) => grain == Grain::Statement,
            Node::Expr(_) | Node::Condition(_) => grain == Grain::Expression,
            Node::Method(_) => false,
        };
        seen += usize::from(counts);
        if counts && seen == position + 1 {
            edit = Some(match node {
                Node::Block(block) => edit_block(block, number),
                Node::Condition(condition) => edit_condition(condition, number),
                Node::Expr(value) if number == 0 && is_composite(program, value) => {
                    spare_type = Some(value.ty);
                    *value = Place::new(value.ty, PlaceKind::Local(spare)).into_value();
                    Edit::Made
                }
                Node::Expr(value) => edit_expression(value, number),
                Node::Method(_) => Edit::NoMore,
            });
        }
    });
    if let Some(ty) = spare_type {
        zeroed_local(body, ty);
        body.zeroes_locals = true;
    }
    edit
}

/// Whether a value is a struct or reference that a zeroed local would be simpler than.
fn is_composite(program: &Program, value: &Expr) -> bool {
    let is_simple = match &value.kind {
        ExprKind::Load(place) => place.is_variable(),
        kind => matches!(kind, ExprKind::Null | ExprKind::String(_) | ExprKind::Duplicate),
    };
    !is_simple
        && !matches!(
            program.types.kind(value.ty),
            TypeKind::Scalar(_) | TypeKind::Void | TypeKind::ByRef(_) | TypeKind::Pointer(_)
        )
}

/// Drops either half of a long block, and then drops or unwraps each statement.
fn edit_block(block: &mut Block, number: usize) -> Edit {
    let length = block.len();
    let Some(number) = number.checked_sub(2) else {
        let half = if number == 0 { length / 2..length.saturating_sub(1) } else { 0..length / 2 };
        return Edit::from(half.len() > 2 && block.drain(half).count() > 0);
    };
    let (index, variant) = (number / 4, number % 4);
    let Some(statement) = block.get_mut(index) else { return Edit::NoMore };
    let replacement = match (variant, statement) {
        (0, _) => Block::new(),
        (1, Stmt::If(_, inner, _) | Stmt::Loop { body: inner, .. } | Stmt::Try(inner, _))
        | (2, Stmt::If(_, _, inner)) => std::mem::take(inner),
        (_, Stmt::Switch { arms, .. }) if variant <= arms.len() => arms.swap_remove(variant - 1),
        (_, Stmt::Try(_, handlers)) if handlers.len() > 1 => {
            handlers.remove(variant - 2);
            return Edit::Made;
        }
        (1, Stmt::Store(_, value) | Stmt::Update(_, _, value)) => {
            vec![Stmt::Evaluate(value.clone())]
        }
        (1, Stmt::TailCall(call)) => vec![Stmt::Return(Some(call.clone().into()))],
        (_, Stmt::Evaluate(Expr { kind, .. })) => match operands(kind).get(variant - 1) {
            Some(&operand) => vec![Stmt::Evaluate(operand.clone())],
            None => return Edit::NotApplicable,
        },
        _ => return Edit::NotApplicable,
    };
    block.splice(index..=index, replacement);
    Edit::Made
}

fn operands(kind: &ExprKind) -> Vec<&Expr> {
    match kind {
        ExprKind::Assign(_, only) | ExprKind::Unary(_, only) | ExprKind::Sequence(_, only) => {
            vec![only]
        }
        ExprKind::Binary(_, left, right)
        | ExprKind::Select(_, left, right)
        | ExprKind::Coalesce(left, right) => {
            vec![left, right]
        }
        ExprKind::Call(call) => call.arguments.iter().collect(),
        _ => Vec::new(),
    }
}

/// Replaces a number by a constant, and then anything by an operand of its type.
fn edit_expression(value: &mut Expr, number: usize) -> Edit {
    const CONSTANTS: [i64; 3] = [0, 1, -77];
    let is_constant =
        matches!(value.kind, ExprKind::Integer(_) | ExprKind::Float(_) | ExprKind::Duplicate);
    let replacement = match (CONSTANTS.get(number), value.ty.scalar()) {
        (Some(&constant), Some(scalar)) if !is_constant => Expr::number(scalar, constant),
        (Some(_), _) => return Edit::NotApplicable,
        (None, scalar) => {
            let Some(&operand) = operands(&value.kind).get(number - CONSTANTS.len()) else {
                return Edit::NoMore;
            };
            let stack_types =
                scalar.zip(operand.ty.scalar()).map(|(a, b)| (a.on_stack(), b.on_stack()));
            if !stack_types.map_or(operand.ty == value.ty, |(a, b)| a == b) {
                return Edit::NotApplicable;
            }
            operand.clone()
        }
    };
    *value = replacement;
    Edit::Made
}

fn edit_condition(condition: &mut Condition, number: usize) -> Edit {
    *condition = match (number, &*condition) {
        (_, Condition::NonZero(Expr { kind: ExprKind::Integer(_), .. })) | (4.., _) => {
            return Edit::NoMore;
        }
        (0 | 1, _) => Condition::NonZero(Expr::int(number as i32)),
        (2, Condition::Not(part) | Condition::And(part, _) | Condition::Or(part, _))
        | (3, Condition::And(_, part) | Condition::Or(_, part)) => (**part).clone(),
        _ => return Edit::NotApplicable,
    };
    Edit::Made
}

/// Gives `None` if every method can be called. Overrides and static constructors need no caller.
fn without_unused_methods(program: &mut Program) -> Option<Program> {
    let mut used = EntitySet::new();
    let is_initialiser =
        |(id, method): (MethodId, &Method)| (method.name == ".cctor").then_some(id);
    let mut pending: Vec<MethodId> = program.methods.iter().filter_map(is_initialiser).collect();
    pending.extend(program.entry);
    while let Some(id) = pending.pop() {
        if !used.insert(id) {
            continue;
        }
        let Method { kind, name, .. } = &program.methods[id];
        if matches!(kind, MethodKind::Virtual | MethodKind::StaticVirtual) {
            pending.extend(
                program.methods.iter().filter(|(_, it)| it.name == *name).map(|(id, _)| id),
            );
        }
        if let Some(body) = &mut program.methods[id].body {
            body.walk(|node| {
                if let Node::Method(callee) = node {
                    pending.push(callee.method);
                }
            });
        }
    }
    // The runtime demands both methods of a delegate.
    let is_unused = |&(id, owner): &(MethodId, DefinitionId)| {
        !used.contains(id) && program.definitions[owner].kind != DefinitionKind::Delegate
    };
    let mut pruned: Option<Program> = None;
    for (id, _) in program.own_methods().filter(is_unused) {
        let method = &mut pruned.get_or_insert_with(|| program.clone()).methods[id];
        (method.body, method.is_removed) = (None, true);
    }
    pruned
}

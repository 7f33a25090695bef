//! Turns a method's instructions into statements, in one pass over them.
//!
//! Values stay on the stack as expressions. Before a statement, those that it could affect move to
//! temporaries, and across a branch they travel in variables that belong to its target.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use tatsu_cil::il::Prefix;
use tatsu_cil::model::{self, MethodDef};
use tatsu_cil::sig::Type;
use tatsu_cil::{ClauseKind, ExceptionClause, Op, Token, decode};

use crate::names::Names;
use crate::value::{Kind, Value, bare};
use crate::{INVALID, Inexpressible, Result};

pub struct Body<'a> {
    pub names: Names<'a>,
    pub method: &'a MethodDef,
    pub code: &'a model::Body,
    pub lines: Vec<String>,
    /// What follows the head of a constructor.
    pub base_call: String,
    pub stack: Vec<Value>,
    /// The operand of a `constrained.` prefix, until its call.
    pub constraint: Option<Token>,
    pub filter_depth: u32,
    /// The blocks around the current instruction, from the whole method inwards.
    regions: Vec<Range<u32>>,
    unwritten: Vec<ExceptionClause>,
    targets: BTreeSet<u32>,
    used_labels: BTreeSet<String>,
    /// The variables in which the stack reaches each target.
    slots: BTreeMap<u32, Vec<Value>>,
    is_reachable: bool,
    temporaries: u32,
}

impl<'a> Body<'a> {
    pub fn translate(
        names: Names<'a>,
        method: &'a MethodDef,
        code: &'a model::Body,
    ) -> Result<Self> {
        let mut targets = BTreeSet::new();
        for instruction in tatsu_cil::il::instructions(&code.code.il) {
            instruction.map_err(|_| INVALID)?.op.for_each_target(|it| _ = targets.insert(it));
        }
        let mut body = Body {
            names,
            method,
            code,
            lines: Vec::new(),
            base_call: String::new(),
            stack: Vec::new(),
            constraint: None,
            filter_depth: 0,
            regions: Vec::new(),
            unwritten: code.code.clauses.clone(),
            targets,
            used_labels: BTreeSet::new(),
            slots: BTreeMap::new(),
            is_reachable: true,
            temporaries: 0,
        };
        body.region(0..code.code.il.len() as u32, None)?;
        body.lines
            .retain(|it| it.strip_suffix(":;").is_none_or(|it| body.used_labels.contains(it)));
        body.lines.pop_if(|line| line == "return;");

        let locals = code.locals.iter().zip(0..).map(|(ty, it)| (format!("v{it}"), ty));
        let slots = body.slots.values().flatten().map(|it| (it.text.clone(), &it.ty));
        let declare = |(name, ty): (String, &Type)| {
            Ok(match ty {
                Type::ByRef(to) => format!("ref {0} {name} = ref *({0}*)null;", names.ty(to)?),
                _ => format!("{} {name} = default;", names.ty(ty)?),
            })
        };
        let declarations = locals.chain(slots).map(declare).collect::<Result<Vec<_>>>()?;
        body.lines.splice(..0, declarations);
        Ok(body)
    }

    pub fn pop(&mut self) -> Result<Value> {
        self.stack.pop().ok_or(INVALID)
    }

    /// In the order in which they were pushed.
    pub fn pop_many<const N: usize>(&mut self) -> Result<[Value; N]> {
        let first = self.stack.len().checked_sub(N).ok_or(INVALID)?;
        self.stack.split_off(first).try_into().map_err(|_| INVALID)
    }

    pub fn push(&mut self, text: impl Into<String>, ty: Type) {
        self.stack.push(Value::new(text, ty));
    }

    pub fn statement(&mut self, text: String) -> Result<()> {
        self.settle()?;
        self.lines.push(text);
        Ok(())
    }

    /// Evaluates all that is on the stack.
    pub fn settle(&mut self) -> Result<()> {
        for value in std::mem::take(&mut self.stack) {
            let value = if value.kind == Kind::Changing { self.declare(value)? } else { value };
            self.stack.push(value);
        }
        Ok(())
    }

    /// Evaluates a value that was popped, into a temporary.
    pub fn save(&mut self, value: Value) -> Result<Value> {
        self.settle()?;
        self.declare(value)
    }

    fn declare(&mut self, value: Value) -> Result<Value> {
        let (name, ty) = (self.temporary(), value.ty.clone());
        self.lines.push(format!(
            "{} {name} = {};",
            self.names.ty(&ty)?,
            self.names.argument(value, &ty)?
        ));
        Ok(Value::new(name, ty).of_kind(Kind::Stable))
    }

    pub fn temporary(&mut self) -> String {
        self.temporaries += 1;
        format!("t{}", self.temporaries)
    }

    fn region(&mut self, range: Range<u32>, exception: Option<Value>) -> Result<()> {
        (self.stack, self.is_reachable) = (Vec::from_iter(exception), true);
        self.regions.push(range.clone());
        let mut offset = range.start;
        while offset < range.end {
            if self.targets.contains(&offset) {
                self.arrive(offset)?;
            }
            let starts_here =
                |it: &&ExceptionClause| it.try_start == offset && it.try_end <= range.end;
            offset = match self.unwritten.iter().filter(starts_here).map(|it| it.try_end).max() {
                Some(end) => self.protected(offset..end)?,
                None => {
                    let instruction = decode(&self.code.code.il, offset).map_err(|_| INVALID)?;
                    self.instruction(instruction.op)?;
                    self.is_reachable = instruction.opcode.flow().falls_through();
                    instruction.next
                }
            };
        }
        // `endfinally` goes to the end of its block.
        let end = format!("End{}", range.start);
        self.lines.pop_if(|line| *line == format!("goto {end};"));
        if self.lines.contains(&format!("goto {end};")) {
            self.lines.push(format!("{end}:;"));
            self.used_labels.insert(end);
        }
        self.regions.pop();
        Ok(())
    }

    fn block(&mut self, head: String, range: Range<u32>, exception: Option<Value>) -> Result<()> {
        self.lines.extend([head, "{".to_owned()]);
        self.region(range, exception)?;
        self.lines.push("}".to_owned());
        Ok(())
    }

    /// Writes a `try` with its handlers, and gives the offset after them.
    fn protected(&mut self, range: Range<u32>) -> Result<u32> {
        let is_own = |it: &mut ExceptionClause| (it.try_start..it.try_end) == range;
        let clauses: Vec<_> = self.unwritten.extract_if(.., is_own).collect();
        let (mut next, mut filters) = (range.end, Vec::new());
        self.block("try".to_owned(), range, None)?;
        for clause in clauses {
            let caught = Value::new(self.temporary(), Type::Object).of_kind(Kind::Stable);
            let (name, mut start) = (&caught.text, clause.handler_start);
            let (head, ty) = match clause.kind {
                ClauseKind::Catch(class) => match self.names.resolve(class)? {
                    Type::Object => (format!("catch (Exception {name})"), Some(Type::Object)),
                    class => (format!("catch ({} {name})", self.names.ty(&class)?), Some(class)),
                },
                ClauseKind::Filter(filter) => {
                    filters.push(filter..std::mem::replace(&mut start, filter));
                    (
                        format!("catch (Exception {name}) when (Filter{filter}({name}))"),
                        Some(Type::Object),
                    )
                }
                ClauseKind::Finally => ("finally".to_owned(), None),
                ClauseKind::Fault => return Err(Inexpressible("a fault handler")),
            };
            if start != next {
                return Err(Inexpressible("a handler that is apart from its block"));
            }
            next = clause.handler_end;
            self.block(head, clause.handler_start..next, ty.map(|ty| Value { ty, ..caught }))?;
        }
        // A filter may hold statements, which only a local function can in C#.
        for filter in filters {
            self.filter_depth += 1;
            let caught = Value::new(self.temporary(), Type::Object).of_kind(Kind::Stable);
            self.block(
                format!("bool Filter{}(object {})", filter.start, caught.text),
                filter,
                Some(caught),
            )?;
            self.filter_depth -= 1;
        }
        self.is_reachable = false;
        Ok(next)
    }

    /// One offset can start several nested blocks, and has a label in each.
    fn label(&self, target: u32) -> Result<String> {
        let depth =
            self.regions.iter().rposition(|region| region.contains(&target)).ok_or(INVALID)?;
        let nested = self.regions[1..=depth].iter().filter(|region| region.start == target).count();
        Ok(format!("L{target}{}", "_".repeat(nested)))
    }

    fn arrive(&mut self, target: u32) -> Result<()> {
        if self.is_reachable {
            self.hand_over(target)?;
        }
        self.lines.push(format!("{}:;", self.label(target)?));
        self.stack = self.slots.entry(target).or_default().clone();
        Ok(())
    }

    fn hand_over(&mut self, target: u32) -> Result<()> {
        self.settle()?;
        let slot = |(value, index): (&Value, u32)| {
            Value::new(format!("s{target}_{index}"), self.names.on_stack(&value.ty))
        };
        let slots = self
            .slots
            .entry(target)
            .or_insert_with(|| self.stack.iter().zip(0..).map(slot).collect());
        for (slot, value) in slots.iter().zip(&self.stack) {
            self.lines.push(format!(
                "{} = {};",
                slot.text,
                self.names.argument(value.clone(), &slot.ty)?
            ));
        }
        Ok(())
    }

    fn goto(&mut self, target: u32) -> Result<String> {
        self.hand_over(target)?;
        let label = self.label(target)?;
        self.used_labels.insert(label.clone());
        Ok(format!("goto {label};"))
    }

    fn branch(&mut self, condition: Option<String>, target: u32) -> Result<()> {
        // The hand-over may assign to variables that the condition reads.
        let condition = match condition {
            Some(text) if self.slots.get(&target).is_some_and(|it| !it.is_empty()) => {
                Some(self.save(Value::new(text, Type::Bool))?.text)
            }
            other => other,
        };
        let goto = self.goto(target)?;
        self.lines.push(condition.map_or(goto.clone(), |it| format!("if ({}) {goto}", bare(&it))));
        Ok(())
    }

    fn instruction(&mut self, op: Op) -> Result<()> {
        match op {
            Op::Prefix(Prefix::Constrained(ty)) => self.constraint = Some(ty),
            Op::Nop | Op::Break | Op::Prefix(_) => {}
            Op::Dup => {
                self.settle()?;
                self.stack.push(self.stack.last().ok_or(INVALID)?.clone());
            }
            Op::Pop => {
                let value = self.pop()?;
                if value.kind == Kind::Changing {
                    self.statement(format!("_ = {};", bare(&value.text)))?;
                }
            }
            Op::Branch(target) => self.branch(None, target)?,
            Op::Leave(target) => {
                self.settle()?;
                self.stack.clear();
                self.branch(None, target)?;
            }
            Op::BranchIfFalse(target) | Op::BranchIfTrue(target) => {
                let condition = self.truth(matches!(op, Op::BranchIfTrue(_)))?;
                self.branch(Some(condition), target)?;
            }
            Op::BranchIf { condition, unsigned, target } => {
                let condition = self.comparison(condition, unsigned)?;
                self.branch(Some(condition), target)?;
            }
            Op::Switch(targets) => {
                let mut selector = self.pop()?;
                if !self.stack.is_empty() {
                    selector = self.save(selector)?;
                }
                let cases =
                    targets.iter().map(|target| self.goto(target)).collect::<Result<Vec<_>>>()?;
                let selector = self.names.argument(selector, &Type::Int32)?;
                self.lines.extend([format!("switch ({selector})"), "{".to_owned()]);
                self.lines
                    .extend(cases.iter().zip(0..).map(|(goto, it)| format!("case {it}: {goto}")));
                self.lines.push("}".to_owned());
            }
            Op::Return => self.return_statement()?,
            Op::Throw => {
                let exception = self.pop()?;
                let cast = if exception.ty == Type::Object { "(Exception)" } else { "" };
                self.statement(format!("throw {cast}{};", exception.text))?;
            }
            Op::Rethrow => self.statement("throw;".to_owned())?,
            Op::EndFinally => {
                let start = self.regions.last().ok_or(INVALID)?.start;
                self.statement(format!("goto End{start};"))?;
            }
            Op::EndFilter => {
                let accepts = self.truth(true)?;
                self.statement(format!("return {};", bare(&accepts)))?;
            }
            _ if self.number_instruction(op)? || self.call_instruction(op)? => {}
            _ => self.memory_instruction(op)?,
        }
        Ok(())
    }

    pub fn return_statement(&mut self) -> Result<()> {
        let result = self.method.signature.return_type.unmodified();
        if *result == Type::Void {
            return self.statement("return;".to_owned());
        }
        let value = self.pop()?;
        self.statement(format!("return {};", self.names.argument(value, result)?))
    }
}

//! Random LIR that uses every kind of constraint, on any flow graph.

use cranelift_entity::EntityRef;
use fastrand::Rng;

use crate::host::Symbol;
use crate::ir::{Funclet, Region, Type};
use crate::lir::{
    Block, BlockData, Callee, ClauseData, ClauseKind, Constraint, Edge, Function, Inst, IntUnaryOp,
    Op, Operand, Role, VReg, Width,
};
use crate::target::{Isa, Reg, RegClass, RegSet, Target};

/// The test emitter ignores what operations mean, so one stands for all that compute.
const COMPUTE: Op = Op::IntUnary { op: IntUnaryOp::Not, width: Width::W32 };

struct Generator {
    rng: Rng,
    target: Target,
    function: Function,
    /// The values whose definitions dominate the current point.
    available: Vec<VReg>,
}

pub fn random_function(seed: u64, target: Target) -> Function {
    let mut generator = Generator {
        rng: Rng::with_seed(seed),
        target,
        function: Function::default(),
        available: Vec::new(),
    };
    if generator.rng.u8(..4) > 0 {
        generator.routine(Region::default());
        return generator.function;
    }
    let clause = generator.function.clauses.next_key();
    generator.routine(Region { funclet: Funclet::Body, protected_by: Some(clause) });
    let handler = generator.function.blocks.next_key();
    generator.routine(Region { funclet: Funclet::Handler(clause), protected_by: None });
    generator.function.clauses.push(ClauseData {
        kind: ClauseKind::Finally,
        handler,
        outer: Region::default(),
    });
    generator.function
}

/// For each block, a bit for each block that dominates it.
fn dominators(successors: &[Vec<usize>]) -> Vec<u32> {
    let mut dominators = vec![u32::MAX; successors.len()];
    dominators[0] = 1;
    for _ in successors {
        for (from, targets) in successors.iter().enumerate() {
            for &to in targets {
                dominators[to] &= dominators[from] | 1 << to;
            }
        }
    }
    dominators
}

impl Generator {
    fn routine(&mut self, region: Region) {
        let count = self.rng.usize(1..12);
        let mut successors = vec![Vec::new(); count];
        for block in 1..count {
            successors[self.rng.usize(block.saturating_sub(3)..block)].push(block);
            if self.rng.bool() {
                successors[self.rng.usize(..count)].push(block);
            }
        }
        let params: Vec<Vec<VReg>> = (0..count)
            .map(|block| {
                let most = if block == 0 { 0 } else { [2, 6, 40][self.rng.usize(..3)] };
                (0..self.rng.usize(..=most)).map(|_| self.new_vreg()).collect()
            })
            .collect();

        let first = self.function.blocks.len();
        let mut defined: Vec<Vec<VReg>> = Vec::new();
        for (block, dominators) in dominators(&successors).into_iter().enumerate() {
            let dominating =
                defined.iter().enumerate().filter(|&(other, _)| dominators >> other & 1 != 0);
            self.available = dominating.flat_map(|(_, vregs)| vregs).copied().collect();
            let inherited = self.available.len();
            self.available.extend(&params[block]);
            let edges =
                successors[block].iter().map(|&to| (Block::new(first + to), params[to].as_slice()));
            let protected_by = region.protected_by.filter(|_| self.rng.bool());
            self.block(
                Region { protected_by, ..region },
                block == 0,
                &params[block],
                edges.collect(),
            );
            defined.push(self.available.split_off(inherited));
        }
    }

    fn block(
        &mut self,
        region: Region,
        is_entry: bool,
        params: &[VReg],
        edges: Vec<(Block, &[VReg])>,
    ) {
        let (first_inst, first_edge) =
            (self.function.insts.len() as u32, self.function.edges.len() as u32);
        let params = self.list(params);
        if is_entry {
            let defs = self.fixed_operands(6, |generator| Operand::def(generator.new_vreg()));
            self.push(Op::Entry, RegSet::EMPTY, &defs, &[], &[]);
            self.push(Op::AllowGc, RegSet::EMPTY, &[], &[], &[]);
        }
        let most = [0, 3, 25][self.rng.usize(..3)];
        for _ in 0..self.rng.usize(..=most) {
            match self.rng.u8(..10) {
                0 | 1 => self.call(),
                2 => _ = self.constant(None),
                _ => self.compute(),
            }
        }
        for &(target, params) in &edges {
            let args: Vec<_> =
                params.iter().map(|&param| self.value(Some(self.function.vregs[param]))).collect();
            let args = self.list(&args);
            self.function.edges.push(Edge { target, args });
        }
        let (op, uses) = match edges.len() {
            0 => (
                Op::Return,
                self.fixed_operands(2, |generator| Operand::read(generator.value(None))),
            ),
            1 => (Op::Jump, Vec::new()),
            _ => (Op::Switch, vec![Operand::read(self.value(None))]),
        };
        self.push(op, RegSet::EMPTY, &[], &uses, &[]);
        self.function.blocks.push(BlockData {
            is_self_contained: false,
            insts: first_inst..self.function.insts.len() as u32,
            params,
            edges: first_edge..self.function.edges.len() as u32,
            weight: [1, 8, 8, 64][self.rng.usize(..4)],
            region,
        });
    }

    fn call(&mut self) {
        let mut uses = self.fixed_operands(10, |generator| Operand::read(generator.value(None)));
        if self.rng.bool() {
            let constraint = if self.rng.bool() { Constraint::Any } else { Constraint::Register };
            uses.push(Operand { constraint, ..Operand::read(self.value(Some(Type::I32))) });
        }
        let defs = self.fixed_operands(2, |generator| Operand::def(generator.new_vreg()));
        self.function.has_calls = true;
        self.push(
            Op::Call(Callee::Direct(Symbol(0))),
            self.target.registers().caller_saved,
            &defs,
            &uses,
            &[],
        );
    }

    fn compute(&mut self) {
        let is_fixed = self.rng.u8(..5) == 0;
        let fixed_count = if is_fixed { 2 } else { 0 };
        let mut uses =
            self.fixed_operands(fixed_count, |generator| Operand::read(generator.value(None)));
        for _ in 0..self.rng.usize(..4) {
            let role = if self.rng.u8(..4) == 0 { Role::LateUse } else { Role::Use };
            let constraint =
                if self.rng.u8(..4) == 0 { Constraint::Any } else { Constraint::Register };
            uses.push(Operand { vreg: self.value(None), role, constraint });
        }
        let mut defs =
            self.fixed_operands(fixed_count, |generator| Operand::def(generator.new_vreg()));
        let count = defs.len() + self.rng.usize(..3);
        for index in 0..count - defs.len() {
            let role = if self.rng.u8(..4) == 0 { Role::EarlyDef } else { Role::Def };
            let reusable = uses
                .get(index)
                .filter(|input| !is_fixed && input.role == Role::Use && self.rng.bool());
            defs.push(match reusable {
                Some(input) => {
                    let vreg = self.function.vregs.push(self.function.vregs[input.vreg]);
                    Operand { vreg, role, constraint: Constraint::Reuse((count + index) as u8) }
                }
                None => Operand { role, ..Operand::def(self.new_vreg()) },
            });
        }
        let temp = |vreg| Operand { role: Role::EarlyDef, ..Operand::def(vreg) };
        let temps: Vec<_> = (self.rng.u8(..6) == 0)
            .then(|| temp(self.function.vregs.push(Type::I32)))
            .into_iter()
            .collect();
        let clobbered = self.caller_saved(Type::I32, RegSet::EMPTY).filter(|_| is_fixed);
        self.push(COMPUTE, clobbered.into_iter().collect(), &defs, &uses, &temps);
    }

    fn constant(&mut self, ty: Option<Type>) -> VReg {
        let ty = ty.unwrap_or_else(|| self.random_type());
        let vreg = self.function.vregs.push(ty);
        self.push(
            Op::IntConstant { width: Width::W32, value: 0 },
            RegSet::EMPTY,
            &[Operand::def(vreg)],
            &[],
            &[],
        );
        vreg
    }

    /// Up to `most` operands, in different caller-saved registers.
    fn fixed_operands(&mut self, most: usize, make: impl Fn(&mut Self) -> Operand) -> Vec<Operand> {
        let (mut operands, mut taken) = (Vec::new(), RegSet::EMPTY);
        for _ in 0..self.rng.usize(..=most) {
            let operand = make(self);
            let ty = self.function.vregs[operand.vreg];
            if let Some(reg) = self.caller_saved(ty, taken) {
                taken |= reg.units(self.class(ty));
                operands.push(operand.fixed(reg));
            }
        }
        operands
    }

    /// One of the first few, so that operands often want each other's registers.
    fn caller_saved(&mut self, ty: Type, taken: RegSet) -> Option<Reg> {
        let file = self.target.registers();
        let candidates =
            ((file.allocatable & file.caller_saved) - taken).candidates(self.class(ty));
        self.rng.choice(candidates.iter().take(3).collect::<Vec<_>>())
    }

    fn class(&self, ty: Type) -> RegClass {
        crate::regalloc::register_class(ty, self.target)
    }

    fn value(&mut self, ty: Option<Type>) -> VReg {
        let suits = |vreg: &VReg| ty.is_none_or(|ty| self.function.vregs[*vreg] == ty);
        let candidates: Vec<_> = self.available.iter().copied().filter(suits).collect();
        self.rng.choice(candidates).unwrap_or_else(|| self.constant(ty))
    }

    fn random_type(&mut self) -> Type {
        let long = if self.target.isa() == Isa::Arm32 { Type::I32 } else { Type::I64 };
        [Type::I32, long, Type::Ref, Type::ByRef, Type::F32, Type::F64][self.rng.usize(..6)]
    }

    fn new_vreg(&mut self) -> VReg {
        let ty = self.random_type();
        self.function.vregs.push(ty)
    }

    fn list(&mut self, vregs: &[VReg]) -> std::ops::Range<u32> {
        let start = self.function.vreg_lists.len() as u32;
        self.function.vreg_lists.extend(vregs);
        start..self.function.vreg_lists.len() as u32
    }

    fn push(
        &mut self,
        op: Op,
        clobbers: RegSet,
        defs: &[Operand],
        uses: &[Operand],
        temps: &[Operand],
    ) {
        self.function.insts.push(Inst {
            op,
            kind: crate::lir::Kind::of(&op, !temps.is_empty() || !clobbers.is_empty()),
            removable: false,
            clobbers,
            first_operand: self.function.operands.len() as u32,
            defs: defs.len() as u8,
            uses: uses.len() as u8,
            temps: temps.len() as u8,
            forbids_gc: false,
            il_offset: 0,
        });
        self.function.operands.extend([defs, uses, temps].concat());
        self.available.extend(defs.iter().map(|def| def.vreg));
    }
}

//! Declares a program's types, and chooses types for its variables.
//!
//! Programs draw on a few types each, so that variables, fields and parameters fit one another.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Generator;
use super::hierarchy::Member;
use super::weights::{ScalarFamily, StructShape, TypeForm};
use crate::Feature;
use crate::program::*;

/// The most scalars in a struct, counting nested ones, which bounds the cost of its checksum.
const MAX_LEAVES: usize = 24;

/// A struct of integers without padding, whose layout is the same on every target.
#[derive(Clone, Copy)]
pub struct Dense {
    pub ty: Ty,
    unit: Scalar,
    size: u32,
}

#[derive(Default)]
pub struct Catalog {
    pub structs: Vec<Ty>,
    pub float_structs: Vec<Ty>,
    pub dense: Vec<Dense>,
    /// Unions, whose first two fields have one type.
    pub unions: Vec<Ty>,
    pub classes: Vec<Ty>,
    /// Generic interfaces, classes and structs stand here over their own parameter.
    pub interfaces: Vec<Ty>,
    pub generics: Vec<Ty>,
    pub instantiations: Vec<Ty>,
    pub vectors: Vec<Ty>,
    pub multi_arrays: Vec<Ty>,
    pub nullables: Vec<Ty>,
    /// The classes that static methods are spread over.
    pub holders: Vec<Ty>,
    /// The class whose statics give generic code somewhere to keep a `T`.
    pub generic_holder: Option<Ty>,
    /// The program's own exception class.
    pub failure: Option<Ty>,
    pub members: FxHashMap<Ty, Rc<[Member]>>,
}

impl Generator<'_> {
    pub(super) fn declare_types(&mut self) {
        self.main_class = self.declare("Program", DefinitionKind::Class, None);
        self.declare_checksum();
        let scale = 1 + self.budget.target.ilog2().saturating_sub(10);
        if self.has(Feature::Interfaces) {
            self.declare_interfaces();
        }
        if self.has(Feature::Classes) {
            (0..self.choices.within(2..=2 + scale)).for_each(|_| self.declare_class());
        }
        if self.has(Feature::Structs) {
            for _ in 0..self.choices.within(2..=3 + 2 * scale) {
                self.attempt(Self::declare_struct);
            }
        }
        if self.has(Feature::Generics) {
            self.declare_generics();
        }
        self.assign_interfaces();
        self.choose_constructed_types();
        for class in self.catalog.classes.clone() {
            for _ in 0..self.choices.within(1..=3) {
                let ty = self.any_type();
                self.add_field(class, ty, Storage::Instance);
            }
            let is_leaf = self.descendants(class).len() == 1;
            self.definition_mut(class).is_sealed = is_leaf && self.choices.one_in(3);
        }
        // Members were listed before the classes had their fields.
        self.catalog.members.clear();
    }

    /// Adds a type, and gives it over its own parameter if it has one.
    pub(super) fn declare(
        &mut self,
        stem: &str,
        kind: DefinitionKind,
        parameter: Option<Variance>,
    ) -> Ty {
        let name = match self.program.definitions.len() {
            0 => stem.to_owned(),
            number => format!("{stem}{number}"),
        };
        let id = self.program.definitions.push(Definition {
            name,
            kind,
            parameter,
            base: None,
            interfaces: Vec::new(),
            layout: Layout::Default,
            is_sealed: !matches!(kind, DefinitionKind::Class | DefinitionKind::Interface),
            before_field_init: false,
            fields: Vec::new(),
        });
        self.intern(TypeKind::Defined(id, parameter.map(|_| Ty::TYPE_PARAMETER)))
    }

    pub(super) fn definition_mut(&mut self, ty: Ty) -> &mut Definition {
        let id = self.program.definition_id(ty).expect("only the program's own types change");
        &mut self.program.definitions[id]
    }

    pub(super) fn add_field(&mut self, owner: Ty, ty: Ty, storage: Storage) -> FieldRef {
        let fields = &mut self.definition_mut(owner).fields;
        fields.push(Field { ty, storage });
        FieldRef { owner, index: fields.len() - 1 }
    }

    fn declare_interfaces(&mut self) {
        let plain = self.declare("I", DefinitionKind::Interface, None);
        self.catalog.interfaces.push(plain);
        if self.has(Feature::Generics) {
            let variance = match self.uses(Feature::Variance, 1) {
                true => self.choices.among([Variance::Covariant, Variance::Contravariant]),
                false => Variance::Invariant,
            };
            let generic = self.declare("I", DefinitionKind::Interface, Some(variance));
            self.catalog.interfaces.push(generic);
        }
    }

    fn declare_class(&mut self) {
        let class = self.declare("C", DefinitionKind::Class, None);
        if !self.choices.one_in(4) {
            self.definition_mut(class).base = self.choices.pick(&self.catalog.classes);
        }
        self.catalog.classes.push(class);
    }

    fn declare_generics(&mut self) {
        let class = self.declare("G", DefinitionKind::Class, Some(Variance::Invariant));
        let mut declared = vec![class];
        if self.choices.one_in(2) {
            self.definition_mut(class).base = self.choices.pick(&self.catalog.classes);
        }
        if self.has(Feature::Structs) {
            declared.push(self.declare("G", DefinitionKind::Struct, Some(Variance::Invariant)));
        }
        for &ty in &declared {
            let mut fields = vec![Ty::TYPE_PARAMETER, self.scalar_type().ty()];
            if self.uses(Feature::Arrays, 4) {
                fields.push(self.array_of(Ty::TYPE_PARAMETER, 1));
            }
            self.choices.shuffle(&mut fields);
            for field in fields {
                self.add_field(ty, field, Storage::Instance);
            }
        }
        self.catalog.generics = declared;
        if self.uses(Feature::Classes, 3) {
            let base = self.instantiate(class);
            let derived = self.declare("C", DefinitionKind::Class, None);
            self.definition_mut(derived).base = Some(base);
            self.catalog.classes.push(derived);
        }
    }

    /// Gives each interface a few implementers, and drops one that nothing can implement.
    fn assign_interfaces(&mut self) {
        let Catalog { classes, structs, generics, interfaces, .. } = &mut self.catalog;
        let interfaces = std::mem::take(interfaces);
        let all: Vec<Ty> = [&**classes, structs, generics].concat();
        for interface in interfaces {
            let mut candidates = all.clone();
            candidates.retain(|&ty| self.is_open(ty) || !self.is_open(interface));
            self.choices.shuffle(&mut candidates);
            candidates.truncate(self.choices.within(2..=3) as usize);
            // In order of declaration, so that a class knows what it inherits.
            candidates.sort_by_key(|&ty| self.program.definition_id(ty).map(DefinitionId::as_u32));
            for &ty in &candidates {
                if self.supertype_like(ty, interface).is_none() {
                    self.definition_mut(ty).interfaces.push(interface);
                }
            }
            if !candidates.is_empty() {
                self.catalog.interfaces.push(interface);
            }
        }
    }

    fn choose_constructed_types(&mut self) {
        if self.has(Feature::Nullables) {
            let of_struct =
                self.choices.pick(&self.catalog.structs).filter(|_| self.choices.one_in(3));
            let inner = of_struct.unwrap_or_else(|| self.scalar_type().ty());
            let nullable = self.intern(TypeKind::Nullable(inner));
            self.catalog.nullables.push(nullable);
        }
        for generic in self.catalog.generics.repeat(2) {
            let instantiation = self.instantiate(generic);
            self.catalog.instantiations.push(instantiation);
        }
        if self.has(Feature::Arrays) {
            for position in 0..3 {
                let element = if position == 0 { self.scalar_type().ty() } else { self.any_type() };
                let vector = self.array_of(element, 1);
                self.catalog.vectors.push(vector);
            }
        }
        if self.has(Feature::MultiArrays) {
            let (element, rank) = (self.any_type(), self.choices.among([2, 2, 3]));
            let array = self.array_of(element, rank);
            self.catalog.multi_arrays.push(array);
        }
    }

    fn declare_struct(&mut self, shape: StructShape) -> Option<()> {
        let mut layout = Layout::Default;
        let mut dense = None;
        let in_order = |ty| Field { ty, storage: Storage::Instance };
        let fields: Vec<Field> = match shape {
            StructShape::Mixed => self.scalar_fields(1).into_iter().map(in_order).collect(),
            StructShape::Packed => {
                layout = Layout::Packed { alignment: self.choices.among([1, 1, 2, 4]) };
                self.scalar_fields(2).into_iter().map(in_order).collect()
            }
            StructShape::Floats => {
                let float = self.choices.among([Scalar::F32, Scalar::F64]).ty();
                let inner = self.choices.pick(&self.catalog.float_structs);
                let mut fields = vec![float; self.choices.among([1, 2, 2, 3, 3, 4, 4, 5])];
                fields[0] = inner.filter(|_| self.choices.one_in(3)).unwrap_or(float);
                fields.into_iter().map(in_order).collect()
            }
            StructShape::Dense => {
                let (fields, unit, size) = self.dense_fields();
                dense = Some((unit, size));
                fields.into_iter().map(in_order).collect()
            }
            StructShape::Nested | StructShape::WithReferences => {
                let mut fields = Vec::new();
                for _ in 0..self.choices.within(1..=2) {
                    fields.push(match shape {
                        StructShape::Nested => self.choices.pick(&self.catalog.structs)?,
                        _ => self.choices.pick(&self.catalog.classes)?,
                    });
                }
                fields.extend((0..self.choices.below(3)).map(|_| self.scalar_type().ty()));
                self.choices.shuffle(&mut fields);
                fields.into_iter().map(in_order).collect()
            }
            StructShape::Sparse => {
                let (fields, size) = self.sparse_fields();
                layout = Layout::Explicit { size };
                fields
            }
            StructShape::Union => {
                layout = Layout::Explicit { size: 0 };
                self.union_fields()
            }
        };
        if fields.iter().map(|field| self.leaves(field.ty)).sum::<usize>() > MAX_LEAVES {
            return None;
        }
        let ty = self.declare("S", DefinitionKind::Struct, None);
        let definition = self.definition_mut(ty);
        (definition.layout, definition.fields) = (layout, fields);
        self.catalog.structs.push(ty);
        self.catalog.dense.extend(dense.map(|(unit, size)| Dense { ty, unit, size }));
        match shape {
            StructShape::Floats => self.catalog.float_structs.push(ty),
            StructShape::Union => self.catalog.unions.push(ty),
            _ => {}
        }
        Some(())
    }

    fn scalar_fields(&mut self, at_least: u32) -> Vec<Ty> {
        (0..self.choices.within(at_least..=5)).map(|_| self.scalar_type().ty()).collect()
    }

    fn dense_fields(&mut self) -> (Vec<Ty>, Scalar, u32) {
        use Scalar::{I8, I16, I32, U8, U16};
        let inner = self.choices.pick(&self.catalog.dense).filter(|_| self.choices.one_in(2));
        let unit = match inner {
            Some(inner) => inner.unit,
            None if self.has(Feature::SmallIntegers) => {
                self.choices.among([U8, I8, U8, I16, U16, I32])
            }
            None => I32,
        };
        let units = self.choices.among([3, 1, 2, 3, 5, 6, 7]);
        let mut fields = vec![unit.ty(); units];
        let mut size = units as u32 * unit.bytes();
        if let Some(inner) = inner {
            let copies = self.choices.within(1..=3);
            fields.extend((0..copies).map(|_| inner.ty));
            size += copies * inner.size;
            self.choices.shuffle(&mut fields);
        }
        (fields, unit, size)
    }

    fn sparse_fields(&mut self) -> (Vec<Field>, u32) {
        use Scalar::{I8, I16, I32, I64, U8};
        let unit = self.choices.among([U8, I8, U8, I16, I32, I64]);
        let largest = self.choices.among([16, 24, 40, 80, 80, 80, 300, 2500]);
        let units = self.choices.within(2..=largest / unit.bytes());
        let mut positions = vec![0, self.choices.within(0..=units - 1), units - 1];
        positions.dedup();
        let at =
            |position| Field { ty: unit.ty(), storage: Storage::AtOffset(position * unit.bytes()) };
        (positions.into_iter().map(at).collect(), units * unit.bytes())
    }

    /// Overlapping fields hold only integers, so that every byte is defined and has no NaN in it.
    fn union_fields(&mut self) -> Vec<Field> {
        let mut fields = Vec::new();
        let (twin, unit, size) = match self.choices.pick(&self.catalog.dense) {
            Some(Dense { ty, unit, size }) => (ty, unit.bytes(), size),
            None => (Ty::I32, 4, 4),
        };
        let overlaps = size > unit && self.uses(Feature::OverlappingCopies, 1);
        let distance =
            if overlaps { self.choices.within(1..=size / unit - 1) * unit } else { size };
        for offset in [0, distance] {
            fields.push(Field { ty: twin, storage: Storage::AtOffset(offset) });
        }
        for _ in 0..self.choices.within(1..=3) {
            let scalar = self.fixed_integer_type();
            let offset = self.choices.within(0..=size / scalar.bytes()) * scalar.bytes();
            fields.push(Field { ty: scalar.ty(), storage: Storage::AtOffset(offset) });
        }
        fields
    }

    fn leaves(&self, ty: Ty) -> usize {
        match self.program.definition(ty) {
            Some(Definition { kind: DefinitionKind::Struct, fields, .. }) => {
                fields.iter().map(|field| self.leaves(field.ty)).sum()
            }
            _ => 1,
        }
    }

    pub(super) fn array_of(&mut self, element: Ty, rank: u8) -> Ty {
        self.intern(TypeKind::Array { element, rank })
    }

    pub(super) fn by_ref(&mut self, referent: Ty) -> Ty {
        self.intern(TypeKind::ByRef(referent))
    }

    pub(super) fn scalar_type(&mut self) -> Scalar {
        use Scalar::*;
        let chosen = self.attempt(|this, family| {
            Some(match family {
                ScalarFamily::Int => this.choices.among([I32, I32, U32]),
                ScalarFamily::Small => {
                    this.choices.among([I8, I8, U8, U8, I16, I16, U16, Char, Bool])
                }
                ScalarFamily::Long => this.choices.among([I64, U64]),
                ScalarFamily::Float => this.choices.among([F32, F64]),
                ScalarFamily::Native => this.choices.among([NativeInt, NativeUInt]),
            })
        });
        chosen.unwrap_or(I32)
    }

    pub(super) fn fixed_integer_type(&mut self) -> Scalar {
        Some(self.scalar_type()).filter(|scalar| scalar.is_fixed_integer()).unwrap_or(Scalar::I32)
    }

    /// A type for a variable, which may mention the generic parameters in scope.
    pub(super) fn any_type(&mut self) -> Ty {
        self.attempt(Self::type_of_form).unwrap_or(Ty::I32)
    }

    fn type_of_form(&mut self, form: TypeForm) -> Option<Ty> {
        match form {
            TypeForm::Scalar => Some(self.scalar_type().ty()),
            TypeForm::Struct => self.choices.pick(&self.catalog.structs),
            TypeForm::Class => self.choices.pick(&self.catalog.classes),
            TypeForm::Interface => self.catalog.interfaces.first().copied(),
            TypeForm::Array => self.choices.pick(&self.catalog.vectors),
            TypeForm::MultiArray => self.choices.pick(&self.catalog.multi_arrays),
            TypeForm::String => Some(Ty::STRING),
            TypeForm::Object => Some(Ty::OBJECT),
            TypeForm::Nullable => self.choices.pick(&self.catalog.nullables),
            TypeForm::Instantiation => self.choices.pick(&self.catalog.instantiations),
            TypeForm::Open => {
                let parameter = self.generic_parameter()?;
                Some(match self.choices.pick(&self.catalog.generics) {
                    Some(generic) if self.choices.one_in(4) => {
                        self.program.types.with_inner(generic, parameter)
                    }
                    _ if self.uses(Feature::Arrays, 5) => self.array_of(parameter, 1),
                    _ => parameter,
                })
            }
        }
    }

    pub(super) fn generic_parameter(&mut self) -> Option<Ty> {
        match (self.frame.generics.of_type, self.frame.generics.of_method.is_some()) {
            (true, true) => Some(self.choices.among([Ty::TYPE_PARAMETER, Ty::METHOD_PARAMETER])),
            (true, false) => Some(Ty::TYPE_PARAMETER),
            (false, true) => Some(Ty::METHOD_PARAMETER),
            (false, false) => None,
        }
    }

    /// Leans towards references, whose instantiations share code.
    pub(super) fn type_argument(&mut self) -> Ty {
        if let Some(parameter) = self.generic_parameter().filter(|_| self.choices.one_in(2)) {
            return parameter;
        }
        match self.choices.below(5) {
            0..3 => self.any_type(),
            3 => self.choices.pick(&self.catalog.classes).unwrap_or(Ty::OBJECT),
            _ => self.choices.among([Ty::STRING, Ty::OBJECT]),
        }
    }

    /// Gives a type an argument, if it is generic.
    pub(super) fn instantiate(&mut self, ty: Ty) -> Ty {
        if self.program.types.inner(ty).is_none() {
            return ty;
        }
        let known =
            self.choices.pick(&self.catalog.instantiations).filter(|_| self.choices.one_in(2));
        let argument = known.and_then(|known| self.program.types.inner(known));
        let argument = argument.unwrap_or_else(|| self.type_argument());
        self.program.types.with_inner(ty, argument)
    }
}

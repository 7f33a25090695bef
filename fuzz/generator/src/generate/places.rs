//! Finds places to read, write and point at, by walking from variables into fields and elements.
//!
//! Every vector has at least [`MIN_LENGTH`] elements and every other array at least two in each
//! dimension, so masked indices are in range. A reference that may be null gets a fallback.

use super::Generator;
use super::frame::{Access, Lifetime, Location};
use super::numbers::convert;
use super::weights::AddressForm;
use crate::Feature;
use crate::program::*;

pub const MIN_LENGTH: u32 = 4;
pub const MAX_LENGTH: u32 = 7;
/// How many fields and elements deep a search for a type goes.
const SEARCH_DEPTH: u32 = 2;

impl Generator<'_> {
    fn variable_count(&self) -> usize {
        self.frame.scope.variables.len() + self.frame.variables.len()
    }

    /// Counts the method's variables, and then the statics.
    fn variable_at(&self, index: usize) -> &Location {
        let (scoped, general) = (&self.frame.scope.variables, &self.frame.variables);
        scoped.iter().chain(general).chain(&self.statics).nth(index).expect("the index is in range")
    }

    fn any_variable(&mut self) -> usize {
        let own = self.variable_count();
        if own == 0 || self.choices.one_in(2 + own.min(5)) {
            own + self.choices.below(self.statics.len())
        } else {
            self.choices.below(own)
        }
    }

    fn use_variable(&mut self, index: usize, access: Access) -> Location {
        let location = self.variable_at(index).clone();
        if let (PlaceKind::Argument(argument), true) = (&location.place.kind, access > Access::Read)
        {
            self.frame.written_arguments |= 1 << argument;
        }
        location
    }

    /// The variable that is this local or argument, if it may be written.
    pub(super) fn variable_holding(&mut self, place: &Place) -> Option<Location> {
        let index = (0..self.variable_count()).find(|&index| {
            let variable = self.variable_at(index);
            variable.access >= Access::Write
                && match (&variable.place.kind, &place.kind) {
                    (PlaceKind::Local(one), PlaceKind::Local(other)) => one == other,
                    (PlaceKind::Argument(one), PlaceKind::Argument(other)) => one == other,
                    _ => false,
                }
        })?;
        Some(self.use_variable(index, Access::Write))
    }

    /// Whether code can go on from a variable to its parts. At depth 0 no fallback is generated.
    fn can_enter(&self, location: &Location, depth: u32) -> bool {
        match self.kind(location.place.ty) {
            TypeKind::Defined(id, _) => match self.program.definitions[id].kind {
                DefinitionKind::Struct => true,
                DefinitionKind::Class => location.never_null || depth > 0,
                _ => false,
            },
            TypeKind::Array { .. } => location.never_null || depth > 0,
            _ => false,
        }
    }

    /// Whether a `from` has a `wanted` in it, at most `levels` deep.
    fn contains(&mut self, from: Ty, wanted: Ty, levels: u32) -> bool {
        from == wanted
            || levels > 0
                && match self.kind(from) {
                    TypeKind::Array { element, .. } => self.contains(element, wanted, levels - 1),
                    TypeKind::Defined(..) => {
                        self.members(from).iter().any(|it| self.contains(it.ty, wanted, levels - 1))
                    }
                    _ => false,
                }
    }

    /// A field or element, and one that leads to `wanted` within some levels if that is given.
    pub(super) fn enter(
        &mut self,
        from: Location,
        wanted: Option<(Ty, u32)>,
        depth: u32,
    ) -> Option<Location> {
        if !self.can_enter(&from, depth) {
            return None;
        }
        let ty = from.place.ty;
        let is_struct = !self.program.is_reference(ty);
        let (access, lifetime) = if is_struct {
            (from.access, from.lifetime)
        } else {
            (Access::Address, Lifetime::Caller)
        };
        let container = match from.place {
            place if is_struct => self.address_of(place),
            place if from.never_null => place.into_value(),
            place => place.into_value().or_else(self.sometimes(0.3, |this| this.object(ty, 0))),
        };
        let part = self.part_of(container, ty, wanted, depth)?;
        Some(Location::new(part.place, part.access.min(access), lifetime))
    }

    /// A field or element of the object, or of the struct at the address, that `container` gives.
    pub(super) fn part_of(
        &mut self,
        container: Expr,
        ty: Ty,
        wanted: Option<(Ty, u32)>,
        depth: u32,
    ) -> Option<Location> {
        self.spend(1);
        if let TypeKind::Array { element, rank } = self.kind(ty) {
            let indices = (0..rank).map(|_| self.index(rank, depth.saturating_sub(1))).collect();
            let place = container.element(indices, element);
            return Some(Location::new(place, Access::Address, Lifetime::Caller));
        }
        let members = self.members(ty);
        let (before, after) = members.split_at(self.choices.below(members.len()));
        let leads_on = |member: &&super::hierarchy::Member| {
            wanted.is_none_or(|(wanted, levels)| self.contains(member.ty, wanted, levels))
        };
        let member = after.iter().chain(before).find(leads_on)?;
        let access = if member.is_packed { Access::Write } else { Access::Address };
        Some(Location::new(container.field(member.field, member.ty), access, Lifetime::Caller))
    }

    /// An index that is in range for every array of this rank.
    pub(super) fn index(&mut self, rank: u8, depth: u32) -> Expr {
        let length = if rank == 1 { MIN_LENGTH } else { 2 };
        self.spend(1);
        let known = self.choices.pick(&self.frame.scope.indices).filter(|_| rank == 1);
        let index = match (known, self.choices.below(6)) {
            (Some(index), 0..4) => index,
            (_, 0 | 1) => Expr::int(self.choices.below(length as usize) as i32),
            // At depth 0 an index must not lead to further indices.
            _ if depth == 0 => self.simple_number().with(BinaryOp::And, (length - 1).into()),
            (_, 2) => {
                let op = BinaryOp::Remainder(Sign::Unsigned);
                self.number(Scalar::I32, depth).with(op, self.choices.within(2..=length).into())
            }
            (_, 3) => self.condition(0).select(Expr::int(length as i32 - 1), Expr::int(0)),
            _ => self.number(Scalar::I32, depth).with(BinaryOp::And, (length - 1).into()),
        };
        if rank == 1 && self.uses(Feature::NativeIntegers, 8) {
            index.convert(Scalar::NativeInt)
        } else {
            index
        }
    }

    /// An `int32` from a variable that is a number itself.
    fn simple_number(&mut self) -> Expr {
        let index = self.any_variable();
        let place = &self.variable_at(index).place;
        let value =
            if place.ty.scalar().is_some() { place.load() } else { self.checksum_state().load() };
        self.spend(1);
        convert(value, Scalar::I32)
    }

    /// A place of any type.
    pub(super) fn any_place(&mut self, access: Access, depth: u32) -> Option<Location> {
        let index = self.any_variable();
        let mut location = self.use_variable(index, access);
        for _ in 0..SEARCH_DEPTH {
            if !self.can_enter(&location, depth)
                || (location.access >= access && self.choices.one_in(3))
            {
                break;
            }
            location = self.enter(location, None, depth)?;
        }
        (location.access >= access).then_some(location)
    }

    /// A place that holds a number, if possible of the stack type `preferred`.
    pub(super) fn scalar_place(
        &mut self,
        access: Access,
        preferred: Option<Scalar>,
        depth: u32,
    ) -> Option<(Place, Scalar)> {
        let mut chosen = None;
        for _ in 0..4 {
            let index = self.any_variable();
            let variable = self.variable_at(index);
            match variable.place.ty.scalar() {
                Some(scalar) if variable.access >= access => {
                    chosen = Some(index);
                    if preferred.is_none_or(|preferred| preferred == scalar.on_stack()) {
                        break;
                    }
                }
                None if self.can_enter(variable, depth) => {
                    chosen = Some(index);
                    break;
                }
                _ => {}
            }
        }
        let mut location = self.use_variable(chosen?, access);
        for level in 0..=SEARCH_DEPTH + 2 {
            if let Some(scalar) = location.place.ty.scalar() {
                return (location.access >= access).then_some((location.place, scalar));
            }
            location = self.enter(location, None, depth.saturating_sub(level))?;
        }
        None
    }

    /// Loads some number, and converts it to the stack type `ty`.
    pub(super) fn read_number(&mut self, ty: Scalar, depth: u32) -> Expr {
        let value = match self.scalar_place(Access::Read, Some(ty), depth) {
            Some((place, _)) => self.load(place),
            None => self.simple_number(),
        };
        self.change_type(value, ty)
    }

    /// A place of exactly this type that meets the demands, among those that exist.
    pub(super) fn find(
        &mut self,
        ty: Ty,
        access: Access,
        lifetime: Lifetime,
        depth: u32,
    ) -> Option<Location> {
        let count = self.variable_count() + self.statics.len();
        let start = self.any_variable();
        let index = (start..count).chain(0..start).find(|&index| {
            let variable = self.variable_at(index);
            let from = variable.place.ty;
            let suffices = variable.access >= access && variable.lifetime >= lifetime;
            if from == ty {
                return suffices;
            }
            (suffices || self.program.is_reference(from))
                && self.can_enter(variable, depth)
                && self.contains(from, ty, SEARCH_DEPTH)
        })?;
        let mut location = self.use_variable(index, access);
        for levels in (0..SEARCH_DEPTH).rev() {
            if location.place.ty != ty {
                location = self.enter(location, Some((ty, levels)), depth)?;
            }
        }
        (location.access >= access && location.lifetime >= lifetime).then_some(location)
    }

    /// A variable that holds a `ty` and is never null.
    pub(super) fn find_object(&mut self, ty: Ty) -> Option<Place> {
        let count = self.variable_count();
        let start = self.choices.below(count);
        let mut variables = (start..count).chain(0..start).map(|index| self.variable_at(index));
        variables.find(|it| it.never_null && it.place.ty == ty).map(|it| it.place.clone())
    }

    /// A place whose address may be taken. It is declared if there is none.
    pub(super) fn addressable(&mut self, ty: Ty, lifetime: Lifetime, depth: u32) -> Place {
        if let Some(found) = self.find(ty, Access::Address, lifetime, depth) {
            return found.place;
        }
        if lifetime == Lifetime::Caller {
            return self.static_of_type(ty);
        }
        let variable = self.declare_in_prologue(ty, false);
        variable.access = Access::Address;
        variable.place.clone()
    }

    pub(super) fn address_of(&mut self, place: Place) -> Expr {
        Expr::new(self.by_ref(place.ty), ExprKind::Address(Box::new(place)))
    }

    /// A byref to a `ty`.
    pub(super) fn address(&mut self, ty: Ty, lifetime: Lifetime, depth: u32) -> Expr {
        self.spend(1);
        let special = depth.checked_sub(1).and_then(|depth| {
            self.attempt(|this, form| this.address_of_form(form, ty, lifetime, depth))
        });
        special.unwrap_or_else(|| {
            let place = self.addressable(ty, lifetime, depth);
            self.address_of(place)
        })
    }

    fn address_of_form(
        &mut self,
        form: AddressForm,
        ty: Ty,
        lifetime: Lifetime,
        depth: u32,
    ) -> Option<Expr> {
        let by_ref = self.by_ref(ty);
        match form {
            AddressForm::Place => {
                let place = self.addressable(ty, lifetime, depth + 1);
                Some(self.address_of(place))
            }
            // The result may point at whatever an argument does.
            AddressForm::Call if lifetime == Lifetime::Caller => None,
            AddressForm::Call => self.call_returning(by_ref, depth),
            AddressForm::Select => self.select(depth, |this| this.address(ty, lifetime, depth)),
            AddressForm::TypedReference => {
                let address = self.address(ty, lifetime, depth);
                Some(
                    self.typed_reference(address, ty).unary(UnaryOp::TypedReferenceAddress, by_ref),
                )
            }
            AddressForm::Box => {
                (ty.scalar().is_some() || self.program.is(ty, DefinitionKind::Struct))
                    .then_some(())?;
                Some(self.new_box(ty, depth)?.unary(UnaryOp::Unbox, by_ref))
            }
        }
    }

    /// Loads from a place, in any of the ways that there are.
    pub(super) fn load(&mut self, mut place: Place) -> Expr {
        if let PlaceKind::Field(container, field) = &place.kind
            && let ExprKind::Address(outer) = &container.kind
            && self.choices.one_in(3)
        {
            return outer.load().field(*field, place.ty).into_value();
        }
        if let PlaceKind::Field(container, _) = &mut place.kind
            && let ExprKind::Address(outer) = &mut container.kind
            && matches!(&outer.kind, PlaceKind::Element(_, indices) if indices.len() == 1)
            && self.choices.one_in(3)
        {
            outer.prefix = Some(Prefix::ReadOnly);
        }
        self.maybe_volatile(&mut place);
        place.into_value()
    }

    pub(super) fn maybe_volatile(&mut self, place: &mut Place) {
        let in_memory = matches!(
            place.kind,
            PlaceKind::Static(_) | PlaceKind::Field(..) | PlaceKind::Indirect(_)
        );
        let is_packed = matches!(&place.kind, PlaceKind::Field(_, field)
            if self.program.definition(field.owner).is_some_and(|it| matches!(it.layout, Layout::Packed { .. })));
        if in_memory && !is_packed && place.prefix.is_none() && self.uses(Feature::Volatile, 32) {
            place.prefix = Some(Prefix::Volatile);
        }
    }
}

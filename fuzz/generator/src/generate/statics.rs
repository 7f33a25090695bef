//! Declares static fields and the classes whose static constructors initialise them.
//!
//! A precise constructor runs at a defined moment, so it may do anything. One that may run early
//! (`beforefieldinit`) only stores constants in its own fields.

use super::Generator;
use super::frame::{Access, Lifetime, Location};
use crate::Feature;
use crate::program::*;

impl Generator<'_> {
    /// A static field that other code does not know of.
    pub(super) fn hidden_static(&mut self, ty: Ty) -> Place {
        Place::new(ty, PlaceKind::Static(self.add_field(self.main_class, ty, Storage::Static)))
    }

    fn static_storage(&mut self) -> Storage {
        if self.uses(Feature::ThreadStatics, 10) { Storage::ThreadStatic } else { Storage::Static }
    }

    pub(super) fn declare_static(&mut self, owner: Ty, ty: Ty) -> Place {
        let is_read_only = owner != self.main_class && self.choices.one_in(3);
        let (storage, access) = match is_read_only {
            true => (Storage::ReadOnlyStatic, Access::Read),
            false
                if owner != self.main_class && !self.uses(Feature::ConstructedThreadStatics, 1) =>
            {
                (Storage::Static, Access::Address)
            }
            false => (self.static_storage(), Access::Address),
        };
        let place = Place::new(ty, PlaceKind::Static(self.add_field(owner, ty, storage)));
        self.statics.push(Location::new(place.clone(), access, Lifetime::Caller));
        place
    }

    /// A static field of this type, which may mention generic parameters.
    pub(super) fn static_of_type(&mut self, ty: Ty) -> Place {
        if self.is_open(ty) {
            let holder =
                self.catalog.generic_holder.unwrap_or_else(|| self.declare_generic_holder());
            let owner = self.program.types.with_inner(holder, ty);
            return Place::new(ty, PlaceKind::Static(FieldRef { owner, index: 0 }));
        }
        match self
            .statics
            .iter()
            .find(|known| known.place.ty == ty && known.access == Access::Address)
        {
            Some(known) => known.place.clone(),
            None => self.declare_static(self.main_class, ty),
        }
    }

    fn declare_generic_holder(&mut self) -> Ty {
        let holder = self.declare("H", DefinitionKind::Class, Some(Variance::Invariant));
        let storage = self.static_storage();
        self.add_field(holder, Ty::TYPE_PARAMETER, storage);
        self.catalog.generic_holder = Some(holder);
        let may_construct =
            storage == Storage::Static || self.uses(Feature::ConstructedThreadStatics, 1);
        if may_construct && self.uses(Feature::StaticConstructors, 2) {
            self.define_static_constructor(holder, |this| {
                let mark = this.constant(Scalar::I32);
                vec![this.mix(mark)]
            });
        }
        holder
    }

    fn define_static_constructor(&mut self, owner: Ty, body: impl FnOnce(&mut Self) -> Block) {
        let once = 1.0 / self.frame.invocations;
        let method = Method::new(owner, ".cctor", MethodKind::Static, &[], Ty::VOID);
        self.nested(
            |site| (site.repeats, site.visits, site.protected) = (once, 1.0, false),
            |this| this.define(method, body),
        );
    }

    /// Declares a class with a static constructor, and uses one of its fields for the first time.
    pub(super) fn first_use_of_holder(&mut self, block: &mut Block) -> Option<()> {
        self.can_define().then_some(())?;
        let holder = self.declare("H", DefinitionKind::Class, None);
        let may_run_early = self.choices.one_in(3);
        self.definition_mut(holder).before_field_init = may_run_early;
        let types: Vec<Scalar> =
            (0..self.choices.within(1..=2)).map(|_| self.scalar_type()).collect();
        let fields: Vec<Place> =
            types.iter().map(|ty| self.declare_static(holder, ty.ty())).collect();
        self.define_static_constructor(holder, |this| {
            let mut body = if may_run_early { Block::new() } else { this.block(8) };
            for (field, &ty) in fields.iter().zip(&types) {
                let value = if may_run_early { this.constant(ty) } else { this.scalar(ty, 2) };
                body.push(field.store(this.narrow(value, ty)));
            }
            body
        });
        self.catalog.holders.push(holder);
        let (ty, field) = (types[0].on_stack(), fields[0].load());
        let earlier = self.number(ty, 1);
        block.push(self.mix(earlier.binary(BinaryOp::Add, field)));
        Some(())
    }
}

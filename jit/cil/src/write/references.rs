//! Writes the rows of the references that were used.

use super::Writer;
use crate::model::MemberSig;
use crate::sig::Signature;
use crate::{Result, Table};

impl Writer<'_> {
    pub(super) fn references(&mut self) -> Result<()> {
        let assembly = self.assembly;
        while let Some((token, new)) = self.tokens.next_pending() {
            match token.table() {
                Some(Table::TypeRef) => {
                    let ty = &assembly.type_refs[token];
                    let scope = self.tokens.get(ty.scope)?;
                    let (name, namespace) =
                        (self.heaps.text(&ty.name), self.heaps.text(&ty.namespace));
                    self.tables.set(new, [scope.0, name, namespace]);
                }
                Some(Table::TypeSpec) => {
                    let blob = self.signature(Signature::TypeSpec(&assembly.type_specs[token]))?;
                    self.tables.set(new, [blob]);
                }
                Some(Table::MemberRef) => {
                    let member = &assembly.member_refs[token];
                    // A vararg call site hangs from the method that it calls.
                    let parent = self.tokens.local_member(member).unwrap_or(member.parent);
                    let parent = self.tokens.get(parent)?;
                    let blob = self.signature(match &member.signature {
                        MemberSig::Field(ty) => Signature::Field(ty),
                        MemberSig::Method(signature) => Signature::Method(signature),
                    })?;
                    self.tables.set(new, [parent.0, self.heaps.text(&member.name), blob]);
                }
                Some(Table::MethodSpec) => {
                    let spec = &assembly.method_specs[token];
                    let method = self.tokens.get(spec.method)?;
                    let blob = self.signature(Signature::MethodArguments(&spec.arguments))?;
                    self.tables.set(new, [method.0, blob]);
                }
                _ => {
                    let blob = self.signature(Signature::Method(&assembly.call_sites[token]))?;
                    self.tables.set(new, [blob]);
                }
            }
        }
        Ok(())
    }
}

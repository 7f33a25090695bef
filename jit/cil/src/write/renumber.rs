//! Maps the model's tokens to those of the image.
//!
//! Definitions are grouped by owner. A reference gets its row when it is first used, and waits
//! in a queue to be written, so unused ones vanish and chains of them need no recursion.

use std::collections::VecDeque;

use crate::model::{Assembly, MemberIndex, MemberRef, MemberSig, Members};
use crate::{Error, Result, Table, Token};

pub(super) struct Renumbering<'a> {
    assembly: &'a Assembly,
    /// For each table, the new token of each model item, or nil.
    new: [Vec<Token>; Table::COUNT],
    counts: [u32; Table::COUNT],
    /// References in the order of their rows.
    pending: VecDeque<Token>,
    index: Option<MemberIndex<'a>>,
}

impl<'a> Renumbering<'a> {
    pub fn new(assembly: &'a Assembly, members: &[Option<Members>]) -> Renumbering<'a> {
        let mut this = Renumbering {
            assembly,
            new: Table::ALL.map(|table| vec![Token::NIL; assembly.count(table)]),
            counts: [0; Table::COUNT],
            pending: VecDeque::new(),
            index: None,
        };
        for ((ty, _), members) in assembly.types.iter().zip(members) {
            let Some(members) = members else { continue };
            this.assign(Table::TypeDef, ty);
            for &field in &members.fields {
                this.assign(Table::Field, field);
            }
            for &method in &members.methods {
                this.assign(Table::MethodDef, method);
            }
        }
        for table in
            [Table::Module, Table::AssemblyRef, Table::ModuleRef, Table::File, Table::ExportedType]
        {
            for index in 0..assembly.count(table) {
                this.assign(table, Token::from_index(table, index));
            }
        }
        this
    }

    /// Whether the model has an item for `token`.
    pub fn exists(&self, token: Token) -> bool {
        token.table().is_some_and(|table| token.index() < self.new[table as usize].len())
    }

    /// The image's token for a model token. Nil stays nil.
    pub fn get(&mut self, token: Token) -> Result<Token> {
        if token.is_nil() {
            return Ok(Token::NIL);
        }
        let Some(table) = token.table().filter(|_| self.exists(token)) else {
            return Err(Error::new(format_args!("token {token} names nothing")));
        };
        if let Some(known) = self.new[table as usize][token.index()].non_nil() {
            return Ok(known);
        }
        if matches!(table, Table::TypeDef | Table::Field | Table::MethodDef) {
            return Err(Error::new(format_args!("{token:?} is removed but still used")));
        }
        if let Some(member) = self.assembly.member_refs.get(token)
            && !matches!(&member.signature, MemberSig::Method(site) if site.sentinel.is_some())
            && let Some(definition) = self.local_member(member)
        {
            let new = self.get(definition)?;
            self.new[table as usize][token.index()] = new;
            return Ok(new);
        }
        self.pending.push_back(token);
        Ok(self.assign(table, token))
    }

    /// Like `get`, where only a method of this assembly will do.
    pub fn definition(&mut self, method: Token) -> Result<Token> {
        match self.get(method)? {
            new if new.is(Table::MethodDef) || new.is_nil() => Ok(new),
            _ => Err(Error::new(format_args!("{method:?} is not a method of this assembly"))),
        }
    }

    /// The model's definition that `member` names, if it has one.
    pub fn local_member(&mut self, member: &MemberRef) -> Option<Token> {
        if !member.parent.is(Table::TypeDef) {
            return None;
        }
        self.index.get_or_insert_with(|| MemberIndex::new(self.assembly)).find(member)
    }

    /// The next reference to write, and its new token.
    pub fn next_pending(&mut self) -> Option<(Token, Token)> {
        let token = self.pending.pop_front()?;
        Some((token, self.new[token.table()? as usize][token.index()]))
    }

    /// A row that no model item stands behind.
    pub fn reserve(&mut self, table: Table) -> Token {
        self.counts[table as usize] += 1;
        Token::new(table, self.counts[table as usize])
    }

    fn assign(&mut self, table: Table, token: Token) -> Token {
        let new = self.reserve(table);
        self.new[table as usize][token.index()] = new;
        new
    }
}

impl Assembly {
    /// How many items of the model have tokens of `table`.
    fn count(&self, table: Table) -> usize {
        match table {
            Table::Module => 1,
            Table::TypeDef => self.types.len(),
            Table::Field => self.fields.len(),
            Table::MethodDef => self.methods.len(),
            Table::AssemblyRef => self.assembly_refs.len(),
            Table::ModuleRef => self.module_refs.len(),
            Table::TypeRef => self.type_refs.len(),
            Table::TypeSpec => self.type_specs.len(),
            Table::MemberRef => self.member_refs.len(),
            Table::MethodSpec => self.method_specs.len(),
            Table::StandAloneSig => self.call_sites.len(),
            Table::File => self.files.len(),
            Table::ExportedType => self.exported_types.len(),
            _ => 0,
        }
    }
}

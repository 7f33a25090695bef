//! Random signatures that exhaust the registers, with mixed widths and odd structs.

use fastrand::Rng;

#[derive(Clone, Copy)]
pub struct Primitive {
    pub c: &'static str,
    pub cil: &'static str,
    /// Of `ldind` and `stind`.
    pub suffix: &'static str,
    pub size: usize,
}

const PRIMITIVES: [Primitive; 6] = [
    Primitive { c: "signed char", cil: "int8", suffix: "i1", size: 1 },
    Primitive { c: "short", cil: "int16", suffix: "i2", size: 2 },
    Primitive { c: "int", cil: "int32", suffix: "i4", size: 4 },
    Primitive { c: "long long", cil: "int64", suffix: "i8", size: 8 },
    Primitive { c: "float", cil: "float32", suffix: "r4", size: 4 },
    Primitive { c: "double", cil: "float64", suffix: "r8", size: 8 },
];

/// C would copy a larger struct by calling `memcpy`, which is not there.
const MAX_LEAVES: usize = 7;

#[derive(Clone, Copy)]
pub enum Type {
    Primitive(Primitive),
    /// An index into [`Signatures::structs`].
    Struct(usize),
}

pub struct Struct {
    pub fields: Vec<Type>,
    pub packing: usize,
}

pub struct Signature {
    pub params: Vec<Type>,
    /// How many of `params` come before the address of the buffer that both sides use.
    pub buffer_position: usize,
    pub result: Type,
}

/// A primitive within a value: the struct and the field of each step to it, and its type.
pub type Leaf = (Vec<(usize, usize)>, Primitive);

#[derive(Default)]
pub struct Signatures {
    pub structs: Vec<Struct>,
    pub all: Vec<Signature>,
}

impl Signatures {
    pub fn random(seed: u64, count: usize) -> Signatures {
        let (random, mut signatures) = (&mut Rng::with_seed(seed), Signatures::default());
        for _ in 0..count {
            let palette = palette(random);
            let params: Vec<_> =
                (0..random.usize(..20)).map(|_| signatures.any_type(random, &palette)).collect();
            let result = signatures.any_type(random, &PRIMITIVES);
            let buffer_position = random.usize(..=params.len());
            signatures.all.push(Signature { params, buffer_position, result });
        }
        signatures
    }

    fn any_type(&mut self, random: &mut Rng, primitives: &[Primitive]) -> Type {
        if random.bool() {
            return Type::Primitive(primitives[random.usize(..primitives.len())]);
        }
        let (palette, leaves) = (palette(random), random.usize(1..=MAX_LEAVES));
        let leaves = if random.bool() { leaves } else { leaves.div_ceil(2) };
        self.add_struct(random, &palette, leaves)
    }

    fn add_struct(&mut self, random: &mut Rng, palette: &[Primitive], mut leaves: usize) -> Type {
        let mut fields = Vec::new();
        while leaves > 0 {
            if random.u8(..5) == 0 {
                let nested = random.usize(1..=leaves);
                fields.push(self.add_struct(random, palette, nested));
                leaves -= nested;
            } else {
                fields.push(Type::Primitive(palette[random.usize(..palette.len())]));
                leaves -= 1;
            }
        }
        let packing = if random.u8(..6) == 0 { 1 << random.usize(..3) } else { 8 };
        self.structs.push(Struct { fields, packing });
        Type::Struct(self.structs.len() - 1)
    }

    pub fn leaves(&self, ty: Type) -> Vec<Leaf> {
        let index = match ty {
            Type::Primitive(primitive) => return vec![(Vec::new(), primitive)],
            Type::Struct(index) => index,
        };
        let within = |(field, &ty)| {
            let prefix =
                move |(path, primitive)| ([vec![(index, field)], path].concat(), primitive);
            self.leaves(ty).into_iter().map(prefix)
        };
        self.structs[index].fields.iter().enumerate().flat_map(within).collect()
    }

    /// Each leaf of the parameters and then of the result, with the number of its value and its
    /// offset in the buffer.
    pub fn slots(&self, signature: &Signature) -> Vec<(usize, Leaf, usize)> {
        let leaves = signature
            .values()
            .enumerate()
            .flat_map(|(value, ty)| self.leaves(ty).into_iter().map(move |leaf| (value, leaf)));
        leaves.enumerate().map(|(slot, (value, leaf))| (value, leaf, 8 * slot)).collect()
    }
}

impl Signature {
    pub fn values(&self) -> impl Iterator<Item = Type> {
        self.params.iter().copied().chain([self.result])
    }

    /// One text for each parameter, with `buffer` in its place.
    pub fn list(&self, buffer: &str, param: impl Fn(usize, Type) -> String) -> Vec<String> {
        let mut texts: Vec<_> =
            self.params.iter().enumerate().map(|(n, &ty)| param(n, ty)).collect();
        texts.insert(self.buffer_position, buffer.to_owned());
        texts
    }
}

/// Few kinds of primitive, so that floats of one type often stand together.
fn palette(random: &mut Rng) -> Vec<Primitive> {
    (0..random.usize(1..=4)).map(|_| PRIMITIVES[random.usize(..PRIMITIVES.len())]).collect()
}

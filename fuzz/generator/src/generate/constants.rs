//! Chooses constants, leaning towards the edges of types and of instructions' immediates.

use super::Generator;
use super::weights::ConstantForm;
use crate::program::*;

const FLOAT_BOUNDARIES: [f64; 22] = [
    0.0,
    0.5,
    1.0,
    127.5,
    128.0,
    255.5,
    32768.0,
    65535.9,
    16_777_217.0,
    2_147_483_647.0,
    2_147_483_648.5,
    4_294_967_295.5,
    4_294_967_296.0,
    9_007_199_254_740_993.0,
    9_223_372_036_854_775_808.0,
    18_446_744_073_709_551_616.0,
    1e-45,
    5e-324,
    f32::MAX as f64,
    f64::MAX,
    f64::INFINITY,
    f64::NAN,
];

const STRINGS: [&str; 6] = ["tatsu", "four", "a longer text", "tats", "Zürich", "\u{9f8d} dragon"];

impl Generator<'_> {
    pub(super) fn constant(&mut self, ty: Scalar) -> Expr {
        if ty.is_float() {
            Expr::new(ty.ty(), ExprKind::Float(self.float_constant()))
        } else {
            Expr::number(ty, self.integer_constant(ty))
        }
    }

    pub(super) fn integer_constant(&mut self, ty: Scalar) -> i64 {
        let bits = ty.on_stack().bytes() * 8;
        let value = self.attempt(|Generator { choices, .. }, form| {
            Some(match form {
                ConstantForm::Tiny => choices.among([1, 2, 3, -1, 0, 4, 5, 7, 8, 9, 10, -2]),
                ConstantForm::Byte => i64::from(choices.within(0..=255) as i8),
                ConstantForm::Boundary | ConstantForm::PowerOfTwo => {
                    let exponent = match form {
                        ConstantForm::Boundary => choices.among([7, 8, 12, 15, 16, 31, 31, 32, 63]),
                        _ => choices.within(1..=63),
                    };
                    let near =
                        (1_i64 << (exponent % bits)).wrapping_add(choices.among([0, -1, 0, 1]));
                    if choices.one_in(3) { near.wrapping_neg() } else { near }
                }
                ConstantForm::Mask if choices.one_in(3) => {
                    let pattern = choices.among([0x0101_0101_0101_0101, 0x0001_0001_0001_0001]);
                    i64::from(choices.within(1..=255)).wrapping_mul(pattern)
                }
                ConstantForm::Mask => {
                    let ones = u64::MAX >> (64 - choices.within(1..=bits - 1));
                    ones.rotate_left(choices.within(0..=bits - 1)) as i64
                }
                ConstantForm::Random => choices.bits(),
            })
        });
        let value = value.unwrap_or(1);
        if bits == 32 { (value as i32).into() } else { value }
    }

    fn float_constant(&mut self) -> f64 {
        let magnitude = match self.choices.below(5) {
            0 | 1 => f64::from(self.choices.within(1..=32)) / 4.0,
            2 | 3 => f64::from(self.choices.within(1..=9999)) / 7.0,
            _ => self.choices.among(FLOAT_BOUNDARIES),
        };
        if self.choices.one_in(3) && !magnitude.is_nan() { -magnitude } else { magnitude }
    }

    /// A string as long as the shortest vector, or longer.
    pub(super) fn string_constant(&mut self) -> Expr {
        Expr::string(self.choices.among(STRINGS))
    }
}

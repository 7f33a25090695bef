//! `System.Math` and `System.MathF`. Like .NET, these use the platform's C library.

use tatsu_types::Storage;

use super::Native;

macro_rules! functions {
    ($name:expr, $read:ident) => {
        functions!($name, $read:
            "Sqrt" sqrt() "Floor" floor() "Ceiling" ceil() "Truncate" trunc()
            "Round" round_ties_even() "Sin" sin() "Cos" cos() "Exp" exp() "Log" ln() "Pow" powf(1)
            "Tan" tan() "Asin" asin() "Acos" acos() "Atan" atan() "Atan2" atan2(1) "Cbrt" cbrt()
            "Sinh" sinh() "Cosh" cosh() "Tanh" tanh()
            "Log2" log2() "Log10" log10() "FusedMultiplyAdd" mul_add(1 2)
        )
    };
    ($name:expr, $read:ident: $($managed:literal $rust:ident($($more:literal)*))*) => {
        Some(match $name {
            $($managed => {
                extern "C" fn function(x: $read, y: $read, z: $read) -> $read {
                    let args = [x, y, z];
                    args[0].$rust($(args[$more]),*)
                }
                function as _
            })*
            _ => return None,
        })
    };
}

pub(super) fn find(name: &str, params: &[Storage]) -> Option<Native> {
    match params.first()? {
        _ if let Some(native) = beyond_rust(name, params[0]) => Some(native),
        Storage::F32 => functions!(name, f32).map(Native::Single),
        _ => functions!(name, f64).map(Native::Double),
    }
}

// SAFETY: these are the signatures of C99, and the functions accept any numbers.
unsafe extern "C" {
    safe fn asinh(x: f64) -> f64;
    safe fn acosh(x: f64) -> f64;
    safe fn atanh(x: f64) -> f64;
    safe fn asinhf(x: f32) -> f32;
    safe fn acoshf(x: f32) -> f32;
    safe fn atanhf(x: f32) -> f32;
    safe fn scalbn(x: f64, exponent: std::ffi::c_int) -> f64;
}

/// The functions that Rust lacks, or computes by less exact formulas of its own.
fn beyond_rust(name: &str, operand: Storage) -> Option<Native> {
    macro_rules! native {
        ($kind:ident($float:ty), |$x:ident, $y:tt| $result:expr) => {{
            extern "C" fn function($x: $float, $y: $float, _: $float) -> $float {
                $result
            }
            Native::$kind(function)
        }};
    }
    Some(match (name, operand) {
        ("Asinh", Storage::F32) => native!(Single(f32), |x, _| asinhf(x)),
        ("Acosh", Storage::F32) => native!(Single(f32), |x, _| acoshf(x)),
        ("Atanh", Storage::F32) => native!(Single(f32), |x, _| atanhf(x)),
        ("Asinh", _) => native!(Double(f64), |x, _| asinh(x)),
        ("Acosh", _) => native!(Double(f64), |x, _| acosh(x)),
        ("Atanh", _) => native!(Double(f64), |x, _| atanh(x)),
        ("Scale", _) => native!(Double(f64), |x, exponent| scalbn(x, exponent as _)),
        _ => return None,
    })
}

//! `System.Math` and `System.MathF`. Like .NET, these use the platform's C library.

use tatsu_types::Storage;

use super::Native;

macro_rules! functions {
    ($name:expr, $read:ident) => {
        functions!($name, $read:
            "Sqrt" sqrt() "Floor" floor() "Ceiling" ceil() "Truncate" trunc()
            "Round" round_ties_even() "Sin" sin() "Cos" cos() "Exp" exp() "Log" ln() "Pow" powf(1)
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
        Storage::F32 => functions!(name, f32).map(Native::Single),
        _ => functions!(name, f64).map(Native::Double),
    }
}

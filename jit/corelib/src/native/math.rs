//! `System.Math` and `System.MathF`. Like .NET, these use the platform's C library.

use tatsu_types::Storage;

use super::{Body, double, single};

macro_rules! functions {
    ($name:expr, $read:ident) => {
        functions!($name, $read:
            "Sqrt" sqrt() "Floor" floor() "Ceiling" ceil() "Truncate" trunc()
            "Round" round_ties_even() "Sin" sin() "Cos" cos() "Exp" exp() "Log" ln() "Pow" powf(1)
        )
    };
    ($name:expr, $read:ident: $($managed:literal $rust:ident($($more:literal)*))*) => {
        Some(match $name {
            $($managed => |_, args| {
                Ok($read(args[0]).$rust($($read(args[$more])),*).to_bits().into())
            },)*
            _ => return None,
        })
    };
}

pub(super) fn find(name: &str, params: &[Storage]) -> Option<Body> {
    match params.first()? {
        Storage::F32 => functions!(name, single),
        _ => functions!(name, double),
    }
}

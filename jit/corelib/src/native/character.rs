//! `System.Char`: Unicode's categories and cases.

use unicode_general_category::get_general_category;

use super::Body;

/// The categories in the order of .NET's `UnicodeCategory`.
const CATEGORIES: &str =
    "Lu Ll Lt Lm Lo Mn Mc Me Nd Nl No Zs Zl Zp Cc Cf Cs Co Pc Pd Ps Pe Pi Pf Po Sm Sc Sk So Cn";

pub(super) fn find(name: &str) -> Option<Body> {
    Some(match name {
        "Category" => |_, args| Ok(category(args[0] as u16)),
        "ToUnicodeUpper" => |_, args| Ok(change_case(args[0] as u16, char::to_uppercase).into()),
        "ToUnicodeLower" => |_, args| Ok(change_case(args[0] as u16, char::to_lowercase).into()),
        _ => return None,
    })
}

fn category(unit: u16) -> u64 {
    let name = char::from_u32(unit.into()).map_or("Cs", |c| get_general_category(c).abbreviation());
    CATEGORIES.split(' ').take_while(|&listed| listed != name).count() as u64
}

/// A character that has no single counterpart outside ASCII stays as it is.
fn change_case<I: ExactSizeIterator<Item = char>>(unit: u16, change: fn(char) -> I) -> u16 {
    let changed = char::from_u32(unit.into()).map(change).filter(|changed| changed.len() == 1);
    let changed = changed.and_then(|mut changed| changed.next()).filter(|c| !c.is_ascii());
    changed.and_then(|c| u16::try_from(c).ok()).unwrap_or(unit)
}

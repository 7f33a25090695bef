//! Chooses methods by the pattern of `--method`.

use tatsu_cil::Token;
use tatsu_diff_worker::{Input, Session};
use tatsu_runtime::host::OnMissing;
use wildmatch::WildMatch;

use crate::error::{Error, Result};

/// The `MethodDef`s of each input that a [`Listing::pattern`](crate::Listing::pattern) chooses.
pub(crate) fn select(inputs: &[Input], pattern: Option<&str>) -> Result<Vec<Vec<Token>>> {
    let Some(pattern) = pattern else { return Ok(inputs.iter().map(Input::tokens).collect()) };
    let wanted = pattern.strip_prefix("0x").and_then(|hex| u32::from_str_radix(hex, 16).ok());
    let named = ["", "*::", "*.", "*+"].map(|prefix| WildMatch::new(&format!("{prefix}{pattern}")));
    let contained = WildMatch::new(&format!("*{pattern}*"));
    let by_name = |session: &Session, token: Token| {
        let description = session.declared_name(token);
        let name = description.split('(').next().unwrap_or(&description);
        named.iter().any(|pattern| pattern.matches(name))
    };
    // A method's own name must end with this, which spares loading all the others to describe them.
    let ending = pattern.rsplit(['*', '?', ':']).next().unwrap_or_default();
    let found = match wanted {
        Some(wanted) => matching(inputs, "", &|_, token| token == Token(wanted)),
        None => matching(inputs, ending, &by_name).or_else(|| {
            matching(inputs, "", &|session, token| contained.matches(&session.declared_name(token)))
        }),
    };
    found.ok_or_else(|| Error::NoMatch(pattern.to_owned()))
}

/// `None` if no input has such a method.
fn matching(
    inputs: &[Input],
    ending: &str,
    accepts: &dyn Fn(&Session, Token) -> bool,
) -> Option<Vec<Vec<Token>>> {
    let matches_in = |input: &Input| {
        let session = Session::new(input, 8, OnMissing::Defer);
        let module = input.assembly.module();
        let may_match = |token| module.method_name(token).is_ok_and(|name| name.ends_with(ending));
        let has_il = |token| !matches!(module.method_body(token), Ok(None));
        let mut tokens = input.tokens();
        tokens.retain(|&token| {
            (ending.is_empty() || may_match(token)) && has_il(token) && accepts(&session, token)
        });
        tokens
    };
    let selected: Vec<_> = inputs.iter().map(matches_in).collect();
    selected.iter().any(|tokens| !tokens.is_empty()).then_some(selected)
}

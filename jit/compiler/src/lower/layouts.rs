//! Remembers the layout of each signature, since most calls share a few of them.

use std::sync::Arc;

use elsa::FrozenMap;
use rustc_hash::FxBuildHasher;

use crate::abi::CallLayout;
use crate::ir::Signature;
use crate::target::Target;

/// A compiler may outlive many hosts, so it forgets all layouts when it has this many.
const MAX_LAYOUTS: usize = 4096;

/// By the signature's address. Each entry keeps its signature alive, and so its address unique.
#[derive(Default)]
pub(super) struct Layouts(FrozenMap<(usize, Target), Box<Entry>, FxBuildHasher>);

type Entry = (Arc<Signature>, CallLayout);

impl Layouts {
    pub fn trim(&mut self) {
        if self.0.as_mut().len() > MAX_LAYOUTS {
            self.0.as_mut().clear();
        }
    }

    pub fn of(&self, signature: &Arc<Signature>, target: Target) -> &CallLayout {
        let key = (Arc::as_ptr(signature).addr(), target);
        let entry = || Box::new((signature.clone(), CallLayout::new(target, signature)));
        &self.0.get(&key).unwrap_or_else(|| self.0.insert(key, entry())).1
    }
}

//! A program, with whatever its runs have loaded.

use std::cell::OnceCell;
use std::path::Path;
use std::sync::Arc;

use tatsu_types::{Assembly, ModuleId, Resolver, TypeSystem};

use crate::host::{Host, OnMissing};

/// Types are loaded once for each pointer width, and serve every run and every engine.
pub struct Program {
    assembly: Arc<Assembly>,
    resolver: Arc<Resolver>,
    narrow: OnceCell<(Host, ModuleId)>,
    wide: OnceCell<(Host, ModuleId)>,
}

impl Program {
    /// A program that needs only the core library, and the assemblies in `folder` if it has one.
    pub fn new(assembly: Arc<Assembly>, folder: Option<&Path>) -> Program {
        let resolver = tatsu_corelib::resolver(folder.map(Path::to_owned).into_iter().collect());
        Program { assembly, resolver, narrow: OnceCell::new(), wide: OnceCell::new() }
    }

    /// Reads an assembly or CIL text. Other assemblies are looked for beside it.
    pub fn open(path: &Path) -> Result<Program, tatsu_cil::Error> {
        let assembly = Assembly::new(tatsu_cil::open_program(path)?, path.display().to_string());
        Ok(Program::new(assembly, path.parent()))
    }

    /// The program's types, and its module among them. The interpreter can run from these.
    pub fn types(&self, pointer_size: u32) -> (&TypeSystem, ModuleId) {
        let (host, module) = self.host(pointer_size);
        (host.types(), module)
    }

    /// Tells apart the programs that exist at one time.
    pub(crate) fn identity(&self) -> usize {
        Arc::as_ptr(&self.assembly).addr()
    }

    pub(crate) fn host(&self, pointer_size: u32) -> (&Host, ModuleId) {
        let (host, module) =
            if pointer_size == 4 { &self.narrow } else { &self.wide }.get_or_init(|| {
                let types = TypeSystem::new(Arc::clone(&self.resolver), pointer_size);
                let module = types.add_assembly(&self.assembly);
                (Host::new(types, OnMissing::Defer), module)
            });
        (host, *module)
    }
}

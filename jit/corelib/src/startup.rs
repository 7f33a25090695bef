//! What an engine runs to start a program.

use tatsu_cil::{Table, Token};
use tatsu_types::{LoadError, MethodId, ModuleId, Storage, TypeSystem, WellKnown};

use crate::{Library, Outcome, State, Stop};

#[derive(Clone, Copy, Debug)]
pub struct Startup {
    /// The static constructor of `<Module>`, which runs before anything else.
    pub module_initializer: Option<MethodId>,
    pub main: MethodId,
    returns_exit_code: bool,
    takes_arguments: bool,
}

impl Startup {
    pub fn of(types: &TypeSystem, program: ModuleId) -> Result<Startup, LoadError> {
        let main = types.entry_point(program)?;
        let signature = types.signature(main)?;
        let (params, result) = (types.types(signature.params), types.storage(signature.result));
        let strings = types.array_of(types.well_known(WellKnown::String));
        if signature.has_this
            || signature.generic_count != 0
            || types.arity(types.method_owner(main)) != 0
            || !(params.is_empty() || params == [strings])
            || !matches!(result, Storage::Void | Storage::I32 | Storage::U32)
        {
            let name = types.method_description(main);
            return Err(LoadError::invalid(format!("{name} cannot be an entry point")));
        }
        let globals = types.type_definition(program, Token::new(Table::TypeDef, 1))?;
        Ok(Startup {
            module_initializer: types.class_constructor(globals)?,
            main,
            returns_exit_code: result != Storage::Void,
            takes_arguments: !params.is_empty(),
        })
    }

    /// The array of strings that `Main` gets, if it takes one.
    pub fn arguments(
        &self,
        library: &mut Library,
        words: &[String],
    ) -> Result<Option<u64>, Outcome> {
        self.takes_arguments
            .then(|| new_strings(library, words).or(Err(Outcome::OutOfMemory)))
            .transpose()
    }

    /// What `Main` returned as `result`, or `Environment.ExitCode` if it returns nothing.
    pub fn exit_code(&self, state: &State, result: u64) -> Result<i32, Outcome> {
        state.exit(if self.returns_exit_code { result as i32 } else { state.exit_code })
    }
}

fn new_strings(library: &mut Library, words: &[String]) -> Result<u64, Stop> {
    let ty = library.types.array_of(library.types.well_known(WellKnown::String));
    let array = library.guest.allocate(ty, words.len() as u32)?;
    let mut element = array + u64::from(library.types.array_data_offset(ty));
    for word in words {
        let string = library.new_text(word)?;
        library.guest.write_reference(element, string)?;
        element += library.word();
    }
    Ok(array)
}

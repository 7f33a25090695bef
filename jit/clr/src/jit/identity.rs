//! Names for methods that hold from one run to the next.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tatsu_cil::Token;
use tatsu_diff_worker::{MethodName, TypeName};

use crate::interface::{Class, JitInfo, Method, Thrown};
use crate::journal::Definition;

fn arguments(argument: impl Fn(u32) -> Class) -> impl Iterator<Item = Class> {
    (0..).map_while(move |index| argument(index).exists())
}

/// The class, the name, the type arguments, and the token that tells overloads apart.
pub fn display_name(jit: JitInfo<'_>, method: Method) -> Result<String, Thrown> {
    let mut name =
        format!("{}::{}", jit.class_name(jit.get_method_class(method))?, jit.method_name(method)?);
    let types = arguments(|index| jit.get_method_instantiation_argument(method, index));
    let types = types.map(|class| jit.class_name(class)).collect::<Result<Vec<_>, _>>()?;
    if !types.is_empty() {
        name += &format!("[{}]", types.join(","));
    }
    Ok(format!("{name} ({:08x})", jit.get_method_def_from_method(method)))
}

/// Nothing if the method, or one of its type arguments, is in no file.
pub fn definition(jit: JitInfo<'_>, method: Method) -> Option<Definition> {
    let (token, class) = (jit.get_method_def_from_method(method), jit.get_method_class(method));
    if Token(token).row() == 0 {
        return None;
    }
    let file = assembly_file(jit.assembly_name(class).ok()?)?;
    let mut argument_files = BTreeSet::new();
    let type_args = type_name(jit, class, &mut argument_files)?.args;
    let method_args = arguments(|index| jit.get_method_instantiation_argument(method, index));
    let method_args = method_args
        .map(|class| type_name(jit, class, &mut argument_files))
        .collect::<Option<_>>()?;
    Some(Definition { file, method: MethodName { token, type_args, method_args }, argument_files })
}

fn type_name(jit: JitInfo<'_>, class: Class, files: &mut BTreeSet<PathBuf>) -> Option<TypeName> {
    let (assembly, mut name) = (jit.assembly_name(class).ok()?, jit.class_name(class).ok()?);
    files.insert(assembly_file(assembly)?);
    let args = arguments(|index| jit.get_type_instantiation_argument(class, index));
    let args: Vec<_> = args.map(|class| type_name(jit, class, files)).collect::<Option<_>>()?;
    if let Some(start) = name.find('[').filter(|_| !args.is_empty()) {
        name.truncate(start);
    }
    Some(TypeName { assembly: assembly.to_owned(), name, args })
}

/// The interface gives no paths, but the runtime maps each assembly's file into memory.
fn assembly_file(assembly: &str) -> Option<PathBuf> {
    static FILES: Mutex<BTreeMap<String, Option<PathBuf>>> = Mutex::new(BTreeMap::new());
    let find = || {
        let maps = std::fs::read("/proc/self/maps").ok()?;
        let maps = String::from_utf8_lossy(&maps);
        let mut files = maps.lines().filter_map(|line| Some(Path::new(&line[line.find('/')?..])));
        let is_assembly =
            |file: &Path| file.extension().is_some_and(|end| end == "dll" || end == "exe");
        files
            .find(|file| {
                is_assembly(file)
                    && file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(assembly))
            })
            .map(Path::to_owned)
    };
    let mut files = FILES.lock().unwrap_or_else(PoisonError::into_inner);
    files.entry(assembly.to_owned()).or_insert_with(find).clone()
}

//! Says where an assembly is and which of its methods to compile, as plain data.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Source {
    /// What reports call it. Those named `GROUP/...` are counted together.
    pub name: String,
    pub origin: Origin,
    pub file: PathBuf,
    /// Where references are looked for, in order. If none holds a real core library, the built-in
    /// one stands in for the framework.
    pub folders: Vec<PathBuf>,
    /// `None` is every method, with instantiations of Tatsu's choosing.
    pub methods: Option<Vec<MethodName>>,
}

/// How a user would name the assembly.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    /// By its file.
    File,
    /// By this collection and its name there.
    Collection(PathBuf),
    /// By its name among the programs that `tatsu` embeds or generates.
    BuiltIn,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MethodName {
    /// A `MethodDef`.
    pub token: u32,
    /// Of the method's type. If both lists are empty and the method is generic, Tatsu chooses.
    #[serde(default)]
    pub type_args: Vec<TypeName>,
    #[serde(default)]
    pub method_args: Vec<TypeName>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TypeName {
    /// The simple name of the assembly that defines or forwards the type.
    pub assembly: String,
    /// Such as ``System.Collections.Generic.List`1+Enumerator``, or [`TypeName::CANON`].
    pub name: String,
    #[serde(default)]
    pub args: Vec<TypeName>,
}

impl TypeName {
    /// Stands for every reference type, since they share their code.
    pub const CANON: &str = "System.__Canon";
}

impl Source {
    pub fn new(file: PathBuf, folders: Vec<PathBuf>) -> Source {
        let name = file.file_name().unwrap_or_default().display().to_string();
        Source { name, origin: Origin::File, file, folders, methods: None }
    }

    pub fn with_methods(self, methods: Vec<MethodName>) -> Source {
        Source { methods: Some(methods), ..self }
    }

    /// What errors call it.
    pub fn description(&self) -> String {
        match &self.origin {
            Origin::File => self.file.display().to_string(),
            Origin::Collection(path) => format!("{}: {}", path.display(), self.name),
            Origin::BuiltIn => self.name.clone(),
        }
    }
}

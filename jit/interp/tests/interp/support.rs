//! Assembles a test's CIL and runs it, in the interpreter or under real .NET.

use std::path::Path;
use std::process::Command;

use tatsu_interp::{Limits, Report};
use tatsu_types::{Assembly, TypeSystem};

/// What every test may use. `Show` prints the type of an object.
const PRELUDE: &str = "
.assembly extern mscorlib { .ver 4:0:0:0 .publickeytoken = (B7 7A 5C 56 19 34 E0 89) }
.assembly test {}
.method static void Say(string text) {
  ldarg.0  call void [mscorlib]System.Console::WriteLine(string)  ret
}
.method static void Show(object value) {
  ldarg.0  callvirt instance class [mscorlib]System.Type [mscorlib]System.Object::GetType()
  call void [mscorlib]System.Console::WriteLine(object)  ret
}
";

const RUNTIME_CONFIG: &str =
    r#"{"runtimeOptions":{"framework":{"name":"Microsoft.NETCore.App","version":"10.0.0"}}}"#;

#[derive(Clone)]
pub struct Program(pub Vec<u8>);

impl Program {
    pub fn new(source: &str) -> Program {
        let assembly = tatsu_cil::text::parse(&format!("{PRELUDE}{source}")).unwrap();
        Program(assembly.to_bytes().unwrap())
    }

    pub fn open(path: &Path) -> Program {
        Program::new(&std::fs::read_to_string(path).unwrap())
    }

    /// Gives the report and the output.
    pub fn run(&self, pointer_size: u32, limits: Limits) -> (Report, String) {
        let types = TypeSystem::new(tatsu_corelib::resolver(Vec::new()), pointer_size);
        let module = tatsu_cil::Module::from_bytes(self.0.clone()).unwrap();
        let program = types.add_assembly(&Assembly::new(module, "test"));
        let mut output = Vec::new();
        let report =
            tatsu_interp::run(&types, program, &[], limits, &mut output, &mut std::io::sink());
        (report, String::from_utf8(output).unwrap())
    }

    /// Asserts that `dotnet` prints the same, and exits alike, as the 64-bit interpreter.
    pub fn assert_agrees_with_dotnet(&self) {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("test.dll"), &self.0).unwrap();
        std::fs::write(folder.path().join("test.runtimeconfig.json"), RUNTIME_CONFIG).unwrap();
        let real = Command::new("dotnet")
            .arg(folder.path().join("test.dll"))
            .env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1")
            .output()
            .unwrap();
        let (report, output) = self.run(8, Limits::default());
        let expected = String::from_utf8(real.stdout).unwrap();
        let differences: Vec<_> =
            expected.lines().zip(output.lines()).filter(|(a, b)| a != b).collect();
        assert!(differences.is_empty(), "(.NET, interpreter): {differences:#?}");
        let errors = String::from_utf8_lossy(&real.stderr);
        assert_eq!(expected.len(), output.len(), "{}; .NET said: {errors}", report.outcome);
        // Without a code, .NET was ended by a signal.
        let code = real.status.code().unwrap_or(tatsu_corelib::Outcome::ABORT_EXIT_CODE);
        assert_eq!(report.outcome.exit_code(), Some(code));
    }
}

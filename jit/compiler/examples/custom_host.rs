// Compiles `int M(int x) => Log(x * 3) + 1` through a host that has no metadata at all.

use std::sync::Arc;

use tatsu_cil::Token;
use tatsu_compiler::host::*;
use tatsu_compiler::ir::{Scalar, Signature, ValueType};
use tatsu_compiler::target::Target;
use tatsu_compiler::{CompileError, Compiler, OptLevel, Options};

/// `ldarg.0; ldc.i4.3; mul; call 0x06000002; ldc.i4.1; add; ret`
const IL: &[u8] = &[0x02, 0x19, 0x5A, 0x28, 0x02, 0x00, 0x00, 0x06, 0x17, 0x58, 0x2A];

/// Handles and symbols mean whatever the host likes. The compiler only hands them back.
const METHOD: MethodHandle = MethodHandle(1);
const LOG: Symbol = Symbol(0);

struct TinyHost {
    int_to_int: Arc<Signature>,
}

/// An answer that ends the compilation with an error. This IL asks for none of those.
fn unknown<T>() -> HostResult<T> {
    Err(HostError::Failed("this host knows only two methods".into()))
}

impl JitHost for TinyHost {
    fn object_model(&self) -> ObjectModel {
        ObjectModel {
            box_data_offset: 8,
            array_length_offset: 8,
            array_data_offset: 16,
            dispatch_column_offset: 0,
            null_page_size: 4096,
            class_init_mask: u8::MAX,
            reads_generic_context: false,
        }
    }

    fn method_info(&self, _: MethodHandle) -> HostResult<MethodInfo<'_>> {
        Ok(MethodInfo {
            il: IL,
            clauses: Vec::new(),
            signature: self.int_to_int.clone(),
            context: GenericContext::None,
            locals: Vec::new(),
            init_locals: true,
            class_init: None,
            monitor: None,
        })
    }

    fn call_info(&self, _: MethodHandle, _: CallSite) -> HostResult<CallInfo> {
        Ok(CallInfo {
            signature: self.int_to_int.clone(),
            context: None,
            dispatch: Dispatch::Static(CallTarget::Direct(LOG)),
            this: ThisTransform::None,
            construction: None,
            intrinsic: None,
            unmanaged: false,
            callee: None,
        })
    }

    fn helper(&self, helper: Helper) -> CallTarget {
        CallTarget::Direct(Symbol(1 + helper as u32))
    }

    fn is_call_of(&self, _: CallTarget, _: MethodHandle) -> bool {
        false
    }

    fn class_info(&self, _: MethodHandle, _: Token) -> HostResult<ClassInfo> {
        unknown()
    }

    fn class_lookup(&self, _: MethodHandle, _: Token, _: ClassForm) -> HostResult<Lookup> {
        unknown()
    }

    fn field_info(&self, _: MethodHandle, _: Token) -> HostResult<FieldInfo> {
        unknown()
    }

    fn function_pointer(&self, _: MethodHandle, _: CallSite) -> HostResult<FunctionPointer> {
        unknown()
    }

    fn tail_call_helpers(&self, _: MethodHandle, _: CallSite) -> HostResult<TailCallHelpers> {
        unknown()
    }

    fn string_literal(&self, _: MethodHandle, _: Token) -> HostResult<Symbol> {
        unknown()
    }

    fn token_handle(&self, _: MethodHandle, _: Token) -> HostResult<(HandleKind, Lookup)> {
        unknown()
    }

    fn handle_struct(&self, _: HandleKind) -> HostResult<HandleStruct> {
        unknown()
    }
}

fn main() -> Result<(), CompileError> {
    let int = ValueType::Scalar(Scalar::I32);
    let params = [int.clone()].into_iter().collect();
    let signature = Signature { params, has_this: false, result: Some(int) };
    let host = TinyHost { int_to_int: Arc::new(signature) };

    // One compiler serves any number of methods, hosts and targets.
    let options = Options::new(Target::LinuxX64, OptLevel::Full);
    let method = Compiler::new().compile(&host, METHOD, &options)?;

    // To run the code, copy it to executable memory and apply each relocation.
    let [call] = &method.relocations[..] else { panic!("the method makes one call") };
    assert_eq!(call.symbol, LOG);
    println!("code: {:02x?}", method.code);
    println!("Log is called through the field at offset {}", call.offset);
    Ok(())
}

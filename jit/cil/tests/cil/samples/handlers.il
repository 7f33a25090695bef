// Every form of exception clause. Each handler that runs adds to Total, which ends as 100.
.assembly handlers {}
.field static int32 Total

.method static void Add(int32) { ldsfld int32 Total ldarg.0 add stsfld int32 Total ret }

.method static void Blocks()
{
  .try {
    .try {
      .try { ldnull throw }
      fault { ldc.i4.1 call void Add(int32) endfault }
    }
    catch [mscorlib]System.OverflowException { pop leave Done }
    filter { pop ldc.i4.1 endfilter } { pop ldc.i4.2 call void Add(int32) leave Done }
  }
  finally { ldc.i4.4 call void Add(int32) endfinally }
Done:
  ret
}

// The handlers lie apart from their try, and the outer clause is listed first.
.method static void Labels()
{
  .try Outer to Done filter Test handler Caught to End
  .try Outer to Inner finally handler Inner to Done
Outer:  ldnull throw
Inner:  ldc.i4.8 call void Add(int32) endfinally
Done:   ret
Test:   pop ldc.i4.1 endfilter
Caught: pop ldc.i4 16 call void Add(int32) leave.s Done
End:
}

.method static void Offsets()
{
  leave.s 8
  ldc.i4.s 69 call void Add(int32) endfinally
  ret
  .try 0 to 2 finally handler 2 to 10
}

.method static int32 Main()
{
  .entrypoint
  call void Blocks()
  call void Labels()
  call void Offsets()
  ldsfld int32 Total
  ret
}

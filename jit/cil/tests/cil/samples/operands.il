// Operands that are easy to print wrongly, and IL that is invalid on purpose.
.assembly operands {}
.class Generic`1<T> { .field static !0 Field .method static void Method<U>() { ret } }

.method static void Constants()
{
  ldc.i4.s -128
  ldc.i4 0x80000000
  ldc.i8 0xFFFFFFFF
  ldc.i8 -9223372036854775808
  ldc.r4 0.1
  ldc.r4 3
  ldc.r4 float32(0x7F800001)
  ldc.r4 1e-45
  ldc.r8 -0.0
  ldc.r8 1.7976931348623157e+308
  ldc.r8 float32(0x3DCCCCCD)
  ldc.r8 float64(0xFFF0000000000000)
  ldstr ""
  ldstr bytearray (41 00 00 00)
  ldstr "\a\r\n'"
  ret
}

.method static void Tokens()
{
  ldtoken class Generic`1<int32[]>
  ldtoken Generic`1
  ldtoken method void *(int32)
  ldtoken method void Generic`1::Method<[1]>()
  ldtoken field !0 class Generic`1<bool>::Field
  call instance int32 int32[,]::Get(int32, int32)
  call void [.module other.dll]::Global()
  calli instance explicit void(object)
  calli unmanaged stdcall int32*(int32)
  constrained. !!0
  unaligned. 1
  no. 3
  ldloc 300
  ret
}

.method static void Invalid()
{
  br.s 1
  ldc.i4 0
  .emitbyte 0xEE
  ldtoken 0x0A00FFFF
  br End
End:
}

.method static int32 Main() { .entrypoint ldc.i4 100 ret }

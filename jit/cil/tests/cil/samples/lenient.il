// What ilasm lets an author leave out or abbreviate. Main returns 100.
#define TEN "ldc.i4 012"
#define CHOSEN
.assembly extern legacy library mscorlib as core { auto }
.assembly lenient { .hash algorithm 0x8004 }
.imagebase 0x400000
.file alignment 512
.corflags 1
.typedef [core]System.Math as Math
.typedef unsigned int8 as byte
.typedef method int32 Math::Abs(int32) as Abs

.namespace Outer { .namespace Inner { .class value Point { .field public wchar x } } }
.class Late {}
.class interface IOld { .method public void Run() {} }

.class public Late
{
  .class public Nested { .method static void Empty() il managed {} }
  .method public static int32 Twice(int32) { ldarg A_0 dup add ret }
}

.method int32 Main(class System.String[] args)
{
  .entrypoint
  .line 3,3 : 1,9 'lenient.cs'
  .locals (byte small, value class Outer.Inner.Point point)
  .zeroinit
  {
    .locals ([2] int32 small)
    TEN
    stloc small
  }
  ldloc small /* the outer one, still 0 */
  ldloc V_2
  add
#ifdef CHOSEN
  #ifndef CHOSEN
    ldc.i4.1
  #else
    ldc.i4 -0x28
  #endif
#else
  not even CIL
#endif
  call Abs
  add
  ldstr "two " + "par\
         ts\041"
  brinst.s Next
  .emitbyte 0x00
Next:
  ldc.r8 (00 00 00 00 00 00 F0 3F)
  conv.i4
  switch (Last, 0)
  ldc.i8 0x1FFFFFFFFFFFFFFFF
  pop
Last:
  call int32 [lenient]Late::Twice(int32)
  ret
}

// The common cases of the helpers, as code for the guest.
//
// A method of Fast is named after a helper, or after the class and name of a native method. For
// anything but the common case it jumps to its namesake in Slow, which is the runtime. None makes
// a call that returns to it, so no collection can happen in one, and references are plain
// integers. $Name is the offset of that field of a type's header.
.assembly Tatsu.FastPaths {}

.class State
{
  // The window: zeroed heap that the guest may allocate from.
  .field static native int Next
  .field static native int End
  .field static native int StringType
}

.class Fast
{
  .method static native int NewObject(native int type)
  {
    .locals (native int result, native int next)
    ldsfld native int State::Next  dup  stloc result
    ldarg type  ldc.i4 $Size  add  ldind.i  add  dup  stloc next
    ldsfld native int State::End  bgt.un slow
    ldloc next  stsfld native int State::Next
    ldloc result  ldarg type  stind.i
    ldloc result  ret
  slow:
    jmp native int Slow::NewObject(native int)
  }

  .method static native int NewArray(native int type, native int length) noinlining
  {
    .locals (native int result, native int next)
    ldarg length  ldc.i4 $MaxFactor  conv.i  bgt.un slow
    ldsfld native int State::Next  dup  stloc result
    ldarg type  ldc.i4 $ElementSize  add  ldind.i  ldarg length  mul
    ldarg type  ldc.i4 $Size  add  ldind.i  add  ldc.i4 -8  conv.i  and
    add  dup  stloc next
    ldsfld native int State::End  bgt.un slow
    ldloc next  stsfld native int State::Next
    ldloc result  ldarg type  stind.i
    ldloc result  sizeof native int  add  ldarg length  conv.i4  stind.i4
    ldloc result  ret
  slow:
    jmp native int Slow::NewArray(native int, native int)
  }

  .method static native int Unbox(native int type, native int boxed)
  {
    ldarg boxed  ldind.i  ldarg type  bne.un slow
    ldarg boxed  sizeof native int  add  ret
  slow:
    jmp native int Slow::Unbox(native int, native int)
  }

  // A table of casts holds -1 for yes, 1 for no, and 0 where the runtime has not been asked.
  .method static native int IsInstance(native int type, native int reference)
  {
    .locals (native int answer)
    ldarg reference  brfalse null
    ldarg type  ldc.i4 $Casts  add  ldind.i
    ldarg reference  ldind.i  ldc.i4 $Column  add  ldind.i  add  ldind.i
    dup  stloc answer  brfalse slow
    ldarg reference  ldloc answer  ldc.i4.1  shr  and  ret
  null:
    ldarg reference  ret
  slow:
    jmp native int Slow::IsInstance(native int, native int)
  }

  .method static native int CastClass(native int type, native int reference)
  {
    ldarg reference  brfalse done
    ldarg type  ldc.i4 $Casts  add  ldind.i
    ldarg reference  ldind.i  ldc.i4 $Column  add  ldind.i  add  ldind.i
    ldc.i4.0  conv.i  bge slow
  done:
    ldarg reference  ret
  slow:
    jmp native int Slow::CastClass(native int, native int)
  }

  .method static void ArrayStore(native int items, native int index, native int item)
  {
    ldarg index  ldarg items  sizeof native int  add  ldind.u4  conv.u  bge.un slow
    ldarg item  brfalse store
    ldarg items  ldind.i  ldc.i4 $Element  add  ldind.i  ldc.i4 $Casts  add  ldind.i
    ldarg item  ldind.i  ldc.i4 $Column  add  ldind.i  add  ldind.i
    ldc.i4.0  conv.i  bge slow
  store:
    ldarg items  ldarg index  sizeof native int  conv.i  mul  add
    sizeof native int  ldc.i4.2  mul  add  ldarg item  stind.i
    ret
  slow:
    jmp void Slow::ArrayStore(native int, native int, native int)
  }

  .method static native int ArrayElementAddress(native int items, native int index, native int type)
  {
    ldarg index  ldarg items  sizeof native int  add  ldind.u4  conv.u  bge.un slow
    ldarg items  ldind.i  ldc.i4 $Element  add  ldind.i  ldarg type  bne.un slow
    ldarg items  ldarg index  sizeof native int  conv.i  mul  add
    sizeof native int  ldc.i4.2  mul  add  ret
  slow:
    jmp native int Slow::ArrayElementAddress(native int, native int, native int)
  }

  // A struct with references is a whole number of words.
  .method static void CopyWithBarrier(native int destination, native int source, native int size)
  {
  next:
    ldarg size  sizeof native int  sub  starg size
    ldarg destination  ldarg size  add  ldarg source  ldarg size  add  ldind.i  stind.i
    ldarg size  ldc.i4.0  conv.i  bgt next
    ret
  }

  // Only the runtime can turn a null address into an exception.
  .method static void MemoryMove(native int destination, native int source, native int size) noinlining
  {
    ldarg destination  ldc.i4 $NullPagesEnd  conv.i  blt.un slow
    ldarg source  ldc.i4 $NullPagesEnd  conv.i  blt.un slow
    jmp void Direct::MemoryMove(native int, native int, native int)
  slow:
    jmp void Slow::MemoryMove(native int, native int, native int)
  }

  .method static void MemorySet(native int destination, int32 byte, native int size)
  {
    ldarg destination  ldc.i4 $NullPagesEnd  conv.i  blt.un slow
    jmp void Direct::MemorySet(native int, int32, native int)
  slow:
    jmp void Slow::MemorySet(native int, int32, native int)
  }

  .method static void InitClass(native int type)
  {
    ldarg type  ldc.i4 $Initialized  add  ldind.u1  brfalse slow
    ret
  slow:
    jmp void Slow::InitClass(native int)
  }

  .method static native int ThreadStaticBase(native int type)
  {
    ldarg type  ldc.i4 $ThreadStatics  add  ldind.i  dup  brfalse slow
    ret
  slow:
    pop  jmp native int Slow::ThreadStaticBase(native int)
  }

  .method static native int GenericLookup(native int context, native int table)
  {
    ldarg table  ldarg context  ldc.i4 $Column  add  ldind.i  add  ldind.i  dup  brfalse slow
    ret
  slow:
    pop  jmp native int Slow::GenericLookup(native int, native int)
  }

  .method static int32 ArrayGetLowerBound(native int items, int32 dimension)
  {
    .locals (int32 rank)
    ldarg dimension  ldarg items  ldind.i  ldc.i4 $Rank  add  ldind.i4  dup  stloc rank  bge.un slow
    ldarg items  ldarg dimension  ldloc rank  add  conv.u  ldc.i4.4  mul  add
    sizeof native int  ldc.i4.2  mul  add  ldind.i4  ret
  slow:
    jmp int32 Slow::ArrayGetLowerBound(native int, int32)
  }

  .method static native int ArrayVectorStride(native int items)
  {
    ldarg items  ldind.i  ldc.i4 $Rank  add  ldind.i4  brtrue bounded
    ldarg items  ldind.i  ldc.i4 $ElementSize  add  ldind.i  ret
  bounded:
    ldc.i4.0  conv.i  ret
  }

  .method static native int RuntimeTypeHandleOf(native int reference)
  {
    ldarg reference  ldind.i  ret
  }

  .method static native int StringAllocate(int32 length)
  {
    ldsfld native int State::StringType  ldarg length  conv.i
    tail. call native int Fast::NewArray(native int, native int)  ret
  }

  .method static void BufferMoveBytes(native int destination, native int source, native int size)
  {
    jmp void Fast::MemoryMove(native int, native int, native int)
  }

  .method static void StringCopyChars(native int destination, native int source, int32 count)
  {
    ldarg destination  ldarg source  ldarg count  conv.u  ldc.i4.2  mul
    tail. call void Fast::MemoryMove(native int, native int, native int)  ret
  }
}

// The C library's function where the guest can call one, and otherwise the runtime.
.class Direct
{
  .method static void MemoryMove(native int, native int, native int) internalcall {}
  .method static void MemorySet(native int, int32, native int) internalcall {}
}

.class Slow
{
  .method static native int NewObject(native int) internalcall {}
  .method static native int NewArray(native int, native int) internalcall {}
  .method static native int Unbox(native int, native int) internalcall {}
  .method static native int IsInstance(native int, native int) internalcall {}
  .method static native int CastClass(native int, native int) internalcall {}
  .method static void ArrayStore(native int, native int, native int) internalcall {}
  .method static native int ArrayElementAddress(native int, native int, native int) internalcall {}
  .method static void MemoryMove(native int, native int, native int) internalcall {}
  .method static void MemorySet(native int, int32, native int) internalcall {}
  .method static void InitClass(native int) internalcall {}
  .method static native int ThreadStaticBase(native int) internalcall {}
  .method static native int GenericLookup(native int, native int) internalcall {}
  .method static int32 ArrayGetLowerBound(native int, int32) internalcall {}
}

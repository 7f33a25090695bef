// What must survive a moving collection: graphs, interior pointers, pinned addresses, hash codes,
// and references in statics and in arrays of structs.
.assembly extern mscorlib { .publickeytoken = (B7 7A 5C 56 19 34 E0 89) .ver 4:0:0:0 }
.assembly collector {}

.class Node extends [mscorlib]System.Object
{
  .field public class Node Next
  .field public int32 Value
  .method public specialname rtspecialname instance void .ctor(class Node next, int32 v)
  {
    ldarg.0  call instance void [mscorlib]System.Object::.ctor()
    ldarg.0  ldarg next  stfld class Node Node::Next
    ldarg.0  ldarg v  stfld int32 Node::Value
    ret
  }
}

.class sequential sealed Pair extends [mscorlib]System.ValueType
{
  .field public int32 Tag
  .field public class Node Node
}

.class Program extends [mscorlib]System.Object
{
  .field static valuetype Pair Kept

  .method static void Collect() noinlining
  {
    call void [mscorlib]System.GC::Collect()
    ldc.i4 100  newarr [mscorlib]System.Int64  pop
    ret
  }

  .method static class Node Chain(int32 n) noinlining
  {
    .locals init (class Node head)
  next:
    ldloc head  ldarg n  newobj instance void Node::.ctor(class Node, int32)  stloc head
    ldarg n  ldc.i4.1  sub  dup  starg n  brtrue next
    ldloc head  ret
  }

  .method static void PrintSum(class Node node) noinlining
  {
    .locals init (int32 sum)
    call void Program::Collect()
  next:
    ldloc sum  ldarg node  ldfld int32 Node::Value  add  stloc sum
    ldarg node  ldfld class Node Node::Next  dup  starg node  brtrue next
    ldloc sum  call void [mscorlib]System.Console::WriteLine(int32)
    ret
  }

  // Only a pointer just past the last element keeps the array alive.
  .method static void InteriorPointer() noinlining
  {
    .locals init (int32& end)
    ldc.i4.4  newarr [mscorlib]System.Int32
    dup  ldc.i4.3  ldc.i4 77  stelem.i4
    ldc.i4.3  ldelema [mscorlib]System.Int32  ldc.i4.4  add  stloc end
    ldc.i4.3  call class Node Program::Chain(int32)  pop
    call void Program::Collect()
    ldloc end  ldc.i4.4  sub  ldind.i4  call void [mscorlib]System.Console::WriteLine(int32)
    ret
  }

  // The pinned object stays, and what it refers to moves.
  .method static void Pinning() noinlining
  {
    .locals init (class Node node, int32& pinned pin, native int address)
    ldc.i4.5  call class Node Program::Chain(int32)  stloc node
    ldloc node  ldflda int32 Node::Value  stloc pin
    ldloc pin  conv.u  stloc address
    call void Program::Collect()
    call void Program::Collect()
    ldloc address  ldc.i4 1000  stind.i4
    ldc.i4.0  conv.u  stloc pin
    ldloc node  call void Program::PrintSum(class Node)
    ret
  }

  .method static void HashCode() noinlining
  {
    .locals init (object o)
    newobj instance void [mscorlib]System.Object::.ctor()  stloc o
    ldloc o  callvirt instance int32 [mscorlib]System.Object::GetHashCode()
    call void Program::Collect()
    ldloc o  callvirt instance int32 [mscorlib]System.Object::GetHashCode()
    ceq  call void [mscorlib]System.Console::WriteLine(bool)
    ret
  }

  .method static void Structs() noinlining
  {
    .locals init (valuetype Pair[] pairs)
    ldsflda valuetype Pair Program::Kept  ldc.i4 10  call class Node Program::Chain(int32)
    stfld class Node Pair::Node
    ldc.i4.3  newarr Pair  stloc pairs
    ldloc pairs  ldc.i4.2  ldsfld valuetype Pair Program::Kept  stelem Pair
    ldsflda valuetype Pair Program::Kept  initobj Pair
    call void Program::Collect()
    ldloc pairs  ldc.i4.2  ldelema Pair  ldfld class Node Pair::Node  call void Program::PrintSum(class Node)
    ret
  }

  .method static int32 Main()
  {
    .entrypoint
    ldc.i4 200  call class Node Program::Chain(int32)  call void Program::PrintSum(class Node)
    call void Program::InteriorPointer()
    call void Program::Pinning()
    call void Program::HashCode()
    call void Program::Structs()
    ldc.i4 100  ret
  }
}

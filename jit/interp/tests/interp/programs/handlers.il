// Two-pass dispatch: the order of filters, finally and fault handlers, and exceptions inside each.

.method static void Raise() {
  .try { newobj instance void [mscorlib]System.ArithmeticException::.ctor()  throw }
  fault { ldstr "fault"  call void Say(string)  endfinally }
}

.method static void FilterRunsFirst() {
  .try {
    .try { call void Raise()  leave done }
    finally { ldstr "finally"  call void Say(string)  endfinally }
  }
  filter { pop  ldstr "filter"  call void Say(string)  ldc.i4.1  endfilter }
  { call void Show(object)  leave done }
  done: ret
}

.method static void ExceptionInFilterDeclines() {
  .try {
    .try { ldnull  throw }
    filter { pop  call void Raise()  ldc.i4.1  endfilter }
    { pop  ldstr "wrong"  call void Say(string)  leave done }
  }
  catch [mscorlib]System.Object { call void Show(object)  leave done }
  done: ret
}

.method static void LeaveRunsEachFinally() {
  .try {
    .try { ldc.i4.7  leave done }
    finally {
      .try { call void Raise()  leave caught }
      catch [mscorlib]System.Exception { pop  leave caught }
      caught: ldstr "inner"  call void Say(string)  endfinally
    }
  }
  finally { ldstr "outer"  call void Say(string)  endfinally }
  done: ret
}

.method static void RethrowKeepsItsOwnException() {
  .try {
    .try { ldc.i4.1  ldc.i4.0  div  pop  leave done }
    catch [mscorlib]System.ArithmeticException {
      pop
      .try { ldnull  ldlen  pop  leave again }
      catch [mscorlib]System.NullReferenceException { call void Show(object)  leave again }
      again: rethrow
    }
  }
  catch [mscorlib]System.Exception { call void Show(object)  leave done }
  done: ret
}

.method static int32 Recover() {
  .try {
    .try { call void Raise()  leave done }
    finally { ldnull  throw }
  }
  catch [mscorlib]System.NullReferenceException { pop  leave done }
  done: ldc.i4.2  ret
}

// The filter accepts an exception that is then replaced, so the call returns after all.
.method static void StackSurvivesFilter(int32 x) {
  .try {
    ldarg x  ldarg x  add  call int32 Recover()  add
    call void [mscorlib]System.Console::WriteLine(int32)
    leave done
  }
  filter { pop  ldc.i4 1000  ldc.i4 999  sub  endfilter }
  { pop  leave done }
  done: ret
}

.method static void Main() {
  .entrypoint
  call void FilterRunsFirst()
  call void ExceptionInFilterDeclines()
  call void LeaveRunsEachFinally()
  call void RethrowKeepsItsOwnException()
  ldc.i4 20  call void StackSurvivesFilter(int32)
  .try { ldstr "the end"  newobj instance void [mscorlib]System.Exception::.ctor(string)  throw }
  finally { ldstr "finally of an unhandled exception"  call void Say(string)  endfinally }
}

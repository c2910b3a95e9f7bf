//===- Rt.td - The runtime dialect -------------------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_RT_RT_TD
#define PDOP_DIALECT_RT_RT_TD

include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Rt_Dialect : Dialect {
  let name = "rt";
  let cppNamespace = "::mlir::pdop::rt";
  let summary = "Services of libpd_runtime";
  let description = [{
    An internal dialect. Each op acts on the running call of the function that
    holds it. When one fails, that function returns with an error.
  }];
}

class Rt_Op<string mnemonic, list<Trait> traits = []>
    : Op<Rt_Dialect, mnemonic, traits>;

def Rt_WeightOp : Rt_Op<"weight", [Pure]> {
  let summary = "A read-only buffer that holds a constant";
  let description = [{
    With `strides`, the element at each index is the one that they lead to in `value`,
    or zero beyond its end. It is copied there only when the weights leave the module.
  }];
  let arguments = (ins ElementsAttr:$value, OptionalAttr<DenseI64ArrayAttr>:$strides);
  let results = (outs AnyStaticShapeMemRef:$result);
  let builders = [
    OpBuilder<(ins "::mlir::ElementsAttr":$value), [{
      build($_builder, $_state,
            ::mlir::MemRefType::get(value.getShapedType().getShape(), value.getElementType()),
            value, /*strides=*/nullptr);
    }]>
  ];
  let assemblyFormat = "$value (`strides` $strides^)? attr-dict `->` type($result)";
  let hasVerifier = 1;
}

def Rt_ArenaOp : Rt_Op<"arena"> {
  let summary = "Places buffers in one block of memory";
  let description = [{
    Buffer i has `bytes[i]` bytes and is in use from step `lifetimes[2i]` to
    step `lifetimes[2i + 1]`. Buffers that are never in use together may overlap.
  }];
  let arguments = (ins Variadic<Index>:$bytes, DenseI64ArrayAttr:$lifetimes);
  let results = (outs Variadic<MemRefRankOf<[I8], [1]>>:$buffers);
  let assemblyFormat = [{
    `[` $bytes `]` `lifetimes` $lifetimes attr-dict `:` type($buffers)
  }];
}

def Rt_AllocateOp : Rt_Op<"allocate"> {
  let summary = "Allocates a buffer that lasts until the call or a loop frees it";
  let arguments = (ins Index:$bytes);
  let results = (outs MemRefRankOf<[I8], [1]>:$buffer);
  let assemblyFormat = "$bytes attr-dict `:` type($buffer)";
}

def Rt_ResizeOp : Rt_Op<"resize", [AllRanksMatch<["source", "result"]>,
                                   AllElementTypesMatch<["source", "result"]>]> {
  let summary = "Gives a tensor or a dense buffer other extents";
  let description = [{
    The elements whose indices lie within both shapes are kept, and any others are
    undefined. A buffer is used up. The result has room to spare, so that growing
    along the first axis seldom moves it.
  }];
  let arguments = (ins AnyTypeOf<[AnyNon0RankedTensor, AnyNon0RankedMemRef]>:$source,
    Variadic<Index>:$extents);
  let results = (outs AnyTypeOf<[AnyNon0RankedTensor, AnyNon0RankedMemRef]>:$result);
  let assemblyFormat = [{
    $source `[` $extents `]` attr-dict `:` type($source) `to` type($result)
  }];
  let hasVerifier = 1;
}

def Rt_LaunchOp : Rt_Op<"launch",
    [DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Runs a kernel's tasks, in parallel where that pays";
  let description = [{
    `kernel` is a function that takes the first task, the task past the last, and
    then `arguments`. A buffer is passed as its address alone. `work` estimates
    the number of scalar operations.
  }];
  let arguments = (ins FlatSymbolRefAttr:$kernel, Index:$tasks, Index:$work,
    Variadic<AnyTypeOf<[AnyMemRef, Index, AnySignlessInteger, AnyFloat]>>:$arguments,
    StrAttr:$label);
  let assemblyFormat = [{
    $kernel `tasks` $tasks `work` $work `(` $arguments `:` type($arguments) `)`
    `label` $label attr-dict
  }];
}

def Rt_LaunchBandsOp : Rt_Op<"launch_bands"> {
  let summary = "Runs a function band by band, as `kernel.group` runs its body";
  let description = [{
    `function` takes the band and then `arguments`, as a kernel does.
  }];
  let arguments = (ins FlatSymbolRefAttr:$function, Index:$images, Index:$rows,
    Index:$rowsPerBand, Index:$rowsToStart,
    Variadic<AnyTypeOf<[AnyMemRef, Index, AnySignlessInteger, AnyFloat]>>:$arguments);
  let assemblyFormat = [{
    $function $images `x` $rows `by` $rowsPerBand `start` $rowsToStart
    `(` $arguments `:` type($arguments) `)` attr-dict
  }];
}

def Rt_WindowOp : Rt_Op<"window"> {
  let summary = "Holds some rows of a buffer for a band";
  let description = [{
    `buffer` has room for rows `first` up to `past`. Those before `missing` are left
    from the band before, and the band must compute the rest. With `rowBytes` of 0,
    the window only tracks rows that are stored elsewhere.
  }];
  let arguments = (ins Index:$first, Index:$past, Index:$rowBytes);
  let results = (outs MemRefRankOf<[I8], [1]>:$buffer, Index:$missing);
  let assemblyFormat = "$first `to` $past `of` $rowBytes attr-dict `:` type($buffer)";
}

def Rt_CountOp : Rt_Op<"count"> {
  let summary = "Says what a launch does, for profiles";
  let description = [{ Launches take the counts in order. }];
  let arguments = (ins Index:$flops, Index:$bytes);
  let assemblyFormat = "`flops` $flops `bytes` $bytes attr-dict";
}

def Rt_DrawKeyOp : Rt_Op<"draw_key"> {
  let summary = "The next key of the process's sequence, to make random numbers from";
  let results = (outs I64:$key);
  let assemblyFormat = "attr-dict";
  let builders = [OpBuilder<(ins), [{ $_state.addTypes($_builder.getI64Type()); }]>];
}

def Rt_InvokeOp : Rt_Op<"invoke"> {
  let summary = "Calls a library function of the runtime";
  let description = [{
    `function` names a `pdrt::LibraryFunction`. Buffers must be dense.
  }];
  let arguments = (ins StrAttr:$function, DenseI64ArrayAttr:$constants,
    Variadic<AnyTypeOf<[AnyMemRef, Index]>>:$arguments, StrAttr:$label);
  let assemblyFormat = [{
    $function $constants `(` $arguments `:` type($arguments) `)` `label` $label
    attr-dict
  }];
}

#endif // PDOP_DIALECT_RT_RT_TD

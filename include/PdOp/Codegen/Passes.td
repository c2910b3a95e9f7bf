//===- Passes.td - From linalg to fast loops ---------------*- tablegen -*-===//

#ifndef PDOP_CODEGEN_PASSES_TD
#define PDOP_CODEGEN_PASSES_TD

include "mlir/Pass/PassBase.td"

class FunctionPass<string name> : Pass<name, "::mlir::func::FuncOp">;

def CpuOption : Option<"cpu", "cpu", "std::string", [{"host"}],
  "LLVM's name for the target CPU">;

def CheckStage : FunctionPass<"pd-check-stage"> {
  let summary = "Check what a stage of the code generator promises";
  let description = [{
    Each stage's pipeline ends with this pass, in every compilation. It reports the first
    op that breaks the stage's promise, and verifies each kernel and group.

    | `stage` | Promise |
    |---|---|
    | `algebra` | No `pd_op` op is left. |
    | `fusion` | No `linalg` op or `tensor.pad` is left. |
    | `buffers` | No tensor or `onednn` op is left. |
    | `bands` | The bands of a group cannot collide. |
    | `schedule` | Each kernel has a tile. |
    | `emit` | No kernel or group is left. |
    | `memory` | The runtime owns each buffer that the program does not free itself. |
  }];
  let options = [Option<"stage", "stage", "std::string", "", "The stage that has just run">];
}

def GrowInPlace : FunctionPass<"pd-grow-in-place"> {
  let summary = "Let a tensor that a loop extends keep its memory";
  let description = [{
    Where a loop copies the start of a tensor that it carries into the start of a new
    one, it resizes the old tensor instead. Appending to a tensor array then takes
    linear time in all.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::pdop::rt::RtDialect"];
}

def Winograd : FunctionPass<"pd-winograd"> {
  let summary = "Compute convolutions with fewer multiplications";
  let description = [{
    Rewrites a single-precision NHWC convolution with stride 1 and constant weights
    as a transform of input tiles, a matrix product for each point of a tile, and a
    transform back, where a cost model expects that to be faster. A window too large
    for an accurate transform is cut into pieces that share their transformed tiles.

    A filter whose sums can be exact, or that has many zeros, is left alone. At run
    time, a pixel is computed again directly if its tile is not finite, or if its
    results are so small that the rounding errors of its neighbours' would show.
  }];
  let options = [CpuOption];
  let dependentDialects = [
    "::mlir::affine::AffineDialect", "::mlir::arith::ArithDialect",
    "::mlir::math::MathDialect", "::mlir::scf::SCFDialect",
    "::mlir::tensor::TensorDialect", "::mlir::vector::VectorDialect",
    "::mlir::pdop::kernel::KernelDialect"
  ];
}

def FormKernels : FunctionPass<"pd-form-kernels"> {
  let summary = "Rewrite tensor ops as kernels that compute one element each";
  let description = [{
    Every `linalg` op, pad and slice becomes a `kernel.compute`, so that one rule fuses
    them all and one emitter vectorizes them all. A sum of products becomes a
    `kernel.contract`. Constants become `rt.weight` buffers.
  }];
  let dependentDialects = [
    "::mlir::affine::AffineDialect", "::mlir::arith::ArithDialect",
    "::mlir::bufferization::BufferizationDialect", "::mlir::pdop::kernel::KernelDialect",
    "::mlir::pdop::rt::RtDialect", "::mlir::scf::SCFDialect",
    "::mlir::tensor::TensorDialect"
  ];
}

def NarrowContractions : FunctionPass<"pd-narrow-contractions"> {
  let summary = "Multiply narrow integers in place of `f32`";
  let description = [{
    Rewrites a contraction of a tensor's last axis with constant weights, where a cost
    model expects integers to be faster on the target. Two new kernels find a step for each
    row of the tensor and pack its numbers into words.

    If both factors are whole numbers that fit a byte, the result stays exact. Otherwise
    the pass needs `inexact`, and an `inexact` contraction. Each row and each column of
    weights is then rounded to 16 bits, with a step that keeps any sum within 32 bits.
    [Precision](../precision.md) has the details.
  }];
  let options = [
    CpuOption,
    Option<"inexact", "inexact", "bool", "false", "Also round factors to 16 bits">
  ];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::bufferization::BufferizationDialect",
    "::mlir::math::MathDialect", "::mlir::pdop::rt::RtDialect", "::mlir::scf::SCFDialect",
    "::mlir::tensor::TensorDialect"
  ];
}

def FuseKernels : FunctionPass<"pd-fuse-kernels"> {
  let summary = "Compute a kernel's elements where they are read";
  let description = [{
    Inlines a kernel into its only reader when each element is still computed
    once. That fuses elementwise chains with each other, into the reductions that
    read them, and onto the reductions and convolutions that feed them. A kernel
    that only rearranges or pads is inlined into every reader, unless that would
    turn an inner loop's contiguous reads into strided ones.
  }];
}

def HoistPadding : FunctionPass<"pd-hoist-padding"> {
  let summary = "Test for padding after a sum over channels, not within it";
  let description = [{
    Where a contraction's first factor is padded with zero throughout the loop or
    not at all, runs the loop on the safe element that
    the padding reads, and keeps or discards its result. Padding then adds nothing,
    even against an infinite weight. A window with no sum over channels skips its
    rows of padding.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}

def ApproximateMath : FunctionPass<"pd-approximate-math"> {
  let summary = "Replace single-precision functions by vectorizable arithmetic";
  let description = [{
    Expands `exp`, `erf`, `tanh`, `log` and GELU's distribution function, to within
    about 1e-6. Other functions and double precision are left to the C library.
    A maximum or minimum with a
    constant becomes a comparison and a select, which is one x86 instruction.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::math::MathDialect",
    "::mlir::vector::VectorDialect"
  ];
}

def ContractArithmetic : FunctionPass<"pd-contract-arithmetic"> {
  let summary = "Fuse multiplications with additions, and biases with sums";
  let description = [{
    An `inexact` contraction rounds in an order of our choosing, so the arithmetic that
    follows it in a kernel may too. There, a product and the sum that uses it become
    one `math.fma`, and a bias becomes the contraction's starting value. Other
    arithmetic keeps Paddle's roundings. Deciding here, and not in LLVM, makes every
    tile round alike, so results do not depend on how work is shared among threads.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::math::MathDialect"];
}

def SimplifyBuffers : FunctionPass<"pd-simplify-buffers"> {
  let summary = "Turn reshapes into casts and copies into kernels";
  let description = [{
    After bufferization, makes each reshape of a dense buffer a
    `memref.reinterpret_cast` with explicit sizes, and each `memref.copy` a kernel.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::pdop::kernel::KernelDialect",
    "::mlir::memref::MemRefDialect"
  ];
}

def GroupKernels : FunctionPass<"pd-group-kernels"> {
  let summary = "Run kernels that feed each other a few rows at a time";
  let description = [{
    Puts such kernels in a `kernel.group`. A buffer that only they use shrinks to a
    window of the rows that one band needs, which stays in the cache. Rows that the
    next band needs too are kept, not computed again. This joins depthwise with
    pointwise layers, upsampling and concatenation with the convolution that reads
    them, and the steps of attention, softmax and Winograd's method.
  }];
  let options = [CpuOption];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::memref::MemRefDialect",
    "::mlir::pdop::rt::RtDialect"
  ];
}

def ScheduleKernels : FunctionPass<"pd-schedule-kernels"> {
  let summary = "Choose each kernel's register tile";
  let description = [{
    Gives each kernel a `#kernel.tile`, from how it reads memory and from the target's
    vectors, registers and cache.
  }];
  let options = [CpuOption];
}

def PackWeights : FunctionPass<"pd-pack-weights"> {
  let summary = "Store weights in the order that their kernel reads them";
  let description = [{
    Splits the weights that a scheduled kernel reduces over into panels one tile
    wide, each contiguous and ordered like the kernel's loops.
  }];
  let dependentDialects = ["::mlir::affine::AffineDialect"];
}

def EmitKernels : Pass<"pd-emit-kernels", "::mlir::ModuleOp"> {
  let summary = "Turn scheduled kernels into vector functions and launch them";
  let description = [{
    Emits each kernel as a function of `scf` and `vector` ops that runs a range of
    tasks, and replaces it with an `rt.launch`. A tile's accumulators stay in
    registers from the first multiplication to the store. Tiles that reach no
    padding skip its tests. A long sum is taken in blocks, so that it does not drift.
    Identical kernels share one function.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::math::MathDialect",
    "::mlir::memref::MemRefDialect", "::mlir::pdop::rt::RtDialect",
    "::mlir::scf::SCFDialect", "::mlir::vector::VectorDialect"
  ];
}

def OutlineBands : Pass<"pd-outline-bands", "::mlir::ModuleOp"> {
  let summary = "Move the body of each `kernel.group` to a function";
  let description = [{
    Threads can then call it. The kernels in it must have been emitted.
  }];
  let dependentDialects = ["::mlir::func::FuncDialect"];
}

def PlanMemory : FunctionPass<"pd-plan-memory"> {
  let summary = "Place intermediate buffers in one arena";
  let description = [{
    Moves the checks and size arithmetic that depend only on the arguments to the
    top of the function, and replaces the allocations that they size with views of
    one `rt.arena`. A branch or a loop's body gets the same, for what depends only
    on values from outside it. Buffers that leave their block, or whose size depends
    on data, come from `rt.allocate`. Each iteration of a loop frees those that it
    does not pass on. A `while` of a public function ends its iterations that way
    even if it allocates nothing, because that is where a call can be stopped. The
    exception is an innermost one that counts up to a bound.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::memref::MemRefDialect",
    "::mlir::pdop::rt::RtDialect"
  ];
}

#endif // PDOP_CODEGEN_PASSES_TD

//===- Passes.td - Passes from pd_op to pd_op --------------*- tablegen -*-===//

#ifndef PDOP_TRANSFORMS_PASSES_TD
#define PDOP_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

class PdOp_Pass<string name, list<string> otherDialects = []>
    : Pass<name, "::mlir::func::FuncOp"> {
  let dependentDialects = ["::mlir::pdop::PdOpDialect"] # otherDialects;
}

def Decompose : PdOp_Pass<"pd-decompose"> {
  let summary = "Rewrite composite ops as primitive ones";
  let description = [{
    Applies the rule of each composite op, and then of each one that the rule
    builds, inside `pd_op.fused` too. The new ops have the old one's location.
    Dead ops are erased.

    Names may leave out the `pd_op.` prefix. It is an error to name an op that is
    unknown or not composite, or to use a result that a rule cannot supply, such
    as batch norm's `reserve_space`.
  }];
  let options = [
    ListOption<"only", "only", "std::string", "Decompose no ops but these">,
    ListOption<"except", "except", "std::string", "Leave these ops whole">,
    Option<"early", "early", "bool", "false",
           "Decompose only the ops whose parts fold into weights or hold products">
  ];
}

def InferSymbolicShapes : PdOp_Pass<"pd-infer-symbolic-shapes"> {
  let summary = "Find every shape as an expression of the inputs' extents";
  let description = [{
    Makes each extent static that provably is, and gives each op but a constant
    the attribute `pd_op.shapes`, with a `#pd_op.shape` for each result. Symbols
    are listed in the order of the arguments and dimensions that they come from.
    The function's signature and the ops of other dialects keep their types,
    through `tensor.cast`. A constraint that can never hold is an error at its op.
  }];
  let options = [
    Option<"annotate", "annotate", "bool", "true",
           "Attach the shapes, besides refining the types">
  ];
}

def FoldShapes : PdOp_Pass<"pd-fold-shapes", ["::mlir::cf::ControlFlowDialect"]> {
  let summary = "Compute shapes from the arguments instead of from tensors";
  let description = [{
    Refines types, and replaces each short integer tensor whose contents follow
    from the arguments' extents: with a constant, or with `tensor.from_elements`
    of size arithmetic. A tensor is then no longer used for its shape alone,
    which would keep it alive and prevent fusion. Dead ops are erased, and their
    open constraints become `cf.assert`.

    The pass first undoes `--pd-reify-shapes`, whose witnesses become `cf.assert`.
  }];
}

def HoistInvariants : PdOp_Pass<"pd-hoist-invariants"> {
  let summary = "Move what every iteration computes alike out of its loop";
  let description = [{
    Moves convolutions, matrix products, transposes and elementwise ops out of
    `pd_op.while` if their operands come from outside it. An op stays if it has a
    constraint that is not known to hold there, or if it divides integers, since the
    loop may not run.
  }];
}

def AssertShapes : PdOp_Pass<"pd-assert-shapes", ["::mlir::cf::ControlFlowDialect"]> {
  let summary = "Check each open constraint at run time";
  let description = [{
    Each constraint that only a running program can check becomes a `cf.assert`, as
    early as possible, and size arithmetic answers each query of a shape. The pipelines
    start with this pass, so that errors name the ops and dimensions that the user wrote.
  }];
}

def ReifyShapes : PdOp_Pass<"pd-reify-shapes",
    ["::mlir::cf::ControlFlowDialect", "::mlir::shape::ShapeDialect"]> {
  let summary = "Write out the arithmetic of shapes and their constraints";
  let description = [{
    Computes the dynamic extents of each used result with `affine` and `arith`
    ops, as early as possible, and ties them to it with `pd_op.bind_shape`. The same
    arithmetic replaces `tensor.dim`, `shape.shape_of` and `pd_op.shape64`. Each
    constraint that only a running program can check becomes a `shape.cstr_require`,
    and what follows it moves into a `shape.assuming` of that witness.

    With `return-shapes`, the function returns the extents of each result in place of its
    elements. If those follow from the inputs' shapes, no `pd_op` op is left.
  }];
  let options = [
    Option<"returnShapes", "return-shapes", "bool", "false",
           "Make the function compute its results' shapes alone">
  ];
}

def MergePointwise : PdOp_Pass<"pd-merge-pointwise"> {
  let summary = "Merge 1x1 convolutions with the linear layers around them";
  let description = [{
    A convolution that feeds only a 1x1 convolution, through any constant scales
    and shifts, becomes one with it where that takes fewer multiplications. A global
    average of a 1x1 convolution that widens is taken of its input instead, and then
    convolved. Both need constant `f32` filters whose sums round anyway.
  }];
}

def FoldWeights : PdOp_Pass<"pd-fold-weights"> {
  let summary = "Fold constant scales and shifts into weights";
  let description = [{
    A chain of additions, subtractions, multiplications and divisions by scalar or
    per-channel constants is one scale and one shift. After a convolution or
    matrix product with constant weights, the scale goes into the weights, and the
    shift becomes one addition of a bias that has the result's rank.

    A chain ends before a constant that is not finite, or that would make the
    merged ones overflow or underflow. Only `f32` and `f64` are folded.

    For such a result `x`, `x + x * g` becomes `x * (g + 1)` if `g` is smaller than `x`.

    These rewrites change how results are rounded, so they need weights whose sums
    round anyway. Small integers, for example, are left as they are.
  }];
}

def DequantizeSums : PdOp_Pass<"pd-dequantize-sums"> {
  let summary = "Sum the products of quantised factors before scaling them";
  let description = [{
    Where both factors of a convolution or matrix product are whole numbers of steps,
    of at most 8 bits, the op takes those numbers, and its result is multiplied by both
    steps. The code generator can then use integer instructions.

    Unless the CPU sums products of bytes, a convolution whose window slides by one pixel
    is left alone, because Winograd's method saves more. Each `quantize_linear` and
    `dequantize_linear` that remains is decomposed.
  }];
  let options = [
    Option<"cpu", "cpu", "std::string", [{"host"}], "LLVM's name for the target CPU">
  ];
}

def WidenHalves : PdOp_Pass<"pd-widen-halves"> {
  let summary = "Compute the products of `f16` and `bf16` models in `f32`";
  let description = [{
    The operands of a convolution or matrix product in a 16-bit float are converted
    beforehand, and its constants once. If its weights are such that its sums round
    anyway, the ops that depend on it stay in `f32` too, and only what leaves them is
    rounded. All other arithmetic is rounded after each op.
  }];
}

def LiftTransposes : PdOp_Pass<"pd-lift-transposes"> {
  let summary = "Turn the transposes between tokens and images into changes of layout";
  let description = [{
    A list of tokens, `[N, H * W, C]`, is an NHWC image already. Models turn it into an
    NCHW one, and back, by a transpose of rank 3 and a reshape. This pass swaps the two, so
    that `--pd-auto-layout` sees the transpose and can remove it. Run `--pd-fold-shapes`
    afterwards.
  }];
}

def EnlargeLate : PdOp_Pass<"pd-enlarge-late"> {
  let summary = "Apply a 1x1 convolution before an image is enlarged";
  let description = [{
    Resizing treats all channels alike, so it commutes with a 1x1 convolution. Where such a
    convolution reads an enlarged image, or a concatenation that holds some, each of those
    is convolved while it is small. The enlarged results are then added up.

    The filter must be a constant of `f32` whose sums round anyway. A concatenation's
    constraints are lost, so run `--pd-assert-shapes` first.
  }];
}

def AutoLayout : PdOp_Pass<"pd-auto-layout"> {
  let summary = "Choose each op's layout, for the whole function at once";
  let description = [{
    Labels each op on rank-4 tensors as NCHW or NHWC, by a minimum cut. A tensor
    that is needed in both layouts costs its bytes, and an op in a layout that it
    does not prefer costs twice the bytes of its images. Among equally good
    labellings, the pass takes the one that changes the fewest ops.

    The function's signature keeps its layout. Its own transposes count like new
    ones, and all are folded, composed and shared. Dead ops are erased.
    [Layouts](../layouts.md) has the details.
  }];
  let options = [
    Option<"policy", "policy", "::mlir::pdop::LayoutPolicy",
           "::mlir::pdop::LayoutPolicy::Cpu",
           "Whose preferences apply: cpu or paddle",
           [{::llvm::cl::values(
             clEnumValN(::mlir::pdop::LayoutPolicy::Cpu, "cpu",
                        "Measured with this compiler's kernels"),
             clEnumValN(::mlir::pdop::LayoutPolicy::Paddle, "paddle",
                        "Paddle's table for GPUs"))}]>,
    Option<"remarks", "remarks", "bool", "false",
           "Say why each remaining transpose is needed">
  ];
}

def SimplifyDims
    : PdOp_Pass<"pd-simplify-dims", ["::mlir::cf::ControlFlowDialect"]> {
  let summary = "Take every broadcast and transpose to its least rank";
  let description = [{
    Drops the dimensions that are 1 everywhere, and merges neighbours that every
    operand of a broadcast treats alike, or that a transpose keeps together. The op
    then works between reshapes. A transpose that moves no data becomes a reshape.
    An `expand` is simplified against its result, and a binary op's `axis` becomes
    trailing extents of 1 first.

    A dynamic extent merges if it provably broadcasts or provably does not. Since
    a reshape checks less than the op did, the function's open constraints become
    `cf.assert`. The ops in a `pd_op.fused` keep their rank.

    `--pd-cpu-pipeline` does not need this pass: each lowering applies the same
    simplification where that costs no fusion.
  }];
  let options = [
    Option<"remarks", "remarks", "bool", "false",
           "Show each op's shapes before and after">
  ];
}

def Fuse : PdOp_Pass<"pd-fuse"> {
  let summary = "Group convolutions and matrix products with their epilogues";
  let description = [{
    Wraps each linear op in a `pd_op.fused`, with the longest chain of elementwise
    ops in which each is the only use of the one before and provably keeps its
    shape. An op that two chains reach goes to the later linear op. A linear op
    with no such chain stays as it is.

    The pass is for back ends that want their epilogues marked. PdOp's own conversions
    dissolve each `pd_op.fused`, and leave fusion to `--pd-fuse-kernels`.
  }];
}

#endif // PDOP_TRANSFORMS_PASSES_TD

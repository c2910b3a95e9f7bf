//===- Random.td - Random numbers --------------------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_RANDOM_TD
#define PDOP_DIALECT_PDOP_OPS_RANDOM_TD

include "PdOp/Dialect/PdOp/Base.td"

// An op draws anew each time that it runs. It counts as allocating its result, so
// that it is never merged, hoisted or folded, but is dropped if nothing reads it.
class PdOp_RandomOp<string mnemonic, string summaryText, code details, code example,
                    Trait kind = Composite>
    : PdOp_Op<mnemonic, [kind], TraitList<[]>> {
  let summary = summaryText;
  let description = details # [{

    ```mlir
    %0 = pd_op.}] # mnemonic # " " # example # [{
    ```
  }];
  let results = (outs Res<PdOp_NumberTensor, "", [MemAlloc]>:$out);
}

def PdOp_UniformOp : PdOp_RandomOp<"uniform", "Random numbers from `min` up to `max`",
    [{A `seed` other than 0 gives the same numbers in every run.}],
    [{%shape, %min, %max {dtype = f32}
        : (tensor<2xi64>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?xf32>}], Primitive> {
  let arguments = (ins PdOp_IndexTensor:$shape, PdOp_NumberTensor:$min,
    PdOp_NumberTensor:$max, TypeAttrOf<PdOp_Float>:$dtype, PdOp_Int<"0">:$seed);
}

def PdOp_GaussianOp : PdOp_RandomOp<"gaussian", "Normally distributed numbers",
    [{A `seed` other than 0 gives the same numbers in every run.}],
    [{%shape {std = 2.0, dtype = f32} : (tensor<2xi64>) -> tensor<?x?xf32>}]> {
  let arguments = (ins PdOp_IndexTensor:$shape, TypeAttrOf<PdOp_Float>:$dtype,
    PdOp_Real<"0.0">:$mean, PdOp_Real<"1.0">:$std, PdOp_Int<"0">:$seed);
}

def PdOp_RandintOp : PdOp_RandomOp<"randint", "Random integers from `low` up to `high`",
    [{The range has at most 2^53 integers.}],
    [{%shape {low = 0, high = 5, dtype = i64} : (tensor<1xi64>) -> tensor<?xi64>}]> {
  let arguments = (ins PdOp_IndexTensor:$shape, PdOp_IntAttr:$low, PdOp_IntAttr:$high,
    TypeAttrOf<AnyTypeOf<[I32, I64]>>:$dtype, PdOp_Int<"0">:$seed);
}

def PdOp_RandpermOp : PdOp_RandomOp<"randperm", "The first `n` integers in a random order",
    [{They start from 0.}], [{{n = 5, dtype = i64} : () -> tensor<5xi64>}]> {
  let arguments = (ins PdOp_IntAttr:$n, TypeAttrOf<PdOp_Number>:$dtype,
    PdOp_Int<"0">:$seed);
}

def PdOp_BernoulliOp : PdOp_RandomOp<"bernoulli", "Ones and zeros",
    [{`x` is the probability of a one.}], [{%x : (tensor<?xf32>) -> tensor<?xf32>}]> {
  let arguments = (ins PdOp_FloatTensor:$x);
}

def PdOp_ExponentialOp : PdOp_RandomOp<"exponential", "Exponentially distributed numbers",
    [{Their mean is `1 / lam`. Only the shape and type of `x` count.}],
    [{%x {lam = 2.0} : (tensor<?xf32>) -> tensor<?xf32>}]> {
  let arguments = (ins PdOp_FloatTensor:$x, PdOp_Real<"1.0">:$lam);
}

def PdOp_MultinomialOp : PdOp_RandomOp<"multinomial", "Draws indices along the last axis",
    [{`x` holds their weights. Without `replacement`, none is drawn twice.}],
    [{%x, %count : (tensor<?x9xf32>, tensor<1xi32>) -> tensor<?x?xi64>}]> {
  let arguments = (ins PdOp_FloatTensor:$x, PdOp_IndexTensor:$num_samples,
    PdOp_Bool<"false">:$replacement);
}

def PdOp_GumbelSoftmaxOp : PdOp_RandomOp<"gumbel_softmax",
    "The softmax of logits with Gumbel noise",
    [{With `hard`, the greatest element along `axis` becomes 1 and the others 0.}],
    [{%x {temperature = 0.5} : (tensor<?x9xf32>) -> tensor<?x9xf32>}]> {
  let arguments = (ins PdOp_FloatTensor:$x, PdOp_Real<"1.0">:$temperature,
    PdOp_Bool<"false">:$hard, PdOp_Int<"-1">:$axis);
}

#endif // PDOP_DIALECT_PDOP_OPS_RANDOM_TD

//===- Decoding.td - Tracing the best sequences back -------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_DECODING_TD
#define PDOP_DIALECT_PDOP_OPS_DECODING_TD

include "PdOp/Dialect/PdOp/Base.td"

def PdOp_ViterbiDecodeOp : PdOp_Op<"viterbi_decode", [Primitive, PdOp_Misdeclared]> {
  let summary = "The best sequence of tags under a conditional random field";
  let description = [{
    `potentials` is [sequences, steps, tags], and `transition_params` scores each move
    from a row's tag to a column's. With `include_bos_eos_tag`, its last row is added to
    the first step and the row before that to the last step. `path` is as long as the
    greatest of `lengths`, and padded with zeros.

    ```mlir
    %scores, %path = pd_op.viterbi_decode %potentials, %transitions, %lengths
        : (tensor<2x?x5xf32>, tensor<5x5xf32>, tensor<2xi64>) -> (tensor<2xf32>, tensor<2x?xi64>)
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$potentials, PdOp_FloatTensor:$transition_params,
    PdOp_IndexTensor:$lengths, PdOp_Bool<"true">:$include_bos_eos_tag);
  let results = (outs PdOp_NumberTensor:$scores, PdOp_NumberTensor:$path);
}

def PdOp_GatherTreeOp : PdOp_Op<"gather_tree", [Primitive]> {
  let summary = "The whole sequences that a beam search ends with";
  let description = [{
    Both operands are [steps, batch, beams]. `parents` names the beam of the step before
    that each token continues.

    ```mlir
    %0 = pd_op.gather_tree %ids, %parents
        : (tensor<?x2x4xi64>, tensor<?x2x4xi64>) -> tensor<?x2x4xi64>
    ```
  }];
  let arguments = (ins PdOp_IndexTensor:$ids, PdOp_IndexTensor:$parents);
  let results = (outs PdOp_IndexTensor:$out);
}

#endif // PDOP_DIALECT_PDOP_OPS_DECODING_TD

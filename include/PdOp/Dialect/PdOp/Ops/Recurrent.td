//===- Recurrent.td - Recurrent layers ---------------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_RECURRENT_TD
#define PDOP_DIALECT_PDOP_OPS_RECURRENT_TD

include "PdOp/Dialect/PdOp/Base.td"

def PdOp_RnnOp
    : PdOp_Op<"rnn", [AttrSizedOperandSegments, Composite, PdOp_DecomposedEarly]> {
  let summary = "A stack of LSTM, GRU or simple recurrent layers";
  let description = [{
    `x` is [time, batch, features]. Each state is [layers * directions, batch,
    `hidden_size`]; an LSTM has two, and the others one. `weight_list` has an input
    and a hidden matrix for each layer and direction, and then their biases in the
    same order. Past its `sequence_length`, a sequence keeps its state and gives
    zeros.

    Dropout between layers is refused unless `is_test`. `dropout_state_out` and
    `reserve` cannot be used.

    ```mlir
    %0:4 = pd_op.rnn %x, %h, %wi, %wh, %bi, %bh
        {mode = "GRU", input_size = 3, hidden_size = 2,
         operandSegmentSizes = array<i32: 1, 1, 4, 0, 0>}
        : (tensor<?x1x3xf32>, tensor<1x1x2xf32>, tensor<6x3xf32>, tensor<6x2xf32>,
           tensor<6xf32>, tensor<6xf32>)
        -> (tensor<?x1x2xf32>, tensor<f32>, tensor<1x1x2xf32>, tensor<f32>)
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$x, Variadic<PdOp_FloatTensor>:$pre_state,
    Variadic<PdOp_FloatTensor>:$weight_list,
    Optional<PdOp_IndexTensor>:$sequence_length,
    Optional<PdOp_Tensor>:$dropout_state_in, PdOp_Real<"0.0">:$dropout_prob,
    PdOp_Bool<"false">:$is_bidirec, PdOp_IntAttr:$input_size,
    PdOp_IntAttr:$hidden_size, PdOp_Int<"1">:$num_layers,
    PdOp_OneOfAttr<["LSTM", "GRU", "RNN_TANH", "RNN_RELU"]>:$mode,
    PdOp_Int<"0">:$seed, PdOp_Bool<"true">:$is_test);
  let results = (outs PdOp_FloatTensor:$out, PdOp_Tensor:$dropout_state_out,
    Variadic<PdOp_FloatTensor>:$state, PdOp_Tensor:$reserve);
}

#endif // PDOP_DIALECT_PDOP_OPS_RECURRENT_TD

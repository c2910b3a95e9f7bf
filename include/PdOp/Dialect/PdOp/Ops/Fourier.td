//===- Fourier.td - Discrete Fourier transforms ------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_FOURIER_TD
#define PDOP_DIALECT_PDOP_OPS_FOURIER_TD

include "PdOp/Dialect/PdOp/Base.td"

// Paddle's complex tensor is held as two tensors: its real and imaginary parts.

class PdOp_FourierOp<string mnemonic, Trait kind, dag inputs, dag attributes, code details>
    : PdOp_Op<mnemonic, [kind]> {
  let description = [{
    The exponent is negative if `forward`. The result is divided by the number of points
    if `normalization` names that direction, and by its root for `ortho`.
  }] # details;
  let arguments = !con(inputs, (ins PdOp_IntListAttr:$axes,
    DefaultValuedStrAttr<PdOp_OneOfAttr<["backward", "forward", "ortho"]>,
                         "backward">:$normalization,
    PdOp_Bool<"true">:$forward), attributes);
  let results = (outs PdOp_FloatTensor:$real_out, PdOp_FloatTensor:$imag_out);
}

defvar PdOp_ComplexParts = (ins PdOp_FloatTensor:$real, PdOp_FloatTensor:$imag);

def PdOp_FftC2cOp : PdOp_FourierOp<"fft_c2c", Primitive, PdOp_ComplexParts, (ins), [{
    ```mlir
    %0:2 = pd_op.fft_c2c %real, %imag {axes = [1]}
        : (tensor<?x8xf32>, tensor<?x8xf32>) -> (tensor<?x8xf32>, tensor<?x8xf32>)
    ```
  }]> {
  let summary = "The Fourier transform of complex numbers";
}

def PdOp_FftR2cOp : PdOp_FourierOp<"fft_r2c", Composite, (ins PdOp_FloatTensor:$x),
    (ins PdOp_Bool<"true">:$onesided), [{
    `onesided` leaves out the second half of the last of `axes`, which mirrors the first.

    ```mlir
    %0:2 = pd_op.fft_r2c %x {axes = [1]}
        : (tensor<?x8xf32>) -> (tensor<?x5xf32>, tensor<?x5xf32>)
    ```
  }]> {
  let summary = "The Fourier transform of real numbers";
}

def PdOp_FftC2rOp : PdOp_FourierOp<"fft_c2r", Composite, PdOp_ComplexParts,
    (ins PdOp_Int<"0">:$last_dim_size), [{
    The last of `axes` holds half of a spectrum. The whole has `last_dim_size` points, or
    an even number if that is 0.

    ```mlir
    %0 = pd_op.fft_c2r %real, %imag {axes = [1], forward = false}
        : (tensor<?x5xf32>, tensor<?x5xf32>) -> tensor<?x8xf32>
    ```
  }]> {
  let summary = "The Fourier transform that gives real numbers";
  let results = (outs PdOp_FloatTensor:$out);
}

#endif // PDOP_DIALECT_PDOP_OPS_FOURIER_TD

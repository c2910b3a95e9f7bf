module {
  func.func @model(%arg0: tensor<?x2xf32> {pd_op.dims = [#pd_op.dim<max = 4>, #pd_op.dim<>], pd_op.name = "x"}) -> tensor<?x2xf32> {
    %c4 = arith.constant 4 : index
    %c0 = arith.constant 0 : index
    %dim = tensor.dim %arg0, %c0 : tensor<?x2xf32>
    %0 = arith.cmpi sge, %c4, %dim : index
    %1 = shape.cstr_require %0, "input 'x' breaks a fact stated about dimension 0: 4 must be at least x[0]"
    %2 = pd_op.constant dense<[[5.000000e-01, -1.000000e+00]]> : tensor<1x2xf32>
    %3 = pd_op.constant dense<[[1.000000e+00, -2.000000e+00], [3.000000e+00, 4.000000e+00]]> : tensor<2x2xf32>
    %4 = pd_op.fused -> tensor<?x2xf32> {
      %5 = pd_op.matmul %arg0, %3 : (tensor<?x2xf32>, tensor<2x2xf32>) -> tensor<?x2xf32>
      %6 = pd_op.add %5, %2 : (tensor<?x2xf32>, tensor<1x2xf32>) -> tensor<?x2xf32>
      %7 = pd_op.relu %6 : (tensor<?x2xf32>) -> tensor<?x2xf32>
      pd_op.yield %7 : tensor<?x2xf32>
    }
    pd_op.bind_shape %4, [%dim] : tensor<?x2xf32>
    return %4 : tensor<?x2xf32>
  }
}

// RUN: pd-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{needs a stride for each dimension}}
%0 = rt.weight dense<[1, 2]> : tensor<2xi32> strides [1] -> memref<1x2xi32>

// -----

// expected-error @below {{can have strides only over whole bytes}}
%0 = rt.weight dense<[true, false]> : tensor<2xi1> strides [1] -> memref<2xi1>

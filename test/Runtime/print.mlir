// RUN: pd-opt %s --expand-strided-metadata --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --reconcile-unrealized-casts \
// RUN:   | %run | FileCheck %s --match-full-lines

func.func private @pdrtPrintF32(memref<*xf32>) attributes {llvm.emit_c_interface}
func.func private @pdrtPrintF16(memref<*xf16>) attributes {llvm.emit_c_interface}
func.func private @pdrtPrintBF16(memref<*xbf16>) attributes {llvm.emit_c_interface}
func.func private @pdrtPrintF64(memref<*xf64>) attributes {llvm.emit_c_interface}
func.func private @pdrtPrintI1(memref<*xi1>) attributes {llvm.emit_c_interface}
func.func private @pdrtPrintI8(memref<*xi8>) attributes {llvm.emit_c_interface}
func.func private @pdrtPrintU8(memref<*xi8>) attributes {llvm.emit_c_interface}
func.func private @pdrtPrintI16(memref<*xi16>) attributes {llvm.emit_c_interface}
func.func private @pdrtPrintI32(memref<*xi32>) attributes {llvm.emit_c_interface}
func.func private @pdrtPrintI64(memref<*xi64>) attributes {llvm.emit_c_interface}

memref.global constant @cube : memref<2x2x2xf32> = dense<[[[1.0, 2.5], [3.0, 4.0]], [[5.0, 6.0], [7.0, 1.0e-9]]]>
memref.global constant @scalar : memref<f32> = dense<0.25>
memref.global constant @f16 : memref<5xf16> = dense<[1.5, -65504.0, 5.96e-8, 0x7C00, 0xFE00]>
memref.global constant @bf16 : memref<2xbf16> = dense<[1.5, -256.0]>
memref.global constant @f64 : memref<2xf64> = dense<[0.123456789012, -0.0]>
memref.global constant @i1 : memref<2xi1> = dense<[1, 0]>
memref.global constant @i8 : memref<2xi8> = dense<[-1, 2]>
memref.global constant @u8 : memref<2xi8> = dense<[-1, 2]>
memref.global constant @i16 : memref<2xi16> = dense<[-300, 2]>
memref.global constant @i32 : memref<2xi32> = dense<[-70000, 2]>
memref.global constant @i64 : memref<2xi64> = dense<[-5000000000, 2]>

func.func @main() {
  // CHECK: tensor<2x2x2xf32>
  // CHECK-NEXT: 1 2.5
  // CHECK-NEXT: 3 4
  // CHECK-NEXT: 5 6
  // CHECK-NEXT: 7 1e-09
  %cube = memref.get_global @cube : memref<2x2x2xf32>
  %any_cube = memref.cast %cube : memref<2x2x2xf32> to memref<*xf32>
  call @pdrtPrintF32(%any_cube) : (memref<*xf32>) -> ()

  // CHECK-NEXT: tensor<2x2xf32>
  // CHECK-NEXT: 2.5 4
  // CHECK-NEXT: 6 1e-09
  %view = memref.subview %cube[0, 0, 1] [2, 2, 1] [1, 1, 1]
      : memref<2x2x2xf32> to memref<2x2xf32, strided<[4, 2], offset: 1>>
  %any_view = memref.cast %view : memref<2x2xf32, strided<[4, 2], offset: 1>> to memref<*xf32>
  call @pdrtPrintF32(%any_view) : (memref<*xf32>) -> ()

  // CHECK-NEXT: tensor<2x0xf32>
  %empty = memref.alloca() : memref<2x0xf32>
  %any_empty = memref.cast %empty : memref<2x0xf32> to memref<*xf32>
  call @pdrtPrintF32(%any_empty) : (memref<*xf32>) -> ()

  // CHECK-NEXT: tensor<f32>
  // CHECK-NEXT: 0.25
  %scalar = memref.get_global @scalar : memref<f32>
  %any_scalar = memref.cast %scalar : memref<f32> to memref<*xf32>
  call @pdrtPrintF32(%any_scalar) : (memref<*xf32>) -> ()

  // CHECK-NEXT: tensor<5xf16>
  // CHECK-NEXT: 1.5 -65504 5.96046e-08 inf nan
  %f16 = memref.get_global @f16 : memref<5xf16>
  %any_f16 = memref.cast %f16 : memref<5xf16> to memref<*xf16>
  call @pdrtPrintF16(%any_f16) : (memref<*xf16>) -> ()

  // CHECK-NEXT: tensor<2xbf16>
  // CHECK-NEXT: 1.5 -256
  %bf16 = memref.get_global @bf16 : memref<2xbf16>
  %any_bf16 = memref.cast %bf16 : memref<2xbf16> to memref<*xbf16>
  call @pdrtPrintBF16(%any_bf16) : (memref<*xbf16>) -> ()

  // CHECK-NEXT: tensor<2xf64>
  // CHECK-NEXT: 0.123456789012 -0
  %f64 = memref.get_global @f64 : memref<2xf64>
  %any_f64 = memref.cast %f64 : memref<2xf64> to memref<*xf64>
  call @pdrtPrintF64(%any_f64) : (memref<*xf64>) -> ()

  // CHECK-NEXT: tensor<2xi1>
  // CHECK-NEXT: true false
  %i1 = memref.get_global @i1 : memref<2xi1>
  %any_i1 = memref.cast %i1 : memref<2xi1> to memref<*xi1>
  call @pdrtPrintI1(%any_i1) : (memref<*xi1>) -> ()

  // CHECK-NEXT: tensor<2xi8>
  // CHECK-NEXT: -1 2
  %i8 = memref.get_global @i8 : memref<2xi8>
  %any_i8 = memref.cast %i8 : memref<2xi8> to memref<*xi8>
  call @pdrtPrintI8(%any_i8) : (memref<*xi8>) -> ()

  // CHECK-NEXT: tensor<2xui8>
  // CHECK-NEXT: 255 2
  %u8 = memref.get_global @u8 : memref<2xi8>
  %any_u8 = memref.cast %u8 : memref<2xi8> to memref<*xi8>
  call @pdrtPrintU8(%any_u8) : (memref<*xi8>) -> ()

  // CHECK-NEXT: tensor<2xi16>
  // CHECK-NEXT: -300 2
  %i16 = memref.get_global @i16 : memref<2xi16>
  %any_i16 = memref.cast %i16 : memref<2xi16> to memref<*xi16>
  call @pdrtPrintI16(%any_i16) : (memref<*xi16>) -> ()

  // CHECK-NEXT: tensor<2xi32>
  // CHECK-NEXT: -70000 2
  %i32 = memref.get_global @i32 : memref<2xi32>
  %any_i32 = memref.cast %i32 : memref<2xi32> to memref<*xi32>
  call @pdrtPrintI32(%any_i32) : (memref<*xi32>) -> ()

  // CHECK-NEXT: tensor<2xi64>
  // CHECK-NEXT: -5000000000 2
  %i64 = memref.get_global @i64 : memref<2xi64>
  %any_i64 = memref.cast %i64 : memref<2xi64> to memref<*xi64>
  call @pdrtPrintI64(%any_i64) : (memref<*xi64>) -> ()
  return
}

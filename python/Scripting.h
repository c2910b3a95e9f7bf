//===- Scripting.h - What the scripting bindings share ----------*- C++ -*-===//
//
// The package has checked that each op and value it passes is still alive.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_PYTHON_SCRIPTING_H
#define PDOP_PYTHON_SCRIPTING_H

#include "Interop.h"

#include "mlir/IR/Operation.h"

namespace mlir::pdop::python {

inline Operation *toOp(nb::handle op) {
  return unwrapPython(op, mlirPythonCapsuleToOperation);
}
inline Value toValue(nb::handle value) {
  return unwrapPython(value, mlirPythonCapsuleToValue);
}

/// Makes an object of the class `mlir.ir.<className>`, and consumes `capsule`.
inline nb::object fromCapsule(const char *className, PyObject *capsule) {
  nb::object owned = nb::steal(capsule);
  return nb::module_::import_(MAKE_MLIR_PYTHON_QUALNAME("ir"))
      .attr(className)
      .attr(MLIR_PYTHON_CAPI_FACTORY_ATTR)(owned);
}
inline nb::object toPython(Operation *op) {
  return fromCapsule("Operation", mlirPythonOperationToCapsule(wrap(op)));
}
inline nb::object toPython(Value value) {
  if (!value)
    return nb::none();
  return fromCapsule("Value", mlirPythonValueToCapsule(wrap(value)))
      .attr(MLIR_PYTHON_MAYBE_DOWNCAST_ATTR)();
}
inline nb::object toPython(Type type) {
  return fromCapsule("Type", mlirPythonTypeToCapsule(wrap(type)));
}

template <typename Range>
nb::list toPythonList(Range &&items) {
  nb::list list;
  for (auto item : items)
    list.append(toPython(item));
  return list;
}

/// Calls `action`, and raises its diagnostics as `pdop.Error` if it fails.
void runOrThrow(MLIRContext *context, function_ref<LogicalResult()> action);

/// MLIR's verifier, after a check that no operand is erased or foreign.
LogicalResult verifyScripted(Operation *op);

/// Whether `user` may have `value` as an operand.
bool isAvailableAt(Value value, Operation *user);

void defineChecks(nb::module_ &m);
void defineConstants(nb::module_ &m);
void defineOpQueries(nb::module_ &m);
void definePassRunner(nb::module_ &m);
void defineRewriting(nb::module_ &m);
void defineShapes(nb::module_ &m);

inline void defineScripting(nb::module_ &m) {
  for (auto define : {defineChecks, defineConstants, defineOpQueries,
                      definePassRunner, defineRewriting, defineShapes})
    define(m);
}

} // namespace mlir::pdop::python

#endif // PDOP_PYTHON_SCRIPTING_H

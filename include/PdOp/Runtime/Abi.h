//===- Abi.h - What compiled code calls -------------------------*- C++ -*-===//
//
// The functions of the runtime that `--convert-rt-to-llvm` emits calls to.
// Those that return a status give 0, or record a message in the call and give
// 1, upon which the compiled function returns at once. None throws.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_RUNTIME_ABI_H
#define PDOP_RUNTIME_ABI_H

#include <cstdint>

namespace pdrt {

/// The state of one run of a compiled function. It owns all of its memory.
class Call;

/// A compiled model.
using EntryPoint = void (*)(Call *call);

/// Runs tasks `begin` up to `end` of a generated kernel.
using Kernel = void (*)(const int64_t *operands, int64_t begin, int64_t end);

/// One thread's state while it runs bands.
class Band;

/// Runs a group of kernels for some rows of one image, or for whole images.
using BandFunction = void (*)(Band *band, const int64_t *operands,
                              int64_t firstImage, int64_t images,
                              int64_t firstRow, int64_t pastRow);

/// A library function behind `rt.invoke`. `constants` is static, so its address
/// identifies the call site. In `operands`, an index takes one slot and a
/// buffer, always dense, takes its address, its rank and then its extents.
using LibraryFunction = int32_t (*)(Call *call, const int64_t *constants,
                                    const int64_t *operands, const char *label);

} // namespace pdrt

extern "C" {

/// Describes input `index`: its address, then its extents.
const int64_t *pdrtInput(pdrt::Call *call, int64_t index);

/// The addresses of the model's weights, each aligned to 64 bytes.
const void *const *pdrtWeights(pdrt::Call *call);

/// Appends a dense result. The caller is handed `data` if it came from
/// `pdrtAllocate` and is no earlier result, and a copy otherwise.
int32_t pdrtOutput(pdrt::Call *call, void *data, int64_t elementBytes,
                   int64_t rank, const int64_t *extents);

/// Places `count` buffers in the call's arena and stores their addresses.
/// Buffer i is in use from step `lifetimes[2i]` to step `lifetimes[2i + 1]`,
/// both included. `lifetimes` is static. A negative size has overflowed.
int32_t pdrtPlanArena(pdrt::Call *call, int64_t count, const int64_t *lifetimes,
                      const int64_t *bytes, void **addresses);

/// Allocates a buffer outside the arena: a result, or one whose size depends on
/// data. A negative size has overflowed.
int32_t pdrtAllocate(pdrt::Call *call, int64_t bytes, void **address);

/// Gives a dense buffer other extents, and keeps the elements whose indices lie
/// within both. `slots` holds its address, its `rank` extents and then the new
/// ones. The address is replaced. Growth along the first axis takes linear time
/// in all.
int32_t pdrtResize(pdrt::Call *call, int64_t elementBytes, int64_t rank,
                   int64_t *slots);

/// A key that an op makes its random numbers from.
uint64_t pdrtDrawKey();

/// Library functions that bracket a loop. The end of an iteration frees the
/// arenas and buffers that were made since the loop was entered, except its
/// `constants[0]` operands.
int32_t pdrtEnterLoop(pdrt::Call *call, const int64_t *constants,
                      const int64_t *operands, const char *label);
int32_t pdrtEndIteration(pdrt::Call *call, const int64_t *constants,
                         const int64_t *operands, const char *label);
int32_t pdrtLeaveLoop(pdrt::Call *call, const int64_t *constants,
                      const int64_t *operands, const char *label);

/// Runs `tasks` tasks of a kernel, on several threads if `work`, an estimate of
/// its scalar operations, pays for them. `label` names it in profiles.
int32_t pdrtLaunch(pdrt::Call *call, pdrt::Kernel kernel,
                   const int64_t *operands, int64_t tasks, int64_t work,
                   const char *label);

/// Adds to the work that a profile gives for the next launch.
void pdrtCount(pdrt::Call *call, int64_t flops, int64_t bytes);

/// Runs `function` for bands that together cover the rows of all images. A band
/// of `rowsPerBand` fits in the cache. One that does not follow on from the
/// last takes as long as `rowsToStart` more rows would.
int32_t pdrtLaunchBands(pdrt::Call *call, pdrt::BandFunction function,
                        const int64_t *operands, int64_t images, int64_t rows,
                        int64_t rowsPerBand, int64_t rowsToStart);

/// Moves the band's next window to rows `first` up to `past`. Stores its
/// address and then the first row that no earlier band has left in it.
int32_t pdrtMoveWindow(pdrt::Band *band, int64_t first, int64_t past,
                       int64_t rowBytes, int64_t *results);

/// Like `pdrtLaunch`, for a kernel of a band.
void pdrtLaunchInBand(pdrt::Band *band, pdrt::Kernel kernel,
                      const int64_t *operands, int64_t tasks, int64_t work,
                      const char *label);

/// Records why the call fails.
void pdrtFail(pdrt::Call *call, const char *message);

/// Starts a call in a standalone module, which has no host to make one.
pdrt::Call *pdrtBeginStandalone();

/// Ends such a call, and leaves its results allocated. With no host to take an
/// error, a failed call prints its message and exits with status 1.
void pdrtEndStandalone(pdrt::Call *call);

} // extern "C"

#endif // PDOP_RUNTIME_ABI_H

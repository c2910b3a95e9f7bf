//===- pdop.h - The C API of libpdop ------------------------------*- C -*-===//
//
// Compiles Paddle models and runs them on the CPU. A library from `pd-compile`
// has the same functions, but `pdop_open` in place of those that compile or
// handle images.
//
// Any thread may call any function, and any number may run one model at once.
// A field of 0 or NULL selects the default, and so do options that are NULL.
// Nothing that a function is given needs to outlive the call. The structures
// may change between releases, so build against the header that came with the
// library.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_C_PDOP_H
#define PDOP_C_PDOP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming)

/// Such as "0.1.0".
const char *pdop_version(void);

//===----------------------------------------------------------------------===//
// Errors
//===----------------------------------------------------------------------===//

/// A function that can fail returns NULL, or else an error that the caller must
/// free. It then has no other result.
typedef struct pdop_error pdop_error;

/// Printable UTF-8, with a line for each fault. It lives as long as the error.
const char *pdop_error_text(const pdop_error *error);
void pdop_error_free(pdop_error *error);

//===----------------------------------------------------------------------===//
// Compiling
//===----------------------------------------------------------------------===//

/// A compiled model. It serves every input shape.
typedef struct pdop_model pdop_model;

/// What a model may use when it runs.
typedef struct {
  /// For each call, up to 1024. By default, $OMP_NUM_THREADS or else
  /// `pdop_usable_cpus()`.
  int threads;
  /// The working memory of all calls together, in bytes or such as "2G". By
  /// default, $PDOP_MEMORY_LIMIT or else most of what the machine has.
  const char *memory_limit;
  /// A call that takes more seconds fails. By default there is no limit.
  double time_limit;
} pdop_limits;

/// Facts about one dimension of an input, which each call checks.
typedef struct {
  /// Dimensions with the same name are equal.
  const char *name;
  int64_t min;
  bool has_max;
  int64_t max;
  int64_t multiple_of;
} pdop_dim;

typedef struct {
  const char *input;
  /// One for each dimension.
  const pdop_dim *dims;
  size_t rank;
} pdop_input_facts;

enum {
  PDOP_STAGE_READING,
  PDOP_STAGE_OPTIMIZING,
  PDOP_STAGE_EMITTING,
  PDOP_STAGE_STORING,
};

typedef struct {
  /// "auto", which is the default, "linalg" or "onednn".
  const char *backend;
  /// LLVM's name for the CPU to generate code for. The default is "host".
  const char *cpu;
  const pdop_input_facts *facts;
  size_t fact_count;
  /// Where compiled code is kept. By default, $PDOP_CACHE_DIR or ~/.cache/pdop.
  const char *cache_folder;
  bool no_cache;
  /// Disregards the extents that a Paddle program's inputs declare, so that the
  /// model takes whatever its ops allow.
  bool open_inputs;
  pdop_limits limits;
  /// Each PDOP_STAGE_* is stored here atomically as it begins.
  int *stage;
  /// "f32", which is the default, or "fast" to let large sums of products use
  /// 16-bit integers.
  const char *precision;
} pdop_options;

/// `path` is a folder that Paddle exported, its program, the stem of its
/// files, or a .mlir or .mlirbc file. `weights_path` is NULL for the file
/// beside the program.
pdop_error *pdop_compile(const char *path, const char *weights_path,
                         const pdop_options *options, pdop_model **model);

/// Takes the contents of a program and of its .pdiparams file. They may be
/// secret, so the model is cached only if a `cache_folder` is named.
pdop_error *pdop_compile_bytes(const void *program, size_t program_size,
                               const void *weights, size_t weights_size,
                               const pdop_options *options, pdop_model **model);

/// Takes a module of the pd_op dialect, as MLIR text or bytecode.
pdop_error *pdop_compile_mlir(const void *mlir, size_t size,
                              const pdop_options *options, pdop_model **model);

/// No call of the model may be running. Its outputs stay valid.
void pdop_model_free(pdop_model *model);

/// Stores the size of the model's image, and copies that to `image` if it fits
/// `capacity`. It holds the machine code and the weights.
pdop_error *pdop_model_write_image(const pdop_model *model, void *image,
                                   size_t capacity, size_t *size);

/// Takes an image from the same build of libpdop. It is code that will run, so
/// load only one that you trust.
pdop_error *pdop_load_image(const void *image, size_t size,
                            const pdop_limits *limits, pdop_model **model);

/// Only a library from `pd-compile` has this function, which gives the model in
/// it. It fails if the CPU lacks instructions that the model's code uses. Hand
/// a model, an error or an output only to the library that made it.
pdop_error *pdop_open(const pdop_limits *limits, pdop_model **model);

//===----------------------------------------------------------------------===//
// Describing a model
//===----------------------------------------------------------------------===//

typedef struct {
  /// Ends with a null character, which `name_size` does not count.
  const char *name;
  size_t name_size;
  /// NumPy's name for the elements, such as "float32", "int64" or "bool".
  const char *dtype;
  /// An extent that each call chooses is -1.
  const int64_t *shape;
  size_t rank;
} pdop_tensor_spec;

/// What it points to lives as long as the model.
typedef struct {
  const pdop_tensor_spec *inputs;
  size_t input_count;
  const pdop_tensor_spec *outputs;
  size_t output_count;
  /// The file of the program, or NULL if the model came from memory.
  const char *program_path;
  bool from_cache;
  int threads;
  int64_t memory_limit;
  /// The bytes that count against the limit now.
  int64_t working_memory;
} pdop_model_info;

pdop_model_info pdop_model_describe(const pdop_model *model);

//===----------------------------------------------------------------------===//
// Running
//===----------------------------------------------------------------------===//

/// Dense and row-major, and aligned like its elements.
typedef struct {
  const char *dtype;
  const int64_t *shape;
  size_t rank;
  /// An input's is never written.
  void *data;
  /// Keeps an output alive. An input's is ignored.
  void *owner;
} pdop_tensor;

/// One kernel of a profiled call.
typedef struct {
  /// The ops and the layer that it computes.
  const char *label;
  /// "generated", or oneDNN's name for its code.
  const char *implementation;
  /// In seconds since the call began.
  double start;
  double seconds;
  double flops;
  double bytes;
} pdop_kernel_time;

typedef struct {
  const pdop_kernel_time *kernels;
  size_t count;
  void *owner;
} pdop_profile;

typedef struct {
  /// A long call asks this ten times a second, on the thread that made it, and
  /// fails if the answer is true.
  bool (*should_stop)(void *context);
  void *context;
  /// Receives the time of each kernel, for `pdop_profile_free`.
  pdop_profile *profile;
} pdop_run_options;

/// Takes the model's inputs in order, and fills in all of its outputs, each for
/// `pdop_output_free`. After an error the model still works.
pdop_error *pdop_run(const pdop_model *model, const pdop_tensor *inputs,
                     size_t input_count, pdop_tensor *outputs,
                     size_t output_count, const pdop_run_options *options);

/// These leave the structure zeroed, and do nothing to one that is.
void pdop_output_free(pdop_tensor *output);
void pdop_profile_free(pdop_profile *profile);

/// Gives the system all that finished calls have left for later ones.
pdop_error *pdop_model_release_memory(const pdop_model *model);

/// Gives back only what recent calls have not kept needing. This is cheap
/// enough to follow every call.
pdop_error *pdop_model_trim_memory(const pdop_model *model);

//===----------------------------------------------------------------------===//
// The process
//===----------------------------------------------------------------------===//

/// The CPUs that the affinity mask and the container's quota allow.
int pdop_usable_cpus(void);

/// Makes the random ops of all models repeatable: the same calls, in the same
/// order, then draw the same numbers.
void pdop_seed(uint64_t seed);

/// Makes all calls and compilations fail from now on, and waits for those that
/// are running. Call it before `exit` if other threads may be inside libpdop.
void pdop_shut_down(void);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

#ifdef __cplusplus
} // extern "C"
#endif

#endif // PDOP_C_PDOP_H

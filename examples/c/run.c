// Runs the model in a library that pd-compile wrote.
//
// usage: run LIBRARY SHAPE <input.bin >output.bin
//
// Feeds raw float32 of a shape such as 1x3x48x320 to the model's one input, and
// writes the elements of its first output.

#include <pdop.h>

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { kMostAxes = 16 };

static void *library;

static void fail(const char *message) {
  fprintf(stderr, "error: %s\n", message);
  exit(1);
}

static void *findSymbol(const char *name) {
  void *symbol = dlsym(library, name);
  if (!symbol)
    fail(dlerror());
  return symbol;
}

/// The library's function of that name, with the type that pdop.h declares.
#define FIND(function) ((__typeof__(&(function)))findSymbol(#function))

static void exitOnError(pdop_error *error) {
  if (error)
    fail(FIND(pdop_error_text)(error));
}

/// Returns the rank.
static size_t parseShape(const char *text, int64_t shape[kMostAxes]) {
  for (size_t rank = 0; rank < kMostAxes && strspn(text, "0123456789");) {
    char *end = NULL;
    shape[rank++] = strtoll(text, &end, 10);
    if (*end == '\0')
      return rank;
    if (*end != 'x')
      break;
    text = end + 1;
  }
  fail("expected a shape such as 1x3x48x320");
  return 0;
}

static size_t countBytes(const pdop_tensor *tensor) {
  // A dtype's name ends in its bits, except for "bool".
  const char *bits = strpbrk(tensor->dtype, "123456789");
  size_t bytes = bits ? strtoul(bits, NULL, 10) / 8 : 1;
  for (size_t axis = 0; axis < tensor->rank; ++axis)
    if (__builtin_mul_overflow(bytes, tensor->shape[axis], &bytes))
      fail("the shape is too large");
  return bytes;
}

int main(int argc, char **argv) {
  if (argc != 3) {
    fprintf(stderr, "usage: %s LIBRARY SHAPE <input.bin >output.bin\n",
            argv[0]);
    return 2;
  }
  // Given a name without a slash, dlopen would search the system's folders.
  char path[FILENAME_MAX];
  snprintf(path, sizeof(path), "%s%s", strchr(argv[1], '/') ? "" : "./",
           argv[1]);
  library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  if (!library)
    fail(dlerror());
  pdop_model *model = NULL;
  exitOnError(FIND(pdop_open)(NULL, &model));

  int64_t shape[kMostAxes];
  pdop_tensor input = {.dtype = "float32", .shape = shape};
  input.rank = parseShape(argv[2], shape);
  size_t bytes = countBytes(&input);
  input.data = malloc(bytes);
  size_t count = FIND(pdop_model_describe)(model).output_count;
  pdop_tensor *outputs = calloc(count, sizeof(pdop_tensor));
  if (!input.data || !outputs)
    fail("out of memory");
  if (fread(input.data, 1, bytes, stdin) != bytes || getchar() != EOF)
    fail("the size of the input does not match the shape");

  exitOnError(FIND(pdop_run)(model, &input, 1, outputs, count, NULL));
  bytes = countBytes(&outputs[0]);
  if (fwrite(outputs[0].data, 1, bytes, stdout) != bytes || fflush(stdout) != 0)
    fail("cannot write the output");

  for (size_t index = 0; index < count; ++index)
    FIND(pdop_output_free)(&outputs[index]);
  FIND(pdop_model_free)(model);
  free(outputs);
  free(input.data);
  return 0;
}

// Reads digits with the bundled classifier, through the C API.
//
// usage: classify MODEL PICTURES.npy
//
// The pictures are float32, with the shape [N, 1, height, width].

#include <pdop.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { kMostPixels = 1 << 20, kDigits = 10 };

static void exitOnError(pdop_error *error) {
  if (!error)
    return;
  fprintf(stderr, "error: %s\n", pdop_error_text(error));
  pdop_error_free(error);
  exit(1);
}

/// A .npy file has 10 bytes, a line of text with the shape, and the elements.
static bool readPictures(const char *path, int64_t shape[4], float *pixels) {
  FILE *file = fopen(path, "rb");
  if (!file)
    return false;
  bool isRead =
      fseek(file, 10, SEEK_SET) == 0 &&
      fscanf(file,
             "{'descr': '<f4', 'fortran_order': False, 'shape': (%4" SCNd64
             ", 1, %4" SCNd64 ", %4" SCNd64 "%*[^\n]%*c",
             &shape[0], &shape[2], &shape[3]) == 3 &&
      (int64_t)fread(pixels, sizeof(float), kMostPixels, file) ==
          shape[0] * shape[2] * shape[3];
  fclose(file);
  return isRead;
}

int main(int argc, char **argv) {
  if (argc != 3) {
    fprintf(stderr, "usage: %s MODEL PICTURES.npy\n", argv[0]);
    return 2;
  }
  static float pixels[kMostPixels];
  int64_t shape[4] = {0, 1, 0, 0};
  if (!readPictures(argv[2], shape, pixels)) {
    fprintf(stderr, "error: cannot read pictures from %s\n", argv[2]);
    return 1;
  }

  pdop_model *model = NULL;
  pdop_options options = {.limits.threads = 2};
  exitOnError(pdop_compile(argv[1], NULL, &options, &model));

  pdop_tensor input = {
      .dtype = "float32", .shape = shape, .rank = 4, .data = pixels};
  pdop_tensor output;
  exitOnError(pdop_run(model, &input, 1, &output, 1, NULL));

  for (int64_t picture = 0; picture < output.shape[0]; ++picture) {
    const float *scores = (const float *)output.data + picture * kDigits;
    int best = 0;
    for (int digit = 1; digit < kDigits; ++digit)
      if (scores[digit] > scores[best])
        best = digit;
    printf("%d\n", best);
  }
  pdop_output_free(&output);
  pdop_model_free(model);
  return 0;
}

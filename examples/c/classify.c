// Reads digits with the bundled classifier, through the C API.
//
// usage: classify MODEL PICTURES.npy
//
// The pictures are float32, with the shape [N, 1, 28, 28].

#include <pdop.h>

#include <stdio.h>
#include <stdlib.h>

enum { kSide = 28, kMostPictures = 64, kDigits = 10 };

static void exitOnError(pdop_error *error) {
  if (!error)
    return;
  fprintf(stderr, "error: %s\n", pdop_error_text(error));
  pdop_error_free(error);
  exit(1);
}

/// Returns how many pictures it has read. A .npy file has a line of text before
/// its elements.
static size_t readPictures(const char *path, float *pixels) {
  FILE *file = fopen(path, "rb");
  if (!file) {
    perror(path);
    exit(1);
  }
  int byte = 0;
  while (byte != '\n' && byte != EOF)
    byte = fgetc(file);
  size_t count =
      fread(pixels, sizeof(float[kSide][kSide]), kMostPictures, file);
  fclose(file);
  return count;
}

int main(int argc, char **argv) {
  if (argc != 3) {
    fprintf(stderr, "usage: %s MODEL PICTURES.npy\n", argv[0]);
    return 2;
  }
  static float pixels[kMostPictures * kSide * kSide];
  int64_t shape[] = {(int64_t)readPictures(argv[2], pixels), 1, kSide, kSide};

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

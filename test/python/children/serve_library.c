// Runs the model of the library that it is linked with, for each list of inputs
// on standard input. harness/emulation.py is the other end.
//
// A number is an int64, and a block is its size and then its bytes. A tensor is
// three blocks: its dtype, its shape and its elements. A list starts with its
// length. An answer is a block with the error's text, and then if that is empty
// the list of outputs.

#include <pdop.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void receive(void *data, size_t size) {
  if (fread(data, 1, size, stdin) != size)
    exit(0);
}

static size_t receiveNumber(void) {
  size_t number = 0;
  receive(&number, sizeof(number));
  return number;
}

static void *receiveBlock(size_t *size) {
  *size = receiveNumber();
  void *data = calloc(*size + 1, 1);
  receive(data, *size);
  return data;
}

static void sendBlock(const void *data, size_t size) {
  fwrite(&size, sizeof(size), 1, stdout);
  fwrite(data, 1, size, stdout);
}

static void sendTensor(const pdop_tensor *tensor) {
  const char *bits = strpbrk(tensor->dtype, "123456789");
  size_t size = bits ? strtoul(bits, NULL, 10) / 8 : 1;
  for (size_t axis = 0; axis < tensor->rank; ++axis)
    size *= tensor->shape[axis];
  sendBlock(tensor->dtype, strlen(tensor->dtype));
  sendBlock(tensor->shape, tensor->rank * sizeof(int64_t));
  sendBlock(tensor->data, size);
}

int main(void) {
  pdop_model *model = NULL;
  pdop_error *refusal = pdop_open(NULL, &model);
  size_t outputCount = pdop_model_describe(model).output_count;
  pdop_tensor *outputs = calloc(outputCount, sizeof(pdop_tensor));
  while (true) {
    size_t count = receiveNumber(), size = 0;
    pdop_tensor *inputs = calloc(count, sizeof(pdop_tensor));
    for (pdop_tensor *input = inputs; input != inputs + count; ++input) {
      input->dtype = receiveBlock(&size);
      input->shape = receiveBlock(&size);
      input->rank = size / sizeof(int64_t);
      input->data = receiveBlock(&size);
    }
    pdop_error *error =
        refusal ? refusal
                : pdop_run(model, inputs, count, outputs, outputCount, NULL);
    sendBlock(pdop_error_text(error), strlen(pdop_error_text(error)));
    if (!error) {
      fwrite(&outputCount, sizeof(outputCount), 1, stdout);
      for (size_t index = 0; index < outputCount; ++index)
        sendTensor(&outputs[index]);
    }
    fflush(stdout);
  }
}

//===- CApiTest.cpp - The C API -------------------------------------------===//

#include "PdOp-c/pdop.h"

#include <array>
#include <gtest/gtest.h>
#include <string_view>
#include <utility>

static constexpr std::string_view kRelu = R"(
  func.func @model(%x: tensor<?xf32> {pd_op.name = "x"}) -> tensor<?xf32> {
    %0 = pd_op.relu %x : (tensor<?xf32>) -> tensor<?xf32>
    return %0 : tensor<?xf32>
  })";

static std::string takeText(pdop_error *error) {
  std::string text = pdop_error_text(error);
  pdop_error_free(error);
  return text;
}

namespace {

struct CApi : testing::Test {
  CApi() { options.no_cache = true; }
  ~CApi() override {
    pdop_output_free(&output);
    pdop_model_free(model);
  }

  std::string compile() {
    return takeText(
        pdop_compile_mlir(kRelu.data(), kRelu.size(), &options, &model));
  }
  std::string run() {
    return takeText(pdop_run(model, &input, 1, &output, 1, nullptr));
  }

  pdop_options options = {};
  pdop_model *model = nullptr;
  std::array<float, 2> values = {-1, 2};
  int64_t extent = 2;
  pdop_tensor input = {"float32", &extent, 1, values.data(), nullptr};
  pdop_tensor output = {};
};

} // namespace

TEST_F(CApi, DescribesAModel) {
  options.limits = {/*threads=*/3, /*memory_limit=*/"1.5k", /*time_limit=*/0};
  ASSERT_EQ(compile(), "");
  pdop_model_info info = pdop_model_describe(model);
  ASSERT_EQ(info.input_count, 1U);
  EXPECT_STREQ(info.inputs[0].name, "x");
  EXPECT_STREQ(info.outputs[0].dtype, "float32");
  EXPECT_EQ(info.outputs[0].shape[0], -1);
  EXPECT_EQ(info.program_path, nullptr);
  EXPECT_EQ(info.threads, 3);
  EXPECT_EQ(info.memory_limit, 1536);
}

TEST_F(CApi, AnOutputOutlivesItsModel) {
  ASSERT_EQ(compile(), "");
  ASSERT_EQ(run(), "");
  pdop_model_free(std::exchange(model, nullptr));
  EXPECT_STREQ(output.dtype, "float32");
  ASSERT_EQ(output.shape[0], 2);
  EXPECT_EQ(static_cast<float *>(output.data)[0], 0);
  EXPECT_EQ(static_cast<float *>(output.data)[1], 2);
}

TEST_F(CApi, RefusesWrongInputs) {
  EXPECT_EQ(run(), "model must not be NULL");
  ASSERT_EQ(compile(), "");
  EXPECT_EQ(takeText(pdop_run(model, &input, 1, &output, 2, nullptr)),
            "the number of outputs must be 1, not 2");
  extent = -2;
  EXPECT_NE(run().find("axis 0 is negative"), std::string::npos);
  input.data = static_cast<char *>(input.data) + 1;
  EXPECT_EQ(run(), "input 'x' is not aligned to 4 bytes");
  input.data = nullptr;
  EXPECT_EQ(run(), "input 'x' has no data");
  input.shape = nullptr;
  EXPECT_EQ(run(), "input 'x' has no shape");
  input.dtype = "int32";
  EXPECT_EQ(run(), "input 'x' must have dtype float32, not int32");
  EXPECT_EQ(output.owner, nullptr);
}

TEST_F(CApi, RefusesWrongOptions) {
  options.backend = "gpu";
  EXPECT_EQ(compile(),
            "backend must be one of auto, linalg, onednn, not 'gpu'");
  options.limits.time_limit = -1;
  EXPECT_EQ(compile(),
            "time_limit must be a positive number of seconds, not -1");
  options.limits.threads = -1;
  EXPECT_EQ(compile(), "threads must be an integer from 1 to 1024, not -1");
  EXPECT_EQ(takeText(pdop_compile(nullptr, nullptr, nullptr, &model)),
            "the model's path is empty");
  EXPECT_EQ(
      takeText(pdop_compile_bytes(nullptr, 0, nullptr, 0, nullptr, &model)),
      "buffer.json: the file is empty");
  EXPECT_EQ(model, nullptr);
}

TEST_F(CApi, ChecksStatedFacts) {
  pdop_dim dim = {"N", /*min=*/3, /*has_max=*/false, /*max=*/0,
                  /*multiple_of=*/0};
  pdop_input_facts facts = {"x", &dim, 1};
  options.facts = &facts;
  options.fact_count = 1;
  ASSERT_EQ(compile(), "");
  EXPECT_NE(run().find("at least 3"), std::string::npos);
}

TEST_F(CApi, NothingRunsAfterShuttingDown) {
  ASSERT_EQ(compile(), "");
  EXPECT_EXIT((pdop_shut_down(), std::fputs(run().c_str(), stderr), _exit(0)),
              testing::ExitedWithCode(0), "PdOp has been shut down");
}

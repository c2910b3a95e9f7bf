add_library(PdOpTools OBJECT MainFunction.cpp Npy.cpp Opt.cpp Translate.cpp)
target_precompile_headers(PdOpTools REUSE_FROM PdOpPrecompiled)
add_dependencies(PdOpTools PdOpGenerated)

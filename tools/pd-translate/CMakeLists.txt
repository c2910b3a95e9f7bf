add_pdop_tool(pd-translate MainFunction.cpp Npy.cpp pd-translate.cpp
  LINK PdOpImport)

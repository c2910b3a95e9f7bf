add_pdop_tool(pd-opt pd-opt.cpp LINK PdOpPipelines)

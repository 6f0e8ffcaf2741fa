yarnsim_layer(sim yarnsim_scheduler yarnsim_traces)
target_compile_options(yarnsim_sim PRIVATE $<$<CONFIG:Release>:${YARNSIM_INLINING}>)

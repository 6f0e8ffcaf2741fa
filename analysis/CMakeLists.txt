yarnsim_layer(analysis yarnsim_sim)

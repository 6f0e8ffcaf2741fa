yarnsim_layer(scenarios yarnsim_analysis static::pugixml static::yaml-cpp)

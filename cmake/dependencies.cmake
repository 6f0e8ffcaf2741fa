set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.74 REQUIRED COMPONENTS program_options)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

# Debian has {fmt} only as a shared library, so its compiled half is built from its headers.
add_library(yarnsim_fmt STATIC cmake/fmt_instances.cpp)

# Defines the target static::NAME for libNAME.a.
function(yarnsim_static_library name)
  find_library(${name}_ARCHIVE NAMES lib${name}.a REQUIRED)
  add_library(static::${name} STATIC IMPORTED GLOBAL)
  set_target_properties(static::${name} PROPERTIES IMPORTED_LOCATION ${${name}_ARCHIVE})
endfunction()

foreach(name pugixml yaml-cpp z zstd)
  yarnsim_static_library(${name})
endforeach()

if(NOT EMSCRIPTEN)
  file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS core/*.cpp)
  add_executable(core_tests ${test_sources})
  target_link_libraries(core_tests PRIVATE core Catch2::Catch2WithMain)
  precompile_headers(core_tests <catch2/catch_test_macros.hpp> <catch2/generators/catch_generators.hpp>)

  # libFuzzer needs clang, and the readers compiled again with coverage. tests/fuzz/run.ts runs it.
  file(GLOB_RECURSE reader_sources CONFIGURE_DEPENDS ../src/io/*.cpp ../src/graph/*.cpp ../src/text/*.cpp
       ../src/runtime/*.cpp)
  add_executable(reader_fuzz fuzz/reader_fuzz.cpp ${reader_sources})
  target_include_directories(reader_fuzz PRIVATE ../src)
  target_link_libraries(reader_fuzz PRIVATE header_libraries)
  # Tracing comparisons would halve the runs, and the seeds hold the keywords that it would find.
  target_compile_options(reader_fuzz PRIVATE -fsanitize=fuzzer -fno-sanitize-coverage=trace-cmp,stack-depth,indirect-calls)
  # Checks every index into a standard container, with or without the address sanitizer.
  target_compile_definitions(reader_fuzz PRIVATE _GLIBCXX_ASSERTIONS)
  precompile_headers(reader_fuzz)
  target_link_options(reader_fuzz PRIVATE -fsanitize=fuzzer)
  # Otherwise clang-tidy would check each reader twice.
  set_target_properties(reader_fuzz PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()

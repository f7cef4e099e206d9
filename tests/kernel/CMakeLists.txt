add_executable(kernel_test main.cpp)
target_link_libraries(kernel_test PRIVATE core)
target_link_options(kernel_test PRIVATE -sEXIT_RUNTIME -sENVIRONMENT=node -Wno-version-check)
set_target_properties(kernel_test PROPERTIES SUFFIX .cjs)

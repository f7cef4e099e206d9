file(GLOB glue_sources CONFIGURE_DEPENDS embind/*.cpp)
add_executable(engine ${glue_sources})
target_link_libraries(engine PRIVATE core embind)
# The glue runs once a call, so its size matters and its speed does not.
target_compile_options(engine PRIVATE -Oz)
precompile_headers(engine <emscripten/bind.h>)
# It defines malloc and its kin, which the compiler must not turn back into calls to themselves.
set_source_files_properties(embind/allocation.cpp PROPERTIES COMPILE_OPTIONS "-fno-builtin;-fno-lto"
                            SKIP_PRECOMPILE_HEADERS ON)
set(thread_start ${CMAKE_CURRENT_SOURCE_DIR}/embind/thread_start.js)
set(cores ${CMAKE_CURRENT_SOURCE_DIR}/embind/cores.js)
set_target_properties(engine PROPERTIES LINK_DEPENDS "${thread_start};${cores}")
target_link_options(engine PRIVATE
  --post-js=${thread_start} --js-library=${cores}
  # A classic script has no imports for a bundler to trip over, and serves browsers and Node alike.
  -sMODULARIZE -sEXPORT_NAME=createEngine -sENVIRONMENT=worker,node
  # The worker supplies the compiled module and a memory that the device can reserve.
  -sINCOMING_MODULE_JS_API=instantiateWasm,wasmMemory
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=16MB -sMAXIMUM_MEMORY=4GB
  # Growth slows JavaScript's heap access only, and no hot loop is in JavaScript.
  -Wno-pthreads-mem-growth
  # The worker fills the thread pool before each call, with as many threads as the call uses.
  -sEXPORTED_RUNTIME_METHODS=PThread
  # No eval, for pages with a Content Security Policy.
  -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
  # Eigen puts temporaries of up to 128 KB on the stack.
  -sSTACK_SIZE=1MB
  -sFILESYSTEM=0
  # The step below needs the names of the functions, and then drops them.
  --profiling-funcs
  # Browsers optimise a whole function once any loop of it is hot, so cold code must stay out of hot code.
  -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=100
  # conda-forge's Binaryen is a few releases behind the one that Emscripten names.
  -Wno-version-check)

# Functions of like names have like code, which gzip finds if they lie together. That saves 2% of the download.
find_program(wasm_opt wasm-opt REQUIRED HINTS $ENV{EM_BINARYEN_ROOT}/bin ${EMSCRIPTEN_ROOT_PATH}/../bin
             NO_CMAKE_FIND_ROOT_PATH)
add_custom_command(TARGET engine POST_BUILD COMMAND ${wasm_opt} engine.wasm -o engine.wasm
                   --enable-threads --enable-simd --enable-bulk-memory --enable-exception-handling
                   --enable-nontrapping-float-to-int --reorder-functions-by-name $<IF:$<BOOL:${FUNCTION_NAMES}>,-g,--strip-debug>)

#pragma once

#include <cstddef>

// The heap's growth, made safe for threads.
//
// Each thread has its own instance of the WebAssembly module, which keeps its own record of the memory's
// size. Safari 26.2 updates that record only in the thread that grew the memory (WebKit bug 303387), and
// Chromium updates it a little later. A copy or a fill beyond the recorded size traps, even in a thread that
// was idle during the growth. The one thing that updates a record everywhere is for its own thread to grow
// the memory. So a thread that is behind adds a page, which the heap does not use.
namespace n2v::heap {

#ifdef __wasm__

// Sets the size that the host lets the memory reach. Call it before any thread starts.
void set_most_pages(std::size_t pages);

// The bytes that the allocator may use.
std::size_t size();

// Makes `size()` at least `bytes`, or returns false. One thread may call it at a time.
bool grow_to(std::size_t bytes);

// Lets this thread use all of the heap. A thread must call it wherever it may come by memory that another
// has added: when it starts, after it allocates, when it takes an item of a loop, and when its loop ends.
void catch_up();

#else

inline void catch_up() {}

#endif

}  // namespace n2v::heap

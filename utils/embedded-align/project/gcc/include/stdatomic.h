/* Hosted, Clang's <stdatomic.h> defers to the next one, and Clang rejects what
   GCC's does with _Atomic objects. The C library's types are loaded first. */
#include <stddef.h>
#include <stdint.h>
#pragma push_macro("__STDC_HOSTED__")
#undef __STDC_HOSTED__
#define __STDC_HOSTED__ 0
#include_next <stdatomic.h>
#pragma pop_macro("__STDC_HOSTED__")

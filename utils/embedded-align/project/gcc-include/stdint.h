/* Without a C library, Clang's <stdint.h> picks its own int_fastN_t types. */
#if !__STDC_HOSTED__ && __has_include(<stdint-gcc.h>)
#include <stdint-gcc.h>
#else
#include_next <stdint.h>
#endif

/* Without a C library, Clang's <stdint.h> picks its own int_fastN_t types. */
#if !__STDC_HOSTED__ && defined(__GCC_STDINT_HEADER)
#include __GCC_STDINT_HEADER
#else
#include_next <stdint.h>
#endif

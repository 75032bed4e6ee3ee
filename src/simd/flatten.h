/* For modules with MJ_TUNED functions. Clang's `flatten` inlines only the calls that a function makes
   itself, which would leave the loops below those compiled without AVX2, and calling each step. */
#ifdef __clang__
#undef CYTHON_INLINE
#define CYTHON_INLINE inline __attribute__((always_inline, unused))
#endif

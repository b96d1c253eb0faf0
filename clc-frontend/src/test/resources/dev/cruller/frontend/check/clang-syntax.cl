struct [[gnu::packed]] tight { char c; int i; };
struct [[packed]] loose { char c; int i; }; // warning: unknown attribute 'packed'
struct spaced { char c; int i [[__gnu__::__aligned__(16), maybe_unused]]; };
typedef float four [[gnu::vector_size(16)]];
typedef unsigned small __attribute__((mode(QI)));
_Static_assert(sizeof(struct tight) == 5 && sizeof(struct loose) == 8 && sizeof(struct spaced) == 32, "");
_Static_assert(sizeof(four) == 16 && (small) -1 == 255, "");
_Static_assert(__has_c_attribute(fallthrough) == 201910 && __has_c_attribute(gnu::packed), "");
_Static_assert(!__has_c_attribute(packed) && !__has_c_attribute(clang::packed), "");
typedef float wrong __attribute__((mode(SI))); // error: cannot have the mode 'SI'

[[clang::overloadable]] int twice(int x) { return 2 * x; }
[[clang::overloadable]] [[nodiscard("why")]] float twice([[maybe_unused]] float x) { return 2 * x; }
[[]] [[, vendor::hint(any { tokens } at all),]] int hinted(int *_Nonnull p); // warning: 'vendor::hint'
[[reqd_work_group_size(1, 1, 1)]] kernel void k(__attribute__((opencl_global)) int *p) { // warning: unknown attribute
    global int *same = p;
    switch (*p) {
    case 1: p++; [[fallthrough]];
    case 2: if (*p) [[clang::likely]] { p++; }
    }
    [[maybe_unused]] first: ;
    second: __attribute__((unused));
}

enum narrow : uchar { LOW, HIGH [[deprecated]] = 255 };
enum __attribute__((unused)) wide : unsigned long { HUGE = -1 };
enum : const short { LESS = -2, NEXT };
enum later : long;
_Static_assert(sizeof(enum narrow) == 1 && sizeof(LOW) == 1 && sizeof(enum later) == 8, "");
_Static_assert(HUGE > 0 && NEXT == -1 && sizeof(NEXT) == 2, "");
_Static_assert(_Generic((enum narrow) 0, enum narrow : (int) 1, default : 2) == 1, "");
enum later : long { LATE };
enum : uchar { TOO_BIG = 256 }; // error: does not fit in 'uchar'
enum : uchar { LAST = 255, BEYOND }; // error: 'BEYOND' does not fit
enum : int { TOP = 0x80000000 }; // error: does not fit in 'int'
enum : bool { NO, YES, MAYBE }; // error: 'MAYBE' does not fit
enum : float { FRACTION }; // error: must be an integer
enum other : uchar;
enum other : int { OTHER }; // error: was declared with the type 'uchar'
enum other { PLAIN }; // error: was declared with the type 'uchar'

union number { int i; float f; };

void casts(char c, int i) {
    (union number) c; // error: no member of that type
    ((union number) i).i = 1; // error: not assignable
    { __label__ inner; inner: ; }
    goto inner; // error: undeclared label 'inner'
}

_Static_assert(__builtin_align_up(13, 8) == 16 && __builtin_align_down(-3, 4) == -4, "");
_Static_assert(__builtin_is_aligned(32, 16) && !__builtin_is_aligned(8, 16) && __builtin_LINE() == __LINE__, "");

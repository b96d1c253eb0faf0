// options: -cl-std=CL3.0
_Static_assert(__ATOMIC_RELAXED == memory_order_relaxed && __ATOMIC_ACQ_REL == memory_order_acq_rel, "");
_Static_assert(__OPENCL_MEMORY_SCOPE_SUB_GROUP == memory_scope_sub_group && __GCC_ATOMIC_INT_LOCK_FREE == 2, "");
_Static_assert(__atomic_always_lock_free(8, 0) && !__atomic_is_lock_free(16, 0) && !__c11_atomic_is_lock_free(3), "");
_Static_assert(__has_builtin(__atomic_nand_fetch) && __has_builtin(__sync_and_and_fetch_8), "");
_Static_assert(!__has_builtin(__atomic_fetch) && !__has_builtin(__opencl_atomic_fetch_nand), "");

typedef struct { int x, y, z; } triple;

void misuse(global int *p, global atomic_int *a, constant int *fixed, float *f, float4 *wide, triple *odd, int i) {
    __atomic_load_n(fixed, __ATOMIC_RELAXED);
    __atomic_store_n(fixed, 1, __ATOMIC_RELAXED); // error: writable
    __atomic_load(p, fixed, __ATOMIC_RELAXED); // error: writable
    __atomic_load(p, f, __ATOMIC_RELAXED); // warning: incompatible pointer types
    __atomic_load_n(i, __ATOMIC_RELAXED); // error: needs a pointer
    __atomic_load_n((void *) p, __ATOMIC_RELAXED); // error: incomplete type
    __atomic_load_n(p); // error: too few arguments
    __atomic_load_n(a, __ATOMIC_RELAXED); // error: a plain type
    __c11_atomic_load(p, __ATOMIC_RELAXED); // error: an atomic type
    __opencl_atomic_load(a, __ATOMIC_RELAXED); // error: too few arguments
    __atomic_fetch_or(f, 1, __ATOMIC_RELAXED); // error: an integer or a pointer
    __atomic_load_n(wide, __ATOMIC_RELAXED); // error: a number or a pointer
    __atomic_load(wide, wide, __ATOMIC_RELAXED); // error: 1, 2, 4 or 8 bytes
    __atomic_store(odd, odd, __ATOMIC_RELAXED); // error: 1, 2, 4 or 8 bytes
    __atomic_store_n(p, *odd, __ATOMIC_RELAXED); // error: cannot convert
    __atomic_load_n(p, __ATOMIC_RELEASE); // warning: memory order
    __atomic_store_n(p, 1, __ATOMIC_ACQUIRE); // warning: memory order
    __atomic_fetch_add(p, 1, 6); // warning: memory order
    __atomic_compare_exchange_n(p, &i, 1, false, __ATOMIC_SEQ_CST, __ATOMIC_ACQ_REL); // warning: in argument 6
    __word_load(p, 0, 0); // error: undeclared function
}

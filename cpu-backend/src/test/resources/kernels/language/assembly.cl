// Inline assembly is accepted if it has no code, or if no kernel reaches it.

static inline uint lane_id(void) {
    uint lane;
    asm volatile("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane;
}

uint only_for_another_device(uint a) {
    __asm__("v_add_u32 %[sum], %1, %2" : [sum] "=v"(a) : "v"(a), "v"(lane_id()) : "vcc", "memory");
    return a;
}

// test: without_code
// arg: int[4]
// expect out: 5 7 1 3
kernel void without_code(global int *out) {
    int kept = 5, copy = 0, count = 0, asm = 3;
    __asm__ volatile("" ::: "memory");
    asm("\n\t" " " : "+r"(kept));
    __asm("" : "=r"(copy) : "0"(kept + 2), "r"(count++));
    vstore4((int4) (kept, copy, count, asm), 0, out);
}

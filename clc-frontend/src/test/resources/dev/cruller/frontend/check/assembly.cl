void unused(void) { __asm__ volatile("nop"); }
void calledByUnused(void) { asm("nop"); }
void alsoUnused(void) { calledByUnused(); }

static void reached(void) { asm volatile("nop"); } // error: inline assembly is not supported
void between(void) { reached(); }
kernel void indirect(void) { between(); }

kernel void direct(void) { __asm__("" "nop"); } // error: inline assembly is not supported
kernel void blank(void) { __asm__("" : "+r"(missing)); } // error: 'missing'

// What the compiler turns Clang's atomic functions into. Each ends with an order and a scope, as the IR numbers them.

void __word_fence(cl_mem_fence_flags flags, int order, int scope) = FENCE;

// From the numbers of the __MEMORY_SCOPE_ macros.
int __word_scope(int scope) {
    return scope == __MEMORY_SCOPE_DEVICE ? memory_scope_device
         : scope == __MEMORY_SCOPE_WRKGRP ? memory_scope_work_group
         : scope == __MEMORY_SCOPE_WVFRNT ? memory_scope_sub_group
         : scope == __MEMORY_SCOPE_SINGLE ? memory_scope_work_item
         : memory_scope_all_devices;
}

@for T in integers
@for A in readable
$T __word_load(const volatile $A $T *p, int order, int scope) = ATOMIC LOAD;

@for T in integers
@for A in writable
void __word_store(volatile $A $T *p, $T value, int order, int scope) = ATOMIC STORE;

@for NAME,KIND in exchange,EXCHANGE fetch_add,ADD fetch_and,AND fetch_or,OR fetch_xor,XOR
@for T in integers
@for A in writable
$T __word_$NAME(volatile $A $T *p, $T value, int order, int scope) = ATOMIC $KIND;

@for NAME,KIND in min,MIN max,MAX
@for T in integers
@for A in writable
$T __word_fetch_$NAME(volatile $A $T *p, $T value, int order, int scope) = ATOMIC ${KIND}_$T.sign;

@for T in integers
@for A in writable
$T __word_swap_if(volatile $A $T *p, $T expected, $T value, int order, int scope) = ATOMIC COMPARE_EXCHANGE;

@for T in integers
@for A in writable
bool __word_swaps_if(volatile $A $T *p, $T expected, $T value, int order, int scope) {
    return __word_swap_if(p, expected, value, order, scope) == expected;
}

// One operation must serve both outcomes. The expected value may be a struct with less alignment than its size.
@for T in integers
@for A in writable
@for B in writable
bool __word_compare_exchange(volatile $A $T *p, $B $T *expected, $T value, int success, int failure, int scope) {
    typedef $T __attribute__((aligned(1))) loose;
    int order = success == __ATOMIC_RELEASE && failure != __ATOMIC_RELAXED && failure < __ATOMIC_RELEASE
            ? __ATOMIC_ACQ_REL
            : success > failure ? success : failure;
    $T wanted = *($B loose *) expected;
    $T found = __word_swap_if(p, wanted, value, order, scope);
    if (found != wanted) {
        *($B loose *) expected = found;
    }
    return found == wanted;
}

@for T in integers
@for A in writable
$T __word_fetch_sub(volatile $A $T *p, $T value, int order, int scope) {
    return __word_fetch_add(p, ($T) -($T.unsigned) value, order, scope);
}

@for T in integers
@for A in writable
$T __word_fetch_nand(volatile $A $T *p, $T value, int order, int scope) {
    $T expected, found = 0;
    do {
        expected = found;
        found = __word_swap_if(p, expected, ($T) ~(expected & value), order, scope);
    } while (found != expected);
    return found;
}

@for NAME,RESULT in add,"old + value" sub,"old - value" min,"fmin(old, value)" max,"fmax(old, value)"
@for T in floats
@for A in writable
$T __word_fetch_$NAME(volatile $A $T *p, $T value, int order, int scope) {
    $T.signed expected, found = 0;
    $T old;
    do {
        expected = found;
        old = as_$T(expected);
        found = __word_swap_if((volatile $A $T.signed *) p, expected, as_$T.signed($RESULT), order, scope);
    } while (found != expected);
    return old;
}

// Sums wrap, also for signed integers.
@list results add,"bits + value" sub,"bits - value" and,"old & value" or,"old | value" xor,"old ^ value"
@list results nand,"~(old & value)" min,"min(old, value)" max,"max(old, value)"

@for NAME,RESULT in results
@for T in integers
@for A in writable
$T __word_${NAME}_fetch(volatile $A $T *p, $T value, int order, int scope) {
    $T old = __word_fetch_$NAME(p, value, order, scope);
    $T.unsigned bits = old;
    return $RESULT;
}

@for NAME,RESULT in add,"old + value" sub,"old - value" min,"fmin(old, value)" max,"fmax(old, value)"
@for T in floats
@for A in writable
$T __word_${NAME}_fetch(volatile $A $T *p, $T value, int order, int scope) {
    $T old = __word_fetch_$NAME(p, value, order, scope);
    return $RESULT;
}

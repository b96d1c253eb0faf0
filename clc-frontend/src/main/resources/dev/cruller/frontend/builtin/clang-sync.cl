// The __sync_ functions of Clang and GCC, which are sequentially consistent across the device.

@list whole int uint long ulong
@list spaces global local generic
@list single fetch_and_add,ADD fetch_and_and,AND fetch_and_or,OR fetch_and_xor,XOR
@list single swap,EXCHANGE lock_test_and_set,EXCHANGE

void __sync_synchronize(void) {
    mem_fence(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
}

@for NAME,KIND in single
@for T in whole
@for A in spaces
$T __sync_$NAME(volatile $A $T *p, $T value) = ATOMIC $KIND;

@for NAME,KIND,T in min,MIN_S,int max,MAX_S,int umin,MIN_U,uint umax,MAX_U,uint
@for A in spaces
$T __sync_fetch_and_$NAME(volatile $A $T *p, $T value) = ATOMIC $KIND;

@for T in whole
@for A in spaces
$T __sync_val_compare_and_swap(volatile $A $T *p, $T expected, $T value) = ATOMIC COMPARE_EXCHANGE;

@for T in whole
@for A in spaces
bool __sync_bool_compare_and_swap(volatile $A $T *p, $T expected, $T value) {
    return __sync_val_compare_and_swap(p, expected, value) == expected;
}

@for T in whole
@for A in spaces
void __sync_lock_release(volatile $A $T *p) = ATOMIC STORE 0;

@for T in whole
@for A in spaces
$T __sync_fetch_and_sub(volatile $A $T *p, $T value) {
    return __sync_fetch_and_add(p, -value);
}

@for T in whole
@for A in spaces
$T __sync_fetch_and_nand(volatile $A $T *p, $T value) {
    $T expected, found = 0;
    do {
        expected = found;
        found = __sync_val_compare_and_swap(p, expected, ~(expected & value));
    } while (found != expected);
    return found;
}

@for NAME,OP,NOT in add,+,_ sub,-,_ and,&,_ or,|,_ xor,^,_ nand,&,~
@for T in whole
@for A in spaces
$T __sync_${NAME}_and_fetch(volatile $A $T *p, $T value) {
    return $NOT(__sync_fetch_and_$NAME(p, value) $OP value);
}

// The C11-style atomic functions. All are sequentially consistent across the device, which satisfies any order and
// scope that a program asks for.

@list forms _,_ _explicit,", memory_order order" _explicit,", memory_order order, memory_scope scope"
@list comparing _,_ _explicit,", memory_order success, memory_order failure"
@list comparing _explicit,", memory_order success, memory_order failure, memory_scope scope"
@list spaces global local generic
@list whole int uint long ulong

@since 200
void atomic_work_item_fence(cl_mem_fence_flags flags, memory_order order, memory_scope scope) = FENCE;

@for T in whole float double
@for A in spaces
@since 200
void atomic_init(volatile $A atomic_$T *object, $T value) {
    *($A $T *) object = value;
}

@for FORM,ORDER in forms
@for T in whole
@for A in spaces
@since 200
$T atomic_load$FORM(volatile $A atomic_$T *object$ORDER) = ATOMIC LOAD;

@for FORM,ORDER in forms
@for T in float double
@for A in spaces
@since 200
$T atomic_load$FORM(volatile $A atomic_$T *object$ORDER) {
    return as_$T(atomic_load((volatile $A atomic_$T.signed *) object));
}

@for FORM,ORDER in forms
@for T in whole
@for A in spaces
@since 200
void atomic_store$FORM(volatile $A atomic_$T *object, $T value$ORDER) = ATOMIC STORE;

@for FORM,ORDER in forms
@for T in float double
@for A in spaces
@since 200
void atomic_store$FORM(volatile $A atomic_$T *object, $T value$ORDER) {
    atomic_store((volatile $A atomic_$T.signed *) object, as_$T.signed(value));
}

@for NAME,KIND in exchange,EXCHANGE fetch_add,ADD fetch_and,AND fetch_or,OR fetch_xor,XOR
@for FORM,ORDER in forms
@for T in whole
@for A in spaces
@since 200
$T atomic_$NAME$FORM(volatile $A atomic_$T *object, $T value$ORDER) = ATOMIC $KIND;

@for FORM,ORDER in forms
@for T in float double
@for A in spaces
@since 200
$T atomic_exchange$FORM(volatile $A atomic_$T *object, $T value$ORDER) {
    return as_$T(atomic_exchange((volatile $A atomic_$T.signed *) object, as_$T.signed(value)));
}

@for FORM,ORDER in forms
@for T in whole
@for A in spaces
@since 200
$T atomic_fetch_sub$FORM(volatile $A atomic_$T *object, $T value$ORDER) {
    return atomic_fetch_add(object, -value);
}

@for NAME,KIND in min,MIN max,MAX
@for FORM,ORDER in forms
@for T in whole
@for A in spaces
@since 200
$T atomic_fetch_$NAME$FORM(volatile $A atomic_$T *object, $T value$ORDER) = ATOMIC ${KIND}_$T.sign;

@for T in int long
@for A in spaces
$T __compare_exchange(volatile $A $T *object, $T expected, $T value) = ATOMIC COMPARE_EXCHANGE;

// Floats compare by their bits. The weak form never fails without cause.
@for STRENGTH in strong weak
@for FORM,ORDER in comparing
@for T in whole float double
@for A,B in global,global global,local global,private local,global local,local local,private generic,generic
@since 200
bool atomic_compare_exchange_$STRENGTH$FORM(volatile $A atomic_$T *object, $B $T *expected, $T value$ORDER) {
    $T.signed wanted = as_$T.signed(*expected);
    $T.signed found = __compare_exchange((volatile $A $T.signed *) object, wanted, as_$T.signed(value));
    if (found != wanted) {
        *expected = as_$T(found);
    }
    return found == wanted;
}

@for FORM,ORDER in forms
@for A in spaces
@since 200
bool atomic_flag_test_and_set$FORM(volatile $A atomic_flag *object$ORDER) {
    return atomic_exchange(object, 1) != 0;
}

@for FORM,ORDER in forms
@for A in spaces
@since 200
void atomic_flag_clear$FORM(volatile $A atomic_flag *object$ORDER) = ATOMIC STORE 0;

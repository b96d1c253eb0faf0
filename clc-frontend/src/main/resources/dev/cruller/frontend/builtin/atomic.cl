// The C11-style atomic functions. Each form is a suffix, its last parameters, and the arguments that pass them on.

@list forms _,_,_ _explicit,", memory_order order",", order"
@list forms _explicit,", memory_order order, memory_scope scope",", order, scope"
@list comparing _,_,_ _explicit,", memory_order success, memory_order failure",", success"
@list comparing _explicit,", memory_order success, memory_order failure, memory_scope scope",", success, scope"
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

@for FORM,ORDER,PASSED in forms
@for T in whole
@for A in spaces
@since 200
$T atomic_load$FORM(volatile $A atomic_$T *object$ORDER) = ATOMIC LOAD;

@for FORM,ORDER,PASSED in forms
@for T in float double
@for A in spaces
@since 200
$T atomic_load$FORM(volatile $A atomic_$T *object$ORDER) {
    return as_$T(atomic_load$FORM((volatile $A atomic_$T.signed *) object$PASSED));
}

@for FORM,ORDER,PASSED in forms
@for T in whole
@for A in spaces
@since 200
void atomic_store$FORM(volatile $A atomic_$T *object, $T value$ORDER) = ATOMIC STORE;

@for FORM,ORDER,PASSED in forms
@for T in float double
@for A in spaces
@since 200
void atomic_store$FORM(volatile $A atomic_$T *object, $T value$ORDER) {
    atomic_store$FORM((volatile $A atomic_$T.signed *) object, as_$T.signed(value)$PASSED);
}

@for NAME,KIND in exchange,EXCHANGE fetch_add,ADD fetch_and,AND fetch_or,OR fetch_xor,XOR
@for FORM,ORDER,PASSED in forms
@for T in whole
@for A in spaces
@since 200
$T atomic_$NAME$FORM(volatile $A atomic_$T *object, $T value$ORDER) = ATOMIC $KIND;

@for FORM,ORDER,PASSED in forms
@for T in float double
@for A in spaces
@since 200
$T atomic_exchange$FORM(volatile $A atomic_$T *object, $T value$ORDER) {
    return as_$T(atomic_exchange$FORM((volatile $A atomic_$T.signed *) object, as_$T.signed(value)$PASSED));
}

@for FORM,ORDER,PASSED in forms
@for T in whole
@for A in spaces
@since 200
$T atomic_fetch_sub$FORM(volatile $A atomic_$T *object, $T value$ORDER) {
    return atomic_fetch_add$FORM(object, -value$PASSED);
}

@for NAME,KIND in min,MIN max,MAX
@for FORM,ORDER,PASSED in forms
@for T in whole
@for A in spaces
@since 200
$T atomic_fetch_$NAME$FORM(volatile $A atomic_$T *object, $T value$ORDER) = ATOMIC ${KIND}_$T.sign;

@for FORM,ORDER,PASSED in forms
@for T in int long
@for A in spaces
$T __compare_exchange(volatile $A $T *object, $T expected, $T value$ORDER) = ATOMIC COMPARE_EXCHANGE;

// Of two zeros, the negative one is the smaller.
@for NAME,OP in min,| max,&
@for T in float double
$T __extreme_$NAME($T a, $T b) {
    return a == b ? as_$T(as_$T.signed(a) $OP as_$T.signed(b)) : f$NAME(a, b);
}

@for NAME,RESULT in add,"old + value" sub,"old - value" min,"__extreme_min(old, value)" max,"__extreme_max(old, value)"
@for FORM,ORDER,PASSED in forms
@for T in float double
@for A in spaces
@since 200
@requires cl_ext_float_atomics
$T atomic_fetch_$NAME$FORM(volatile $A atomic_$T *object, $T value$ORDER) {
    $T.signed found = 0;
    $T.signed wanted;
    $T old;
    do {
        wanted = found;
        old = as_$T(wanted);
        found = __compare_exchange((volatile $A $T.signed *) object, wanted, as_$T.signed($RESULT)$PASSED);
    } while (found != wanted);
    return old;
}

// Floats compare by their bits. The weak form never fails without cause.
@for STRENGTH in strong weak
@for FORM,ORDER,PASSED in comparing
@for T in whole float double
@for A,B in global,global global,local global,private local,global local,local local,private generic,generic
@since 200
bool atomic_compare_exchange_$STRENGTH$FORM(volatile $A atomic_$T *object, $B $T *expected, $T value$ORDER) {
    $T.signed wanted = as_$T.signed(*expected);
    $T.signed found = __compare_exchange((volatile $A $T.signed *) object, wanted, as_$T.signed(value)$PASSED);
    if (found != wanted) {
        *expected = as_$T(found);
    }
    return found == wanted;
}

@for FORM,ORDER,PASSED in forms
@for A in spaces
@since 200
bool atomic_flag_test_and_set$FORM(volatile $A atomic_flag *object$ORDER) {
    return atomic_exchange$FORM(object, 1$PASSED) != 0;
}

@for FORM,ORDER,PASSED in forms
@for A in spaces
@since 200
void atomic_flag_clear$FORM(volatile $A atomic_flag *object$ORDER) = ATOMIC STORE 0;

// The atomic functions of OpenCL C 1.x, and their older atom_ forms.

@list narrow atomic,int,_ atomic,uint,_ atom,int,_ atom,uint,_
@list base narrow atom,long,cl_khr_int64_base_atomics atom,ulong,cl_khr_int64_base_atomics
@list extended narrow atom,long,cl_khr_int64_extended_atomics atom,ulong,cl_khr_int64_extended_atomics

@for PREFIX,T,EXTENSION in base
@for NAME,KIND in add,ADD xchg,EXCHANGE
@for A in global local
@requires $EXTENSION
$T ${PREFIX}_$NAME(volatile $A $T *p, $T value) = ATOMIC $KIND CONSUME;

@for PREFIX,T,EXTENSION in base
@for A in global local
@requires $EXTENSION
$T ${PREFIX}_sub(volatile $A $T *p, $T value) {
    return atom_add(p, -value);
}

@for PREFIX,T,EXTENSION in base
@for NAME,STEP in inc,1 dec,-1
@for A in global local
@requires $EXTENSION
$T ${PREFIX}_$NAME(volatile $A $T *p) = ATOMIC ADD $STEP CONSUME;

@for PREFIX,T,EXTENSION in base
@for A in global local
@requires $EXTENSION
$T ${PREFIX}_cmpxchg(volatile $A $T *p, $T expected, $T value) = ATOMIC COMPARE_EXCHANGE CONSUME;

@for A in global local
float atomic_xchg(volatile $A float *p, float value) {
    return as_float(atomic_xchg((volatile $A int *) p, as_int(value)));
}

@for PREFIX,T,EXTENSION in extended
@for NAME,KIND in and,AND or,OR xor,XOR
@for A in global local
@requires $EXTENSION
$T ${PREFIX}_$NAME(volatile $A $T *p, $T value) = ATOMIC $KIND CONSUME;

@for PREFIX,T,EXTENSION in extended
@for NAME,KIND in min,MIN max,MAX
@for A in global local
@requires $EXTENSION
$T ${PREFIX}_$NAME(volatile $A $T *p, $T value) = ATOMIC ${KIND}_$T.sign CONSUME;

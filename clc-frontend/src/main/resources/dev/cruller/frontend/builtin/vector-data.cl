// Loads and stores of vectors at the alignment of their elements, and of halves as floats.

@list packed _,_,1,false _,2,2,false _,3,3,false _,4,4,false _,8,8,false _,16,16,false
@list aligned a,_,1,true a,2,2,true a,3,4,true a,4,4,true a,8,8,true a,16,16,true

@for N in widths
@for T in numbers
@for A in readable
$T$N vload$N(size_t offset, const $A $T *p) {
    return __ir_load$N(p + offset * $N);
}

@for N in widths
@for T in numbers
@for A in writable
void vstore$N($T$N data, size_t offset, $A $T *p) {
    __ir_store$N(p + offset * $N, data);
}

@for FORM,N,STRIDE,ALIGNED in packed aligned
@for A in readable
float$N vload${FORM}_half$N(size_t offset, const $A half *p) {
    p += offset * $STRIDE;
    return convert_float$N($ALIGNED ? *(const $A half$N *) p : __ir_load$N(p));
}

@for FORM,N,STRIDE,ALIGNED in packed aligned
@for MODE in _ _rte _rtz _rtp _rtn
@for T in float double
@for A in writable
void vstore${FORM}_half$N$MODE($T$N data, size_t offset, $A half *p) {
    p += offset * $STRIDE;
    if ($ALIGNED) {
        *($A half$N *) p = convert_half$N$MODE(data);
    } else {
        __ir_store$N(p, convert_half$N$MODE(data));
    }
}

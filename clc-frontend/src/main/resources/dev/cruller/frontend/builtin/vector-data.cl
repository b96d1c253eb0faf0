// Loads and stores of vectors at the alignment of their elements, and of halves as floats.

@list packed _,_,1 _,2,2 _,3,3 _,4,4 _,8,8 _,16,16
@list aligned a,_,1 a,2,2 a,3,4 a,4,4 a,8,8 a,16,16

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

@for FORM,N,STRIDE in packed aligned
@for A in readable
float$N vload${FORM}_half$N(size_t offset, const $A half *p) {
    return convert_float$N(__ir_load$N(p + offset * $STRIDE));
}

@for FORM,N,STRIDE in packed aligned
@for MODE in _ _rte _rtz _rtp _rtn
@for T in float double
@for A in writable
void vstore${FORM}_half$N$MODE($T$N data, size_t offset, $A half *p) {
    __ir_store$N(p + offset * $STRIDE, convert_half$N$MODE(data));
}

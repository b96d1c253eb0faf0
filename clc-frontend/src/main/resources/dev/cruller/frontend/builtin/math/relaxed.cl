// The half_ and native_ functions. They may be less accurate than the full ones, but those are already a few
// multiply-adds each, so these are the same.

@for P in half native
@for F in cos exp exp2 exp10 log log2 log10 rsqrt sin sqrt tan
@elementwise
float $P_$F(float x) {
    return $F(x);
}

@for P in half native
@elementwise
float $P_powr(float x, float y) {
    return powr(x, y);
}

@for P in half native
@elementwise
float $P_divide(float x, float y) = FDIV;

@for P in half native
@elementwise
float $P_recip(float x) {
    return 1 / x;
}

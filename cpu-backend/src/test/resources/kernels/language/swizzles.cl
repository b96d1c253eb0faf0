// Vector literals, and components on both sides of an assignment.
// test: test
// global: 5
// arg: int[5] -1
// arg: int[5] 1
// expect failedLines: 0
#define CHECK(holds) (*failed = max(*failed, (holds) ? 0 : __LINE__))

int4 countFrom(int first) {
    return first + (int4)(0, 1, 2, 3);
}

kernel void test(global int *failedLines, global const int *ones) {
    global int *failed = failedLines + get_global_id(0);
    int one = ones[get_global_id(0)];
    int16 wide = (int16)(countFrom(one - 1), 4, (int3)(5, 6, 7), (int8)(countFrom(8), countFrom(12)));
    CHECK(wide.sF == 15 && wide.Sa == 10 && all(wide.odd.hi == (int4)(9, 11, 13, 15)) && wide.lo.even.z == 4);
    CHECK(all(countFrom(one).wzxx == (int4)(4, 3, 1, 1)) && (int2)(one, 5).y == 5 && (int4)(7).w == 7);

    int4 v = countFrom(one);
    v.wzyx = v;
    CHECK(all(v == (int4)(4, 3, 2, 1)));
    v.xz += v.zx;
    v.odd.y--;
    CHECK(all(v == (int4)(6, 3, 6, 0)) && (v.yx = (int2)(8, 9)).x == 8 && v.x == 9);
    v.hi = 5;
    v[one] = 7;
    CHECK(all(v == (int4)(9, 7, 5, 5)) && v[one + 1] == 5 && countFrom(1)[one] == 2 && v.yx[one] == 9);

    int4 pair[2] = {countFrom(0), 8};
    int i = 0;
    pair[i++].lo *= 2;
    CHECK(i == 1 && pair[0].y == 2 && pair[0].z == 2 && pair[1].w == 8);

    float3 triple = {one, (float2)(2, 3)};
    triple.hi = (float2)(4, 5);
    CHECK(all(triple == (float3)(1, 2, 4)) && triple.even.y == 4 && vec_step(triple) == 4 && sizeof triple == 16);
}

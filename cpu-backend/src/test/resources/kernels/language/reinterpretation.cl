// as_type and unions see the same little-endian bytes.
// test: test
// global: 5
// arg: int[5] -1
// arg: int[5] 1
// expect failedLines: 0
#define CHECK(holds) (*failed = max(*failed, (holds) ? 0 : __LINE__))

kernel void test(global int *failedLines, global const int *ones) {
    global int *failed = failedLines + get_global_id(0);
    int one = ones[get_global_id(0)];
    uint word = 0x80ff7f01 * one;
    CHECK(all(as_char4(word) == (char4)(1, 127, -1, -128)) && all(as_ushort2(word) == (ushort2)(0x7f01, 0x80ff)));
    CHECK(as_uint(as_char4(word)) == word && all(as_short2(as_char4(word)) == (short2)(0x7f01, -0x7f01)));
    CHECK(as_ulong((int2)(-1, 2) * one) == 0x2ffffffff && all(as_float2(0x3f80000040000000 * one) == (float2)(2, 1)));
    CHECK(as_double((short4)(0, 0, 0, 0x3ff0) * (short) one) == 1 && as_uchar8(-2.0 * one).s7 == 0xc0);
    CHECK(as_char((uchar) (255 * one)) == -1 && as_uchar((char) -one) == 255);
    CHECK(all(as_int3((float4) one) == 0x3f800000) && as_int4((float3)(0, 0, one)).z == 0x3f800000);

    union {
        float f;
        uchar bytes[4];
        short2 halves;
    } pun = {one};
    CHECK(pun.bytes[3] == 0x3f && pun.halves.y == 0x3f80);
    pun.bytes[3 * one] |= 0x80;
    CHECK(pun.f == -1);
}

// Each operation on halves rounds to half.
// test: test
// global: 5
// arg: int[5] -1
// arg: int[5] 1
// expect failedLines: 0
#define CHECK(holds) (*failed = max(*failed, (holds) ? 0 : __LINE__))

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

constant half table[] = {1, 0.1, -65504.0f};

kernel void test(global int *failedLines, global const int *ones) {
    global int *failed = failedLines + get_global_id(0);
    int one = ones[get_global_id(0)];
    half h = one;
    half big = 2048 * one;
    half sum = big + h;
    CHECK(sum == 2048 && sizeof(h + 1) == 2 && sizeof(h + 1.0f) == 4 && big + 1.0f == 2049);
    CHECK(as_ushort(h) == 0x3c00 && as_ushort(-h) == 0xbc00 && as_ushort((half) (h / 3)) == 0x3555);
    CHECK(as_ushort(table[one]) == 0x2e66 && table[2 * one] == -65504 && (int) table[2 * one] == -65504);
    CHECK(as_ushort((half) (70000 * one)) == 0x7c00 && !-(h - h) && h > -big);
    // Rounding through float would give 0x3c00.
    CHECK(as_ushort((half) (0x1.0020000001p0 * one)) == 0x3c01 && as_ushort((half) 0x1.0020000001p0) == 0x3c01);

    half4 v = (half4)(1, 2, 3, 4) * h + 0.5h;
    CHECK(v.w == 4.5h && all((v > 2.0h) == (short4)(0, -1, -1, -1)));
    h++;
    CHECK(h == 2);
}

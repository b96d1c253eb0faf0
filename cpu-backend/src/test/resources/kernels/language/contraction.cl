// A product is fused with the sum around it, within one expression and unless the pragma forbids it.
// test: test
// global: 5
// arg: int[5] -1
// arg: int[5] 1
// expect failedLines: 0
#define CHECK(holds) (*failed = max(*failed, (holds) ? 0 : __LINE__))

float separate(float a, float c) {
#pragma OPENCL FP_CONTRACT OFF
    return a * a - c;
}

kernel void test(global int *failedLines, global const int *ones) {
    global int *failed = failedLines + get_global_id(0);
    int one = ones[get_global_id(0)];
    // a * a is c + 0x1p-24 exactly, and c when rounded.
    float a = 0x1.001p0f * one;
    float c = 0x1.002p0f * one;
    float minusC = -c;
    CHECK(a * a - c == 0x1p-24f && a * a + minusC == 0x1p-24f && minusC + a * a == 0x1p-24f && c - a * a == -0x1p-24f);
    float sum = minusC;
    sum += a * a;
    float4 difference = c;
    difference -= (float4) a * a;
    CHECK(sum == 0x1p-24f && difference.w == -0x1p-24f);

    float product = a * a;
    CHECK(product - c == 0 && separate(a, c) == 0);
}

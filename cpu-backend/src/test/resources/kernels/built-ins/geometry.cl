// The common and geometric functions. A 3-4-5 triangle keeps its shape at every scale that a type has.
// options: -cl-std=CL3.0

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define CHECK(condition) if (!(condition)) failed[get_global_linear_id()] = __LINE__

#define NEAR(actual, expected) (fabs((actual) - (expected)) <= fabs(expected) * 1e-6f)

// test: test
// global: 64
// arg: int[64]
// expect failed: 0
kernel void test(global int *failed) {
    int id = get_global_id(0);
    float s = ldexp(1.0f, 4 * id - 128);
    double d = ldexp(1.0, 33 * id - 1060);
    CHECK(length((float2) (3, -4) * s) == 5 * s && length((double4) (3, 0, 0, 4) * d) == 5 * d);
    CHECK(distance((float3) (4, 5, 1) * s, (float3) s) == 5 * s && length(-s) == s);
    CHECK(NEAR(normalize((float3) (3, 0, -4) * s).z, -0.8f) && NEAR(normalize((double2) (3, 4) * d).x, 0.6));
    CHECK(all(normalize((float2) (0, id * 0.0f)) == 0) && all(normalize((float2) (s, -INFINITY)) == (float2) (0, -1)));
    CHECK(all(isnan(normalize((float3) (s, NAN, 1)))));

    float x = id;
    CHECK(dot((float4) (1, 2, 3, x), (float4) (4, 5, 6, 7)) == 32 + 7 * x);
    CHECK(all(cross((float4) (1, 2, x, 9), (float4) (4, 5, 6, 9)) == (float4) (12 - 5 * x, 4 * x - 6, -3, 0)));
    CHECK(fabs(fast_length((float2) (3, 4) * x) - 5 * x) <= x / 256);
    CHECK(length((half2) (300, 400) * (half) (id & 3)) == 500 * (id & 3));

    CHECK(all(mix((float2) (0, 8), (float2) (64, 8), x / 64) == (float2) (x, 8)));
    CHECK(all(step(32.0f, (float2) (x, 32)) == (float2) (id >= 32, 1)));
    CHECK(smoothstep(16.0f, 18.0f, x) == (id < 17 ? 0 : id == 17 ? 0.5f : 1));
    CHECK(clamp(x, 3.0f, 5.5f) == (id < 3 ? 3 : id > 5 ? 5.5f : x) && clamp(x * NAN, 1.0f, 2.0f) == 1);
    CHECK(sign(x - 1) == (id > 1) - (id < 1) && sign(x * NAN) == 0 && signbit(sign(-0.0f * x)));
    CHECK(NEAR(degrees(x * M_PI_F), 180 * x) && NEAR(radians(180.0 * x), M_PI * x));
}

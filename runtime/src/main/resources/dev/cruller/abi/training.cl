// What Training builds and runs. It uses the language as real programs do, so that the JDK learns the compiler's paths.
// Every kernel takes the same arguments: 256 words, 64 words of local memory, a count and an image.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#ifndef TRAINING_CL
#define TRAINING_CL

#define JOIN2(a, b) a##b
#define JOIN(a, b) JOIN2(a, b)
#define VECTOR(type, width) JOIN(type, width)
#define MIX(a, b) ((a) * 31u + ((b) >> 3 ^ (b) << 5))
#define ROUND(f, a, b, ...) { a += f(a, b) + __VA_ARGS__; a = rotate(a, 7u) + b; }
#define NAME(x) #x
#define ARGUMENTS(type) __global type *restrict data, __local type *shared, const int n, read_only image2d_t picture
#if !defined(STEPS) || STEPS < 1 && (__OPENCL_VERSION__ >= 120)
#define STEPS 4
#elif defined UNKNOWN
#error "never reached"
#else
#undef UNKNOWN
#endif

/* Types, tables and helpers. */
typedef unsigned int word;
typedef enum { NEAR = 1, FAR = NEAR << 2, LAST } reach;
typedef struct point { float4 at; int tag; short marks[3]; } point;
typedef union { struct { double re, im; }; double2 both; ulong bits[2]; } complex;
typedef struct __attribute__((packed)) { uchar kind; word state[4]; } digest;
constant int table[] = {3, 1, 4, 1, [5] = 9, sizeof(point) / 2, -'a'};
__constant float weights[2][2] = {{0.5f, 1.0f / 4}, {1e-3f, -M_PI_F}};
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

static inline float falloff(float4 d) { return rsqrt(dot(d, d) + 1e-3f); }
__attribute__((overloadable)) int twice(int x) { return 2 * x; }
__attribute__((overloadable)) float twice(float x) { return x + x; }
word choose(const word a, const word b);
word choose(const word a, const word b) { return bitselect(a, ~b, 0x5a5a5a5aU); }

inline complex times(complex a, complex b) {
    complex product;
    product.re = a.re * b.re - a.im * b.im;
    product.im = fma(a.re, b.im, a.im * b.re);
    return product;
}

void absorb(digest *to, __private const word *block, global const word *salt) {
    #pragma unroll
    for (int i = 0; i < 4; i++) {
        ROUND(choose, to->state[i], block[i & 1], salt[i]);
        ROUND(MIX, to->state[3 - i], *block, 0xd76aa478);
    }
    to->kind ^= (uchar)sizeof NAME(absorb);
}

kernel void arithmetic(ARGUMENTS(float)) {
    size_t i = get_global_id(0);
    if (i >= n) return;
    point p = {(float4)(data[i], 1.0f, 2.0f, 3.0f), table[i & 3], {0}};
    float sum = 0, window[2] = {0.5f, 0.25f};
    for (int step = 0; step < STEPS && sum < 9.0f; ++step) {
        sum += falloff(p.at) * window[step % 2] + fabs(p.at.x) * weights[step & 1][1];
        p.at.xy -= 1.0f;
    }
    data[i] = sum > 1 ? exp(-sum) + log(sum) : sqrt(fmax(sum, 0)) + pow(2, sum) + sin(sum) * (double)twice(p.tag);
}

__kernel __attribute__((reqd_work_group_size(64, 1, 1))) void cooperation(ARGUMENTS(uint)) {
    __local int total;
    const int id = get_local_id(0);
    uint value = MIX(data[get_global_id(0)], (uint)n);
    while (value > 1000) value /= 7;
    switch (id) { case 0: total = 0; break; case FAR: value++; default: value = min(rotate(value, 3u), 99u); }
    shared[id] = clamp(convert_uint(as_float(value)), 0u, 9u) + (uchar)value;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int half_way = get_local_size(0) / 2; half_way > 0; half_way >>= 1) {
        if (id < half_way) shared[id] += shared[id + half_way];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    atomic_inc(&total);
    if (id == 0) atomic_add(data + get_group_id(0) * get_local_size(0), vload2(0, shared).x);
}

kernel void pixels(ARGUMENTS(uchar)) {
    const int x = get_global_id(0), y = get_global_id(1), at = mad24(y, n, x << 2);
    VECTOR(float, 4) colour = read_imagef(picture, nearest, (int2)(x % 8, y)) * 255.0f;
    uchar4 old = vload4(0, data + at);
    int4 mask = isless(colour, (float4)128) && convert_int4(old) != 0;
    colour = select(mix(colour.wzyx, convert_float4(old), 0.5f), floor(native_exp(-colour)), mask);
    colour.s3 = twice(colour.lo.y) + (any(mask) ? length(colour.xyz) : (half)colour.w);
    *(global uchar4 *)(data + at) = add_sat(convert_uchar4_sat_rte(colour), old >> (uchar)1);
}

kernel void records(ARGUMENTS(word)) {
    digest d = {.kind = LAST};
    word block[16], salt = get_global_id(0);
    int count = 0;
    do {
        block[count] = count & 1 ? salt : (word)((ulong)salt * n >> 3);
        if (!salt) continue;
    } while (++count < 16);
    absorb(&d, block + salt % 8, data);
    complex z = {{d.state[0] & 7, 1}};
    for (;;) {
        z = times(z, z);
        if (count-- < 15) goto done;
    }
done:
    if (n < 0) data[salt] = z.bits[1] + abs(d.kind - n) + clz(d.state[1]);
}

#endif

// printf. KernelFile describes the format.

//! test integers
//! value int -42
//! out int 0
//! prints [-42|  -42|-42  |-0042|+42|4294967254|0x2a|52|FF|-180388626432|*|text|te|%]
kernel void test(int n, global int *status) {
    *status = printf("[%d|%5i|%-5d|%05d|%+d|%u|%#x|%o|%hhX|%ld|%c|%s|%.2s|%%]\n", n, n, n, n, -n, n, -n, -n, (uchar)255,
                     n * 0x100000000L, -n, "text", "text");
}

//! test floats
//! value float 1234.5
//! prints [1234.500000|  1234.5|1.23e+03|1234.5|1E+03|-0.000000]
kernel void test(float x) {
    printf("[%f|%8.1f|%.2e|%g|%.1G|%f]\n", x, x, x, x, x, -0.0f * x);
}

//! test vectors
//! value int 1
//! prints [1,2,3,4|0xfa,0xfb|1.50,2.50,3.50|-1,1099511627776|7]
kernel void test(int one) {
    printf("[%v4hld|%#v2hhx|%.2v3hlf|%v2ld|%d]\n", (int4)(one, 2, 3, 4), (uchar2)(250, 251), (float3)(1.5f, 2.5f, 3.5f),
           (long2)(-one, 1L << 40), 7);
}

// Written by src/main/python/fit_polynomials.py. Each error is relative to the function that P helps compute.

// 2^x = 1 + x P(x); x in [-0.501, 0.501]; error 2^-27.9.
float __poly_exp2(float x) {
    float p = 0x1.3ecd48p-13f;
    p = fma(p, x, 0x1.5f0e14p-10f);
    p = fma(p, x, 0x1.3b31f4p-7f);
    p = fma(p, x, 0x1.c6af72p-5f);
    p = fma(p, x, 0x1.ebfbd6p-3f);
    p = fma(p, x, 0x1.62e43p-1f);
    return p;
}

// 2^x = 1 + x P(x); x in [-0.501, 0.501]; error 2^-57.3.
double __poly_exp2(double x) {
    double p = 0x1.e95813e5375cap-32;
    p = fma(p, x, 0x1.e61cee59c1e7cp-28);
    p = fma(p, x, 0x1.b52534ad33154p-24);
    p = fma(p, x, 0x1.62bfc6b228bc7p-20);
    p = fma(p, x, 0x1.ffcbfc5e345f8p-17);
    p = fma(p, x, 0x1.4309130f34d9bp-13);
    p = fma(p, x, 0x1.5d87fe78a0247p-10);
    p = fma(p, x, 0x1.3b2ab6fb9ff4fp-7);
    p = fma(p, x, 0x1.c6b08d704a126p-5);
    p = fma(p, x, 0x1.ebfbdff82c5a5p-3);
    p = fma(p, x, 0x1.62e42fefa39efp-1);
    return p;
}

// e^x - 1 = x + x^2 P(x); x in [-0.347, 0.347]; error 2^-26.1.
float __poly_expm1(float x) {
    float p = 0x1.6b71a4p-10f;
    p = fma(p, x, 0x1.1227c2p-7f);
    p = fma(p, x, 0x1.555718p-5f);
    p = fma(p, x, 0x1.5554bp-3f);
    p = fma(p, x, 0x1.fffffep-2f);
    return p;
}

// e^x - 1 = x + x^2 P(x); x in [-0.347, 0.347]; error 2^-61.5.
double __poly_expm1(double x) {
    double p = 0x1.1f1a56b6e5649p-29;
    p = fma(p, x, 0x1.af5f7211b6b36p-26);
    p = fma(p, x, 0x1.27e51337c5b03p-22);
    p = fma(p, x, 0x1.71ddf7eebbe03p-19);
    p = fma(p, x, 0x1.a01a018e0a512p-16);
    p = fma(p, x, 0x1.a01a01b00d179p-13);
    p = fma(p, x, 0x1.6c16c16c1ab1p-10);
    p = fma(p, x, 0x1.111111110f647p-7);
    p = fma(p, x, 0x1.555555555554dp-5);
    p = fma(p, x, 0x1.5555555555559p-3);
    p = fma(p, x, 0x1p-1);
    return p;
}

// log(1 + x) = x + x^2 P(x); x in [-0.2929, 0.4142]; error 2^-27.8.
float __poly_log1p(float x) {
    float p = -0x1.3829bep-4f;
    p = fma(p, x, 0x1.085906p-3f);
    p = fma(p, x, -0x1.0f4152p-3f);
    p = fma(p, x, 0x1.226f1ap-3f);
    p = fma(p, x, -0x1.5425bap-3f);
    p = fma(p, x, 0x1.99a41p-3f);
    p = fma(p, x, -0x1.000432p-2f);
    p = fma(p, x, 0x1.55555p-2f);
    p = fma(p, x, -0x1.fffff8p-2f);
    return p;
}

// log((1 + r) / (1 - r)) = 2r + r^3 P(x) with x = r^2; x in [0, 0.02944]; error 2^-59.5.
double __poly_log_ratio(double x) {
    double p = 0x1.2f022fac081dep-3;
    p = fma(p, x, 0x1.39a20ef87cda1p-3);
    p = fma(p, x, 0x1.74663b831cc04p-3);
    p = fma(p, x, 0x1.c71c521aad99dp-3);
    p = fma(p, x, 0x1.24924941daa88p-2);
    p = fma(p, x, 0x1.999999997ff6bp-2);
    p = fma(p, x, 0x1.5555555555592p-1);
    return p;
}

// log2((1 + r) / (1 - r)) = 2r / log(2) + r^3 P(x) with x = r^2; x in [0, 0.02944]; error 2^-36.2.
float __poly_log2_ratio(float x) {
    float p = 0x1.59024cp-2f;
    p = fma(p, x, 0x1.a5cad8p-2f);
    p = fma(p, x, 0x1.2776e8p-1f);
    p = fma(p, x, 0x1.ec709ep-1f);
    return p;
}

// log2((1 + r) / (1 - r)) = (2r + 2r^3 / 3) / log(2) + r^5 P(x) with x = r^2; x in [0, 0.02944]; error 2^-66.3.
double __poly_log2_ratio(double x) {
    double p = 0x1.85e79f7ab6d78p-3;
    p = fma(p, x, 0x1.87b0e6bd0f2a7p-3);
    p = fma(p, x, 0x1.c69f8ab42d003p-3);
    p = fma(p, x, 0x1.0c9a63d9f08b1p-2);
    p = fma(p, x, 0x1.484b142192146p-2);
    p = fma(p, x, 0x1.a61762a75989ep-2);
    p = fma(p, x, 0x1.2776c50ef9d24p-1);
    return p;
}

// cbrt(1 + x) = P(x); x in [-0.2929, 0.4142]; error 2^-10.6.
float __poly_cbrt(float x) {
    float p = -0x1.b80d6p-4f;
    p = fma(p, x, 0x1.5ad55ap-2f);
    p = fma(p, x, 0x1.fff158p-1f);
    return p;
}

// cbrt(1 + x) = P(x); x in [-0.2929, 0.4142]; error 2^-19.6.
double __poly_cbrt(double x) {
    double p = 0x1.b955844505a24p-6;
    p = fma(p, x, -0x1.6ed139c687414p-5);
    p = fma(p, x, 0x1.fe47951b7fc7ep-5);
    p = fma(p, x, -0x1.c682b4e9c3228p-4);
    p = fma(p, x, 0x1.5551e70372e15p-2);
    p = fma(p, x, 0x1.ffffdf0287532p-1);
    return p;
}

// sin(r) = r + r^3 P(x) with x = r^2; x in [0, 0.6336]; error 2^-27.8.
float __poly_sin(float x) {
    float p = -0x1.9918bcp-13f;
    p = fma(p, x, 0x1.1106cp-7f);
    p = fma(p, x, -0x1.555544p-3f);
    return p;
}

// sin(r) = r + r^3 P(x) with x = r^2; x in [0, 0.6336]; error 2^-57.7.
double __poly_sin(double x) {
    double p = 0x1.5d768cf17c3c7p-33;
    p = fma(p, x, -0x1.ae5e048f88132p-26);
    p = fma(p, x, 0x1.71de34fb9cf47p-19);
    p = fma(p, x, -0x1.a01a019b83374p-13);
    p = fma(p, x, 0x1.111111110f40cp-7);
    p = fma(p, x, -0x1.5555555555546p-3);
    return p;
}

// cos(r) = 1 + x P(x) with x = r^2; x in [0, 0.6336]; error 2^-32.6.
float __poly_cos(float x) {
    float p = 0x1.999e54p-16f;
    p = fma(p, x, -0x1.6c0b1p-10f);
    p = fma(p, x, 0x1.555548p-5f);
    p = fma(p, x, -0x1p-1f);
    return p;
}

// cos(r) = 1 + x P(x) with x = r^2; x in [0, 0.6336]; error 2^-63.5.
double __poly_cos(double x) {
    double p = -0x1.8f83c07c02c38p-37;
    p = fma(p, x, 0x1.1ee99787822aap-29);
    p = fma(p, x, -0x1.27e4f78ae2a48p-22);
    p = fma(p, x, 0x1.a01a019bfcb78p-16);
    p = fma(p, x, -0x1.6c16c16c149f9p-10);
    p = fma(p, x, 0x1.5555555555548p-5);
    p = fma(p, x, -0x1p-1);
    return p;
}

// asin(r) = r + r^3 P(x) with x = r^2; x in [0, 0.25]; error 2^-27.6.
float __poly_asin(float x) {
    float p = 0x1.595698p-5f;
    p = fma(p, x, 0x1.8c44b2p-6f);
    p = fma(p, x, 0x1.747b28p-5f);
    p = fma(p, x, 0x1.330208p-4f);
    p = fma(p, x, 0x1.5555c8p-3f);
    return p;
}

// asin(r) = r + r^3 P(x) with x = r^2; x in [0, 0.25]; error 2^-55.9.
double __poly_asin(double x) {
    double p = 0x1.0566f6edd0ee7p-5;
    p = fma(p, x, -0x1.09c03032b8a0fp-6);
    p = fma(p, x, 0x1.3fe8879377bebp-6);
    p = fma(p, x, 0x1.abe117752e36dp-8);
    p = fma(p, x, 0x1.8ec0f31b0d4dcp-7);
    p = fma(p, x, 0x1.c6fe0ff027ef6p-7);
    p = fma(p, x, 0x1.1c6bddcc8ae91p-6);
    p = fma(p, x, 0x1.6e89f47e3ea5dp-6);
    p = fma(p, x, 0x1.f1c72c369d969p-6);
    p = fma(p, x, 0x1.6db6db4280783p-5);
    p = fma(p, x, 0x1.333333336e7aap-4);
    p = fma(p, x, 0x1.555555555539p-3);
    return p;
}

// atan(r) = r + r^3 P(x) with x = r^2; x in [0, 1]; error 2^-25.8.
float __poly_atan(float x) {
    float p = 0x1.7e9c24p-9f;
    p = fma(p, x, -0x1.0c120ap-6f);
    p = fma(p, x, 0x1.61e9aep-5f);
    p = fma(p, x, -0x1.354eb4p-4f);
    p = fma(p, x, 0x1.b4ddbcp-4f);
    p = fma(p, x, -0x1.230a7ap-3f);
    p = fma(p, x, 0x1.9978eap-3f);
    p = fma(p, x, -0x1.5554dcp-2f);
    return p;
}

// atan(r) = r + r^3 P(x) with x = r^2; x in [0, 1]; error 2^-57.6.
double __poly_atan(double x) {
    double p = 0x1.bb2f913d864a4p-17;
    p = fma(p, x, -0x1.3ebe8ec59c424p-13);
    p = fma(p, x, 0x1.b36f1f0c0aa56p-11);
    p = fma(p, x, -0x1.79d58dd3910d5p-9);
    p = fma(p, x, 0x1.d756ac962095cp-8);
    p = fma(p, x, -0x1.c7493381ef331p-7);
    p = fma(p, x, 0x1.6816a8bffaa18p-6);
    p = fma(p, x, -0x1.e9da670005a39p-6);
    p = fma(p, x, 0x1.2c2426f2d877dp-5);
    p = fma(p, x, -0x1.599eda3e39906p-5);
    p = fma(p, x, 0x1.82d8d1d4bd836p-5);
    p = fma(p, x, -0x1.ae5dd4c85c10ep-5);
    p = fma(p, x, 0x1.e1bb816e909fdp-5);
    p = fma(p, x, -0x1.110e4de284a15p-4);
    p = fma(p, x, 0x1.3b13662d6f26dp-4);
    p = fma(p, x, -0x1.745d11a46d745p-4);
    p = fma(p, x, 0x1.c71c717f30377p-4);
    p = fma(p, x, -0x1.249249237c4ap-3);
    p = fma(p, x, 0x1.99999999954b4p-3);
    p = fma(p, x, -0x1.5555555555525p-2);
    return p;
}

// sinh(r) = r + r^3 P(x) with x = r^2; x in [0, 1]; error 2^-25.3.
float __poly_sinh(float x) {
    float p = 0x1.ab3fdp-13f;
    p = fma(p, x, 0x1.10f768p-7f);
    p = fma(p, x, 0x1.555598p-3f);
    return p;
}

// sinh(r) = r + r^3 P(x) with x = r^2; x in [0, 1]; error 2^-61.5.
double __poly_sinh(double x) {
    double p = 0x1.b53188595436dp-41;
    p = fma(p, x, 0x1.6118d5faf717ep-33);
    p = fma(p, x, 0x1.ae646b66198b7p-26);
    p = fma(p, x, 0x1.71de3a40377dbp-19);
    p = fma(p, x, 0x1.a01a01a031b1fp-13);
    p = fma(p, x, 0x1.111111111103fp-7);
    p = fma(p, x, 0x1.5555555555556p-3);
    return p;
}

// erf(r) = r + r P(x) with x = r^2; x in [0, 1]; error 2^-24.6.
float __poly_erf(float x) {
    float p = -0x1.273ce8p-11f;
    p = fma(p, x, 0x1.4245bp-8f);
    p = fma(p, x, -0x1.b5a302p-6f);
    p = fma(p, x, 0x1.ce0936p-4f);
    p = fma(p, x, -0x1.812674p-2f);
    p = fma(p, x, 0x1.06eba2p-3f);
    return p;
}

// erf(r) = r + r P(x) with x = r^2; x in [0, 1]; error 2^-56.1.
double __poly_erf(double x) {
    double p = -0x1.ab13399d57456p-31;
    p = fma(p, x, 0x1.d6e302515fdc6p-27);
    p = fma(p, x, -0x1.5bfe5664d562p-23);
    p = fma(p, x, 0x1.b97e3efb5845cp-20);
    p = fma(p, x, -0x1.f4ca1fc81714dp-17);
    p = fma(p, x, 0x1.f9a2b74cd403bp-14);
    p = fma(p, x, -0x1.c02db01448dbbp-11);
    p = fma(p, x, 0x1.565bccf7e086bp-8);
    p = fma(p, x, -0x1.b82ce311edfcfp-6);
    p = fma(p, x, 0x1.ce2f21a0408cfp-4);
    p = fma(p, x, -0x1.812746b0379b2p-2);
    p = fma(p, x, 0x1.06eba8214db68p-3);
    return p;
}

// (1 + 2a) exp(a^2) erfc(a) = 1 + u P(x) with u = a / (a + 4) = x + 1/2; x in [-0.5, 0.2193]; error 2^-24.0.
float __poly_erfc(float x) {
    float p = 0x1.203e3ap+1f;
    p = fma(p, x, -0x1.72d0fp+2f);
    p = fma(p, x, 0x1.e3c2d4p+2f);
    p = fma(p, x, -0x1.ff16ep+2f);
    p = fma(p, x, 0x1.c0306p+2f);
    p = fma(p, x, -0x1.479da6p+2f);
    p = fma(p, x, 0x1.8d4ef6p+1f);
    p = fma(p, x, -0x1.7d8ed4p+0f);
    p = fma(p, x, 0x1.dd2c8ap-2f);
    return p;
}

// (1 + 2a) exp(a^2) erfc(a) = 1 + u P(x) with u = a / (a + 4) = x + 1/2; x in [-0.5, 0.373]; error 2^-55.7.
double __poly_erfc(double x) {
    double p = -0x1.f8073e4dcb642p-8;
    p = fma(p, x, -0x1.98719839f459dp-6);
    p = fma(p, x, 0x1.1ba3232dee1aep-8);
    p = fma(p, x, 0x1.ddfccf35bcb84p-5);
    p = fma(p, x, -0x1.a01bdfa2294eap-7);
    p = fma(p, x, -0x1.a65cd9152a579p-4);
    p = fma(p, x, 0x1.24093fa2c16e8p-4);
    p = fma(p, x, 0x1.36b50c96a6bc1p-3);
    p = fma(p, x, -0x1.09ff0ee9d141bp-2);
    p = fma(p, x, -0x1.1ed707b0406f2p-4);
    p = fma(p, x, 0x1.4dce2167c261ep-1);
    p = fma(p, x, -0x1.77d6506e960b3p-1);
    p = fma(p, x, -0x1.a2beeade57417p-2);
    p = fma(p, x, 0x1.63f2603c7b1bdp+1);
    p = fma(p, x, -0x1.625ed092a0a1cp+2);
    p = fma(p, x, 0x1.e1a956434af5ep+2);
    p = fma(p, x, -0x1.00428c8ff57bdp+3);
    p = fma(p, x, 0x1.c0398cb6f0ea7p+2);
    p = fma(p, x, -0x1.47938f4c72e13p+2);
    p = fma(p, x, 0x1.8d4ecb405c61cp+1);
    p = fma(p, x, -0x1.7d8f1c4524749p+0);
    p = fma(p, x, 0x1.dd2c8b74febf6p-2);
    return p;
}

// lgamma(2 + x) = x P(x); x in [-0.5, 0.5]; error 2^-56.0.
double __poly_lgamma(double x) {
    double p = 0x1.3f4937bae6a02p-22;
    p = fma(p, x, -0x1.37ea5e19248bbp-21);
    p = fma(p, x, 0x1.e35068fd852ddp-21);
    p = fma(p, x, -0x1.0900e183f9684p-19);
    p = fma(p, x, 0x1.26d5d1fc9347bp-18);
    p = fma(p, x, -0x1.3d4c94e4f6e0cp-17);
    p = fma(p, x, 0x1.57fe29df77db3p-16);
    p = fma(p, x, -0x1.78d8faef26dfep-15);
    p = fma(p, x, 0x1.a12826ce5b6ep-14);
    p = fma(p, x, -0x1.d3fd6a90fb8bdp-13);
    p = fma(p, x, 0x1.0b36ae8284155p-11);
    p = fma(p, x, -0x1.38ac5bfca4fb1p-10);
    p = fma(p, x, 0x1.7add6eb022f8ep-9);
    p = fma(p, x, -0x1.e404fc21da5e3p-8);
    p = fma(p, x, 0x1.51322ac7d6f59p-6);
    p = fma(p, x, -0x1.13e001a55754bp-4);
    p = fma(p, x, 0x1.4a34cc4a60fa8p-2);
    p = fma(p, x, 0x1.b0ee6072093cep-2);
    return p;
}

// lgamma(a) = (a - 1/2) log(a) - a + log(2 pi) / 2 + P(x) / a with x = 1 / a^2; x in [0, 0.01562]; error 2^-63.2.
double __poly_stirling(double x) {
    double p = -0x1.a5ca13669696dp-10;
    p = fma(p, x, 0x1.b5f29f5cd3c16p-11);
    p = fma(p, x, -0x1.380a57aed4d94p-11);
    p = fma(p, x, 0x1.a019f4bc06d5dp-11);
    p = fma(p, x, -0x1.6c16c169f25e9p-9);
    p = fma(p, x, 0x1.5555555555516p-4);
    return p;
}

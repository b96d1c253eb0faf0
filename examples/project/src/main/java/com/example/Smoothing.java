package com.example;

/** What smooth.cl computes, for machines that have no OpenCL device. It runs on Java 17 and knows nothing of Cruller. */
public final class Smoothing {
    private Smoothing() {}

    public static float[] smooth(float[] in) {
        float[] out = new float[in.length];
        for (int i = 0; i < in.length; i++) {
            out[i] = (in[Math.max(i - 1, 0)] + in[i] + in[Math.min(i + 1, in.length - 1)]) / 3;
        }
        return out;
    }
}

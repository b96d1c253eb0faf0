// A kernel of everyday size. SEED makes each build a new program.

uint mix_bits(uint x)
{
    x ^= x >> 16;
    x *= 0x45d9f3bu;
    return x ^ (x >> 16);
}

float noise(uint index)
{
    return (mix_bits(index + SEED) & 0xffff) / 65536.0f;
}

kernel void smooth(global float *data, int length)
{
    int i = get_global_id(0);
    float sum = 0;
    float weights = 0;
    for (int d = -3; d <= 3; d++) {
        int at = clamp(i + d, 0, length - 1);
        float weight = 1.0f / (1 + d * d);
        sum += weight * noise(at);
        weights += weight;
    }
    float mean = sum / weights;
    if (mean > 0.5f) {
        mean = sqrt(mean);
    }
    data[i] = fmin(mean, 0.9f);
}

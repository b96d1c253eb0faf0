// Bytes: an edge filter with saturation.
// global: 2048 2048
// args: uchar[4194304] uchar[4194304]=0 int=2048 int=2048
__kernel void run(__global const uchar *in, __global uchar *out, int width, int height) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x > 0 && y > 0 && x < width - 1 && y < height - 1) {
        __global const uchar *p = in + y * width + x;
        int across = p[1 - width] + 2 * p[1] + p[1 + width] - p[-1 - width] - 2 * p[-1] - p[width - 1];
        int down = p[width - 1] + 2 * p[width] + p[width + 1] - p[-1 - width] - 2 * p[-width] - p[1 - width];
        out[y * width + x] = convert_uchar_sat(abs(across) + abs(down));
    }
}

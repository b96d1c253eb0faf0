// Strided rows: the nearest of 16 centres, in 12 dimensions.
// global: 131072
// args: float[1572864] float[192] int[131072]=0 int=12 int=16
__kernel void run(__global const float *point, __global const float *centre, __global int *label, int dimensions, int centres) {
    int i = get_global_id(0), nearest = 0;
    float least = FLT_MAX;
    for (int c = 0; c < centres; c++) {
        float sum = 0.0f;
        for (int d = 0; d < dimensions; d++) {
            float gap = point[i * dimensions + d] - centre[c * dimensions + d];
            sum += gap * gap;
        }
        if (sum < least) {
            least = sum;
            nearest = c;
        }
    }
    label[i] = nearest;
}

// docs/debugging.md looks for the wrong formula in this kernel.
#define TILE 4

// Convolves with 3 x 3 weights. The input has a border of one pixel.
kernel void convolve(global const float *in, constant float *weights, global float *out, int width) {
    local float tile[TILE + 2][TILE + 2];
    int lx = get_local_id(0), ly = get_local_id(1);
    int left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;
    for (int row = ly; row < TILE + 2; row += TILE)
        for (int col = lx; col < TILE + 2; col += TILE)
            tile[row][col] = in[(top + row) * (width + 2) + left + col];
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0;
    for (int j = 0; j < 3; j++)
        for (int i = 0; i < 3; i++)
            sum += tile[ly + j][lx + i] * weights[j * 2 + i];
    out[(top + ly) * width + left + lx] = sum;
}

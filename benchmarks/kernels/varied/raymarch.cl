// Divergent loops over float3 geometry, with helpers and early exits.
// global: 512 512
// args: float[262144]=0 int=512
float scene(float3 p) {
    float3 cell = p - 4.0f * floor(p * 0.25f) - 2.0f;
    return fmin(length(cell) - 0.8f, p.y + 3.0f);
}

__kernel void run(__global float *depth, int size) {
    int x = get_global_id(0), y = get_global_id(1);
    float3 direction = normalize((float3)((float) x / size - 0.5f, (float) y / size - 0.5f, 1.0f));
    float travelled = 0.0f;
    for (int step = 0; step < 48; step++) {
        float room = scene((float3)(0.5f, 0.3f, 0.0f) + travelled * direction);
        if (room < 0.001f) break;
        travelled += room;
        if (travelled > 40.0f) break;
    }
    depth[y * size + x] = fmin(travelled, 40.0f);
}

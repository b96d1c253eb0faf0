// An array of structs, copied whole: particles that bounce off a floor.
// global: 1048576
// args: float[7340032] float[7340032]=0 float=0.01
typedef struct { float x, y, z, vx, vy, vz, mass; } Particle;

__kernel void run(__global const Particle *in, __global Particle *out, float step) {
    Particle p = in[get_global_id(0)];
    p.vy -= 9.81f * step / (p.mass + 1.0f);
    p.x += p.vx * step;
    p.y += p.vy * step;
    p.z += p.vz * step;
    if (p.y < 0.1f) {
        p.y = 0.2f - p.y;
        p.vy *= -0.8f;
    }
    out[get_global_id(0)] = p;
}

kernel void add(global int *a) {
    a[get_global_id(0)] += STEP;
}

kernel void spin(volatile global int *a) {
    while (*a == 0) {
    }
}

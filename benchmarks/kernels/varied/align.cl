// A private row of a dynamic programme: edit distances of short strings.
// global: 16384
// args: uchar[524288]<4 uchar[32]<4 int[16384]=0 int=32
__kernel void run(__global const uchar *reads, __global const uchar *pattern, __global int *distance, int length) {
    __global const uchar *read = reads + get_global_id(0) * length;
    int row[65];
    for (int j = 0; j <= length; j++) row[j] = j;
    for (int i = 0; i < length; i++) {
        int diagonal = row[0];
        uchar letter = read[i];
        row[0] = i + 1;
        for (int j = 1; j <= length; j++) {
            int above = row[j];
            row[j] = min(min(above, row[j - 1]) + 1, diagonal + (letter != pattern[j - 1]));
            diagonal = above;
        }
    }
    distance[get_global_id(0)] = row[length];
}

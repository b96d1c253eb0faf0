typedef struct { int first[2]; int last[4]; } Pair;
typedef struct { int count; int items[1]; } List;

kernel void subscripts(global Pair *pairs, global List *list, global int *out, int n) {
    int grid[3][4] = {0};
    out[0] = grid[0][4]; // warning: the index 4 is past the end of the array, which has 4 elements
    out[1] = grid[3][n]; // warning: past the end of 'grid', which has 3 elements
    pairs[n].first[-1] = 0; // warning: the index -1 is before the start of 'first'
    pairs[n].last[2 + 2]++; // warning: past the end of 'last'

    out[2] = grid[2][3] + sizeof grid[9][9] + (&grid[2][4] - &grid[0][0]) + ((int *) grid)[11];
    out[3] = list->items[5] + list[1].items[5] + pairs->last[9];
    if (sizeof grid > 100) out[4] = grid[5][0];
    out[5] = 0 ? grid[5][0] : 1;
}

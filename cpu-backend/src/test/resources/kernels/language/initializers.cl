// Designators, left-out braces and implied zeros, for constant and private objects alike.
// test: test
// global: 5
// arg: int[5] -1
// arg: int[5] 1
// expect failedLines: 0
#define CHECK(holds) (*failed = max(*failed, (holds) ? 0 : __LINE__))

typedef struct { int x, y; } point;
typedef struct { char name[4]; point corners[2]; union { int number; uchar bytes[8]; }; float2 scale; } shape;

#define DECLARE(space, first)                                                                                         \
    space int sparse[] = {first, [4] = 5, 6, [1 ... 2] = 9};                                                          \
    space int grid[][3] = {{first}, 4, 5, 6, 7};                                                                      \
    space shape flat = {"abcd", first, 2, 3, 4, 5, 6};                                                                \
    space shape named = {.corners[1].x = first, 8, .name = {"z"}, .bytes = {[7] = 7}, .scale = {1, 2}};               \
    space shape again = {.corners = {{1, 2}, {3, 4}}, .corners[0] = {.y = first}, .number = -1, .bytes[1] = 2};       \
    space char text[8] = "hi";

#define VERIFY()                                                                                                      \
    CHECK(sizeof sparse == 24 && sparse[0] == 1 && sparse[one] == 9 && sparse[3] == 0 && sparse[5 * one] == 6);       \
    CHECK(sizeof grid == 36 && grid[0][one] == 0 && grid[one][2] == 6 && grid[2][0] == 7 && grid[2][2] == 0);         \
    CHECK(flat.name[3] == 'd' && flat.corners[one].y == 4 && flat.number == 5 && flat.scale.y == 6);                  \
    CHECK(named.name[one] == 0 && named.corners[0].x == 0 && named.corners[one].y == 8 && named.bytes[7] == 7);       \
    CHECK(again.corners[0].x == 0 && again.corners[0].y == 1 && again.corners[one].x == 3 && again.number == 0x200);  \
    CHECK(text[one] == 'i' && text[7 * one] == 0 && named.scale.y == 2)

DECLARE(constant, 1)

void checkConstants(global int *failed, int one) {
    VERIFY();
}

#define TEN(n) n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7, n + 8, n + 9

kernel void test(global int *failedLines, global const int *ones) {
    global int *failed = failedLines + get_global_id(0);
    int one = ones[get_global_id(0)];
    checkConstants(failed, one);
    // Each pass must start afresh.
    for (int pass = 0; pass < 2 * one; pass++) {
        DECLARE(private, one)
        VERIFY();
        short table[200] = {TEN(0), TEN(10), TEN(20), TEN(30), TEN(40), TEN(50), TEN(60), TEN(70)};
        int zeros[100] = {0};
        point *literal = &(point){.y = one};
        point copies[] = {*literal, 3, 4};
        CHECK(table[79 * one] == 79 && table[199 * one] == 0 && zeros[99 * one] == 0 && literal->x == 0);
        CHECK(copies[0].y == 1 && copies[one].x == 3 && ((int[]){4, 5})[one] == 5);
        sparse[3] = table[79] = table[199] = zeros[99] = literal->x = text[7] = -1;
    }
}

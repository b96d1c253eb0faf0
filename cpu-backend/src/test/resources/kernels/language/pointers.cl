// Pointer arithmetic, comparison and casts.
// test: test
// global: 5
// arg: int[5] -1
// arg: int[5] 1
// expect failedLines: 0
#define CHECK(holds) (*failed = max(*failed, (holds) ? 0 : __LINE__))

typedef struct { char bytes[3]; } triple;

void advance(int **cursor, int steps) { *cursor += steps; }
int trace(int matrix[][3]) { return matrix[0][0] + matrix[1][1]; }

kernel void test(global int *failedLines, global const int *ones) {
    global int *failed = failedLines + get_global_id(0);
    int one = ones[get_global_id(0)];
    int a[2][3] = {{1, 2, 3}, {4, 5, 6}};
    int (*row)[3] = a + one;
    int *p = *row;
    CHECK(trace(a) == 6 && (*row)[2] == 6 && one[p] == 5 && row - a == 1 && sizeof *row == 12);
    advance(&p, 2);
    CHECK(*p-- == 6 && p[(char) -one] == 4 && *(p - (uint) one) == 4 && *(one + p) == 6 && *row - p == -1);
    CHECK(p > *row && p >= p && !(p < *row) && p != NULL && p && !!p && (int *) ((char *) p + 4) == &a[1][2]);

    triple triples[5];
    CHECK(&triples[one] - &triples[4] == -3 && (char *) (triples + one) - (char *) triples == 3);

    uintptr_t address = (uintptr_t) a;
    *(int *) (address + 4 * one) = 20;
    CHECK(a[0][1] == 20 && (intptr_t) (int *) 0 == 0);

    int x = 0, y = 0;
    int *targets[] = {&x, &y, 0};
    *targets[one] = 7;
    *(one ? &x : NULL) = 8;
    CHECK(x == 8 && y == 7 && !targets[2 * one]);

    int sum = 0;
    for (int *q = a[1]; q < a[1] + 3; q++) {
        sum += *q;
    }
    CHECK(sum == 15);
}

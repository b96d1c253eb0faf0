// Loops, switch and goto, with jumps into and out of blocks.
// test: test
// global: 5
// arg: int[5] -1
// arg: int[5] 1
// expect failedLines: 0
#define CHECK(holds) (*failed = max(*failed, (holds) ? 0 : __LINE__))

int classify(long x) {
    int result = 0;
    switch (x) {
    case LONG_MIN: return -2;
    case -1: result += 1;
    default: result += 10;
    case 3: result += 100; break;
    case 5 ... 8: case 0x100000000: result = 5;
    }
    return result;
}

int unsignedCases(uint x) {
    switch (x) {
    case 0: return 1;
    case 7: return 2;
    case 0x80000000: return 3;
    case -1: return 4;
    }
    return 0;
}

// Duff's device: cases inside a loop.
int countInFours(int n) {
    int count = 0;
    int rounds = (n + 3) / 4;
    switch (n % 4) {
    case 0: do { count++;
    case 3: count++;
    case 2: count++;
    case 1: count++;
            } while (--rounds > 0);
    }
    return count;
}

int enterLoopMidway(int n) {
    int steps = 0;
    if (n & 1) {
        goto middle;
    }
    while (n > 0) {
        steps += 10;
        n--;
    middle:
        steps++;
        n--;
    }
    return steps;
}

kernel void test(global int *failedLines, global const int *ones) {
    global int *failed = failedLines + get_global_id(0);
    int one = ones[get_global_id(0)];
    CHECK(classify(LONG_MIN * one) == -2 && classify(-one) == 111 && classify(4 * one) == 110 && classify(3 * one) == 100);
    CHECK(classify(5 * one) == 5 && classify(8 * one) == 5 && classify(9 * one) == 110 && classify((long) one << 32) == 5);
    CHECK(unsignedCases(one - 1) == 1 && unsignedCases(one) == 0 && unsignedCases((uint) one << 31) == 3);
    CHECK(unsignedCases(-one) == 4 && countInFours(7 * one) == 7 && countInFours(8 * one) == 8);
    CHECK(enterLoopMidway(3 * one) == 12 && enterLoopMidway(4 * one) == 22);

    int trail = 0;
    for (int i = 0;; i += one) {
        switch (i) {
        case 1: continue;
        case 2: break;
        case 4: goto done;
        }
        do {
            if (i == 3) {
                continue;
            }
            trail = trail * 10 + i + 1;
        } while (0);
    }
done:
    CHECK(trail == 13);
}

// Constant expressions, and addresses among them.
// test: test
// global: 5
// arg: int[5] -1
// arg: int[5] 1
// expect failedLines: 0
#define CHECK(holds) (*failed = max(*failed, (holds) ? 0 : __LINE__))

typedef struct node { constant struct node *next; constant char *name; } node;

constant int count = 2 + 1;
constant int primes[count + 1] = {2, 3, 5, 7};
constant int *constant third = &primes[1] + 1;
constant node ring[2] = {{&ring[1], "first"}, {ring, "second" + 3}};
constant float4 ramp = (float4)((float2)(1, 2), 3, 4) * 2 - 1;
constant uchar4 wrapped = (uchar4)(200) + (uchar4)(100, 0, 55, 56);
constant float limits[] = {1 / 2, 1 / 2.0f, count > 2 ? INFINITY : 0, (uchar) 257, sizeof primes};

kernel void test(global int *failedLines, global const int *ones) {
    global int *failed = failedLines + get_global_id(0);
    int one = ones[get_global_id(0)];
    constant int inside[] = {count, count * count};
    const int length = count * 2;
    int sized[length];
    CHECK(sizeof sized == 24 && inside[one] == 9 && *third == 5 && third[-one] == 3);
    CHECK(ring[one].next->next == &ring[1] && ring[one].name[0] == 'o' && ring[one].next->name[4] == 't');
    CHECK(all(ramp == (float4)(1, 3, 5, 7)) && all((&wrapped)[one - 1] == (uchar4)(44, 200, 255, 0)));
    CHECK(limits[0] == 0 && limits[one] == 0.5f && isinf(limits[2 * one]) && limits[3] == 1 && limits[4] == 16);
    const int2 steps[][2] = {{1, 2}, {(int2)(3, 4)}};
    const node nodes[] = {{ring, "a"}, {0, "b"}};
    const int squares[] = {0, 1, 4, 9};
    const int *square = squares + one;
    node last = nodes[one];
    CHECK(steps[one][0].y == 4 && steps[one][one].x == 0 && last.name[0] == 'b' && square[2] + squares[2 * one] == 13);
    CHECK(__func__[one] == 'e' && "abc"[2 * one] == 'c');
}

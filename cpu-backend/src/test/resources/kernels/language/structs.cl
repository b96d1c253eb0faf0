// Structs and unions are values: assigned, passed, returned and chosen as copies.
// test: test
// global: 1
// arg: int[1] -1
// arg: int[1] 1
// expect failedLines: 0
#define CHECK(holds) (*failed = max(*failed, (holds) ? 0 : __LINE__))

typedef struct { int x, y; } point;
typedef struct { point origin; float3 v; char tag[3]; global int *link; } small;
typedef struct { int items[100]; } large;
typedef union { long whole; int parts[2]; } either;

point swapped(point p) { return (point){p.y, p.x}; }
int consume(small s) { return s.origin.x += s.tag[2]; }
large bump(large l, int i) { l.items[i]++; return l; }
either flip(either e) { e.parts[1] = ~e.parts[1]; return e; }

kernel void test(global int *failedLines, global const int *ones) {
    global int *failed = failedLines + get_global_id(0);
    int one = ones[get_global_id(0)];
    point p = {one, 2}, q, r;
    p = swapped(p);
    r = q = p;
    q.x = 9;
    CHECK(p.x == 2 && p.y == 1 && r.x == 2 && swapped(swapped(q)).x == 9);
    p = (point){p.y, p.x};
    CHECK(p.x == 1 && p.y == 2 && (one ? q : p).x == 9 && (!one ? q : swapped(p)).y == 1 && (q = p, q).x == 1);

    small s = {p, (float3) 3, {4, 5, 6}, failed};
    local small shared;
    shared = s;
    CHECK(consume(shared) == 7 && shared.origin.x == 1 && shared.v.z == 3 && shared.link == failed);

    large l = {{[99] = one}};
    large m = bump(bump(l, 99), 99 * one);
    CHECK(l.items[99] == 1 && m.items[99] == 3 && bump(m, one).items[one] == 1 && m.items[one] == 0);

    either e = {one};
    CHECK(flip(e).whole == 1 - 0x100000000 && e.whole == 1);
}

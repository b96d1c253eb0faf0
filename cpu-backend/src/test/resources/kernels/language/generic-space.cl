// A generic pointer reaches private, local and global objects, and program-scope variables can be written.
// options: -cl-std=CL3.0
// test: test
// global: 1
// arg: int[1] -1
// arg: int[1] 1
// expect failedLines: 0
#define CHECK(holds) (*failed = max(*failed, (holds) ? 0 : __LINE__))

int total = 5;
global int *global alias = &total;
int cleared[4];
atomic_int counter = ATOMIC_VAR_INIT(40);

void add(int *target, int amount) { *target += amount; }
int next(void) { static int calls = 10; return calls++; }

kernel void test(global int *failedLines, global const int *ones) {
    global int *failed = failedLines + get_global_id(0);
    int one = ones[get_global_id(0)];
    local int shared;
    int own = 1;
    shared = 2;
    int *all[] = {&own, &shared, &total};
    for (int i = 0; i < 3 * one; i++) {
        add(all[i], 10);
        CHECK((to_private(all[i]) != NULL) == (i == 0) && (to_local(all[i]) != NULL) == (i == 1));
        CHECK((to_global(all[i]) != NULL) == (i == 2));
    }
    CHECK(own == 11 && shared == 12 && *alias == 15 && cleared[3 * one] == 0);
    CHECK(*to_local(all[one]) == 12 && (local int *) all[one] == &shared && all[one] == &shared);
    CHECK(*(one ? all[0] : &shared) == 11 && get_fence(all[one]) == CLK_LOCAL_MEM_FENCE);

    // The kernel may run again, so it leaves the program's variables as it found them.
    int first = next();
    CHECK(first >= 10 && next() == first + 1);
    CHECK(atomic_fetch_add(&counter, 2) == 40 && atomic_exchange(&counter, 40) == 42);
    total = 5;
}

// A pointer that another work-item stored is still in its named space.
// test: of_a_neighbour
// global: 4
// local: 4
// arg: int[4]
// expect found: 1
kernel void of_a_neighbour(global int *found) {
    private int *local addresses[4];
    int own, id = get_local_id(0);
    addresses[id] = &own;
    barrier(CLK_LOCAL_MEM_FENCE);
    found[id] = to_private(addresses[3 - id]) != NULL && to_local(addresses[3 - id]) == NULL;
}

// What SYCL programs commonly use. Each part prints its name and whether its result was right.
#include <sycl/sycl.hpp>

#include <cassert>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <vector>

constexpr int N = 256;
constexpr int GROUP = 64;
constexpr int SUM = N * (N - 1) / 2;

static std::vector<int> counting() {
    std::vector<int> values(N);
    std::iota(values.begin(), values.end(), 0);
    return values;
}

static bool buffers(sycl::queue &queue) {
    std::vector<int> in = counting(), out(N);
    {
        sycl::buffer<int, 2> from(in.data(), {16, 16}), to(out.data(), {16, 16});
        queue.submit([&](sycl::handler &h) {
            sycl::accessor source(from, h, sycl::read_only);
            sycl::accessor target(to, h, sycl::write_only, sycl::no_init);
            h.parallel_for(sycl::range<2>(16, 16), [=](sycl::id<2> at) { target[at[1]][at[0]] = source[at]; });
        });
    }
    return out[1] == 16 && out[16 * 3 + 5] == 16 * 5 + 3;
}

struct Particle {
    float *position;
    char kind;
    double mass;
};

static bool unified_memory(sycl::queue &queue) {
    float *device = sycl::malloc_device<float>(N, queue);
    float *host = sycl::malloc_host<float>(N, queue);
    Particle *shared = sycl::malloc_shared<Particle>(N, queue);
    for (int i = 0; i < N; i++) {
        shared[i] = {device + i, 1, double(i)};
    }
    queue.fill(device, 2.0f, N).wait();
    queue.prefetch(shared, N * sizeof(Particle)).wait();
    queue.parallel_for(N, [=](sycl::id<1> i) { *shared[i].position *= sycl::sqrt(shared[i].mass); }).wait();
    queue.memcpy(host, device, N * sizeof(float)).wait();
    bool right = std::abs(host[49] - 14) < 1e-4 && sycl::get_pointer_type(host + 3, queue.get_context()) == sycl::usm::alloc::host;
    sycl::free(device, queue);
    sycl::free(host, queue);
    sycl::free(shared, queue);
    return right;
}

static bool local_accessors(sycl::queue &queue) {
    std::vector<int> values = counting();
    {
        sycl::buffer<int> data(values);
        queue.submit([&](sycl::handler &h) {
            sycl::accessor all(data, h);
            sycl::local_accessor<int> tile(GROUP, h);
            h.parallel_for(sycl::nd_range<1>(N, GROUP), [=](sycl::nd_item<1> item) {
                tile[item.get_local_id(0)] = all[item.get_global_id()];
                sycl::group_barrier(item.get_group());
                all[item.get_global_id()] = tile[GROUP - 1 - item.get_local_id(0)];
            });
        });
    }
    return values[0] == GROUP - 1 && values[N - 1] == N - GROUP;
}

static bool reductions(sycl::queue &queue) {
    int *sum = sycl::malloc_shared<int>(1, queue);
    float largest = 0, total = 0;
    *sum = 0;
    queue.parallel_for(sycl::range<1>(N), sycl::reduction(sum, sycl::plus<>()), [=](sycl::id<1> i, auto &s) { s += i[0]; })
        .wait();
    {
        sycl::buffer<float> most(&largest, 1), all(&total, 1);
        queue.submit([&](sycl::handler &h) {
            h.parallel_for(sycl::nd_range<1>(N, GROUP), sycl::reduction(most, h, sycl::maximum<>()),
                           sycl::reduction(all, h, sycl::plus<>()), [=](sycl::nd_item<1> item, auto &m, auto &a) {
                               m.combine(item.get_global_id(0));
                               a += item.get_global_id(0);
                           });
        });
    }
    bool right = *sum == SUM && largest == N - 1 && total == SUM;
    sycl::free(sum, queue);
    return right;
}

static bool sub_groups(sycl::queue &queue) {
    int *right = sycl::malloc_shared<int>(N, queue);
    queue.parallel_for(sycl::nd_range<1>(N, GROUP), [=](sycl::nd_item<1> item) {
        sycl::sub_group group = item.get_sub_group();
        int lane = group.get_local_linear_id(), size = group.get_local_linear_range();
        int sum = sycl::reduce_over_group(group, lane, sycl::plus<>());
        int before = sycl::exclusive_scan_over_group(group, 1, sycl::plus<>());
        int mirrored = sycl::select_from_group(group, lane, size - 1 - lane);
        int last = sycl::group_broadcast(group, lane, size - 1);
        bool any = sycl::any_of_group(item.get_group(), lane == 0);
        right[item.get_global_id(0)] =
            sum == size * (size - 1) / 2 && before == lane && mirrored == size - 1 - lane && last == size - 1 && any;
    }).wait();
    int count = std::accumulate(right, right + N, 0);
    sycl::free(right, queue);
    return count == N;
}

template <typename T> using counter = sycl::atomic_ref<T, sycl::memory_order::relaxed, sycl::memory_scope::device>;

static bool atomics(sycl::queue &queue) {
    struct Totals {
        int count;
        float sum;
        double least;
    } *totals = sycl::malloc_shared<Totals>(1, queue);
    *totals = {0, 0, 1e9};
    queue.parallel_for(N, [=](sycl::id<1> i) {
        counter<int>(totals->count)++;
        counter<float>(totals->sum) += i[0];
        counter<double>(totals->least).fetch_min(i[0] - 3.0);
    }).wait();
    bool right = totals->count == N && totals->sum == SUM && totals->least == -3;
    sycl::free(totals, queue);
    return right;
}

static bool assertions(sycl::queue &queue) {
    int *values = sycl::malloc_shared<int>(N, queue);
    queue.parallel_for(N, [=](sycl::id<1> i) {
        assert(i[0] < N);
        values[i] = i[0];
    }).wait();
    bool right = values[N - 1] == N - 1;
    sycl::free(values, queue);
    return right;
}

int main() {
    sycl::queue queue;
    std::printf("%s\n", queue.get_device().get_info<sycl::info::device::name>().c_str());
#define RUN(part) std::printf(#part ": %s\n", part(queue) ? "right" : "wrong")
    RUN(buffers);
    RUN(unified_memory);
    RUN(local_accessors);
    RUN(reductions);
    RUN(sub_groups);
    RUN(atomics);
    RUN(assertions);
}

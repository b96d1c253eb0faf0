// Kernels with a fault each. The argument chooses one, and a comment marks the line at which it must be reported.
#include <sycl/sycl.hpp>

#include <cassert>
#include <string>

constexpr int N = 64;

static void race(sycl::queue &queue) {
    sycl::buffer<int> data(N);
    queue.submit([&](sycl::handler &h) {
        sycl::accessor out(data, h, sycl::write_only, sycl::no_init);
        sycl::local_accessor<int> tile(N, h);
        h.parallel_for(sycl::nd_range<1>(N, N), [=](sycl::nd_item<1> item) {
            size_t own = item.get_local_id(0);
            tile[own] = own;
            out[own] = tile[N - 1 - own]; // race
        });
    });
}

static void stray(sycl::queue &queue) {
    int *values = sycl::malloc_device<int>(N, queue);
    queue.parallel_for(N, [=](sycl::id<1> i) {
        values[i + 1] = 1; // stray
    }).wait();
    sycl::free(values, queue);
}

static void stray_atomic(sycl::queue &queue) {
    int *values = sycl::malloc_shared<int>(N, queue);
    queue.fill(values, 0, N).wait();
    queue.parallel_for(N, [=](sycl::id<1> i) {
        sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device> counter(values[i + 1]);
        counter.fetch_add(1); // stray_atomic
    }).wait();
    sycl::free(values, queue);
}

static void assertion(sycl::queue &queue) {
    queue.parallel_for(N, [=](sycl::id<1> i) {
        assert(i[0] != 7); // assertion
    }).wait();
}

int main(int, char **arguments) {
    sycl::queue queue;
    std::string fault = arguments[1];
    (fault == "race" ? race : fault == "stray" ? stray : fault == "stray_atomic" ? stray_atomic : assertion)(queue);
}

package dev.cruller.conformance.random;

/** New names. Those at program scope end in the seed, so that several kernels can share a program. */
final class Names {
    private final long seed;
    private int count;

    Names(long seed) {
        this.seed = seed;
    }

    String local(String stem) {
        return stem + count++;
    }

    String global(String stem) {
        return stem + "_" + seed;
    }
}

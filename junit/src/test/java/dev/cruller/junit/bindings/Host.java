package dev.cruller.junit.bindings;

/** Code under test that knows nothing of Cruller. It keeps the device that it has found until it is told to find another. */
public interface Host {
    int ITEMS = 64;
    String SOURCE = """
            kernel void squares(global int *v) { int i = get_global_id(0); v[i] = i * i; }
            kernel void races(global int *v) { v[0] = get_global_id(0); }
            """;

    /** Gives the name of the platform; empty if there is none. */
    String findDevice();

    long largestGroup();

    /** Runs a kernel of {@link #SOURCE} in a context of its own, and gives the last element. */
    int run(String kernel);
}

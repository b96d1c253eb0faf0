package dev.cruller.backend.launch;

/** A size, an offset or an id in three dimensions. */
public record Extent(long x, long y, long z) {
    public static final Extent ZERO = new Extent(0, 0, 0);
    public static final Extent ONE = new Extent(1, 1, 1);

    public long get(int dimension) {
        return dimension == 0 ? x : dimension == 1 ? y : z;
    }

    public long product() {
        return x * y * z;
    }

    @Override
    public String toString() {
        return "(" + x + ", " + y + ", " + z + ")";
    }
}

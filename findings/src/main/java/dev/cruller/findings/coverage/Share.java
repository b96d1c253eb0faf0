package dev.cruller.findings.coverage;

/** How many of some things ran. */
record Share(long hit, long all) {
    static final Share NONE = new Share(0, 0);

    Share plus(Share other) {
        return new Share(hit + other.hit, all + other.all);
    }

    /** Rounded down, so that only all is 100. */
    long percent() {
        return all == 0 ? 100 : 100 * hit / all;
    }

    boolean reaches(double percent) {
        return 100.0 * hit >= percent * all;
    }

    @Override
    public String toString() {
        return hit + " of " + all;
    }
}

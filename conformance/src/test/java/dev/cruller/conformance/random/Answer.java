package dev.cruller.conformance.random;

/**
 * What came of running one kernel in one way.
 *
 * @param text the digest of the buffers, or one line on why there is none
 */
record Answer(Reach reach, String text) {
    /** How far the kernel came. */
    enum Reach {
        FAILED,
        /** It ran, but not on Cruller's vector code. */
        RAN,
        VECTOR,
        /** C2 compiled some of the methods of its vector code, and not others. */
        PARTLY_C2,
        C2
    }

    static Answer failure(String why) {
        return new Answer(Reach.FAILED, why.strip().replaceAll("\\s+", " "));
    }

    static Answer parse(String line) {
        String[] words = line.split(" ", 2);
        return new Answer(Reach.valueOf(words[0]), words[1]);
    }

    boolean failed() {
        return reach == Reach.FAILED;
    }

    @Override
    public String toString() {
        return reach + " " + text;
    }
}

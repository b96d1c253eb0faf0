package dev.cruller.conformance.run;

/** Keeps the start and the end of a process's output, however much it prints. */
final class Transcript {
    private static final int HEAD = 16 * 1024;
    private static final int TAIL = 48 * 1024;

    private final StringBuilder text = new StringBuilder();
    private long dropped;

    synchronized void add(CharSequence more) {
        text.append(more);
        if (text.length() > HEAD + 2 * TAIL) {
            dropped += text.length() - HEAD - TAIL;
            text.delete(HEAD, text.length() - TAIL);
        }
    }

    /** What was printed since the last call. */
    synchronized String take() {
        if (dropped > 0) {
            text.insert(HEAD, "\n[" + dropped + " characters left out]\n");
        }
        String taken = text.toString();
        text.setLength(0);
        dropped = 0;
        return taken;
    }
}

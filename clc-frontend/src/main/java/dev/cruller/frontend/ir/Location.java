package dev.cruller.frontend.ir;

/** A place in the user's source. Lines and columns count from 1. */
public record Location(String file, int line, int column) {
    /** For built-in code, which takes the location of its call when it is inlined. */
    public static final Location NONE = new Location("", 0, 0);

    public boolean isKnown() {
        return line > 0;
    }

    @Override
    public String toString() {
        return file + ":" + line + ":" + column;
    }
}

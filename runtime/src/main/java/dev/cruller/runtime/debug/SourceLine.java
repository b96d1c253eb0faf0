package dev.cruller.runtime.debug;

import dev.cruller.findings.source.SourceText;

/** A line of a function. Its number is zero if the program has no debug information. */
public record SourceLine(String function, SourceText file, int number) {
    /** Another line of the same file. */
    public SourceLine at(int other) {
        return new SourceLine(function, file, other);
    }

    @Override
    public String toString() {
        return number == 0 ? "an unknown line" : file.name() + ":" + number;
    }
}

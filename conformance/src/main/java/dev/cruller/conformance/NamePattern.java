package dev.cruller.conformance;

import dev.cruller.findings.files.Wildcards;

/** Matches a test's name or a folder above it. {@code *} stands for any text, slashes included. */
public record NamePattern(String text) {
    public NamePattern {
        text = text.endsWith("/") ? text.substring(0, text.length() - 1) : text;
    }

    public boolean matches(String name) {
        return Wildcards.match(text, name) || Wildcards.match(text + "/*", name);
    }

    /** Whether a test in {@code folder} could match; listing some folders starts a program. */
    public boolean mayMatchIn(String folder) {
        int star = text.indexOf('*');
        String fixed = star < 0 ? text + "/" : text.substring(0, star);
        return fixed.startsWith(folder + "/") || (folder + "/").startsWith(fixed);
    }
}

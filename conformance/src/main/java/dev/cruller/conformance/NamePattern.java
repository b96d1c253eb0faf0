package dev.cruller.conformance;

/** Matches a test's name or a folder above it. {@code *} stands for any text, slashes included. */
public record NamePattern(String text) {
    public NamePattern {
        text = text.endsWith("/") ? text.substring(0, text.length() - 1) : text;
    }

    public boolean matches(String name) {
        return matchesWhole(text, name) || matchesWhole(text + "/*", name);
    }

    /** Whether a test in {@code folder} could match; listing some folders starts a program. */
    public boolean mayMatchIn(String folder) {
        int star = text.indexOf('*');
        String fixed = star < 0 ? text + "/" : text.substring(0, star);
        return fixed.startsWith(folder + "/") || (folder + "/").startsWith(fixed);
    }

    private static boolean matchesWhole(String pattern, String name) {
        int star = pattern.indexOf('*');
        if (star < 0) {
            return pattern.equals(name);
        }
        if (!name.regionMatches(0, pattern, 0, star)) {
            return false;
        }
        int position = star;
        for (int next; (next = pattern.indexOf('*', star + 1)) >= 0; star = next) {
            String piece = pattern.substring(star + 1, next);
            position = name.indexOf(piece, position);
            if (position < 0) {
                return false;
            }
            position += piece.length();
        }
        return name.substring(position).endsWith(pattern.substring(star + 1));
    }
}

package dev.cruller.findings.files;

/** Patterns in which a star stands for any text. A regular expression could take exponential time on them. */
public final class Wildcards {
    private Wildcards() {}

    public static boolean match(String pattern, String name) {
        String[] pieces = pattern.split("\\*", -1);
        if (pieces.length == 1 || !name.startsWith(pieces[0])) {
            return name.equals(pattern);
        }
        int at = pieces[0].length();
        for (int i = 1; i < pieces.length - 1; i++) {
            at = name.indexOf(pieces[i], at);
            if (at < 0) {
                return false;
            }
            at += pieces[i].length();
        }
        return name.substring(at).endsWith(pieces[pieces.length - 1]);
    }
}

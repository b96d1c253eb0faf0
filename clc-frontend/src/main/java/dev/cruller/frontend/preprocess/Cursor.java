package dev.cruller.frontend.preprocess;

import dev.cruller.ir.build.SourceFile;

/** Walks over a file's characters after trigraphs and line splices, with every line ending as one newline. */
final class Cursor {
    static final int END = -1;

    private final byte[] bytes;
    private int position;
    private int current;
    private int line = 1;
    private int lineStart;

    Cursor(SourceFile file) {
        bytes = file.bytes();
        lineStart = file.start();
        moveTo(lineStart);
    }

    int line() {
        return line;
    }

    int column() {
        return position - lineStart + 1;
    }

    int peek() {
        return current;
    }

    int peek(int distance) {
        if (distance == 1 && isPlain(position) && isPlain(position + 1)) {
            return bytes[position + 1];
        }
        int at = position;
        for (int i = 0; i < distance; i++) {
            at += widthAt(at);
            for (int splice = spliceAt(at); splice > 0; splice = spliceAt(at)) {
                at += splice;
            }
        }
        return charAt(at);
    }

    /** Gives the current character and steps past it. */
    char take() {
        int c = current;
        if (isPlain(position) && isPlain(position + 1)) {
            current = bytes[++position];
            return (char) c;
        }
        int next = position + widthAt(position);
        if (c == '\n') {
            line++;
            lineStart = next;
        }
        moveTo(next);
        return (char) c;
    }

    void skip(int count) {
        for (int i = 0; i < count; i++) {
            take();
        }
    }

    /** Whether a byte stands for itself, as nearly all do. */
    private boolean isPlain(int at) {
        return at < bytes.length && bytes[at] >= ' ' && bytes[at] != '?' && bytes[at] != '\\';
    }

    private void moveTo(int target) {
        position = target;
        for (int splice = spliceAt(position); splice > 0; splice = spliceAt(position)) {
            position += splice;
            line++;
            lineStart = position;
        }
        current = charAt(position);
    }

    /** The length of a backslash and a line ending, with the blanks that editors leave between them; else zero. */
    private int spliceAt(int at) {
        if (charAt(at) != '\\') {
            return 0;
        }
        int end = at + widthAt(at);
        while (charAt(end) == ' ' || charAt(end) == '\t') {
            end++;
        }
        return charAt(end) == '\n' ? end + widthAt(end) - at : 0;
    }

    private int charAt(int at) {
        if (at >= bytes.length) {
            return END;
        }
        int c = bytes[at] & 0xff;
        return c == '\r' ? '\n' : c == '?' ? trigraphAt(at) : c;
    }

    private int widthAt(int at) {
        if (at >= bytes.length) {
            return 0;
        }
        if (bytes[at] == '\r' && at + 1 < bytes.length && bytes[at + 1] == '\n') {
            return 2;
        }
        return bytes[at] == '?' && trigraphAt(at) != '?' ? 3 : 1;
    }

    private char trigraphAt(int at) {
        int index = at + 2 < bytes.length && bytes[at + 1] == '?' ? "=(/)'<!>-".indexOf(bytes[at + 2]) : -1;
        return index < 0 ? '?' : "#[\\]^{|}~".charAt(index);
    }
}

package dev.cruller.ir.build;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A program's source or a header, as the bytes it was saved in. */
public final class SourceFile {
    /** The most source that one build takes. */
    public static final int MAX_BYTES = 64 << 20;

    private final String name;
    private final byte[] bytes;

    private SourceFile(String name, byte[] bytes) {
        this.name = name;
        this.bytes = bytes;
    }

    /** Keeps the array. The name is what diagnostics show, and quoted includes are looked for beside it. */
    public static SourceFile of(String name, byte[] bytes) {
        return new SourceFile(name, bytes);
    }

    public static SourceFile of(String name, String text) {
        return new SourceFile(name, text.getBytes(StandardCharsets.UTF_8));
    }

    /** Reads just enough of an oversized file for the build to refuse it. */
    public static SourceFile read(String name, InputStream input) throws IOException {
        return new SourceFile(name, input.readNBytes(MAX_BYTES + 1));
    }

    public String name() {
        return name;
    }

    /** The bytes themselves, which must not be changed. */
    public byte[] bytes() {
        return bytes;
    }

    /** Where the text starts: after the byte order mark, if there is one. */
    public int start() {
        boolean marked =
                bytes.length >= 3 && bytes[0] == (byte) 0xef && bytes[1] == (byte) 0xbb && bytes[2] == (byte) 0xbf;
        return marked ? 3 : 0;
    }

    /** A line without its ending, with one {@code char} per byte; null if there is no such line. */
    @Nullable
    String line(int number) {
        int from = start();
        for (int line = 1; line < number; line++) {
            from = endOfLine(from);
            if (from == bytes.length) {
                return null;
            }
            from += bytes[from] == '\r' && from + 1 < bytes.length && bytes[from + 1] == '\n' ? 2 : 1;
        }
        return new String(bytes, from, endOfLine(from) - from, StandardCharsets.ISO_8859_1);
    }

    private int endOfLine(int from) {
        int end = from;
        while (end < bytes.length && bytes[end] != '\n' && bytes[end] != '\r') {
            end++;
        }
        return end;
    }

    /** Turns text with one {@code char} per byte into what its author saw: UTF-8 if it is valid, else Latin-1. */
    public static String decode(String bytes) {
        if (isAscii(bytes)) {
            return bytes;
        }
        byte[] raw = bytes.getBytes(StandardCharsets.ISO_8859_1);
        String text = new String(raw, StandardCharsets.UTF_8);
        return Arrays.equals(raw, text.getBytes(StandardCharsets.UTF_8)) ? text : bytes;
    }

    /** Turns text into its UTF-8 bytes, one to a {@code char}. */
    public static String encode(String text) {
        return isAscii(text) ? text : new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
    }

    private static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 0x80) {
                return false;
            }
        }
        return true;
    }
}

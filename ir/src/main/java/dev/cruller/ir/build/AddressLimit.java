package dev.cruller.ir.build;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.StringTokenizer;

/** What {@code ulimit -v} allows. Memory that is only reserved, as most of a deep stack is, counts against it. */
public final class AddressLimit {
    /** {@link Long#MAX_VALUE} if there is no limit. */
    public static final long BYTES = read();

    /** Several threads may compile at once, and the JVM takes most of the rest. */
    private static final int SHARE_OF_A_STACK = 64;

    private AddressLimit() {}

    /** The stack that a compiler's thread can afford. With less than it wants, it refuses the very deepest programs. */
    public static long stack(long wanted) {
        return Math.min(wanted, BYTES / SHARE_OF_A_STACK);
    }

    private static long read() {
        String title = "Max address space";
        try (InputStream in = new FileInputStream("/proc/self/limits")) {
            String limits = new String(in.readAllBytes(), US_ASCII);
            String soft = new StringTokenizer(limits.substring(limits.indexOf(title) + title.length())).nextToken();
            return Character.isDigit(soft.charAt(0)) ? Long.parseLong(soft) : Long.MAX_VALUE;
        } catch (IOException notLinux) {
            return Long.MAX_VALUE;
        }
    }
}

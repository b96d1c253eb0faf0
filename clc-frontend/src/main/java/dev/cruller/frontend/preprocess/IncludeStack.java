package dev.cruller.frontend.preprocess;

import dev.cruller.frontend.source.Limits;
import dev.cruller.ir.Location;
import dev.cruller.ir.build.Diagnostics;
import dev.cruller.ir.build.SourceFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files that are being read, innermost last. */
final class IncludeStack {
    private final Headers headers;
    private final Diagnostics diagnostics;
    private final List<OpenFile> open = new ArrayList<>();

    /** Known by their contents, since one file has many paths. */
    private final List<byte[]> onceOnly = new ArrayList<>();

    private long bytesRead;
    private int includeCount;

    /** A file with the conditional groups that are open in it. */
    record OpenFile(SourceFile file, Lexer lexer, Conditionals conditionals) {}

    IncludeStack(Headers headers, Diagnostics diagnostics) {
        this.headers = headers;
        this.diagnostics = diagnostics;
    }

    OpenFile current() {
        return open.getLast();
    }

    int depth() {
        return open.size();
    }

    void enter(SourceFile file, Location from) {
        byte[] bytes = file.bytes();
        bytesRead += bytes.length;
        if (bytesRead > Limits.SOURCE_BYTES) {
            throw diagnostics.fatal(from, "source and headers exceed the limit of " + Limits.SOURCE_BYTES + " bytes");
        }
        if (hasUtf16Mark(bytes)) {
            throw diagnostics.fatal(from, "'" + file.name() + "' is saved as UTF-16; save it as UTF-8");
        }
        diagnostics.sources().add(file);
        open.add(new OpenFile(file, new Lexer(file, diagnostics), new Conditionals(diagnostics)));
    }

    private static boolean hasUtf16Mark(byte[] bytes) {
        int mark = bytes.length < 2 ? 0 : (Byte.toUnsignedInt(bytes[0]) << Byte.SIZE) | Byte.toUnsignedInt(bytes[1]);
        return mark == 0xfeff || mark == 0xfffe;
    }

    void leave() {
        open.removeLast();
    }

    /** Starts on a header, whose name comes with its quotes or angle brackets. */
    void include(String spelling, Location from) {
        if (open.size() > Limits.INCLUDE_DEPTH) {
            throw diagnostics.fatal(from, "#include nesting exceeds the limit of " + Limits.INCLUDE_DEPTH + " files");
        }
        if (++includeCount > Limits.INCLUDES) {
            throw diagnostics.fatal(from, "the number of #include directives exceeds the limit of " + Limits.INCLUDES);
        }
        SourceFile file = find(spelling, from);
        if (file == null) {
            throw diagnostics.fatal(from, "'" + bareName(spelling) + "' file not found");
        }
        for (byte[] contents : onceOnly) {
            if (Arrays.equals(contents, file.bytes())) {
                return;
            }
        }
        enter(file, from);
    }

    boolean exists(String spelling, Location from) {
        return find(spelling, from) != null;
    }

    void includeOnlyOnce() {
        onceOnly.add(current().file().bytes());
    }

    private @Nullable SourceFile find(String spelling, Location from) {
        boolean isQuoted = spelling.startsWith("\"") && spelling.endsWith("\"");
        if (spelling.length() < 3 || !(isQuoted || (spelling.startsWith("<") && spelling.endsWith(">")))) {
            throw diagnostics.fatal(from, "expected \"FILE\" or <FILE>");
        }
        try {
            return headers.find(bareName(spelling), isQuoted ? current().file() : null);
        } catch (IOException e) {
            throw diagnostics.fatal(from, "cannot read '" + bareName(spelling) + "': " + e.getMessage());
        }
    }

    private static String bareName(String spelling) {
        return SourceFile.decode(spelling.substring(1, spelling.length() - 1));
    }
}

package dev.cruller.runtime.program;

import dev.cruller.frontend.source.IncludeResolver;
import dev.cruller.ir.build.SourceFile;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Notes where one build looks for headers in vain: a file that turns up there later would be included instead. */
final class HeaderSearch implements IncludeResolver {
    private final IncludeResolver resolver;
    private final Set<String> absent = new LinkedHashSet<>();
    private boolean failed;

    HeaderSearch(IncludeResolver resolver) {
        this.resolver = resolver;
    }

    @Override
    public @Nullable SourceFile read(String path) throws IOException {
        try {
            SourceFile file = resolver.read(path);
            if (file == null) {
                absent.add(path);
            }
            return file;
        } catch (IOException e) {
            failed = true;
            throw e;
        }
    }

    List<String> absent() {
        return List.copyOf(absent);
    }

    boolean hasFailed() {
        return failed;
    }

    /** Whether each question of an earlier build would get the same answer now. */
    boolean answersAlike(Map<String, byte[]> found, List<String> missed) {
        try {
            for (String path : missed) {
                if (resolver.read(path) != null) {
                    return false;
                }
            }
            for (Map.Entry<String, byte[]> header : found.entrySet()) {
                if (!(resolver.read(header.getKey()) instanceof SourceFile file
                        && Arrays.equals(file.bytes(), header.getValue()))) {
                    return false;
                }
            }
            return true;
        } catch (IOException _) {
            return false;
        }
    }
}

package dev.cruller.frontend.source;

import dev.cruller.ir.build.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The implementations of {@link IncludeResolver}. */
final class Resolvers {
    private Resolvers() {}

    record Either(IncludeResolver first, IncludeResolver second) implements IncludeResolver {
        @Override
        public @Nullable SourceFile read(String path) throws IOException {
            SourceFile found = first.read(path);
            return found != null ? found : second.read(path);
        }
    }

    record FileSystem(Function<String, Path> paths) implements IncludeResolver {
        @Override
        public @Nullable SourceFile read(String path) throws IOException {
            try {
                // A pipe or a device could block for ever.
                if (!Files.isRegularFile(paths.apply(path))) {
                    return null;
                }
            } catch (InvalidPathException e) {
                return null;
            }
            try (InputStream input = Files.newInputStream(paths.apply(path))) {
                return SourceFile.read(path, input);
            }
        }
    }

    record ClassPath(ClassLoader loader) implements IncludeResolver {
        @Override
        public @Nullable SourceFile read(String path) throws IOException {
            try (InputStream input = loader.getResourceAsStream(normalize(path))) {
                return input == null ? null : SourceFile.read(path, input);
            }
        }
    }

    record Embedded(Map<String, byte[]> headers) implements IncludeResolver {
        @Override
        public @Nullable SourceFile read(String path) {
            if (!path.startsWith(EMBEDDED)) {
                return null;
            }
            String wanted = normalize(path.substring(EMBEDDED.length()));
            for (Map.Entry<String, byte[]> header : headers.entrySet()) {
                if (normalize(header.getKey()).equals(wanted)) {
                    return SourceFile.of(path, header.getValue());
                }
            }
            return null;
        }
    }

    record Recorded(Map<String, byte[]> headers) implements IncludeResolver {
        @Override
        public @Nullable SourceFile read(String path) {
            byte[] bytes = headers.get(path);
            return bytes == null ? null : SourceFile.of(path, bytes);
        }
    }

    /** Resolves dots and drops needless slashes, where no file system does it. */
    private static String normalize(String path) {
        List<String> parts = new ArrayList<>();
        for (String part : path.replace('\\', '/').split("/", -1)) {
            if (part.equals("..") && !parts.isEmpty() && !parts.getLast().equals("..")) {
                parts.removeLast();
            } else if (!part.isEmpty() && !part.equals(".")) {
                parts.add(part);
            }
        }
        return String.join("/", parts);
    }
}

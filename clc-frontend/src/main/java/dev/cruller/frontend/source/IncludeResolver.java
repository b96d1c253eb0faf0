package dev.cruller.frontend.source;

import dev.cruller.ir.build.SourceFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where headers come from. The preprocessor asks for each candidate path in turn: beside the including file (for a
 * quoted name), under {@link #EMBEDDED}, under each {@code -I} folder, and last the name alone.
 */
public interface IncludeResolver {
    /** The folder that the headers given to {@code clCompileProgram} appear in. */
    String EMBEDDED = "<headers>/";

    /** The header at a path, or null if there is none. */
    @Nullable
    SourceFile read(String path) throws IOException;

    /** Asks this resolver first, and then the other. */
    default IncludeResolver or(IncludeResolver other) {
        return new Resolvers.Either(this, other);
    }

    static IncludeResolver none() {
        return recorded(Map.of());
    }

    /** The file system, with a function that gives the path of a name. */
    static IncludeResolver files(Function<String, Path> paths) {
        return new Resolvers.FileSystem(paths);
    }

    /** The resources of a class loader. Name the source after its own resource, so that its neighbours are found. */
    static IncludeResolver classPath(ClassLoader loader) {
        return new Resolvers.ClassPath(loader);
    }

    /** The headers of {@code clCompileProgram}, by include name. */
    static IncludeResolver embedded(Map<String, byte[]> headers) {
        return new Resolvers.Embedded(headers);
    }

    /** Answers exactly as the resolver of an earlier build did, given the headers that build recorded. */
    static IncludeResolver recorded(Map<String, byte[]> headers) {
        return new Resolvers.Recorded(headers);
    }
}

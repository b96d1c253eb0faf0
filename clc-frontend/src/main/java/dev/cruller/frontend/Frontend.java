package dev.cruller.frontend;

import dev.cruller.frontend.ir.Unit;
import dev.cruller.frontend.options.CompileOptions;
import dev.cruller.frontend.options.LinkOptions;
import dev.cruller.frontend.options.Target;
import dev.cruller.frontend.source.IncludeResolver;
import dev.cruller.frontend.source.SourceFile;
import java.util.List;

/** Compiles and links OpenCL C. Any number of threads may build at once, and no failure of a build is thrown. */
public final class Frontend {
    private Frontend() {}

    /** Compiles one source and links it as an executable, as {@code clBuildProgram} does. */
    public static BuildResult build(SourceFile source, CompileOptions options, Target target, IncludeResolver includes) {
        throw new UnsupportedOperationException();
    }

    /** Compiles one source to a unit that may still import symbols, as {@code clCompileProgram} does. */
    public static BuildResult compile(
            SourceFile source, CompileOptions options, Target target, IncludeResolver includes) {
        throw new UnsupportedOperationException();
    }

    /** Links compiled units and libraries, which stay as they are, as {@code clLinkProgram} does. */
    public static BuildResult link(List<Unit> units, LinkOptions options) {
        throw new UnsupportedOperationException();
    }
}

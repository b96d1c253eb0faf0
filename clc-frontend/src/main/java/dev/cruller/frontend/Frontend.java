package dev.cruller.frontend;

import dev.cruller.frontend.builtin.SpelledLookup;
import dev.cruller.frontend.lower.BuiltInCompiler;
import dev.cruller.frontend.options.CompileOptions;
import dev.cruller.frontend.options.LinkOptions;
import dev.cruller.frontend.options.Target;
import dev.cruller.frontend.source.IncludeResolver;
import dev.cruller.ir.BuiltInLibrary;
import dev.cruller.ir.Unit;
import dev.cruller.ir.build.Build;
import dev.cruller.ir.build.BuildResult;
import dev.cruller.ir.build.Diagnostics;
import dev.cruller.ir.build.SourceFile;
import dev.cruller.ir.link.Linker;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compiles and links OpenCL C. Any number of threads may build at once, and no failure of a build is thrown. */
public final class Frontend {
    private Frontend() {}

    /** Compiles one source and links it as an executable, as {@code clBuildProgram} does. */
    public static BuildResult build(
            SourceFile source, CompileOptions options, Target target, IncludeResolver includes) {
        return new Compilation(source, options, target, includes, true).result();
    }

    /** Compiles one source to a unit that may still import symbols, as {@code clCompileProgram} does. */
    public static BuildResult compile(
            SourceFile source, CompileOptions options, Target target, IncludeResolver includes) {
        return new Compilation(source, options, target, includes, false).result();
    }

    /** The built-in functions, for other front ends. */
    public static BuiltInLibrary builtIns() {
        return new SpelledLookup(new BuiltInCompiler());
    }

    /** Links compiled units and libraries, which stay as they are, as {@code clLinkProgram} does. */
    public static BuildResult link(List<Unit> units, LinkOptions options) {
        return new Build(Diagnostics.Warnings.REPORT) {
            @Override
            protected @Nullable Unit stages(Diagnostics diagnostics) {
                return Linker.link(units, options.createLibrary(), diagnostics);
            }
        }.result();
    }
}

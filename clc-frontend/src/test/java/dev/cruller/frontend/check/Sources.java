package dev.cruller.frontend.check;

import static org.junit.jupiter.api.Assertions.assertNotNull;

import dev.cruller.frontend.Frontend;
import dev.cruller.frontend.options.CompileOptions;
import dev.cruller.frontend.options.InvalidOptionsException;
import dev.cruller.frontend.options.Target;
import dev.cruller.frontend.source.IncludeResolver;
import dev.cruller.ir.Unit;
import dev.cruller.ir.build.BuildResult;
import dev.cruller.ir.build.SourceFile;
import dev.cruller.ir.text.IrVerifier;

/** Compiles the sources of this package's tests. */
final class Sources {
    private Sources() {}

    static BuildResult compile(String source, String options, Target target) {
        try {
            return Frontend.compile(
                    SourceFile.of("test.cl", source), CompileOptions.parse(options), target, IncludeResolver.none());
        } catch (InvalidOptionsException e) {
            throw new AssertionError(e);
        }
    }

    /** The verified IR of a source that must compile. */
    static Unit unit(String source, String options) {
        BuildResult result = compile(source, options, Target.FULL);
        Unit unit = result.unit();
        assertNotNull(unit, result.log());
        IrVerifier.verify(unit);
        return unit;
    }
}

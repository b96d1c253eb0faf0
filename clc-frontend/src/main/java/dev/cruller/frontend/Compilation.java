package dev.cruller.frontend;

import dev.cruller.frontend.ast.TranslationUnit;
import dev.cruller.frontend.check.Checker;
import dev.cruller.frontend.lower.Lowering;
import dev.cruller.frontend.options.CompileOptions;
import dev.cruller.frontend.options.Dialect;
import dev.cruller.frontend.options.Flag;
import dev.cruller.frontend.options.LanguageVersion;
import dev.cruller.frontend.options.MacroOption;
import dev.cruller.frontend.options.Target;
import dev.cruller.frontend.parse.SourceParser;
import dev.cruller.frontend.preprocess.Headers;
import dev.cruller.frontend.preprocess.KnownNames;
import dev.cruller.frontend.preprocess.Preprocessor;
import dev.cruller.frontend.preprocess.TokenSource;
import dev.cruller.frontend.source.IncludeResolver;
import dev.cruller.frontend.typed.TypedUnit;
import dev.cruller.ir.Location;
import dev.cruller.ir.Unit;
import dev.cruller.ir.build.Build;
import dev.cruller.ir.build.Diagnostics;
import dev.cruller.ir.build.SourceFile;
import dev.cruller.ir.link.Linker;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes one source through the stages. */
final class Compilation extends Build implements KnownNames {
    private final SourceFile source;
    private final CompileOptions options;
    private final Dialect dialect;
    private final Headers headers;
    private final boolean links;

    Compilation(SourceFile source, CompileOptions options, Target target, IncludeResolver includes, boolean links) {
        super(warnings(options));
        this.source = source;
        this.options = options;
        this.dialect = options.dialect(target);
        this.headers = new Headers(options.includeFolders(), includes);
        this.links = links;
    }

    private static Diagnostics.Warnings warnings(CompileOptions options) {
        if (options.has(Flag.NO_WARNINGS)) {
            return Diagnostics.Warnings.IGNORE;
        }
        return options.has(Flag.WARNINGS_AS_ERRORS) ? Diagnostics.Warnings.FAIL : Diagnostics.Warnings.REPORT;
    }

    @Override
    protected @Nullable Unit stages(Diagnostics diagnostics) {
        LanguageVersion newest = dialect.target().newest();
        if (!newest.isAtLeast(dialect.version())) {
            throw diagnostics.fatal(
                    Location.NONE,
                    "-cl-std=" + dialect.version().optionValue() + " is newer than the device's "
                            + newest.optionValue());
        }
        if (!dialect.target().versions().contains(dialect.version())) {
            throw diagnostics.fatal(
                    Location.NONE,
                    "-cl-std=" + dialect.version().optionValue() + " is not among the versions that the device lists");
        }
        TranslationUnit tree = new SourceParser(
                preprocess(diagnostics), dialect, name -> Checker.isTypeName(name, dialect), diagnostics);
        TypedUnit typed = Checker.check(tree, dialect, diagnostics);
        if (diagnostics.hasErrors()) {
            return null;
        }
        Unit unit = Lowering.lower(typed, options.has(Flag.FINITE_MATH_ONLY) || options.has(Flag.FAST_RELAXED_MATH));
        ConstantSubscripts.warn(unit, diagnostics);
        return links ? Linker.link(List.of(unit), false, diagnostics) : unit;
    }

    @Override
    protected Map<String, byte[]> headers() {
        return headers.contents();
    }

    @Override
    public boolean isBuiltIn(String name) {
        return Checker.hasBuiltin(name);
    }

    @Override
    public boolean isAttribute(String name) {
        return Checker.hasAttribute(name);
    }

    private TokenSource preprocess(Diagnostics diagnostics) {
        Preprocessor preprocessor = new Preprocessor(dialect, headers, this, diagnostics);
        for (MacroOption macro : options.macros()) {
            preprocessor.apply(macro);
        }
        return preprocessor.open(source);
    }
}

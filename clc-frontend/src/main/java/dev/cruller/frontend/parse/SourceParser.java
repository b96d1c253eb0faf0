package dev.cruller.frontend.parse;

import dev.cruller.frontend.ast.Declaration;
import dev.cruller.frontend.ast.TranslationUnit;
import dev.cruller.frontend.options.Dialect;
import dev.cruller.frontend.preprocess.TokenSource;
import dev.cruller.ir.build.BuildAbortedException;
import dev.cruller.ir.build.Diagnostics;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Turns the preprocessor's output into syntax trees. Past a limit it throws {@link BuildAbortedException}. */
public final class SourceParser implements TranslationUnit {
    private final LexemeStream stream;
    private final ScopedParser parser;
    private final TreeBuilder tree;
    private final Diagnostics diagnostics;
    private boolean isWellFormed;

    /** The predicate tells the typedef names that need no declaration, such as {@code float4}. */
    public SourceParser(
            TokenSource tokens, Dialect dialect, Predicate<String> isPredeclaredType, Diagnostics diagnostics) {
        TypeNames typeNames = new TypeNames(isPredeclaredType);
        this.stream = new LexemeStream(
                new Classifier(new BracketedAttributes(tokens, diagnostics), dialect, diagnostics), typeNames);
        this.parser = new ScopedParser(stream, typeNames, diagnostics);
        this.tree = new TreeBuilder(diagnostics);
        this.diagnostics = diagnostics;
        this.isWellFormed = !diagnostics.hasErrors();
    }

    @Override
    public @Nullable Declaration next() {
        int earlierErrors = diagnostics.errorCount();
        while (stream.LA(1) != OpenClC.EOF) {
            stream.forgetPast();
            OpenClC.DeclarationContext rule = parser.external().declared;
            if (rule != null && !parser.hasFailed()) {
                Declaration declaration = tree.declarations().declaration(rule);
                if (isWellFormed && diagnostics.errorCount() == earlierErrors) {
                    return declaration;
                }
            }
        }
        isWellFormed &= diagnostics.errorCount() == earlierErrors;
        return null;
    }

    @Override
    public boolean isWellFormed() {
        return isWellFormed;
    }
}

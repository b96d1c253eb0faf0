package dev.cruller.frontend.parse;

import dev.cruller.frontend.ast.Declaration;
import dev.cruller.frontend.ast.TranslationUnit;
import dev.cruller.frontend.options.Dialect;
import dev.cruller.frontend.options.MacroOption;
import dev.cruller.frontend.preprocess.Preprocessor;
import dev.cruller.frontend.preprocess.Token;
import dev.cruller.frontend.source.BuildAbortedException;
import dev.cruller.frontend.source.Diagnostics;
import dev.cruller.frontend.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Turns source into a syntax tree. */
public final class SourceParser {
    private SourceParser() {}

    /**
     * Parses the preprocessor's output. The tree is not fit for checking if an error was reported.
     *
     * @param isPredeclaredType tells the typedef names that need no declaration, such as {@code float4}
     * @throws BuildAbortedException past a limit
     */
    public static TranslationUnit parse(
            List<Token> tokens, Dialect dialect, Predicate<String> isPredeclaredType, Diagnostics diagnostics) {
        TypeNames typeNames = new TypeNames(isPredeclaredType);
        LexemeStream stream = new LexemeStream(Classifier.classify(tokens, dialect, diagnostics), typeNames);
        ScopedParser parser = new ScopedParser(stream, typeNames, diagnostics);
        TreeBuilder tree = new TreeBuilder(diagnostics);
        List<Declaration> declarations = new ArrayList<>();
        // One declaration at a time, so that only its own parse tree is in memory.
        while (stream.LA(1) != OpenClC.EOF) {
            OpenClC.ExternalContext external = parser.external();
            if (external.declared != null && !parser.hasFailed()) {
                declarations.add(tree.declarations().declaration(external.declared));
            }
        }
        return new TranslationUnit(declarations);
    }

    /**
     * Preprocesses and parses a piece of the built-in library, on the calling thread and in {@link Dialect#BUILT_IN}.
     * The standard macros cost nothing until they are used.
     *
     * @param macros bodies by name; a name may have a parameter list, as in {@code F(x)}
     * @throws IllegalStateException with the log, if the text has an error
     */
    public static TranslationUnit parseBuiltIn(
            String name, String text, Map<String, String> macros, Predicate<String> isPredeclaredType) {
        Diagnostics diagnostics = new Diagnostics(Diagnostics.Warnings.IGNORE);
        Preprocessor preprocessor = new Preprocessor(Dialect.BUILT_IN, diagnostics);
        try {
            for (Map.Entry<String, String> macro : macros.entrySet()) {
                preprocessor.apply(new MacroOption(macro.getKey(), macro.getValue()));
            }
            List<Token> tokens = preprocessor.run(SourceFile.of(name, text));
            TranslationUnit unit = parse(tokens, Dialect.BUILT_IN, isPredeclaredType, diagnostics);
            if (diagnostics.hasErrors()) {
                throw new IllegalStateException(diagnostics.log());
            }
            return unit;
        } catch (BuildAbortedException e) {
            throw new IllegalStateException(diagnostics.log(), e);
        }
    }
}

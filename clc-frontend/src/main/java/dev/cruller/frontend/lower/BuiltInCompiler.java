package dev.cruller.frontend.lower;

import dev.cruller.frontend.ast.TranslationUnit;
import dev.cruller.frontend.builtin.BuiltIns;
import dev.cruller.frontend.builtin.LibraryCompiler;
import dev.cruller.frontend.check.Checker;
import dev.cruller.frontend.ir.Function;
import dev.cruller.frontend.options.Dialect;
import dev.cruller.frontend.parse.SourceParser;
import dev.cruller.frontend.source.Diagnostics;
import dev.cruller.frontend.source.SourceFile;
import dev.cruller.frontend.typed.TypedUnit;
import java.util.Map;

/** Takes a function of the built-in library through every stage, on the calling thread. */
public final class BuiltInCompiler implements LibraryCompiler {
    @Override
    public Function compile(String fileName, String source, BuiltIns scope) {
        TranslationUnit tree = SourceParser.parseBuiltIn(
                fileName, source, Map.of(), name -> Checker.isTypeName(name, Dialect.BUILT_IN));
        Diagnostics diagnostics = new Diagnostics(Diagnostics.Warnings.IGNORE);
        diagnostics.sources().add(SourceFile.of(fileName, source));
        TypedUnit unit = Checker.checkBuiltIn(tree, scope, diagnostics);
        if (diagnostics.hasErrors()) {
            throw new IllegalStateException(diagnostics.log());
        }
        return Lowering.lowerBuiltIn(unit.functions().getLast(), this);
    }
}

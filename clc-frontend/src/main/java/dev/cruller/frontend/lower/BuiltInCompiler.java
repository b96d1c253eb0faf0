package dev.cruller.frontend.lower;

import dev.cruller.frontend.ast.TranslationUnit;
import dev.cruller.frontend.builtin.BuiltIns;
import dev.cruller.frontend.builtin.LibraryCompiler;
import dev.cruller.frontend.check.Checker;
import dev.cruller.frontend.options.Dialect;
import dev.cruller.frontend.parse.SourceParser;
import dev.cruller.frontend.preprocess.Preprocessor;
import dev.cruller.frontend.typed.TypedUnit;
import dev.cruller.ir.Function;
import dev.cruller.ir.build.BuildAbortedException;
import dev.cruller.ir.build.Diagnostics;
import dev.cruller.ir.build.SourceFile;

/** Takes a function of the built-in library through every stage, on the calling thread. */
public final class BuiltInCompiler implements LibraryCompiler {
    @Override
    public Function compile(String fileName, String source, BuiltIns scope) {
        Diagnostics diagnostics = new Diagnostics(Diagnostics.Warnings.IGNORE);
        try {
            TranslationUnit tree = new SourceParser(
                    new Preprocessor(Dialect.BUILT_IN, diagnostics).open(SourceFile.of(fileName, source)),
                    Dialect.BUILT_IN,
                    name -> Checker.isTypeName(name, Dialect.BUILT_IN),
                    diagnostics);
            TypedUnit unit = Checker.checkBuiltIn(tree, scope, diagnostics);
            if (diagnostics.hasErrors()) {
                throw new IllegalStateException(diagnostics.log());
            }
            return Lowering.lowerBuiltIn(unit.functions().getLast(), this);
        } catch (BuildAbortedException e) {
            throw new IllegalStateException(diagnostics.log(), e);
        }
    }
}

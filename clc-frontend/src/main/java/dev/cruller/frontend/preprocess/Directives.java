package dev.cruller.frontend.preprocess;

import dev.cruller.ir.build.Diagnostics;
import dev.cruller.ir.build.SourceFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Obeys the directives of the open files, and passes on the tokens of the other lines that are not skipped. */
final class Directives implements TokenSource {
    private final Environment environment;
    private final IncludeStack includes;
    private final Diagnostics diagnostics;

    Directives(Environment environment) {
        this.environment = environment;
        this.includes = environment.includes();
        this.diagnostics = environment.diagnostics();
    }

    @Override
    public Token next() {
        while (true) {
            IncludeStack.OpenFile file = includes.current();
            Lexer lexer = file.lexer();
            Token token = lexer.next();
            if (token.isEnd()) {
                file.conditionals().endOfFile();
                if (includes.depth() == 1) {
                    return token;
                }
                includes.leave();
            } else if (lexer.startedLine() && token.is("#")) {
                Token effect = lexer.atEndOfLine() ? null : directive(lexer.next(), file);
                if (effect != null) {
                    return effect;
                }
            } else if (!file.conditionals().isSkipping()) {
                return token;
            } else {
                lexer.skipLine();
            }
        }
    }

    private @Nullable Token directive(Token name, IncludeStack.OpenFile file) {
        Lexer lexer = file.lexer();
        Token effect = null;
        if (!conditional(name, lexer, file.conditionals())
                && !file.conditionals().isSkipping()) {
            switch (name.text()) {
                case "define" -> environment.macros().define(lexer.restOfLine(), name.location());
                case "undef" -> environment.macros().undefine(lexer.restOfLine(), name.location());
                case "include" -> include(name, lexer);
                case "line" -> renumber(name, MacroExpander.expandAll(lexer.restOfLine(), name, environment, 0), file);
                case "pragma" -> effect = environment.pragmas().run(name, lexer.restOfLine());
                case "error" -> diagnostics.error(name.location(), message(name, lexer));
                case "warning" -> diagnostics.warning(name.location(), message(name, lexer));
                case "ident" -> {}
                default -> lineMarker(name, file);
            }
        }
        lexer.skipLine();
        return effect;
    }

    /** Gives false if the directive is not a conditional one. */
    private boolean conditional(Token name, Lexer lexer, Conditionals conditionals) {
        switch (name.text()) {
            case "if", "ifdef", "ifndef" -> conditionals.open(name);
            case "elif", "elifdef", "elifndef", "else" -> conditionals.nextBranch(name);
            case "endif" -> {
                conditionals.close(name);
                return true;
            }
            default -> {
                return false;
            }
        }
        if (conditionals.isSeeking() && holds(name, lexer.restOfLine())) {
            conditionals.takeBranch();
        }
        return true;
    }

    private boolean holds(Token name, List<Token> line) {
        if (name.text().endsWith("def")) {
            MacroTable macros = environment.macros();
            return macros.startsWithName(line, name.location())
                    && (macros.find(line.getFirst().text()) == null)
                            == name.text().endsWith("ndef");
        }
        return name.is("else") || new Condition(name, line, environment).holds();
    }

    private void include(Token name, Lexer lexer) {
        String spelling = lexer.headerName();
        if (spelling == null) {
            spelling = Token.spell(MacroExpander.expandAll(lexer.restOfLine(), name, environment, 0));
        }
        includes.include(spelling, name.location());
    }

    /** The {@code # 12 "file"} of preprocessed source. */
    private void lineMarker(Token name, IncludeStack.OpenFile file) {
        if (name.kind() == Token.Kind.NUMBER) {
            List<Token> line = file.lexer().restOfLine();
            line.addFirst(name);
            renumber(name, line, file);
        } else {
            diagnostics.error(name.location(), "unknown directive '#" + SourceFile.decode(name.text()) + "'");
        }
    }

    private void renumber(Token name, List<Token> line, IncludeStack.OpenFile file) {
        int number = line.isEmpty() ? -1 : lineNumber(line.getFirst().text());
        if (number < 0 || (line.size() > 1 && line.get(1).kind() != Token.Kind.STRING)) {
            diagnostics.error(name.location(), "#line takes a decimal line number and an optional \"FILE\"");
            return;
        }
        String fileName = line.size() > 1
                ? SourceFile.decode(Literals.string(line.get(1), diagnostics))
                : name.location().file();
        diagnostics.sources().rename(file.file(), file.lexer().renameNextLine(fileName, number), fileName, number);
    }

    private static int lineNumber(String digits) {
        try {
            return Integer.parseInt(digits);
        } catch (NumberFormatException e) {
            return -1;
        }
    }

    private static String message(Token name, Lexer lexer) {
        String text = SourceFile.decode(Token.spell(lexer.restOfLine()));
        return text.isEmpty() ? "#" + name.text() : text;
    }
}

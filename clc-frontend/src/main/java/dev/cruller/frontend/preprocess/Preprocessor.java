package dev.cruller.frontend.preprocess;

import dev.cruller.frontend.options.Dialect;
import dev.cruller.frontend.options.MacroOption;
import dev.cruller.frontend.source.IncludeResolver;
import dev.cruller.frontend.source.Limits;
import dev.cruller.ir.Location;
import dev.cruller.ir.build.Diagnostics;
import dev.cruller.ir.build.SourceFile;
import java.util.List;

/** Preprocesses one source. */
public final class Preprocessor {
    private final Environment environment;
    private int optionCount;

    public Preprocessor(Dialect dialect, Headers headers, KnownNames known, Diagnostics diagnostics) {
        this.environment = new Environment(dialect, headers, known, diagnostics);
    }

    /** A preprocessor that finds no headers and knows no built-in functions. */
    public Preprocessor(Dialect dialect, Diagnostics diagnostics) {
        this(dialect, new Headers(List.of(), IncludeResolver.none()), KnownNames.NONE, diagnostics);
    }

    /** Defines or removes a macro before the source is read. */
    public void apply(MacroOption option) {
        Location location = new Location("<options>", ++optionCount, 1);
        String text = SourceFile.encode(option.body() == null ? option.name() : option.name() + " " + option.body());
        List<Token> line = Lexer.tokenize(text, location, environment.diagnostics());
        if (option.body() == null) {
            environment.macros().undefine(line, location);
        } else {
            environment.macros().define(line, location);
        }
    }

    /**
     * Gives the tokens, each of which is made when it is asked for.
     *
     * @throws BuildAbortedException here or from the result, after an error that leaves nothing worth parsing
     */
    public TokenSource open(SourceFile source) {
        environment.includes().enter(source, new Location(source.name(), 1, 1));
        return new Output();
    }

    private final class Output implements TokenSource {
        private final MacroExpander expander = new MacroExpander(new Directives(environment), environment, 0);
        private int count;
        private long bytes;

        @Override
        public Token next() {
            Token token = expander.next();
            bytes += token.text().length();
            if (!token.isEnd() && ++count > Limits.TOKENS) {
                throw environment.fatal(token, "the program exceeds the limit of " + Limits.TOKENS + " tokens");
            }
            if (bytes > Limits.SOURCE_BYTES) {
                throw environment.fatal(token, "the program exceeds the limit of " + Limits.SOURCE_BYTES + " bytes");
            }
            return token;
        }
    }
}

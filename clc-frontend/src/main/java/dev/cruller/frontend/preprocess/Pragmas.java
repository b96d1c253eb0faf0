package dev.cruller.frontend.preprocess;

import dev.cruller.frontend.options.Dialect;
import dev.cruller.ir.build.Diagnostics;
import dev.cruller.ir.build.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Obeys {@code #pragma} and {@code _Pragma}. Unknown pragmas are ignored, and so are hints such as {@code unroll}. */
final class Pragmas {
    private final Dialect dialect;
    private final MacroTable macros;
    private final IncludeStack includes;
    private final Diagnostics diagnostics;
    private final List<String> savedPackings = new ArrayList<>();
    private String packing = "0";

    Pragmas(Dialect dialect, MacroTable macros, IncludeStack includes, Diagnostics diagnostics) {
        this.dialect = dialect;
        this.macros = macros;
        this.includes = includes;
        this.diagnostics = diagnostics;
    }

    /** Gives a token if the pragma concerns the parser. */
    @Nullable
    Token run(Token place, List<Token> words) {
        String first = word(words, 0);
        String second = word(words, 1);
        if ((first.equals("OPENCL") || first.equals("STDC")) && second.equals("FP_CONTRACT")) {
            return contract(place, word(words, 2));
        }
        if (first.equals("clang") && second.equals("fp") && word(words, 2).equals("contract")) {
            return contract(place, word(words, 4).equals("off") ? "OFF" : "ON");
        }
        if (first.equals("pack")) {
            return pack(place, words);
        }
        if (first.equals("OPENCL") && second.equals("EXTENSION")) {
            checkExtension(place, words);
        } else if (first.equals("once")) {
            includes.includeOnlyOnce();
        } else if (first.equals("push_macro")) {
            macros.push(word(words, 2).replace("\"", ""));
        } else if (first.equals("pop_macro")) {
            macros.pop(word(words, 2).replace("\"", ""));
        } else if (first.equals("message")) {
            diagnostics.warning(place.location(), SourceFile.decode(Token.spell(words.subList(1, words.size()))));
        }
        return null;
    }

    private @Nullable Token contract(Token place, String state) {
        if (state.equals("ON") || state.equals("OFF") || state.equals("DEFAULT")) {
            return place.replacedBy(Token.Kind.CONTRACT_PRAGMA, state.equals("OFF") ? "OFF" : "ON");
        }
        diagnostics.warning(place.location(), "expected ON, OFF or DEFAULT after FP_CONTRACT; the pragma is ignored");
        return null;
    }

    /** Every offered extension is always on, so there is nothing to do but warn. */
    private void checkExtension(Token place, List<Token> words) {
        String name = word(words, 2);
        String behaviour = word(words, 4);
        if (!word(words, 3).equals(":")
                || !Set.of("enable", "disable", "begin", "end").contains(behaviour)) {
            diagnostics.warning(
                    place.location(), "expected 'NAME : enable' or 'NAME : disable'; the pragma is ignored");
        } else if (behaviour.equals("enable") && !dialect.has(name)) {
            diagnostics.warning(words.get(2).location(), "unsupported OpenCL extension '" + name + "' is ignored");
        }
    }

    private Token pack(Token place, List<Token> words) {
        if (word(words, 2).equals(")")) {
            packing = "0";
        }
        for (Token word : words.subList(1, words.size())) {
            if (word.is("push")) {
                savedPackings.add(packing);
            } else if (word.is("pop")) {
                packing = savedPackings.isEmpty() ? "0" : savedPackings.removeLast();
            } else if (Set.of("0", "1", "2", "4", "8", "16").contains(word.text())) {
                packing = word.text();
            } else if (word.kind() != Token.Kind.PUNCTUATOR) {
                diagnostics.error(word.location(), "'#pragma pack' takes push, pop, 1, 2, 4, 8 or 16");
            }
        }
        return place.replacedBy(Token.Kind.PACK_PRAGMA, packing);
    }

    private static String word(List<Token> words, int index) {
        return index < words.size() ? words.get(index).text() : "";
    }
}

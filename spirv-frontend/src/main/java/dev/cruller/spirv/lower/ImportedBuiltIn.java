package dev.cruller.spirv.lower;

import dev.cruller.ir.Demangler;
import dev.cruller.ir.Value;
import dev.cruller.spirv.type.ScalarKind;
import dev.cruller.spirv.type.SpirvType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A built-in function of OpenCL C that a module imports by its mangled name, as translators do when they lack its instruction. */
record ImportedBuiltIn(String name, List<String> parameterTypes) {
    private static final List<String> SPACES = List.of("private", "global", "constant", "local", "generic");

    /** Null if the symbol is not that of a function with a plain name. */
    static @Nullable ImportedBuiltIn parse(String symbol) {
        String plain = Demangler.demangle(symbol);
        int open = plain.indexOf('(');
        if (open < 0 || !plain.endsWith(")") || plain.startsWith("__")) {
            return null;
        }
        String list = plain.substring(open + 1, plain.length() - 1);
        List<String> types = list.isEmpty()
                ? List.of()
                : Arrays.stream(list.split(", ", -1))
                        .map(ImportedBuiltIn::spell)
                        .toList();
        return new ImportedBuiltIn(plain.substring(0, open), types);
    }

    /** From the spelling of C++ to that of OpenCL C. */
    private static String spell(String type) {
        String spelled = type.replace("unsigned ", "u")
                .replace("signed ", "")
                .replaceAll(" __vector\\((\\d+)\\)", "$1")
                .replaceAll("(\\w+) _Atomic", "atomic_$1")
                .replaceAll("ocl_(sampler|event)", "$1_t");
        for (int i = 0; i < SPACES.size(); i++) {
            spelled = spelled.replace(" AS" + i, " " + SPACES.get(i));
        }
        return spelled;
    }

    List<Value> call(BodyBuilder out) {
        LibraryCall call = out.library(name);
        for (int i = 0; i < parameterTypes.size(); i++) {
            String type = parameterTypes.get(i);
            TypedValue<SpirvType> argument = out.operand(1 + i);
            List<ScalarKind> kinds = argument.type().scalars();
            call.with(
                    type,
                    out.each(kinds.size(), c -> out.extend(argument.get(c), kinds.get(c), !type.startsWith("u"))));
        }
        return call.result();
    }
}

package dev.cruller.frontend.options;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/**
 * The options of {@code clBuildProgram} and {@code clCompileProgram}.
 *
 * @param macros in the order given
 */
public record CompileOptions(
        LanguageVersion version, Set<Flag> flags, List<MacroOption> macros, List<String> includeFolders) {
    /** With no {@code -cl-std}, the specification asks for the highest 1.x version. */
    public static final CompileOptions DEFAULT =
            new CompileOptions(LanguageVersion.CL_1_2, Set.of(), List.of(), List.of());

    public static CompileOptions parse(String options) throws InvalidOptionsException {
        return parse(OptionWords.split(options));
    }

    /** Parses options that are already split, as on a command line. */
    public static CompileOptions parse(List<String> words) throws InvalidOptionsException {
        LanguageVersion version = DEFAULT.version();
        Set<Flag> flags = new HashSet<>();
        List<MacroOption> macros = new ArrayList<>();
        List<String> folders = new ArrayList<>();
        for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
            String word = rest.next();
            Flag flag = Flag.spelled(word);
            if (flag != null) {
                flags.add(flag);
            } else if (word.startsWith("-D")) {
                macros.add(definition(value(word, rest)));
            } else if (word.startsWith("-U")) {
                macros.add(new MacroOption(macroName(value(word, rest)), null));
            } else if (word.startsWith("-I")) {
                folders.add(value(word, rest));
            } else if (word.startsWith("-cl-std=")) {
                version = version(word.substring("-cl-std=".length()));
            } else if (word.equals("-O0")) {
                flags.add(Flag.OPT_DISABLE);
            } else if (!isClangTuning(word)) {
                throw new InvalidOptionsException("unknown build option '" + word + "'");
            }
        }
        return new CompileOptions(version, Set.copyOf(flags), List.copyOf(macros), List.copyOf(folders));
    }

    public boolean has(Flag flag) {
        return flags.contains(flag);
    }

    public Dialect dialect(Target target) {
        return new Dialect(version, target, flags);
    }

    /** Optimisation levels and the choice of warnings, which programs pass to Clang-based drivers. */
    private static boolean isClangTuning(String word) {
        return word.startsWith("-W")
                || (word.length() == 3 && word.startsWith("-O") && "123s".contains(word.substring(2)));
    }

    private static String value(String word, Iterator<String> rest) throws InvalidOptionsException {
        if (word.length() > 2) {
            return word.substring(2);
        }
        if (!rest.hasNext()) {
            throw new InvalidOptionsException("option '" + word + "' needs a value");
        }
        return rest.next();
    }

    private static MacroOption definition(String text) throws InvalidOptionsException {
        int equals = text.indexOf('=');
        return equals < 0
                ? new MacroOption(macroName(text), "1")
                : new MacroOption(macroName(text.substring(0, equals)), text.substring(equals + 1));
    }

    private static String macroName(String name) throws InvalidOptionsException {
        if (name.isEmpty() || !Character.isJavaIdentifierStart(name.charAt(0))) {
            throw new InvalidOptionsException("'" + name + "' is not a macro name");
        }
        return name;
    }

    private static LanguageVersion version(String value) throws InvalidOptionsException {
        for (LanguageVersion version : LanguageVersion.values()) {
            if (version.optionValue().equalsIgnoreCase(value)) {
                return version;
            }
        }
        throw new InvalidOptionsException(
                "unsupported language version '" + value + "'; use CL1.0, CL1.1, CL1.2, CL2.0, CL3.0 or CL3.1");
    }
}

package dev.cruller.frontend.options;

import java.util.HashSet;
import java.util.Set;

/**
 * The options of {@code clLinkProgram}.
 *
 * @param enablesLinkOptions whether the flags of a later link apply to the library
 */
public record LinkOptions(boolean createLibrary, boolean enablesLinkOptions, Set<Flag> flags) {
    public static final LinkOptions EXECUTABLE = new LinkOptions(false, false, Set.of());

    public static LinkOptions parse(String options) throws InvalidOptionsException {
        boolean createLibrary = false;
        boolean enableLinkOptions = false;
        Set<Flag> flags = new HashSet<>();
        for (String word : OptionWords.split(options)) {
            Flag flag = Flag.spelled(word);
            if (word.equals("-create-library")) {
                createLibrary = true;
            } else if (word.equals("-enable-link-options")) {
                enableLinkOptions = true;
            } else if (flag != null && flag.appliesToLink()) {
                flags.add(flag);
            } else {
                throw new InvalidOptionsException("unknown link option '" + word + "'");
            }
        }
        if (enableLinkOptions && !createLibrary) {
            throw new InvalidOptionsException("option '-enable-link-options' needs '-create-library'");
        }
        return new LinkOptions(createLibrary, enableLinkOptions, Set.copyOf(flags));
    }

    public boolean assumesFinite() {
        return flags.contains(Flag.FAST_RELAXED_MATH) || flags.contains(Flag.FINITE_MATH_ONLY);
    }
}

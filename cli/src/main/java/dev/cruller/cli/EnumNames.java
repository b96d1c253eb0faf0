package dev.cruller.cli;

import dev.cruller.cli.data.InputException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Matches the words of a value to the constants that they name. */
final class EnumNames {
    private EnumNames() {}

    static Enum<?> oneOf(String word, Enum<?>[]... groups) {
        List<Enum<?>> choices = Arrays.stream(groups).flatMap(Arrays::stream).toList();
        for (Enum<?> choice : choices) {
            if (choice.name().equalsIgnoreCase(word.strip())) {
                return choice;
            }
        }
        String names = choices.stream().map(Enum::name).collect(Collectors.joining(", "));
        throw new InputException("'" + word + "' is none of " + names.toLowerCase(Locale.ROOT));
    }
}

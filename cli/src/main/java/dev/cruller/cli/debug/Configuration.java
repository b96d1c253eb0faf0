package dev.cruller.cli.debug;

import dev.cruller.runtime.debug.value.DebugException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** An editor's configuration for launching or attaching, as JSON gave it. */
record Configuration(Map<String, Object> values) {
    /** The command line of {@code cruller debug}. */
    List<String> words() {
        List<String> words = new ArrayList<>(List.of(path("program").toString()));
        for (Object word : get("args", List.class, List.of(), "a list of strings")) {
            words.add(
                    word instanceof Double number && number == Math.rint(number)
                            ? Long.toString(number.longValue())
                            : String.valueOf(word));
        }
        // An editor may start the adapter in any folder.
        if (values.containsKey("cwd") && words.stream().noneMatch(word -> word.startsWith("--root"))) {
            words.add(1, "--root=" + get("cwd", String.class, "", "a string"));
        }
        return words;
    }

    DebugTarget.Request request() {
        List<Long> item = new ArrayList<>();
        for (Object id : get("item", List.class, List.of(), "a list of numbers")) {
            if (!(id instanceof Number number)) {
                throw new DebugException("\"item\" must be a list of numbers");
            }
            item.add(number.longValue());
        }
        return new DebugTarget.Request(
                get("kernel", String.class, "", "a string"),
                item,
                get("stopOnEntry", Boolean.class, false, "true or false"));
    }

    Path path(String key) {
        String name = get(key, String.class, "", "a string");
        if (name.isBlank()) {
            throw new DebugException("the configuration needs \"" + key + "\"");
        }
        return Path.of(get("cwd", String.class, "", "a string")).resolve(name);
    }

    private <T> T get(String key, Class<T> type, T otherwise, String expected) {
        Object value = Objects.requireNonNullElse(values.get(key), otherwise);
        if (!type.isInstance(value)) {
            throw new DebugException("\"" + key + "\" must be " + expected);
        }
        return type.cast(value);
    }
}

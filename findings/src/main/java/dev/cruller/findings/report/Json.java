package dev.cruller.findings.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes maps, lists, strings, numbers and truth values as JSON, so that the runtime needs no library for it. */
final class Json {
    private Json() {}

    /** @param members names and values in turn */
    static Map<String, Object> object(Object... members) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < members.length; i += 2) {
            object.put((String) members[i], members[i + 1]);
        }
        return object;
    }

    static String text(Object value) {
        return text(value, "\n") + "\n";
    }

    private static String text(Object value, String outer) {
        String inner = outer + "  ";
        return switch (value) {
            case List<?> list when list.isEmpty() -> "[]";
            case List<?> list ->
                list.stream()
                        .map(item -> text(item, inner))
                        .collect(Collectors.joining("," + inner, "[" + inner, outer + "]"));
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .map(member -> quote(member.getKey().toString()) + ": " + text(member.getValue(), inner))
                        .collect(Collectors.joining("," + inner, "{" + inner, outer + "}"));
            case String string -> quote(string);
            default -> value.toString();
        };
    }

    private static String quote(String string) {
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < string.length(); i++) {
            char c = string.charAt(i);
            if (c < ' ') {
                quoted.append("\\u%04x".formatted((int) c));
            } else {
                quoted.append(c == '"' || c == '\\' ? "\\" : "").append(c);
            }
        }
        return quoted.append('"').toString();
    }
}

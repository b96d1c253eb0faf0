package dev.cruller.findings.source;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts the lines of compiled sources together again under the names and numbers that {@code #line} gave them. */
public final class RenamedLines {
    private static final Pattern DIRECTIVE =
            Pattern.compile("\\s*#\\s*(?:line\\s+)?(\\d{1,6})(?:\\s+\"([^\"]*)\".*|\\s*)");

    private RenamedLines() {}

    /**
     * The text of each name that a directive concerns. Lines that no source has are empty, and of two with one number
     * the later stands.
     */
    public static Map<String, List<String>> in(Map<String, byte[]> sources) {
        Map<String, List<String>> texts = new HashMap<>();
        sources.forEach((ownName, bytes) -> {
            List<String> lines = SourceText.linesOf(bytes);
            String name = ownName;
            int number = 0;
            boolean isRenamed = false;
            for (int i = 0; i < lines.size(); i++, number++) {
                String line = lines.get(i);
                if (line.contains("#") && DIRECTIVE.matcher(line) instanceof Matcher directive && directive.matches()) {
                    name = directive.group(2) == null
                            ? name
                            : directive.group(2).replace("\\\\", "\\");
                    number = Integer.parseInt(directive.group(1)) - 2;
                    isRenamed = true;
                    if (name.equals(ownName)) {
                        texts.putIfAbsent(name, new ArrayList<>(lines.subList(0, i)));
                    }
                } else if (isRenamed && number >= 0) {
                    List<String> text = texts.computeIfAbsent(name, _ -> new ArrayList<>());
                    text.addAll(Collections.nCopies(Math.max(0, number + 1 - text.size()), ""));
                    text.set(number, line);
                }
            }
        });
        return texts;
    }
}

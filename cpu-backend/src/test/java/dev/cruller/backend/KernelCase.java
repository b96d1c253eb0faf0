package dev.cruller.backend;

import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.NdRange;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One launch that a kernel file describes in its comments. The README beside those files gives the format. */
record KernelCase(String kernel, List<Directive> directives) {
    private static final Pattern DIRECTIVE = Pattern.compile(
            "^// *(test|global|local|offset|arg|expect \\w+|prints|fault|scalar-only|not-clang|not-found-in-spirv|not-optimised|unordered|"
                    + "finds|checks|unset|read-only|write-only|alias|\\+):? ?(.*)$");

    record Directive(String key, String text) {}

    static List<KernelCase> parse(String source) {
        List<KernelCase> cases = new ArrayList<>();
        for (String line : source.lines().toList()) {
            Matcher match = DIRECTIVE.matcher(line);
            if (!match.matches()
                    || !(line.contains(match.group(1) + ":") || match.group(1).equals("+"))) {
                continue;
            }
            if (match.group(1).equals("test")) {
                cases.add(new KernelCase(match.group(2).strip(), new ArrayList<>()));
            } else if (match.group(1).equals("+")) {
                Directive last = cases.getLast().directives.removeLast();
                cases.getLast().directives.add(new Directive(last.key(), last.text() + " " + match.group(2)));
            } else {
                cases.getLast().directives.add(new Directive(match.group(1), match.group(2)));
            }
        }
        return cases;
    }

    List<String> all(String key) {
        return directives.stream()
                .filter(d -> d.key().equals(key))
                .map(Directive::text)
                .toList();
    }

    boolean has(String key) {
        return !all(key).isEmpty();
    }

    NdRange range() {
        int dimensions = has("global") ? words(all("global").getFirst()).size() : 1;
        Extent global = extent("global", 1);
        Extent local = has("local") ? extent("local", 1) : global;
        return new NdRange(
                dimensions,
                extent("offset", 0),
                global,
                local.product() <= NdRange.MAX_GROUP_SIZE ? local : Extent.ONE);
    }

    private Extent extent(String key, long missing) {
        List<String> words = has(key) ? words(all(key).getFirst()) : List.of();
        long[] sizes = {missing, missing, missing};
        for (int i = 0; i < words.size(); i++) {
            sizes[i] = Long.parseLong(words.get(i));
        }
        return new Extent(sizes[0], sizes[1], sizes[2]);
    }

    static List<String> words(String text) {
        return text.isBlank() ? List.of() : List.of(text.strip().split("[\\s,]+"));
    }
}

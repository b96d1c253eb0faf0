package dev.cruller.findings.coverage;

import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Estimates which lines of a file that nobody built have code. It cannot be compiled, as its macros and options are
 * unknown. So a line counts if it lies in a function's body and holds more than brackets.
 */
final class CodeLines {
    private final SortedSet<Integer> found = new TreeSet<>();
    private boolean inComment;
    private boolean inFunction;
    private int depth;
    private char lastSign;

    private CodeLines() {}

    static SortedSet<Integer> of(List<String> lines) {
        CodeLines scanner = new CodeLines();
        boolean inDirective = false;
        for (int i = 0; i < lines.size(); i++) {
            String code = scanner.withoutCommentsAndQuotes(lines.get(i)).strip();
            if (inDirective || code.startsWith("#")) {
                inDirective = code.endsWith("\\");
            } else {
                scanner.scan(code, i + 1);
            }
        }
        return scanner.found;
    }

    private String withoutCommentsAndQuotes(String line) {
        StringBuilder code = new StringBuilder();
        char quote = 0;
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            if (quote != 0) {
                i += c == '\\' ? 1 : 0;
                quote = c == quote ? 0 : quote;
            } else if (line.startsWith(inComment ? "*/" : "/*", i)) {
                inComment = !inComment;
                i++;
            } else if (!inComment) {
                if (line.startsWith("//", i)) {
                    break;
                }
                quote = c == '"' || c == '\'' ? c : 0;
                code.append(c);
            }
        }
        return code.toString();
    }

    private void scan(String code, int line) {
        for (char c : code.replaceAll("\\b(else|do)\\b|\\s", "").toCharArray()) {
            if (c == '{' && depth++ == 0) {
                inFunction = lastSign == ')';
            } else if (c == '}') {
                depth = Math.max(0, depth - 1);
            } else if (depth > 0 && inFunction && Character.isJavaIdentifierPart(c)) {
                found.add(line);
            }
            lastSign = c;
        }
    }
}

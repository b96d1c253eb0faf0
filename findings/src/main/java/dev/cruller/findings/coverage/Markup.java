package dev.cruller.findings.coverage;

/** Builds XML or HTML in which every value stays text. */
public final class Markup {
    private final StringBuilder out = new StringBuilder();

    /** Starts an element, whose attributes are names and values in turn. */
    public void open(String tag, Object... attributes) {
        out.append('<').append(tag);
        for (int i = 0; i < attributes.length; i += 2) {
            out.append(' ').append(attributes[i]).append("=\"");
            text(attributes[i + 1]);
            out.append('"');
        }
        out.append('>');
    }

    public void close(String tag) {
        out.append("</").append(tag).append(">\n");
    }

    public void element(String tag, Object text, Object... attributes) {
        open(tag, attributes);
        text(text);
        close(tag);
    }

    public void text(Object text) {
        text.toString().codePoints().forEach(c -> {
            switch (c) {
                case '<' -> out.append("&lt;");
                case '>' -> out.append("&gt;");
                case '&' -> out.append("&amp;");
                case '"' -> out.append("&quot;");
                default -> out.appendCodePoint(isLegalInXml(c) ? c : 0xFFFD);
            }
        });
    }

    private static boolean isLegalInXml(int c) {
        return c == '\t'
                || c == '\n'
                || c == '\r'
                || (c >= ' ' && c < 0xD800)
                || (c >= 0xE000 && c < 0xFFFE)
                || c > 0xFFFF;
    }

    @Override
    public String toString() {
        return out.toString();
    }
}

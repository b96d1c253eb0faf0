package dev.cruller.findings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/** A text that is no file of the user's, such as a kernel that the host put together. Reports save a copy of it. */
public final class GeneratedSource {
    private final String name;
    private final List<String> lines;
    private final int hash;

    /** @param name what the compiler called it */
    public GeneratedSource(String name, List<String> lines) {
        this.name = name;
        this.lines = lines;
        this.hash = 31 * name.hashCode() + lines.hashCode();
    }

    public String name() {
        return name;
    }

    public List<String> lines() {
        return lines;
    }

    /** A name for the copy. It depends on the content, since many sources are called {@code <source>}. */
    public String fileName() {
        String stem = name.replaceAll("^.*/|\\.cl$|[^\\w.-]", "");
        return "%s-%08x.cl".formatted(stem.substring(Math.max(0, stem.length() - 100)), hash);
    }

    public byte[] bytes() {
        return (String.join("\n", lines) + "\n").getBytes(UTF_8);
    }

    @Override
    public boolean equals(Object other) {
        return this == other
                || (other instanceof GeneratedSource source
                        && hash == source.hash
                        && name.equals(source.name)
                        && lines.equals(source.lines));
    }

    @Override
    public int hashCode() {
        return hash;
    }
}

package dev.cruller.cli.debug;

import dev.cruller.findings.source.SourceText;
import dev.cruller.runtime.debug.value.DebugException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.eclipse.lsp4j.debug.Source;

/** Names texts to an editor: a file by its path, and any other by a number with which the editor asks for it. */
final class EditorSources {
    private final List<SourceText> numbered = new ArrayList<>();

    Source of(SourceText text, Path root) {
        Source source = new Source();
        source.setName(text.name().substring(text.name().lastIndexOf('/') + 1));
        if (text.isFile()) {
            source.setPath(root.resolve(text.name()).normalize().toString());
        } else {
            if (!numbered.contains(text)) {
                numbered.add(text);
            }
            source.setSourceReference(1 + numbered.indexOf(text));
        }
        return source;
    }

    /** The name by which a session knows it. */
    String nameOf(Source source) {
        return source.getSourceReference() instanceof Integer number && number > 0
                ? text(number).name()
                : Objects.requireNonNullElse(source.getPath(), String.valueOf(source.getName()));
    }

    SourceText text(int number) {
        if (number < 1 || number > numbered.size()) {
            throw new DebugException("there is no source " + number);
        }
        return numbered.get(number - 1);
    }
}

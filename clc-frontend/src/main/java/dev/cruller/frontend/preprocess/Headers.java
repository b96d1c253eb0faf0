package dev.cruller.frontend.preprocess;

import dev.cruller.frontend.source.IncludeResolver;
import dev.cruller.ir.build.SourceFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Searches for headers, and keeps those it finds: a build sees one version of each, and can be repeated. */
public final class Headers {
    private final List<String> folders;
    private final IncludeResolver resolver;
    private final Map<String, SourceFile> found = new LinkedHashMap<>();

    public Headers(List<String> folders, IncludeResolver resolver) {
        this.folders = folders;
        this.resolver = resolver;
    }

    /** The headers found so far, by path. */
    public Map<String, byte[]> contents() {
        Map<String, byte[]> contents = new LinkedHashMap<>();
        for (Map.Entry<String, SourceFile> header : found.entrySet()) {
            contents.put(header.getKey(), header.getValue().bytes());
        }
        return Collections.unmodifiableMap(contents);
    }

    /** The includer is null for a name in angle brackets. */
    @Nullable
    SourceFile find(String name, @Nullable SourceFile includer) throws IOException {
        for (String path : candidates(name, includer)) {
            SourceFile file = found.get(path);
            if (file == null) {
                file = resolver.read(path);
            }
            if (file != null) {
                found.put(path, file);
                return file;
            }
        }
        return null;
    }

    private List<String> candidates(String name, @Nullable SourceFile includer) {
        if (name.startsWith("/") || name.startsWith(":", 1)) {
            return List.of(IncludeResolver.EMBEDDED + name, name);
        }
        List<String> paths = new ArrayList<>();
        String path = includer == null ? "" : includer.name();
        String beside = path.substring(0, Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
        if (!beside.isEmpty()) {
            paths.add(beside + name);
        }
        paths.add(IncludeResolver.EMBEDDED + name);
        for (String folder : folders) {
            paths.add(folder.isEmpty() || folder.endsWith("/") ? folder + name : folder + "/" + name);
        }
        paths.add(name);
        return paths;
    }
}

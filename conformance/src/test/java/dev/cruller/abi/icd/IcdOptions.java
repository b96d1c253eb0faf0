package dev.cruller.abi.icd;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** Lets tests start a JVM as the ICD does. */
public final class IcdOptions {
    private IcdOptions() {}

    public static List<String> all() {
        try {
            String text = new JvmSettings(Path.of(""), List.of(), Path.of("")).text();
            return List.of(text.replaceAll("(?s).*\noptions=([^\n]*).*", "$1").split(" "));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package dev.cruller.cli;

import dev.cruller.abi.icd.Icd;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;

/** This copy of Cruller: its files and its launcher. */
final class Installation {
    /** Followed by a variable's name. The value is {@code =} and what the variable was, or empty if it was unset. */
    private static final String RESTORE = "launcher.restore.";

    private Installation() {}

    /** Undoes, for a user's program, what the launcher changed in the environment for this JVM. */
    static void restore(Map<String, String> environment) {
        for (String property : System.getProperties().stringPropertyNames()) {
            if (property.startsWith(RESTORE)) {
                String earlier = System.getProperty(property, "");
                environment.compute(
                        property.substring(RESTORE.length()),
                        (_, _) -> earlier.isEmpty() ? null : earlier.substring(1));
            }
        }
    }

    /** The ICD, brought up to date. */
    static Icd icd() throws IOException {
        try {
            Path code = Path.of(Installation.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            return Icd.install(Objects.requireNonNull(code.getParent()));
        } catch (URISyntaxException e) {
            throw new IOException("cannot tell where Cruller is installed: " + e.getMessage(), e);
        }
    }
}

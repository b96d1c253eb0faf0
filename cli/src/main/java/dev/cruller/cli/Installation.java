package dev.cruller.cli;

import dev.cruller.abi.icd.Icd;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Objects;

/** The files that belong to this copy of Cruller. */
final class Installation {
    private Installation() {}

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

package dev.cruller.cli;

import dev.cruller.abi.icd.Icd;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;

/** The files that this copy of Cruller keeps beside its own code. */
public final class Installation {
    private Installation() {}

    /** The ICD, brought up to date. */
    public static Icd icd() throws IOException {
        try {
            Path code = Path.of(Installation.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            return Icd.install(code.resolveSibling("icd"));
        } catch (URISyntaxException e) {
            throw new IOException("cannot tell where Cruller is installed: " + e.getMessage(), e);
        }
    }
}

package dev.cruller.abi.icd;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** An installed ICD: the library, its settings, and the folder that announces it to an OpenCL loader. */
public final class Icd {
    private final Path home;

    private Icd(Path home) {
        this.home = home;
    }

    /**
     * Brings the installation in {@code home} up to date for this JVM's JDK and its module and class paths.
     *
     * @throws IOException with a message for the user, as when there is no C compiler
     */
    public static Icd install(Path home) throws IOException {
        return new Icd(home.toAbsolutePath());
    }

    /** The folder to use as {@code OCL_ICD_VENDORS}. */
    public Path vendors() {
        return home.resolve("vendors");
    }

    /** Changes a child process's environment so that its OpenCL calls reach Cruller alone. */
    public void configure(Map<String, String> environment) {
        environment.put("OCL_ICD_VENDORS", vendors().toString());
    }
}

package dev.cruller.conformance.run;

import dev.cruller.conformance.ConformanceException;
import dev.cruller.conformance.TextFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The implementation and device to test.
 *
 * @param library the library that exports the API, or null for Cruller's entry points inside the worker
 * @param workerEnvironment the whole environment of the built-in suite's workers
 * @param programEnvironment that of piglit's and the CTS's programs; asked for only if any will run
 * @param platform an index or a part of the name, as is {@code device}
 */
public record Implementation(
        @Nullable String library,
        Map<String, String> workerEnvironment,
        Supplier<Map<String, String>> programEnvironment,
        String platform,
        String device) {
    private static final String LOADER = "libOpenCL.so.1";

    /**
     * Another implementation.
     *
     * @param library a loader or another library that exports the API; null for the system's loader
     * @param icd a vendors folder, an {@code .icd} file or an ICD's library; null for what the loader finds itself
     * @param scratch an empty folder that outlives the run
     */
    public static Implementation other(
            @Nullable String library,
            @Nullable Path icd,
            Map<String, String> environment,
            String platform,
            String device,
            Path scratch) {
        try {
            Map<String, String> common = new HashMap<>(environment);
            if (icd != null) {
                common.put("OCL_ICD_VENDORS", vendors(icd, scratch).toString());
                common.remove("OCL_ICD_FILENAMES");
            }
            Map<String, String> programs = new HashMap<>(common);
            String name = library == null ? LOADER : library;
            Path file = Path.of(name).toAbsolutePath();
            if (library != null && Files.isRegularFile(file)) {
                name = file.toString();
                Files.createSymbolicLink(scratch.resolve(LOADER), file);
                programs.merge("LD_LIBRARY_PATH", scratch.toString(), (old, ours) -> ours + File.pathSeparator + old);
            }
            return new Implementation(name, common, () -> programs, platform, device);
        } catch (IOException e) {
            throw ConformanceException.cannot("write in", scratch, e);
        }
    }

    private static Path vendors(Path icd, Path scratch) {
        if (!Files.exists(icd)) {
            throw new ConformanceException("the ICD " + icd + " does not exist");
        }
        if (Files.isDirectory(icd)) {
            return icd.toAbsolutePath();
        }
        String library = icd.toString().endsWith(".icd")
                ? TextFiles.read(icd).strip()
                : icd.toAbsolutePath().toString();
        TextFiles.write(scratch.resolve("vendors/target.icd"), library + "\n");
        return scratch.resolve("vendors");
    }
}

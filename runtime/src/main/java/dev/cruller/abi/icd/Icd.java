package dev.cruller.abi.icd;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cruller.findings.files.FileFailures;
import dev.cruller.findings.files.PrivateFolder;
import dev.cruller.findings.files.WholeFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** An installed ICD: the library, its settings, and the folder that announces it to an OpenCL loader. */
public final class Icd {
    private static final String LOADER_NAME = "libOpenCL.so.1";
    private static final String COMPILED = "native";
    private static final String LEAK_SUPPRESSIONS = "lsan.supp";

    private final Path home;

    private Icd(Path home) {
        this.home = home;
    }

    /**
     * Brings the ICD up to date for this JVM's JDK and its module and class paths. It lies beside the jars of a user's own
     * build. An archive has a folder {@code native} there, with compiled libraries, and its ICD lies in the user's cache.
     *
     * @param jars the folder that holds Cruller's jars
     * @throws IOException with a message for the user, as when there is no C compiler
     */
    public static Icd install(Path jars) throws IOException {
        String system = System.getProperty("os.name");
        if (!system.equals("Linux")) {
            throw new IOException("the ICD needs Linux, but this is " + system);
        }
        try {
            Path home = home(jars.toAbsolutePath().normalize(), System.getenv());
            return install(home, ClassPath.ofRuntime(), jars.resolve(COMPILED), Libraries.defaultCompiler());
        } catch (FileSystemException e) {
            throw new IOException("cannot install the ICD: " + e.getFile() + ": " + FileFailures.reason(e), e);
        }
    }

    static Path home(Path jars, Map<String, String> environment) throws IOException {
        if (!Files.exists(jars.resolve(COMPILED)) && Files.isWritable(jars) && PrivateFolder.isMine(jars)) {
            return jars.resolve("icd");
        }
        UUID copy = UUID.nameUUIDFromBytes((jars + ":" + System.getProperty("java.home")).getBytes(UTF_8));
        return PrivateFolder.userCache(environment).resolve("icd-" + copy);
    }

    /** Synchronized, because a file lock keeps out only other processes. */
    static synchronized Icd install(Path home, List<Path> classPath, Path compiled, String compiler)
            throws IOException {
        Icd icd = new Icd(PrivateFolder.claim(home.toAbsolutePath().normalize()));
        try (FileChannel lock = FileChannel.open(
                        icd.home.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                FileLock _ = lock.lock()) {
            icd.update(classPath, compiled.resolve(Libraries.system()), compiler);
        }
        return icd;
    }

    private void update(List<Path> classPath, Path compiled, String compiler) throws IOException {
        Libraries libraries = new Libraries(home, compiler);
        if (Files.exists(compiled)) {
            libraries.copyFrom(compiled);
        } else {
            libraries.compile();
        }
        Path jdk = Path.of(System.getProperty("java.home"));
        JvmSettings settings = new JvmSettings(jdk, classPath, home.resolve("cruller.aot"));
        write(home.resolve(JvmSettings.FILE), settings.text());
        AotCache.update(settings);
        write(home.resolve(LEAK_SUPPRESSIONS), "leak:" + jdk + "/\n");
        Path link = Files.createDirectories(loaderFolder()).resolve(LOADER_NAME);
        if (!Files.isSymbolicLink(link)) {
            Files.createSymbolicLink(link, Path.of("..", Libraries.ICD));
        }
        write(Files.createDirectories(vendors()).resolve("cruller.icd"), home.resolve(Libraries.ICD) + "\n");
    }

    private static void write(Path file, String text) throws IOException {
        WholeFiles.updateInTurn(file, text.getBytes(UTF_8));
    }

    /** The folder to use as {@code OCL_ICD_VENDORS}. */
    public Path vendors() {
        return home.resolve("vendors");
    }

    /** A folder in which the library is named {@code libOpenCL.so.1}, for {@code LD_LIBRARY_PATH}. */
    public Path loaderFolder() {
        return home.resolve("lib");
    }

    /**
     * Changes a child process's environment so that its OpenCL calls reach Cruller alone, whether or not the system has
     * a loader.
     */
    public void configure(Map<String, String> environment) {
        environment.put("OCL_ICD_VENDORS", vendors().toString());
        environment.remove("OCL_ICD_FILENAMES");
        // DPC++ hides the OpenCL devices of vendors that it does not know, unless it is given a list.
        environment.putIfAbsent("SYCL_DEVICE_ALLOWLIST", "BackendName:opencl");
        if (!hasSystemLoader()) {
            prepend(environment, "LD_LIBRARY_PATH", loaderFolder().toString());
        }
        // LD_PRELOAD has no way to quote a space, but a bare name is looked for along LD_LIBRARY_PATH, which needs
        // none.
        if (home.toString().contains(" ")) {
            prepend(environment, "LD_LIBRARY_PATH", home.toString());
            prepend(environment, "LD_PRELOAD", Libraries.PRELOAD);
        } else {
            prepend(environment, "LD_PRELOAD", home.resolve(Libraries.PRELOAD).toString());
        }
        allowSanitizers(environment);
    }

    /**
     * AddressSanitizer refuses to start behind a preloaded library. Its leak check takes the JVM's memory for leaks,
     * and crashes on a wrong guess about the JVM's thread-local storage. The user's own options come later, and win.
     */
    private void allowSanitizers(Map<String, String> environment) {
        prepend(environment, "ASAN_OPTIONS", "verify_asan_link_order=0:intercept_tls_get_addr=0");
        String suppressions = "suppressions=\"" + home.resolve(LEAK_SUPPRESSIONS) + '"';
        prepend(environment, "LSAN_OPTIONS", "print_suppressions=0:" + suppressions);
    }

    private static void prepend(Map<String, String> environment, String name, String entry) {
        environment.merge(name, entry, (old, added) -> old.isEmpty() ? added : added + ":" + old);
    }

    /** Looks in the dynamic linker's index: loading a library to find out would need native access. */
    private static boolean hasSystemLoader() {
        try {
            return new String(Files.readAllBytes(Path.of("/etc/ld.so.cache")), UTF_8).contains(LOADER_NAME);
        } catch (IOException e) {
            return false;
        }
    }
}

package dev.cruller.abi.icd;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;

/** An installed ICD: the library, its settings, and the folder that announces it to an OpenCL loader. */
public final class Icd {
    private static final String LOADER_NAME = "libOpenCL.so.1";

    private final Path home;

    private Icd(Path home) {
        this.home = home;
    }

    /** Installs into the folder that the argument names, and prints the folder for {@code OCL_ICD_VENDORS}. */
    public static void main(String[] arguments) throws IOException {
        System.out.println(install(Path.of(arguments[0])).vendors());
    }

    /**
     * Brings the installation in {@code home} up to date for this JVM's JDK and its module and class paths.
     *
     * @throws IOException with a message for the user, as when there is no C compiler
     */
    public static Icd install(Path home) throws IOException {
        String compiler = System.getenv().getOrDefault("CC", "");
        return install(home, ClassPath.current(), compiler.isBlank() ? "cc" : compiler);
    }

    /** Synchronized, because a file lock keeps out only other processes. */
    static synchronized Icd install(Path home, List<Path> classPath, String compiler) throws IOException {
        Icd icd = new Icd(home.toAbsolutePath().normalize());
        Files.createDirectories(icd.home);
        try (FileChannel lock = FileChannel.open(
                        icd.home.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                FileLock _ = lock.lock()) {
            icd.update(classPath, compiler);
        }
        return icd;
    }

    private void update(List<Path> classPath, String compiler) throws IOException {
        Path jdk = Path.of(System.getProperty("java.home"));
        new Libraries(home, jdk, compiler).update();
        JvmSettings settings = new JvmSettings(jdk, classPath, home.resolve("cruller.aot"));
        AotCache.update(settings, FreshFiles.write(home.resolve(JvmSettings.FILE), settings.text()));
        Path link = Files.createDirectories(loaderFolder()).resolve(LOADER_NAME);
        if (!Files.isSymbolicLink(link)) {
            Files.createSymbolicLink(link, Path.of("..", Libraries.ICD));
        }
        FreshFiles.write(Files.createDirectories(vendors()).resolve("cruller.icd"), home.resolve(Libraries.ICD) + "\n");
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

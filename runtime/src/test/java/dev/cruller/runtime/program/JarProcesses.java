package dev.cruller.runtime.program;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/** Starts JVMs that run from jars as a release does, since no others have a cache on disk. */
final class JarProcesses {
    private final Path work;
    private final List<String> classPath = new ArrayList<>();
    private String runtime = "";

    /** Packs the folders of the class path into a folder, which also gets the cache. */
    JarProcesses(Path work) {
        this.work = work;
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            String jar = work.resolve(classPath.size() + ".jar").toString();
            boolean isFolder = new File(entry).isDirectory();
            if (isFolder) {
                jar("-c0f", jar, "-C", entry, "dev");
            }
            classPath.add(isFolder ? jar : entry);
            runtime = new File(entry, "dev/cruller/runtime/program/UserCache.class").exists() ? jar : runtime;
        }
    }

    /** Makes it another build of Cruller, by adding a file of the folder. */
    void addToRuntime(String name) {
        jar("-u0f", runtime, "-C", work.toString(), name);
    }

    /** A folder with none of Cruller's classes gives no jar, which does no harm on a class path. */
    private static void jar(String... arguments) {
        ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.out, arguments);
    }

    ProcessBuilder of(Class<?> main, String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "--add-exports=java.base/jdk.internal.module=ALL-UNNAMED",
                "-cp",
                String.join(File.pathSeparator, classPath),
                main.getName());
        builder.command().addAll(List.of(arguments));
        builder.environment().keySet().removeIf(name -> name.startsWith("CRULLER_"));
        builder.environment().put("XDG_CACHE_HOME", work.toString());
        return builder;
    }
}

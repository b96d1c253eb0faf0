package dev.cruller.abi.icd;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** What the ICD library needs to start a JVM. It reads them from {@code jvm.conf}, in {@code settings.c}. */
record JvmSettings(Path jdk, List<Path> classPath, Path aotCache) {
    static final String FILE = "jvm.conf";

    /** The JVM is a guest: no hold on SIGINT or the fault handlers, no files in /tmp, no log, no raised limits. */
    private static final List<String> OPTIONS =
            List.of("-Xrs", "-XX:+AllowUserSignalHandlers", "-XX:-UsePerfData", "-XX:-MaxFDLimit", "-Xlog:disable");

    /**
     * C2 has one queue, and kernels must not wait in it behind our compiler, which runs only briefly. So everything
     * has to be ten times hotter than usual, except generated code, which should not be compiled twice,
     * first for a running loop. C2 then meets young profiles of the Vector API, and must trust them. Vector code allocates until C2 has compiled it,
     * and a small young generation keeps that in the cache.
     */
    private static final List<String> TUNING = List.of(
            "-Xmn32m",
            "-XX:Tier4InvocationThreshold=50000",
            "-XX:Tier4MinInvocationThreshold=600",
            "-XX:Tier4CompileThreshold=150000",
            "-XX:Tier4BackEdgeThreshold=4000000",
            "-XX:Tier3DelayOn=100",
            // C2 counts the traps in the Vector API each time it inlines it, and past these limits keeps slow paths.
            "-XX:PerMethodTrapLimit=1000000",
            "-XX:PerMethodRecompilationCutoff=1000000",
            "-XX:-UseProfiledLoopPredicate",
            // Copying a long loop for each of the JDK's tests of a segment can keep C2 busy for many seconds.
            "-XX:-LoopUnswitching",
            "-XX:ProfileMaturityPercentage=1",
            "-XX:CICompilerCount=5",
            "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=CompileThresholdScaling,dev/cruller/backend/exec/Segments.*,0.05",
            "-XX:CompileCommand=inline,jdk/incubator/vector/*.species",
            "-XX:CompileCommand=CompileThresholdScaling,cruller/scalar/*.*,0.05",
            "-XX:CompileCommand=CompileThresholdScaling,cruller/vector/*.*,0.02");

    /** The training run needs these, and the JDK uses its cache only in a JVM that has the same. */
    static final List<String> MODULE_OPTIONS =
            List.of("--enable-native-access=ALL-UNNAMED", "--add-exports=java.base/jdk.internal.module=ALL-UNNAMED");

    String joinedClassPath() {
        return classPath.stream().map(Path::toString).collect(Collectors.joining(":"));
    }

    String text() throws IOException {
        for (Path path : classPath) {
            if (path.toString().contains(":") || path.toString().contains("\n")) {
                throw new IOException(
                        "a JVM cannot load classes from " + path + ", whose name has a colon or a line break");
            }
        }
        return """
                cruller-jvm 1
                jdk=%s
                class-path=%s
                aot-cache=%s
                options=%s %s
                """.formatted(
                        jdk,
                        joinedClassPath(),
                        aotCache,
                        String.join(" ", OPTIONS) + " " + String.join(" ", TUNING),
                        String.join(" ", MODULE_OPTIONS));
    }
}

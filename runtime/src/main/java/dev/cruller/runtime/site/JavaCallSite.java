package dev.cruller.runtime.site;

import dev.cruller.findings.Place;
import dev.cruller.findings.source.Repository;
import java.util.List;

/** The innermost Java frame that belongs to neither Cruller, an OpenCL binding nor the JDK. */
record JavaCallSite(StackWalker.StackFrame frame) implements CallSite {
    private static final StackWalker WALKER = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
    private static final List<String> BETWEEN = List.of(
            "java.",
            "jdk.",
            "sun.",
            "org.lwjgl.",
            "org.jocl.",
            "com.aparapi.",
            "org.bytedeco.",
            "dev.cruller.junit.BufferAssertions");

    private static final ClassValue<Boolean> IS_HOSTS = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            String name = type.getName();
            boolean isOurs = name.startsWith("dev.cruller.")
                    && type.getProtectionDomain().equals(CallSite.class.getProtectionDomain());
            return !isOurs && BETWEEN.stream().noneMatch(name::startsWith);
        }
    };

    static CallSite here() {
        return WALKER.walk(frames -> frames.filter(frame -> IS_HOSTS.get(frame.getDeclaringClass()))
                .findFirst()
                // Cruller's command line has no host program.
                .filter(frame -> !frame.getClassName().startsWith("dev.cruller.cli."))
                .<CallSite>map(JavaCallSite::new)
                .orElse(UNKNOWN));
    }

    @Override
    public Place place(Repository repository) {
        String file = frame.getFileName();
        if (file == null || frame.getLineNumber() < 1) {
            return new Place(frame.getClassName(), 0, 0, frame.getMethodName());
        }
        String folder = frame.getDeclaringClass().getPackageName().replace('.', '/');
        return repository
                .fileEndingIn(folder.isEmpty() ? file : folder + "/" + file)
                .place(frame.getLineNumber(), 0);
    }
}

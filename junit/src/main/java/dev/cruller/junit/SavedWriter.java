package dev.cruller.junit;

import dev.cruller.Inspection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Saves the launch behind a failed assertion, under the name of the method that made the assertion. */
final class SavedWriter {
    private static final int LONGEST_NAME = 100;

    /** A new run writes over the files of the last, but a method that fails twice in one run gets two. */
    private static final Map<String, Integer> USES = new ConcurrentHashMap<>();

    private SavedWriter() {}

    /** What to add to the failure's message. */
    static String adviceOn(Object actual, int index) {
        String caller = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(frames -> frames.dropWhile(frame -> frame.getDeclaringClass() != BufferAssertions.class)
                        .dropWhile(frame -> frame.getDeclaringClass() == BufferAssertions.class)
                        .findFirst())
                .map(frame -> frame.getClassName().replaceFirst(".*\\.", "") + "." + frame.getMethodName())
                .orElse("assertion")
                .replaceAll("[^\\w.]", "_");
        String name = caller.substring(0, Math.min(caller.length(), LONGEST_NAME));
        int use = USES.merge(name, 1, Integer::sum);
        return Inspection.saveWriter(actual, index, use == 1 ? name : name + "-" + use)
                .map(text -> "\n" + text)
                .orElse("");
    }
}

package dev.cruller.ir.build;

/** Words for what no stage of the compiler throws on purpose. */
public final class Crashes {
    private Crashes() {}

    /** One line for the user. The stack trace of a bug goes to the logger. */
    public static String explain(Throwable thrown) {
        if (thrown instanceof StackOverflowError) {
            return "the program nests too deeply for the compiler";
        }
        if (thrown instanceof OutOfMemoryError) {
            return "the compiler ran out of memory; give the JVM a larger heap with -Xmx";
        }
        System.getLogger("dev.cruller").log(System.Logger.Level.DEBUG, "internal compiler error", thrown);
        String place = "";
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (place.isEmpty() && frame.getClassName().startsWith("dev.cruller.")) {
                place = " (in " + frame + ")";
            }
        }
        return "internal compiler error, which is a bug in Cruller: " + thrown + place;
    }
}
